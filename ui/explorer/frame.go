package explorer

import (
	"scorelens/model"
	"scorelens/ui/canvas"
	"scorelens/ui/keys"
)

// frame is the lines around the tab, and the keys, that depend on the task.
type frame struct {
	// headlines are the versions of the metrics in the top right corner, longest first.
	headlines    func() [][]canvas.Span
	contextSpans func(contextDetail) []canvas.Span
	// drawCriterion starts the slider's line, and returns where it ends.
	drawCriterion func(line canvas.Area) int
	drawSlider    func(line canvas.Area)
	drawSentence  func(line canvas.Area)
	// thresholdActions has the two keys first whose hints come before the tab's.
	thresholdActions func() []keys.Action
	// These change the rows that are evaluated, their weights, and the columns that are read.
	filterActions, prevalenceActions, columnActions func() []keys.Action
}

// frameFor starts from a classifier's frame. Each other task replaces what differs.
func (e *Explorer) frameFor(task model.Task) frame {
	f := frame{
		headlines:         e.headlines,
		contextSpans:      e.contextSpans,
		drawCriterion:     e.drawCriterion,
		drawSlider:        e.drawSlider,
		drawSentence:      e.drawSentence,
		thresholdActions:  e.thresholdActions,
		filterActions:     e.filterActions,
		prevalenceActions: e.prevalenceActions,
		columnActions:     e.columnActions,
	}
	if task == model.Retrieval {
		return e.runFrame()
	}
	if task == model.Detection {
		f = e.detectionFrame(f)
	}
	return f
}

func noActions() []keys.Action { return nil }

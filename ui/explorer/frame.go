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
	// sliderKeys returns nil if there is no threshold to move.
	sliderKeys func() *sliderKeys
	// These change the rows that are evaluated, their weights, and the columns that are read.
	filterActions, prevalenceActions, columnActions func() []keys.Action
	hasColumnPicker                                 bool
}

// sliderKeys are the keys that move the threshold.
type sliderKeys struct {
	step, leap keys.Action // by one step, and by ten
	second     keys.Action // has the hint after step's; those two come before the tab's
	others     []keys.Action
}

// all lists them in the order of their hints.
func (k *sliderKeys) all() []keys.Action {
	if k == nil {
		return nil
	}
	return append([]keys.Action{k.step, k.second, k.leap}, k.others...)
}

// frameFor starts from a classifier's frame. Each other task replaces what differs.
func (e *Explorer) frameFor(task model.Task) frame {
	f := frame{
		headlines:         e.headlines,
		contextSpans:      e.contextSpans,
		drawCriterion:     e.drawCriterion,
		drawSlider:        e.drawSlider,
		drawSentence:      e.drawSentence,
		sliderKeys:        e.classifierKeys,
		filterActions:     e.filterActions,
		prevalenceActions: e.prevalenceActions,
		columnActions:     e.columnActions,
		hasColumnPicker:   true,
	}
	if task == model.Retrieval {
		return e.runFrame()
	}
	if task == model.Detection {
		f = e.detectionFrame(f)
	}
	if e.session.View.Data.IsTypedRanking() {
		f = e.typedRankingFrame(f)
	}
	return f
}

// refusing stands in for a key that other tasks have. It has no hint, and says why it does nothing here.
func (e *Explorer) refusing(key, reason string) func() []keys.Action {
	return func() []keys.Action { return []keys.Action{keys.On("", "", func() { e.host.Warn(reason) }, key)} }
}

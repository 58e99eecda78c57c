package explorer

import (
	"math"
	"strconv"
	"strings"

	"scorelens/model"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/plot"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// drawSlider draws the threshold, and a track to drag it along if there is room.
// With predictions, a hollow knob shows where the threshold would start.
func (e *Explorer) drawSlider(line canvas.Area) {
	const labelWidth = 36 // the track stays put as the label changes
	view := e.session.View
	series := e.session.Series()
	end := e.frame.drawCriterion(line)

	axis := plot.ScoreAxis(view)
	threshold := series.Threshold
	if math.IsNaN(threshold) { // nothing is flagged
		threshold = math.Inf(1)
	}
	slider := widget.Slider{
		Share: axis.Share(view.Data.FileScore(threshold)), Fill: widget.FillRight, Colour: theme.Flagged,
		OnDrag: func(share float64) { e.session.SlideTo(axis.At(share)) },
	}
	switch {
	case series.UsesPredictions:
		slider.Fill = widget.NoFill
	case view.Data.LowerIsPositive:
		slider.Fill = widget.FillLeft
	}
	_, rest := line.SplitLeft(max(end+2, labelWidth))
	drawBetween(rest, slider, format.Score(axis.Min), format.Score(axis.Max))
}

// drawBetween draws a slider between the labels of its ends, if there is room.
func drawBetween(line canvas.Area, slider widget.Slider, low, high string) {
	const minTrackWidth = 8
	low, high = low+" ", " "+high
	if line.W < len(low)+len(high)+minTrackWidth {
		return
	}
	start := line.Text(0, 0, low, theme.Muted.Style())
	end := line.Right(line.W, 0, high, theme.Muted.Style())
	slider.Draw(line.Sub(start, 0, end-start, 1))
}

// drawCriterion says which rows are flagged and, outside a lesson, where the
// threshold came from. It returns where it ends.
func (e *Explorer) drawCriterion(line canvas.Area) int {
	const trackWidth = 40 // is left for the track before a rule is named
	series := e.session.Series()
	end := line.Spans(0, 0, muted("flag "), canvas.Span{Text: series.Criterion(), Style: theme.Plain.Bold()})
	source := series.Source(false)
	if source == "" || e.presentation != nil {
		return end
	}
	if end+line.Width(source)+trackWidth > line.W {
		source = series.Source(true)
	}
	style := theme.Muted.Style()
	if series.IsTuned() {
		style = theme.Warning.Style()
	}
	return line.Text(end, 0, " ("+source+")", style)
}

// drawSentence says what the threshold does and, if it fits, for which class or model.
func (e *Explorer) drawSentence(line canvas.Area) {
	view := e.session.View
	subject := ""
	if view.Data.Task != model.Binary {
		subject = view.Class + ": "
	} else if len(e.session.Models) > 1 {
		subject = view.Data.Name + ": "
	}
	series := e.session.Series()
	counts := series.Counts()
	isByThreshold := view.Data.HasScores && !series.UsesPredictions
	if !isByThreshold && view.Data.Task != model.Binary {
		const minNameWidth = 8
		rest := " is " + message.EffectOfPredictions(counts)
		class := format.TruncateMiddle(format.Clean(view.Class), max(line.W-len(rest), minNameWidth))
		line.Spans(0, 0, canvas.Span{Text: class, Style: theme.Accent.Style()}, canvas.Span{Text: rest})
		return
	}
	sentence := message.EffectOn(view.Data, counts, isByThreshold, false)
	if line.Width(sentence) > line.W {
		sentence = message.EffectOn(view.Data, counts, isByThreshold, true)
	}
	if line.Width(subject+sentence) > line.W && view.Data.Task != model.Binary {
		sentence = message.Effect(counts, true, true) // the shortest form leaves room for the class
	}
	if line.Width(subject+sentence) > line.W {
		subject = ""
	}
	line.Spans(0, 0, canvas.Span{Text: subject, Style: theme.Accent.Style()}, canvas.Span{Text: sentence})
}

// drawNote draws the most important note, or its first sentence if that is all that fits.
func (e *Explorer) drawNote(line canvas.Area) {
	notes := e.layout.notes
	hint := "more"
	if len(notes) > 1 {
		hint = "all " + strconv.Itoa(len(notes))
	}
	end := drawKeyHint(line, "n", hint)
	text := "! " + notes[0].Message
	if first, _, hasMore := strings.Cut(text, ". "); hasMore && line.Width(text) >= end {
		text = first + "."
	}
	line.Sub(0, 0, end-1, 1).Text(0, 0, text, theme.Warning.Style())
	line.OnClick(e.showNotes)
}

package explorer

import (
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
)

// drawPromise says what a threshold from another file promised, and whether that held on the rows
// in view. At another threshold, or in a group, it only describes the point. There must be a promise.
func (e *Explorer) drawPromise(line canvas.Area) {
	series := e.session.Series()
	promise := series.Promise()
	c := series.Confirmation()
	file := format.ShortPath(promise.File)
	if c == nil {
		text := "○ " + file + ": precision " + format.Metric(promise.Of(eval.Precision)) +
			", recall " + format.Metric(promise.Of(eval.Recall)) + " at " + message.Flagged(promise.Data, promise.Threshold)
		line.Text(0, 0, text, theme.Muted.Style())
		return
	}
	style := theme.Warning.Bold()
	if c.Outcome() == eval.PromiseHeld {
		style = theme.Plain.Bold()
	}
	got := " " + c.Name + " " + c.Format(c.Got)
	promised := ", ○ promised " + c.Format(c.Promised)
	if interval := c.FormatInterval(); interval != "" {
		interval = " (95% CI " + interval + ")"
		if line.Width(c.Verdict()+got+interval+promised) < line.W {
			got += interval
		}
	}
	line.Spans(0, 0, canvas.Span{Text: c.Verdict() + ":", Style: style}, canvas.Span{Text: got}, muted(promised))
}

package explorer

import (
	"fmt"
	"slices"

	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
)

// tabLabelFormats take a tab's number and name. They go from the longest label
// to the shortest: the name alone, and then the number alone.
var tabLabelFormats = []string{" %d %s ", " %d %s", " %[2]s", " %d %.0s"}

// drawTabBar draws the tabs' names, and the headline metrics at the right. The
// other tabs' labels are shortened before the last metric is dropped.
func (e *Explorer) drawTabBar(line canvas.Area) {
	headlines := e.frame.headlines()
	shortest := headlines[len(headlines)-1]
	var labels []canvas.Span
	room := 0
	for _, labelFormat := range tabLabelFormats {
		labels = e.tabLabels(labelFormat)
		room = line.W - 1 - line.SpansWidth(labels...)
		if room >= line.SpansWidth(shortest...) {
			break
		}
	}
	x := 0
	for i, label := range labels {
		end := line.Spans(x, 0, label)
		line.Sub(x, 0, end-x, 1).OnClick(func() { e.current = i })
		x = end
	}
	for i, headline := range headlines {
		width := line.SpansWidth(headline...)
		if width <= room || i == len(headlines)-1 && width < line.W {
			line.Spans(line.W-1-width, 0, headline...)
			return
		}
	}
}

func (e *Explorer) tabLabels(labelFormat string) []canvas.Span {
	labels := make([]canvas.Span, len(e.tabs))
	for i, tab := range e.tabs {
		if i == e.current {
			labels[i] = canvas.Span{Text: fmt.Sprintf(tabLabelFormats[0], i+1, tab.Name()), Style: theme.Accent.Badge()}
		} else {
			labels[i] = muted(fmt.Sprintf(labelFormat, i+1, tab.Name()))
		}
	}
	return labels
}

// headlines are the versions of the metrics in the top right corner, longest first.
func (e *Explorer) headlines() [][]canvas.Span {
	metric := func(name string, value float64, style theme.Style) []canvas.Span {
		return []canvas.Span{muted("  " + name + " "), {Text: format.Metric(value), Style: style}}
	}
	bold := theme.Plain.Bold()
	values := e.session.Values()
	data := e.session.View.Data
	// The metrics over all the classes are the file's, and do not follow what-if edits.
	isEdited := e.session.View.IsEdited()
	if !data.HasScores {
		if data.Task == model.Multiclass && isEdited {
			return [][]canvas.Span{metric("F1", values.Of(eval.F1), bold)}
		}
		if data.Task == model.Multiclass {
			values = e.session.ResultInView().Values
		}
		return [][]canvas.Span{metric("accuracy", values.Of(eval.Accuracy), bold)}
	}
	ap := metric("AP", values.Of(eval.AveragePrecision), bold)
	interval := []canvas.Span{muted(" (95% CI " + format.Interval(values.Interval(eval.AveragePrecision)) + ")")}
	chance := metric("chance", values.Of(eval.Chance), theme.Plain.Style())
	if data.Task == model.Binary || isEdited {
		return [][]canvas.Span{slices.Concat(ap, interval, chance), slices.Concat(ap, chance), ap}
	}
	macroAP := e.session.ResultInView().Of(eval.AveragePrecision)
	macro := metric("macro AP", macroAP, bold)
	return [][]canvas.Span{
		slices.Concat(ap, interval, chance, macro), slices.Concat(ap, chance, macro), slices.Concat(ap, macro), macro,
		metric("macro", macroAP, bold),
	}
}

func muted(text string) canvas.Span { return canvas.Span{Text: text, Style: theme.Muted.Style()} }

// drawKeyHint draws a key and its word at the right of a line, and returns
// where they start.
func drawKeyHint(line canvas.Area, key, hint string) int {
	start := line.Right(line.W, 0, " "+hint, theme.Muted.Style())
	return line.Right(start, 0, key, theme.Plain.Bold())
}

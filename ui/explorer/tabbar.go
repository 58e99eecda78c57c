package explorer

import (
	"fmt"
	"slices"
	"strings"

	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
)

// tabLabel is a way to name the tabs that are not in view.
type tabLabel uint8

// The labels, from the longest.
const (
	spacedLabel tabLabel = iota // " 3 Rows "
	raisedLabel                 // " ³Rows "
	tightLabel                  // " ³Rows"
	nameLabel                   // " Rows"
	numberLabel                 // " 3 "
)

// drawTabBar draws the tabs' names, and the headline metrics at the right.
func (e *Explorer) drawTabBar(line canvas.Area) {
	headlines := e.frame.headlines()
	labels := e.fitTabLabels(line, headlines)
	room := line.W - 1 - line.SpansWidth(labels...)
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

// fitTabLabels raises the tabs' numbers to make room for a headline of middle length, such
// as AP with chance. It leaves out numbers or names only for the shortest headline.
func (e *Explorer) fitTabLabels(line canvas.Area, headlines [][]canvas.Span) []canvas.Span {
	middle, shortest := headlines[len(headlines)/2], headlines[len(headlines)-1]
	for _, attempt := range []struct {
		label    tabLabel
		headline []canvas.Span
	}{
		{spacedLabel, middle}, {raisedLabel, middle}, {spacedLabel, shortest}, {raisedLabel, shortest},
		{tightLabel, shortest}, {nameLabel, shortest},
	} {
		labels := e.tabLabels(line.Theme(), attempt.label)
		if line.SpansWidth(labels...)+line.SpansWidth(attempt.headline...) < line.W {
			return labels
		}
	}
	return e.tabLabels(line.Theme(), numberLabel)
}

func (e *Explorer) tabLabels(t *theme.Theme, label tabLabel) []canvas.Span {
	raisedDigits := []rune("¹²³⁴⁵⁶⁷⁸⁹")
	labels := make([]canvas.Span, len(e.tabs))
	for i, tab := range e.tabs {
		text := fmt.Sprintf(" %d %s ", i+1, tab.Name())
		raised := string(t.Glyph(raisedDigits[i]))
		switch {
		case label == raisedLabel:
			text = " " + raised + tab.Name() + " "
		case label == tightLabel:
			text = " " + raised + tab.Name()
		case label == nameLabel:
			text = " " + tab.Name()
		case label == numberLabel && i != e.current:
			text = fmt.Sprintf(" %d ", i+1)
		}
		labels[i] = muted(text)
		if i == e.current {
			labels[i] = canvas.Span{Text: strings.TrimSuffix(text, " ") + " ", Style: theme.Accent.Badge()}
		}
	}
	return labels
}

// headlines are the versions of the metrics in the top right corner, longest first.
func (e *Explorer) headlines() [][]canvas.Span {
	metric := func(name string, value float64, style theme.Style) []canvas.Span {
		return []canvas.Span{muted("  " + name + " "), {Text: e.formatHeadline(value), Style: style}}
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
	interval := e.intervalSpans(values.Interval(eval.AveragePrecision))
	chance := metric("chance", values.Of(eval.Chance), theme.Plain.Style())
	if data.Task == model.Binary || isEdited {
		return [][]canvas.Span{slices.Concat(ap, interval, chance), slices.Concat(ap, chance), ap}
	}
	ap = metric("class AP", values.Of(eval.AveragePrecision), bold)
	macroAP := e.session.ResultInView().Of(eval.AveragePrecision)
	macro, shortMacro := metric("macro AP", macroAP, bold), metric("macro", macroAP, bold)
	return [][]canvas.Span{
		slices.Concat(ap, interval, chance, macro), slices.Concat(ap, chance, macro), slices.Concat(ap, macro),
		slices.Concat(ap, shortMacro), macro, shortMacro,
	}
}

func muted(text string) canvas.Span { return canvas.Span{Text: text, Style: theme.Muted.Style()} }

// drawKeyHint draws a key and its word at the right of a line, and returns
// where they start.
func drawKeyHint(line canvas.Area, key, hint string) int {
	start := line.Right(line.W, 0, " "+hint, theme.Muted.Style())
	return line.Right(start, 0, key, theme.Plain.Bold())
}

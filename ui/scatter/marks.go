package scatter

import (
	"slices"

	"scorelens/model/fit"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
)

// Each class has a shape, which is hollow for a held-out row. Circles come last, because elsewhere
// a filled circle is a positive and a hollow one a negative.
var (
	trainingGlyphs = []rune("■▲◆▼●")
	heldOutGlyphs  = []rune("□△◇▽○")
)

// markOf stands for a row of a class. Under --ascii it is a letter, and a capital if the row is held out.
func markOf(t *theme.Theme, class int, isHeldOut bool) canvas.Span {
	glyph, letter := trainingGlyphs[class], 'a'+rune(class)
	style := theme.OfSeries(class).Style()
	if isHeldOut {
		glyph, letter = heldOutGlyphs[class], 'A'+rune(class)
		style.IsBold = true
	}
	if t.IsASCII {
		glyph = letter
	}
	return canvas.Span{Text: string(glyph), Style: style}
}

// lit is the mark of a neighbour that votes.
func lit(t *theme.Theme, mark canvas.Span) canvas.Span {
	mark.Style.Background = theme.HighlightShade
	mark.Style.IsReversed = !t.HasBackgrounds()
	return mark
}

// markOfRow is a row's mark, with any highlight that it has.
func (s *Screen) markOfRow(t *theme.Theme, row int) canvas.Span {
	mark := markOf(t, s.table.Labels[row], s.table.IsHeldOut(row))
	switch {
	case s.showsNeighbours() && row == s.selectedRow():
		mark.Style = theme.Highlight.Badge()
	case slices.ContainsFunc(s.neighbours, func(n fit.Neighbour) bool { return n.Row == row }):
		mark = lit(t, mark)
	}
	return mark
}

// drawingOrder lists the rows so that, where several share a cell, the one that matters most comes last.
func (s *Screen) drawingOrder() []int {
	var training, heldOut []int
	for row := range s.table.Labels {
		if s.table.IsHeldOut(row) {
			heldOut = append(heldOut, row)
		} else {
			training = append(training, row)
		}
	}
	return slices.Concat(training, heldOut, s.votingOrder())
}

// votingOrder is the neighbours from the farthest, and then the selected row.
func (s *Screen) votingOrder() []int {
	if !s.showsNeighbours() {
		return nil
	}
	var rows []int
	for _, neighbour := range slices.Backward(s.neighbours) {
		rows = append(rows, neighbour.Row)
	}
	return append(rows, s.selectedRow())
}

// drawLegend names the marks, on the plot's bottom border.
func (s *Screen) drawLegend(line canvas.Area) {
	t := line.Theme()
	spans := []canvas.Span{muted(" ")}
	for class, name := range s.predictions.Classes {
		spans = append(spans, markOf(t, class, false), muted(" "+name+"  "))
	}
	heldOut := "hollow: held out "
	if t.IsASCII {
		heldOut = "capital: held out "
	}
	line.Spans(0, 0, append(spans, muted(heldOut))...)
}

func muted(text string) canvas.Span { return canvas.Span{Text: text, Style: theme.Muted.Style()} }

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
func lit(mark canvas.Span) canvas.Span {
	mark.Style.Background = theme.HighlightShade
	return mark
}

// drawMarks draws rows in order, so that of several in one cell the last shows. The selected row
// is in brackets, and its neighbours are lit or, without backgrounds, in parentheses.
func (s *Screen) drawMarks(area canvas.Area, p projection, rows []int) {
	t := area.Theme()
	enclose := func(row int, left, right rune) {
		x, y := p.cellOf(row)
		area.Set(x-1, y, left, theme.Highlight.Bold())
		area.Set(x+1, y, right, theme.Highlight.Bold())
	}
	if !t.HasBackgrounds() {
		for _, neighbour := range s.neighbours {
			enclose(neighbour.Row, '(', ')')
		}
	}
	if s.showsNeighbours() {
		enclose(s.selectedRow(), '[', ']')
	}
	for _, row := range rows {
		mark := markOf(t, s.table.Labels[row], s.table.IsHeldOut(row))
		if slices.ContainsFunc(s.neighbours, func(n fit.Neighbour) bool { return n.Row == row }) {
			mark = lit(mark)
		}
		x, y := p.cellOf(row)
		area.Spans(x, y, mark)
	}
}

// rowsOf lists the training or the held-out rows.
func (s *Screen) rowsOf(isHeldOut bool) []int {
	var rows []int
	for row := range s.table.Labels {
		if s.table.IsHeldOut(row) == isHeldOut {
			rows = append(rows, row)
		}
	}
	return rows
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
	if line.SpansWidth(spans...)+len(heldOut) <= line.W { // the panel beside the plot shows this too
		spans = append(spans, muted(heldOut))
	}
	line.Spans(0, 0, spans...)
}

func muted(text string) canvas.Span { return canvas.Span{Text: text, Style: theme.Muted.Style()} }

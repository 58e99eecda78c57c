package tabs

import (
	"slices"
	"strconv"

	"scorelens/model/format"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
)

// classNumberWidth is the margin for the number before a row's name.
const classNumberWidth = 3

// noBackground is the background of a matrix that has none.
const noBackground = -1

// matrixGrid draws some classes' rows and columns of a confusion matrix.
type matrixGrid struct {
	name                  func(class int) string
	count                 func(actual, predicted int) float64
	shown                 []int
	selected, background  int
	labelWidth, cellWidth int
}

// draw draws a header and a line for each class. Where the names would be
// unreadable in the header, it numbers the rows and the columns instead.
func (g matrixGrid) draw(area canvas.Area) {
	const readableWidth = 9
	isTruncated := func(class int) bool { return class != g.background && area.Width(g.name(class)) >= g.cellWidth }
	isNumbered := g.cellWidth < readableWidth && slices.ContainsFunc(g.shown, isTruncated)
	for i, actual := range g.shown {
		line := area.Line(1 + i)
		if actual == g.selected {
			line.Tint(theme.Selection)
		}
		name := g.name(actual)
		title := format.TruncateMiddle(format.Clean(name), g.cellWidth-1)
		style := theme.Style{IsBold: actual == g.selected}
		switch {
		case actual == g.background:
			style = theme.Muted.Style()
			if title != name {
				title = "bg"
				line.Right(classNumberWidth-1, 0, title, style)
			}
		case isNumbered:
			title = strconv.Itoa(i + 1)
			line.Right(classNumberWidth-1, 0, title, theme.Muted.Style())
		}
		area.Right(g.labelWidth+(i+1)*g.cellWidth, 0, title, theme.Muted.Style())
		line.Sub(classNumberWidth, 0, g.labelWidth-classNumberWidth, 1).Name(name, style)
		for j, predicted := range g.shown {
			g.drawCell(line, g.labelWidth+(j+1)*g.cellWidth, actual, predicted)
		}
	}
}

func (g matrixGrid) drawCell(line canvas.Area, end, actual, predicted int) {
	switch count := g.count(actual, predicted); {
	case actual == g.background && predicted == g.background: // there are no true negatives
	case count == 0:
		line.Set(end-1, 0, '·', theme.Faint.Style())
	case predicted == actual:
		line.Right(end, 0, format.ShortCount(count), theme.TP.Bold())
	case predicted == g.background:
		line.Right(end, 0, format.ShortCount(count), theme.FN.Style())
	default:
		line.Right(end, 0, format.ShortCount(count), theme.FP.Style())
	}
}

package tabs

import (
	"math"

	"scorelens/ui/canvas"
	"scorelens/ui/theme"
)

// rowMark stands for one row of small data. It is filled for a positive.
type rowMark struct {
	isFilled, isSquare bool
	colour             theme.Role
}

// markSize is the height of a mark in lines. At 1 it is a single glyph, and otherwise it is drawn in blocks.
type markSize int

// largestMark is the largest size that a terminal can draw, up to a limit.
func largestMark(t *theme.Theme, limit int) markSize {
	if t.IsASCII {
		return 1
	}
	return markSize(max(limit, 1))
}

// reach is how many columns a mark takes on each side of its middle.
func (s markSize) reach() int {
	if s == 1 {
		return 0
	}
	return int(s)
}

func (s markSize) width() int { return 2*s.reach() + 1 }

// span is the mark as a single glyph.
func (m rowMark) span(t *theme.Theme) canvas.Span {
	glyphs := []rune("○●□■")
	if t.IsASCII {
		glyphs = []rune("o@x#")
	}
	if m.isSquare {
		glyphs = glyphs[2:]
	}
	if m.isFilled {
		glyphs = glyphs[1:]
	}
	return canvas.Span{Text: string(glyphs[0]), Style: m.colour.Style()}
}

// quadrants are indexed by a bit for each quarter of a cell, in reading order from the lowest bit.
var quadrants = []rune(" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█")

// draw takes the mark's middle column and its top line.
func (m rowMark) draw(area canvas.Area, middle, top int, size markSize) {
	if size == 1 {
		area.Spans(middle, top, m.span(area.Theme()))
		return
	}
	for y := range int(size) {
		for x := -size.reach(); x <= size.reach(); x++ {
			bits := 0
			for quarter := range 4 {
				// Half a cell's height is a whole column's width, and is the unit here.
				across := float64(x) - 0.25 + float64(quarter%2)/2
				down := float64(2*y+quarter/2) + 0.5 - float64(size)
				if m.covers(across, down, float64(size)) {
					bits |= 1 << quarter
				}
			}
			area.Set(middle+x, top+y, quadrants[bits], m.colour.Style())
		}
	}
}

// covers reports whether the mark covers a point that is measured from its centre.
func (m rowMark) covers(across, down, radius float64) bool {
	distance := math.Hypot(across, down)
	if m.isSquare {
		distance = max(math.Abs(across), math.Abs(down))
	}
	return distance < radius && (m.isFilled || distance > radius-1)
}

// classNames names the positives and the negatives, each within a width.
func (b base) classNames(width int) [2]string {
	return outcomeMatrix{data: b.session.View.Data, class: b.session.View.Class}.names(width)
}

// classMark is the mark of a row whose outcome is not shown.
func classMark(isPositive bool) rowMark {
	if isPositive {
		return rowMark{isFilled: true, colour: theme.Accent}
	}
	return rowMark{colour: theme.Muted}
}

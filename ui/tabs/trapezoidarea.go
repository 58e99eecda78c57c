package tabs

import (
	"scorelens/ui/canvas"
	"scorelens/ui/chart"
	"scorelens/ui/theme"
)

// The shades of the area that both curves cover, and of that which only one does.
const (
	sharedShade    = theme.Shade
	linesOnlyShade = theme.HighlightShade
	stepsOnlyShade = theme.RestShade
)

// eighths is how many heights a block element can give a cell.
const eighths = 8

// areaColumn is the heights of both curves in a column, in eighths of a cell.
type areaColumn struct{ steps, lines int }

// upperShade is that of the part of the column that only one curve covers.
func (c areaColumn) upperShade() theme.Role {
	if c.steps > c.lines {
		return stepsOnlyShade
	}
	return linesOnlyShade
}

// coversAt is how many eighths of a cell lie under both curves, and under either. Lines count up from 0.
func (c areaColumn) coversAt(line int) (both, either int) {
	cover := func(height int) int { return min(max(height-line*eighths, 0), eighths) }
	return cover(min(c.steps, c.lines)), cover(max(c.steps, c.lines))
}

func (c areaColumn) draw(area canvas.Area) {
	t := area.Theme()
	isSolid := t.HasBackgrounds() && !t.IsASCII
	for line := range area.H {
		cell := area.Line(area.H - 1 - line)
		both, either := c.coversAt(line)
		shade := sharedShade
		if 2*both < either {
			shade = c.upperShade()
		}
		key, style := chart.AreaKey(t, shade)
		switch {
		case either == 0:
		case isSolid && either == eighths && both%eighths != 0:
			cell.Set(0, 0, lowerBlock(both), theme.Style{Colour: sharedShade, Background: c.upperShade()})
		case isSolid && either == eighths:
			cell.Tint(shade)
		case key == "█" && shade == sharedShade && (!isSolid || c.lines > c.steps): // a step stays level
			cell.Set(0, 0, lowerBlock(both), style)
		case key == "█":
			cell.Set(0, 0, lowerBlock(either), style)
		case either < eighths: // the edge of a pattern is in dots, which are about as light
			cell.Set(0, 0, []rune("⣀⣤⣶⣿")[(either-1)/2], theme.Style{Colour: style.Colour})
		default:
			cell.Text(0, 0, key, style)
		}
	}
}

// lowerBlock fills some eighths of a cell, from 1.
func lowerBlock(cover int) rune { return '▁' + rune(cover-1) }

// writeOnArea writes text where an area is deepest, of the places where it covers whole cells.
// The area lies between two heights in each column.
func writeOnArea(
	plotted canvas.Area, columns []areaColumn, text string, extent func(areaColumn) (from, to int),
) (written region) {
	width := plotted.Width(text)
	var first, last, deepest, line int
	for x := 1; x+width < len(columns); x++ {
		low, high := 0, plotted.H
		for _, column := range columns[x : x+width] {
			from, to := extent(column)
			low, high = max(low, (from+eighths-1)/eighths), min(high, to/eighths)
		}
		if high-low > deepest {
			first, last, deepest, line = x, x, high-low, (low+high-1)/2
		} else if high-low == deepest && last == x-1 && (low+high-1)/2 == line {
			last = x
		}
	}
	if deepest > 0 {
		written = region{(first + last) / 2, plotted.H - 1 - line, width, 1}
		plotted.Text(written.x, written.y, text, theme.Plain.Bold())
	}
	return written
}

package chart

import (
	"strings"

	"scorelens/model/format"
	"scorelens/model/plot"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
)

func (c *Chart) drawAxes(area canvas.Area) {
	c.drawYAxis(area)
	c.drawXAxis(area.Line(c.height))
}

func (c *Chart) drawYAxis(area canvas.Area) {
	for y := range c.height {
		area.Set(gutter-1, y, '│', theme.Faint.Style())
	}
	// Halves and quarters are the ticks that fall nearest the middle of a line of text.
	steps := 2
	switch {
	case c.source.Y.IsLog:
		steps = c.height / 2
	case c.height >= 13:
		steps = 4
	case c.height < 8 && c.height%2 == 0: // no line is near the middle
		steps = 1
	}
	for _, tick := range c.source.Y.Ticks(steps) {
		_, y := c.cellOf(plot.Point{Y: tick.Value})
		area.Right(gutter-1, y, gutterLabel(tick), theme.Muted.Style())
		area.Set(gutter-1, y, '┤', theme.Faint.Style())
	}
}

// gutterLabel shortens a label to fit beside the Y axis: .025, 25k.
func gutterLabel(tick plot.Tick) string {
	label := tick.ShortLabel()
	switch {
	case len(label) < gutter:
		return label
	case tick.Value < 10_000:
		return strings.ReplaceAll(strings.TrimPrefix(label, "0"), ",", "")
	}
	short := format.ShortCount(tick.Value)
	unit := len(short) - 1
	return plot.Tick{Label: short[:unit]}.ShortLabel() + short[unit:]
}

// drawXAxis draws the axis on one line, with its name in the last gap between
// tick labels that has room for it.
func (c *Chart) drawXAxis(line canvas.Area) {
	line.Set(gutter-1, 0, '└', theme.Faint.Style())
	line.Repeat(gutter, 0, c.width, '─', theme.Faint.Style())

	const usualLabelWidth = 5
	name := " " + c.source.X.Label + " "
	nameX := -1
	labelEnd := gutter
	for _, tick := range c.source.X.Ticks(c.width / (len(name) + usualLabelWidth)) {
		label := tick.ShortLabel()
		x, _ := c.cellOf(plot.Point{X: tick.Value})
		x = gutter + min(max(x-len(label)/2, 0), c.width-len(label))
		gap := x - labelEnd
		if gap < 0 || gap == 0 && labelEnd > gutter {
			continue // it would run into the previous label
		}
		if gap >= len(name) {
			nameX = labelEnd + (gap-len(name))/2
		}
		labelEnd = line.Text(x, 0, label, theme.Muted.Style())
	}
	if nameX >= 0 {
		line.Text(nameX, 0, name, theme.Muted.Style())
	}
}

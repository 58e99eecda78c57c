package chart

import (
	"slices"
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
		steps = max(c.height/3, 2)
	case c.height >= 13:
		steps = 4
	case c.height < 8 && c.height%2 == 0: // no line is near the middle
		steps = 1
	}
	ticks := c.source.Y.Ticks(steps)
	lacksZero := func(tick plot.Tick) bool { return strings.HasPrefix(gutterLabel(tick), ".") }
	dropsZeros := slices.ContainsFunc(ticks, lacksZero)
	for _, tick := range ticks {
		label := gutterLabel(tick)
		if dropsZeros && strings.HasPrefix(label, "0.") {
			label = label[1:]
		}
		_, y := c.cellOf(plot.Point{Y: tick.Value})
		area.Right(gutter-1, y, label, theme.Muted.Style())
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
// tick labels that has room for it, or else in place of the last label but one.
func (c *Chart) drawXAxis(line canvas.Area) {
	line.Set(gutter-1, 0, '└', theme.Faint.Style())
	line.Repeat(gutter, 0, c.width, '─', theme.Faint.Style())

	const usualLabelWidth = 5
	name := " " + c.source.X.Label + " "
	nameX := -1
	labelEnd := gutter
	var starts, ends []int // of the labels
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
		starts, ends = append(starts, x), append(ends, labelEnd)
	}
	if n := len(starts); nameX < 0 && n >= 3 && starts[n-1]-ends[n-3] >= len(name) {
		gap := starts[n-1] - ends[n-3]
		line.Repeat(ends[n-3], 0, gap, '─', theme.Faint.Style())
		nameX = ends[n-3] + (gap-len(name))/2
	}
	if nameX >= 0 {
		line.Text(nameX, 0, name, theme.Muted.Style())
	}
}

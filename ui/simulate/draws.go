package simulate

import (
	"slices"

	"scorelens/model/format"
	"scorelens/ui/canvas"
	"scorelens/ui/tabs"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// DrawsPanel names the panel that has a dot for the AP of each draw.
const DrawsPanel = "draws"

// drawsPlot stacks the draws' APs on an axis. That always runs from 0 to 1,
// so that the noise at one sample size can be compared with that at another.
type drawsPlot struct {
	aps        []float64
	trueAP     float64
	visibility tabs.Visibility // of AP
}

func (p drawsPlot) draw(area canvas.Area) {
	panel := widget.Panel{Title: "AP of each draw", Aside: format.Plural(len(p.aps), "draw")}
	if p.visibility == tabs.Absent {
		panel.Title = "Draws"
	}
	inside := panel.Draw(area)
	plotted, axis := inside.SplitBottom(1)
	if p.visibility == tabs.Absent || plotted.W < 2 || plotted.H < 1 {
		return
	}
	drawAxis(axis)
	if p.visibility == tabs.Masked {
		plotted.Centre(plotted.H/2, "true AP "+tabs.MaskedValue, theme.Plain.Bold())
		return
	}
	label, stacks := plotted.SplitTop(min(plotted.H-1, 1))
	p.drawTrueAP(label, stacks)
	perDot := p.drawDots(stacks)
	if inside.H < area.H {
		p.drawCaption(area.Inset(2, 0).Line(area.H-1), perDot)
	}
}

func columnOf(ap float64, width int) int { return int(ap*float64(width-1) + 0.5) }

func drawAxis(line canvas.Area) {
	const widthForQuarters = 50
	line.Repeat(0, 0, line.W, '─', theme.Faint.Style())
	ticks := []float64{0, 0.5, 1}
	if line.W >= widthForQuarters {
		ticks = append(ticks, 0.25, 0.75)
	}
	for _, tick := range ticks {
		drawAround(line, columnOf(tick, line.W), format.Exact(tick), theme.Muted.Style())
	}
}

// drawAround centres text on a column, as far as the line's ends allow.
func drawAround(line canvas.Area, column int, text string, style theme.Style) {
	width := line.Width(text)
	line.Text(max(min(column-width/2, line.W-width), 0), 0, text, style)
}

func (p drawsPlot) drawTrueAP(label, stacks canvas.Area) {
	x := columnOf(p.trueAP, stacks.W)
	drawAround(label, x, "true AP "+format.Metric(p.trueAP), theme.Plain.Bold())
	for y := range stacks.H {
		stacks.Set(x, y, '│', theme.Muted.Style())
	}
}

// drawDots returns how many draws a dot stands for, which is 1 until a stack would outgrow the area.
func (p drawsPlot) drawDots(area canvas.Area) (perDot int) {
	counts := make([]int, area.W)
	latest := -1
	for _, ap := range p.aps {
		latest = columnOf(ap, area.W)
		counts[latest]++
	}
	perDot = max((slices.Max(counts)+area.H-1)/area.H, 1)
	for x, count := range counts {
		dots := (count + perDot - 1) / perDot
		for level := range dots {
			area.Set(x, area.H-1-level, '○', theme.Accent.Style())
		}
		if x == latest {
			area.Set(x, area.H-dots, '●', theme.Highlight.Bold())
		}
	}
	return perDot
}

// drawCaption writes on the bottom border as much as has room.
func (p drawsPlot) drawCaption(border canvas.Area, perDot int) {
	if len(p.aps) == 0 {
		return
	}
	spread := "press d to draw again"
	if len(p.aps) > 1 {
		spread = format.Metric(slices.Min(p.aps)) + " to " + format.Metric(slices.Max(p.aps))
	}
	key := "● latest"
	if perDot > 1 {
		key = "○ ≤ " + format.Count(perDot) + " draws"
	}
	end := border.Text(0, 0, " "+spread+" ", theme.Muted.Style())
	if key = " " + key + " "; end+border.Width(key) <= border.W {
		border.Right(border.W, 0, key, theme.Muted.Style())
	}
}

package tabs

import (
	"math"
	"slices"
	"sort"
	"strings"

	"scorelens/model/eval"
	"scorelens/model/plot"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/chart"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// The shades of the area that both curves cover, and of that which only one does.
const (
	sharedShade    = theme.Shade
	linesOnlyShade = theme.HighlightShade
	stepsOnlyShade = theme.RestShade
)

// eighths is how many heights a block element can give a cell.
const eighths = 8

func needsRankedPositive(s *session.Session) error {
	return unless(s.View.Ranking.Positives.Len() > 0, "needs a positive that has a score")
}

// trapezoidPanel compares the area under the precision-recall curve's steps, which is AP,
// with that under straight lines between its corners.
type trapezoidPanel struct {
	plainPanel
	base
	view         *session.View // that the curves are of
	steps, lines []plot.Point
	axes         *chart.Chart
}

func newTrapezoidPanel(b base) panel {
	axes := plot.Plot{X: plot.Axis{Label: "recall", Max: 1}, Y: plot.Axis{Label: "precision", Max: 1}}
	return &trapezoidPanel{base: b, axes: chart.New(axes)}
}

func (*trapezoidPanel) room(_, _ int) room { return room{width: 60, height: curveRoom.height} }

func (p *trapezoidPanel) Update(_, _ int) {
	if p.view != p.session.View {
		p.view = p.session.View
		p.steps, p.lines = plot.StepCurve(p.view), plot.TrapezoidCurve(p.view)
	}
}

// areaColumn is the heights of both curves in a column, in eighths of a cell.
type areaColumn struct{ steps, lines int }

// columnsIn measures the curves in the middle of each column of a plot.
func (p *trapezoidPanel) columnsIn(width, height int) []areaColumn {
	columns := make([]areaColumn, width)
	for x := range columns {
		heightOf := func(curve []plot.Point) int {
			return int(math.Round(precisionAt(curve, shareAt(x, width)) * float64(height*eighths)))
		}
		columns[x] = areaColumn{heightOf(p.steps), heightOf(p.lines)}
	}
	return columns
}

// precisionAt is the height of a curve at a recall above 0. Past the curve's end it is 0.
func precisionAt(curve []plot.Point, recall float64) float64 {
	next := sort.Search(len(curve), func(i int) bool { return curve[i].X >= recall })
	if next == 0 || next == len(curve) {
		return 0
	}
	from, to := curve[next-1], curve[next]
	return from.Y + (to.Y-from.Y)*(recall-from.X)/(to.X-from.X)
}

func (p *trapezoidPanel) Draw(area canvas.Area) {
	inside := widget.Panel{Title: "Steps against straight lines"}.Draw(area)
	plotted := p.axes.Draw(inside, nil)
	if plotted.W == 0 || plotted.H < 2 {
		return
	}
	columns := p.columnsIn(plotted.W, plotted.H)
	for x, column := range columns {
		column.draw(plotted.Sub(x, 0, 1, plotted.H))
	}
	p.drawCorners(plotted, columns)
	p.labelAreas(plotted, columns)
	if plotted.H+1 < inside.H { // the chart has a heading
		p.drawLegend(inside.Sub(len("precision")+2, 0, inside.W, 1))
	}
	if inside.H < area.H {
		p.drawFootnote(area.Inset(2, 0).Line(area.H-1), columns)
	}
}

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
		case key == "█":
			cell.Set(0, 0, lowerBlock(either), style)
		case 2*either >= eighths: // a pattern fills whole cells
			cell.Text(0, 0, key, style)
		}
	}
}

// lowerBlock fills some eighths of a cell, from 1.
func lowerBlock(cover int) rune { return '▁' + rune(cover-1) }

// drawCorners marks the points that thresholds give, if they are few, and the point where the lines start.
func (p *trapezoidPanel) drawCorners(plotted canvas.Area, columns []areaColumn) {
	mark := func(at plot.Point, glyph rune) {
		x := max(int(math.Round(at.X*float64(plotted.W)))-1, 0)
		line := min(int(at.Y*float64(plotted.H)), plotted.H-1)
		style := theme.Plain.Bold()
		if both, either := columns[x].coversAt(line); 2*both >= eighths {
			style.Background = sharedShade
		} else if 2*either >= eighths {
			style.Background = columns[x].upperShade()
		}
		cell := plotted.Sub(x, plotted.H-1-line, 1, 1)
		cell.Clear()
		cell.Set(0, 0, glyph, style)
	}
	if p.hasCorners(plotted.W) {
		for i := 1; i < len(p.steps); i += 2 {
			mark(p.steps[i], '●')
		}
	}
	mark(p.lines[0], '○')
}

// labelAreas writes AP on its area, and names the extra area, where those have room.
func (p *trapezoidPanel) labelAreas(plotted canvas.Area, columns []areaColumn) {
	visible := p.visible()
	if visible.of(eval.AveragePrecision) != Absent {
		writeOnArea(plotted, columns, " "+p.nameWithValue(eval.AveragePrecision)+" ",
			func(c areaColumn) (from, to int) { return 0, min(c.steps, c.lines) })
	}
	writeOnArea(plotted, columns, " extra ", func(c areaColumn) (from, to int) { return c.steps, c.lines })
}

// writeOnArea writes text where an area is deepest, of the places where it covers whole cells.
// The area lies between two heights in each column.
func writeOnArea(plotted canvas.Area, columns []areaColumn, text string, extent func(areaColumn) (from, to int)) {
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
		plotted.Text((first+last)/2, plotted.H-1-line, text, theme.Plain.Bold())
	}
}

func (p *trapezoidPanel) nameWithValue(metric *eval.Metric) string {
	return metric.ShortName + " " + p.visible().format(metric, p.view.Of(metric))
}

// drawLegend names both areas, each after the shades that make it up.
func (p *trapezoidPanel) drawLegend(line canvas.Area) {
	legend := func(stepsName, linesName string) []canvas.Span {
		entry := func(name string, metric *eval.Metric) canvas.Span {
			if p.visible().of(metric) == Absent {
				return canvas.Span{Text: " " + strings.TrimSuffix(name, ": ")}
			}
			return canvas.Span{Text: " " + name + p.nameWithValue(metric), Style: theme.Plain.Bold()}
		}
		shared, extra := areaKey(line, sharedShade), areaKey(line, linesOnlyShade)
		return []canvas.Span{
			shared, entry(stepsName, eval.AveragePrecision), {Text: "   "},
			shared, {Text: "+"}, extra, entry(linesName, eval.TrapezoidArea),
		}
	}
	spans := legend("steps: ", "straight lines: ")
	if line.SpansWidth(spans...) > line.W {
		spans = legend("", "")
	}
	line.Spans(max(line.W-line.SpansWidth(spans...), 0), 0, spans...)
}

func areaKey(area canvas.Area, shade theme.Role) canvas.Span {
	key, style := chart.AreaKey(area.Theme(), shade)
	return canvas.Span{Text: key, Style: style}
}

// drawFootnote explains, on the panel's border, as many of the other marks as fit.
func (p *trapezoidPanel) drawFootnote(border canvas.Area, columns []areaColumn) {
	x := 0
	explain := func(key canvas.Span, meaning string) {
		spans := []canvas.Span{{Text: " "}, key, {Text: " " + meaning + " ", Style: theme.Muted.Style()}}
		if x+border.SpansWidth(spans...) <= border.W {
			x = border.Spans(x, 0, spans...)
		}
	}
	if slices.ContainsFunc(columns, func(c areaColumn) bool { return c.steps > c.lines }) {
		explain(areaKey(border, stepsOnlyShade), "also under the steps")
	}
	if p.hasCorners(len(columns)) {
		explain(canvas.Span{Text: "●"}, "a threshold")
	}
	explain(canvas.Span{Text: "○"}, "the lines' assumed start")
}

// hasCorners reports whether a plot of some width has room to mark every step's corner.
func (p *trapezoidPanel) hasCorners(width int) bool {
	const columnsPerCorner = 4
	return len(p.view.Outline())*columnsPerCorner <= width
}

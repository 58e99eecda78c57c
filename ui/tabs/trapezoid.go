package tabs

import (
	"math"
	"slices"
	"sort"

	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/plot"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/chart"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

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
	p.drawCorners(plotted, columns, p.labelAreas(plotted, columns))
	if plotted.H+1 < inside.H { // the chart has a heading
		p.drawLegend(inside.Sub(len("precision")+2, 0, inside.W, 1), columns)
	}
	if inside.H < area.H {
		p.drawFootnote(area.Inset(2, 0).Line(area.H-1), plotted.W)
	}
}

// drawCorners marks the points that thresholds give, if they are few, and the point where the lines start.
func (p *trapezoidPanel) drawCorners(plotted canvas.Area, columns []areaColumn, apLabel region) {
	mark := func(at plot.Point, glyph rune) (x, y int) {
		x = max(int(math.Round(at.X*float64(plotted.W)))-1, 0)
		line := min(int(at.Y*float64(plotted.H)), plotted.H-1)
		y = plotted.H - 1 - line
		style := theme.Plain.Bold()
		if both, either := columns[x].coversAt(line); 2*both >= eighths {
			style.Background = sharedShade
		} else if 2*either >= eighths {
			style.Background = columns[x].upperShade()
		}
		plotted.Sub(x, y, 1, 1).Clear()
		plotted.Set(x, y, glyph, style)
		return x, y
	}
	mark(p.lines[0], '○')
	if !p.hasCorners(plotted.W) {
		return
	}
	stepStart := 0
	for i := 1; i < len(p.steps); i += 2 {
		x, y := mark(p.steps[i], '●')
		label := " precision " + format.Metric(p.steps[i].Y) + " "
		meetsAP := y+1 == apLabel.y && x > apLabel.x && x-len(label) < apLabel.x+apLabel.width
		if x-len(label) > stepStart && !meetsAP && y+1 < plotted.H && p.visible().shows(eval.Precision) {
			plotted.Right(x, y+1, label, theme.Plain.Style())
		}
		stepStart = x
	}
}

// labelAreas writes on both areas where they have room, and returns where AP is written.
func (p *trapezoidPanel) labelAreas(plotted canvas.Area, columns []areaColumn) (apLabel region) {
	writeOnArea(plotted, columns, " extra ", func(c areaColumn) (from, to int) { return c.steps, c.lines })
	if p.visible().of(eval.AveragePrecision) == Absent {
		return region{}
	}
	belowCorners := func(c areaColumn) (from, to int) { return 0, min(c.steps, c.lines) - eighths }
	return writeOnArea(plotted, columns, " "+p.nameWithValue(eval.AveragePrecision)+" ", belowCorners)
}

func (p *trapezoidPanel) nameWithValue(metric *eval.Metric) string {
	return metric.ShortName + " " + p.visible().format(metric, p.view.Of(metric))
}

// drawLegend names both areas, each after the shades that make it up.
func (p *trapezoidPanel) drawLegend(line canvas.Area, columns []areaColumn) {
	entry := func(curve string, metric *eval.Metric, ownShade theme.Role, isBrief bool) []canvas.Span {
		spans := []canvas.Span{areaKey(line, sharedShade)}
		hasOwnShade := func(c areaColumn) bool { return c.steps != c.lines && c.upperShade() == ownShade }
		if slices.ContainsFunc(columns, hasOwnShade) {
			spans = append(spans, canvas.Span{Text: "+"}, areaKey(line, ownShade))
		}
		if p.visible().of(metric) == Absent {
			return append(spans, canvas.Span{Text: " " + curve})
		}
		if !isBrief {
			spans = append(spans, canvas.Span{Text: " " + curve + ":"})
		}
		return append(spans, canvas.Span{Text: " " + p.nameWithValue(metric), Style: theme.Plain.Bold()})
	}
	legend := func(isBrief bool) []canvas.Span {
		return slices.Concat(entry("steps", eval.AveragePrecision, stepsOnlyShade, isBrief), []canvas.Span{{Text: "   "}},
			entry("straight lines", eval.TrapezoidArea, linesOnlyShade, isBrief))
	}
	spans := legend(false)
	if line.SpansWidth(spans...) > line.W {
		spans = legend(true)
	}
	line.Spans(max(line.W-line.SpansWidth(spans...), 0), 0, spans...)
}

func areaKey(area canvas.Area, shade theme.Role) canvas.Span {
	key, style := chart.AreaKey(area.Theme(), shade)
	return canvas.Span{Text: key, Style: style}
}

// drawFootnote explains the points on the panel's border, as far as there is room.
func (p *trapezoidPanel) drawFootnote(border canvas.Area, plotWidth int) {
	x := 0
	explain := func(glyph rune, meaning string) {
		spans := []canvas.Span{
			{Text: " " + string(border.Theme().Glyph(glyph))}, {Text: " " + meaning + " ", Style: theme.Muted.Style()},
		}
		if x+border.SpansWidth(spans...) <= border.W {
			x = border.Spans(x, 0, spans...)
		}
	}
	if p.hasCorners(plotWidth) {
		explain('●', "reached by a threshold")
	}
	explain('○', "where the lines are made to start")
}

// hasCorners reports whether a plot of some width has room to mark every step's corner.
func (p *trapezoidPanel) hasCorners(width int) bool {
	const columnsPerCorner = 4
	return len(p.view.Outline())*columnsPerCorner <= width
}

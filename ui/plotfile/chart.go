package plotfile

import (
	"fmt"
	"image/color"
	"math"
	"strings"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"scorelens/model/plot"
)

const chartWidth, chartHeight = 300, 225

// addChart adds a plot's axes, lines, markers and legend to the page. gonum's axes
// run from 0 to 1 and get each value as its [plot.Axis.Share], because gonum's own
// arithmetic overflows on extreme scores.
func (p *page) addChart(chart plot.Plot) error {
	for _, axis := range []plot.Axis{chart.X, chart.Y} {
		if !(axis.Min < axis.Max) || math.IsInf(axis.Min, 0) || math.IsInf(axis.Max, 0) {
			return fmt.Errorf("cannot draw the axis %q from %g to %g", axis.Label, axis.Min, axis.Max)
		}
	}
	p.dataSize = vg.Point{X: chartWidth, Y: chartHeight}
	if chart.Strips != nil {
		p.dataSize.X = stripsWidth
	}
	p.setAxes(chart.X, chart.Y)
	p.plot.Add(&plotter.Grid{Vertical: gridLine, Horizontal: gridLine})

	series := seriesOf(chart, p.styles.name)
	for _, s := range series {
		for _, part := range s.parts {
			p.plot.Add(part)
		}
	}
	series = append(series, p.addPanels(chart)...)
	p.legend = newLegend(legendEntries(series), p.dataSize.X, p.styles.name)
	return nil
}

// series is what draws one line, marker or group of strips.
type series struct {
	name    string
	isGuide bool
	parts   []chartPart
}

// seriesOf lists a chart's series in the order of drawing.
func seriesOf(chart plot.Plot, style textStyle) (all []series) {
	for _, group := range chart.Strips {
		all = append(all, series{name: group.Name, parts: []chartPart{strips{group, chart.Strips, style}}})
	}
	namedGuides := 0
	for _, line := range chart.Lines {
		isGuide := line.Style == plot.Guide
		all = append(all, series{line.Name, isGuide, lineParts(line, shares(chart, line.Points...), namedGuides)})
		if isGuide && line.Name != "" {
			namedGuides++
		}
	}
	for _, marker := range chart.Markers {
		all = append(all, series{name: marker.Name, parts: []chartPart{markerPart(chart, marker)}})
	}
	return all
}

func (p *page) setAxes(x, y plot.Axis) {
	const maxSteps, minSteps, labelGap = 8, 3, 8
	// The X axis takes the most ticks whose labels fit side by side.
	for steps := maxSteps; steps >= minSteps; steps-- {
		ticks := ticksOf(x, steps)
		p.plot.X.Tick.Marker = ticks
		if p.styles.note.widestLabel(ticks)+labelGap <= chartWidth/vg.Length(steps) {
			break
		}
	}
	p.plot.Y.Tick.Marker = ticksOf(y, maxSteps)
	p.plot.X.Tick.Label = p.styles.note.aligned(draw.XCenter, belowTick)
	p.plot.Y.Tick.Label = p.styles.note.aligned(draw.XRight, besideTick)
	p.plot.X.Label.Text = p.styles.axis.fit(x.Label, chartWidth)
	p.plot.Y.Label.Text = p.styles.axis.fit(y.Label, chartHeight)
	p.plot.X.Min, p.plot.X.Max = 0, 1
	p.plot.Y.Min, p.plot.Y.Max = 0, 1
}

func ticksOf(axis plot.Axis, maxSteps int) gonum.ConstantTicks {
	var ticks gonum.ConstantTicks
	for _, tick := range axis.Ticks(maxSteps) {
		label := strings.ReplaceAll(tick.Label, "-", "−")
		ticks = append(ticks, gonum.Tick{Value: axis.Share(tick.Value), Label: label})
	}
	return ticks
}

// shares converts points to the units of gonum's axes.
func shares(chart plot.Plot, points ...plot.Point) plotter.XYs {
	xys := make(plotter.XYs, len(points))
	for i, point := range points {
		xys[i] = plotter.XY{X: chart.X.Share(point.X), Y: chart.Y.Share(point.Y)}
	}
	return xys
}

// chartPart draws itself both on the chart and in the legend.
type chartPart interface {
	gonum.Plotter
	gonum.Thumbnailer
}

// lineParts styles a line. Guides are all grey, so each takes its dashes from
// the number of named guides before it.
func lineParts(line plot.Line, xys plotter.XYs, namedGuides int) []chartPart {
	colour := colourOf(line.Colour)
	stroke := &plotter.Line{XYs: xys, LineStyle: draw.LineStyle{Color: colour, Width: 1.4, Dashes: dashesOf(line.Colour)}}
	switch line.Style {
	case plot.Filled:
		colour.A = 0x30
		stroke.FillColor = colour
	case plot.Dotted:
		return []chartPart{stroke, dots(xys, colour, 2.4)}
	case plot.Whisker:
		stroke.Width = 0.7
		stroke.Dashes = nil // they would hide where an interval ends
	case plot.Guide:
		stroke.LineStyle = draw.LineStyle{Color: lightGrey, Width: 0.9, Dashes: guideDashes[namedGuides%len(guideDashes)]}
	}
	return []chartPart{stroke}
}

// markerPart styles a marker. One that lies outside the axes appears only in the legend.
func markerPart(chart plot.Plot, marker plot.Marker) chartPart {
	contains := func(axis plot.Axis, value float64) bool { return axis.Min <= value && value <= axis.Max }
	var xys plotter.XYs
	if contains(chart.X, marker.At.X) && (marker.IsVerticalLine || contains(chart.Y, marker.At.Y)) {
		xys = shares(chart, marker.At)
	}
	if marker.IsVerticalLine {
		// With the dashes of their series, two lines at the same threshold both show.
		style := draw.LineStyle{Color: colourOf(marker.Colour), Width: 0.8, Dashes: dashesOf(marker.Colour)}
		return verticalLines{xys, style}
	}
	scatter := dots(xys, colourOf(marker.Colour), 3.8)
	if marker.IsReference {
		scatter.Shape = hollowDot{}
	}
	return markerDots{scatter}
}

// hollowDot is a ring that hides the line under it.
type hollowDot struct{}

func (hollowDot) DrawGlyph(canvas *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	const ringWidth = 1.3
	outlinedDot{}.DrawGlyph(canvas, style, at)
	hole := draw.GlyphStyle{Color: color.White, Radius: style.Radius - ringWidth, Shape: draw.CircleGlyph{}}
	canvas.DrawGlyphNoClip(hole, at)
}

// markerThumbnailX is where the legend shows a marker. It is narrower than a
// line's thumbnail, so it moves right to stay beside its name.
func markerThumbnailX(canvas *draw.Canvas) vg.Length { return canvas.Max.X - 4 }

type markerDots struct{ *plotter.Scatter }

func (m markerDots) Thumbnail(canvas *draw.Canvas) {
	canvas.DrawGlyph(m.GlyphStyle, vg.Point{X: markerThumbnailX(canvas), Y: canvas.Center().Y})
}

// verticalLines crosses the chart from bottom to top through each point.
type verticalLines struct {
	points plotter.XYs
	style  draw.LineStyle
}

func (v verticalLines) Plot(canvas draw.Canvas, _ *gonum.Plot) {
	for _, point := range v.points {
		x := canvas.X(point.X)
		canvas.StrokeLine2(v.style, x, canvas.Min.Y, x, canvas.Max.Y)
	}
}

func (v verticalLines) Thumbnail(canvas *draw.Canvas) {
	x := markerThumbnailX(canvas)
	canvas.StrokeLine2(v.style, x, canvas.Min.Y-1, x, canvas.Max.Y+1)
}

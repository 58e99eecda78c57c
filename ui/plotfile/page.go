package plotfile

import (
	"image/color"
	"slices"
	"strings"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Lengths in this package are in points.
const (
	margin         = 12
	captionGap     = 6 // above it
	captionLine    = 14
	titleHeight    = 17
	subtitleHeight = 20 // including the gap below it
)

// page is a gonum plot with a title and a subtitle above it and a legend below.
type page struct {
	title, subtitle string
	caption         string // below the chart
	styles          textStyles
	plot            *gonum.Plot
	dataSize        vg.Point // of the area inside the axes
	legend          legend
}

func newPage(title, subtitle string, styles textStyles) *page {
	p := &page{title: title, subtitle: subtitle, styles: styles, plot: gonum.New()}
	p.plot.BackgroundColor = nil // the page fills its own
	for _, axis := range []*gonum.Axis{&p.plot.X, &p.plot.Y} {
		axis.Label.TextStyle = styles.axis.aligned(draw.XCenter, draw.YBottom)
		axis.Label.Padding = 7
		axis.LineStyle = axisLine
		axis.Tick.LineStyle = axisLine
		axis.Tick.Length = 3
	}
	return p
}

// size is the data area plus what gonum puts around it, the heading, the legend and the margins.
func (p *page) size() vg.Point {
	// What gonum adds depends a little on the canvas, so the second round corrects the first.
	size := p.dataSize.Scale(2)
	for range 2 {
		dataArea := p.plot.DataCanvas(draw.Canvas{Rectangle: vg.Rectangle{Max: size}})
		size = size.Add(p.dataSize).Sub(dataArea.Size())
	}
	return size.Add(vg.Point{X: 2 * margin, Y: 2*margin + titleHeight + subtitleHeight + p.footHeight()})
}

// footHeight is that of the caption and the legend.
func (p *page) footHeight() vg.Length {
	if p.caption == "" {
		return p.legend.height()
	}
	return captionGap + captionLine*vg.Length(len(p.captionLines())) + p.legend.height()
}

// captionLines gives each sentence a line, unless the whole caption fits on one.
func (p *page) captionLines() []string {
	if p.caption == "" {
		return nil
	}
	if p.styles.axis.Width(p.caption) <= p.dataSize.X {
		return []string{p.caption}
	}
	return strings.SplitAfter(p.caption, ". ")
}

func (p *page) draw(canvas draw.Canvas) {
	fill(canvas, color.White, canvas.Rectangle)
	canvas = draw.Crop(canvas, margin, -margin, margin, -margin)

	writeHeading := func(text string, style textStyle, y vg.Length) {
		at := vg.Point{X: canvas.Min.X, Y: y}
		canvas.FillText(style.aligned(draw.XLeft, draw.YTop), at, style.fit(text, canvas.Size().X))
	}
	writeHeading(p.title, p.styles.title, canvas.Max.Y+2)
	writeHeading(p.subtitle, p.styles.note, canvas.Max.Y-titleHeight+2)

	plotArea := draw.Crop(canvas, 0, 0, p.footHeight(), -titleHeight-subtitleHeight)
	p.plot.Draw(plotArea)
	dataArea := p.plot.DataCanvas(plotArea)
	at := vg.Point{X: dataArea.Center().X, Y: canvas.Min.Y + p.legend.height()}
	for _, line := range slices.Backward(p.captionLines()) {
		canvas.FillText(p.styles.axis.aligned(draw.XCenter, draw.YBottom), at, p.styles.axis.fit(line, p.dataSize.X))
		at.Y += captionLine
	}
	p.legend.draw(canvas, dataArea.Center().X)
}

package plotfile

import (
	"slices"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"scorelens/model/plot"
)

const (
	minPanelHeight  = 66 // including its name
	panelNameHeight = 18
)

// panel draws some series in a band of the chart, under their name.
type panel struct {
	name        string
	style       textStyle
	bottom, top float64 // as shares of the chart's height
	series      []series
}

// addPanels divides a chart's height among its panels, if it has any, and repeats the Y axis' ticks
// in each. It returns one series of each name, for the legend.
func (p *page) addPanels(chart plot.Plot) (named []series) {
	if chart.Panels == nil {
		return nil
	}
	count := float64(len(chart.Panels))
	p.dataSize.Y = max(chartHeight, vg.Length(count)*minPanelHeight)
	height := 1/count - float64(panelNameHeight/p.dataSize.Y)
	var ticks gonum.ConstantTicks
	for i, described := range chart.Panels {
		bottom := 1 - float64(i+1)/count
		for _, tick := range ticksOf(chart.Y, 3) {
			ticks = append(ticks, gonum.Tick{Value: bottom + height*tick.Value, Label: tick.Label})
		}
		all := seriesOf(plot.Plot{X: chart.X, Y: chart.Y, Lines: described.Lines, Markers: described.Markers}, p.styles.name)
		p.plot.Add(panel{described.Name, p.styles.name, bottom, bottom + height, all})
		for _, s := range all {
			if !slices.ContainsFunc(named, func(other series) bool { return other.name == s.name }) {
				named = append(named, s)
			}
		}
	}
	p.plot.Y.Tick.Marker = ticks
	p.plot.Y.Width = 0 // one line would join the panels' axes
	return named
}

func (p panel) Plot(canvas draw.Canvas, chart *gonum.Plot) {
	const gapBelowName = 2
	canvas.Min.Y, canvas.Max.Y = canvas.Y(p.bottom), canvas.Y(p.top)
	for _, s := range p.series {
		for _, part := range s.parts {
			part.Plot(canvas, chart)
		}
	}
	at := vg.Point{X: canvas.Min.X, Y: canvas.Max.Y + gapBelowName}
	canvas.FillText(p.style.aligned(draw.XLeft, draw.YBottom), at, p.style.fit(p.name, canvas.Size().X))
}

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
	gridPanelWidth  = 190 // of a panel that has others beside it, including the gap
	panelGap        = 30
	maxPanelColumns = 3
	maxPanelsAbove  = 4 // in one column, before another is started
)

// panel draws some series in a part of the chart, under their name.
type panel struct {
	name        string
	style       textStyle
	bottom, top float64 // as shares of the chart's height
	left, right float64 // as shares of its width
	series      []series
}

// addPanels divides a chart among its panels, if it has any, and repeats the axes' ticks for each row
// and column of them. It returns one series of each name, for the legend.
func (p *page) addPanels(chart plot.Plot) (named []series) {
	if chart.Panels == nil {
		return nil
	}
	columns := min((len(chart.Panels)+maxPanelsAbove-1)/maxPanelsAbove, maxPanelColumns)
	rows := (len(chart.Panels) + columns - 1) / columns
	p.dataSize.Y = max(chartHeight, vg.Length(rows)*minPanelHeight)
	height := 1/float64(rows) - float64(panelNameHeight/p.dataSize.Y)
	p.plot.Y.Tick.Marker = repeatTicks(ticksOf(chart.Y, 3), rows, 1/float64(rows), height)
	p.plot.Y.Width = 0 // one line would join the panels' axes
	width, pitch := 1.0, 1.0
	if columns > 1 {
		p.dataSize.X = vg.Length(columns)*gridPanelWidth - panelGap
		width, pitch = float64((gridPanelWidth-panelGap)/p.dataSize.X), float64(gridPanelWidth/p.dataSize.X)
		p.plot.X.Tick.Marker = repeatTicks(ticksOf(chart.X, 3), columns, pitch, width)
		p.plot.X.Width = 0
	}
	for i, described := range chart.Panels {
		bottom, left := 1-float64(i/columns+1)/float64(rows), float64(i%columns)*pitch
		all := seriesOf(plot.Plot{X: chart.X, Y: chart.Y, Lines: described.Lines, Markers: described.Markers}, p.styles.name)
		p.plot.Add(panel{described.Name, p.styles.name, bottom, bottom + height, left, left + width, all})
		for _, s := range all {
			if !slices.ContainsFunc(named, func(other series) bool { return other.name == s.name }) {
				named = append(named, s)
			}
		}
	}
	return named
}

// repeatTicks puts an axis' ticks on each of several panels, which have a length and start a pitch apart.
func repeatTicks(ticks gonum.ConstantTicks, count int, pitch, length float64) (repeated gonum.ConstantTicks) {
	for i := range count {
		for _, tick := range ticks {
			repeated = append(repeated, gonum.Tick{Value: float64(i)*pitch + length*tick.Value, Label: tick.Label})
		}
	}
	return repeated
}

func (p panel) Plot(canvas draw.Canvas, chart *gonum.Plot) {
	const gapBelowName = 2
	canvas.Min.Y, canvas.Max.Y = canvas.Y(p.bottom), canvas.Y(p.top)
	canvas.Min.X, canvas.Max.X = canvas.X(p.left), canvas.X(p.right)
	for _, s := range p.series {
		for _, part := range s.parts {
			part.Plot(canvas, chart)
		}
	}
	at := vg.Point{X: canvas.Min.X, Y: canvas.Max.Y + gapBelowName}
	canvas.FillText(p.style.aligned(draw.XLeft, draw.YBottom), at, p.style.fit(p.name, canvas.Size().X))
}

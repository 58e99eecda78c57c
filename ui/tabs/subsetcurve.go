package tabs

import (
	"slices"

	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/plot"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/chart"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// subsetColour is that of the line in [plot.SubsetCurve].
var subsetColour = theme.OfPlotColour(0)

const (
	legendKeyWidth = 3
	// unnamedSubset stands for a name that has no room, since a part of one may also fit another subset.
	unnamedSubset = "selected"
)

// subsetPanels draw some of the rows, such as a group or a slice, over all of them.
// The zero value draws empty panels.
type subsetPanels struct {
	subset, whole session.Series
	chart         *chart.Chart
	omitsAP       bool // from the legend
}

// update takes two series whose views are prepared, named for the legend. It is quick
// unless a view has changed. A subset without a view empties the panels.
func (p *subsetPanels) update(subset, whole session.Series) {
	if subset.View != nil && (subset.View != p.subset.View || whole.View != p.whole.View) {
		p.chart = chart.New(plot.SubsetCurve(subset.View, whole.View))
	}
	p.subset, p.whole = subset, whole
}

// drawCurve draws the subset's precision-recall curve as a line over the area under the whole's,
// each with a dot at its threshold.
func (p *subsetPanels) drawCurve(area canvas.Area) {
	inside := widget.Panel{Title: prCurveTitle}.Draw(area)
	switch {
	case p.subset.View == nil:
		return
	case p.subset.View.Ranking.TotalPositives() == 0:
		drawPlaceholder(inside, "These rows have no positives, so they have no curve.")
		return
	}
	named := p.chart.Plot()
	named.Lines = slices.Clone(named.Lines)
	apOf := func(s session.Series) string { return "AP " + format.Metric(s.View.Of(eval.AveragePrecision)) }
	for i, s := range []session.Series{p.subset, p.whole} {
		named.Lines[i].Name = s.Name
		if !p.omitsAP {
			named.Lines[i].Name += " " + apOf(s)
		}
	}
	if inside.Width(named.Lines[0].Name)+legendKeyWidth > inside.W {
		named.Lines[0].Name = ""
		inside = drawLongLegend(inside, p.subset.Name, apOf(p.subset))
	}
	below := chart.LegendWithShade(inside, named, theme.RestShade)
	p.chart.Draw(below, plot.SubsetMarkers(p.subset, p.whole), chart.Band{To: 1, Shade: theme.RestShade})
}

// drawLongLegend names the subset's curve on lines of its own, and returns the area below them.
func drawLongLegend(area canvas.Area, name, value string) canvas.Area {
	const minChartHeight = 6
	key, text := area.SplitLeft(legendKeyWidth)
	key.Text(0, 0, chart.LineKey(area.Theme()), subsetColour.Style())
	lines := append(text.Wrap(name), value)
	if n := len(lines); n > 1 && text.Width(lines[n-2]+" "+value) <= text.W {
		lines = append(lines[:n-2], lines[n-2]+" "+value)
	}
	if len(lines) > area.H-minChartHeight {
		lines = []string{unnamedSubset + " " + value}
	}
	for y, line := range lines {
		text.Text(0, y, line, theme.Muted.Style())
	}
	_, below := area.SplitTop(len(lines))
	return below
}

// drawScores draws the scores of each class, with a bar for the subset beside each of the whole's.
func (p *subsetPanels) drawScores(area canvas.Area) {
	inside := widget.Panel{Title: "Scores", Aside: "each to its own scale"}.Draw(area)
	if p.subset.View == nil || inside.H < 4 {
		return
	}
	below := p.drawLegend(inside)
	layout := newHistogramLayout(below, model.Binary, plot.ScoreAxis(p.whole.View))
	layout.drawThreshold(p.whole)
	count := max(layout.bars.W/2, 1)
	ofWhole := plot.Histogram(p.whole.View, layout.axis, count)
	ofSubset := plot.Histogram(p.subset.View, layout.axis, count)
	for _, isPositive := range []bool{true, false} {
		side := layout.side(isPositive)
		for bin, share := range barHeights(ofWhole, isPositive) {
			chart.Column(side, 2*bin, share, theme.Faint)
		}
		for bin, share := range barHeights(ofSubset, isPositive) {
			chart.DottedColumn(side, 2*bin+1, share, subsetColour)
		}
	}
}

// drawLegend names the two series of bars on one line if they fit, or else on two, and returns the area below.
func (p *subsetPanels) drawLegend(area canvas.Area) canvas.Area {
	draw := func(x, y int, key string, s session.Series, ofKey, colour theme.Role) int {
		x = area.Text(x, y, key+" ", ofKey.Style())
		if x+area.Width(s.Name) > area.W && s.View == p.subset.View {
			s.Name = unnamedSubset
		}
		return area.Text(x, y, s.Name, colour.Style())
	}
	const wholeKey = "█"
	x, y := draw(0, 0, chart.DottedColumnKey(area.Theme()), p.subset, subsetColour, subsetColour)+2, 0
	if x+area.Width(wholeKey+" "+p.whole.Name) > area.W {
		x, y = 0, 1
	}
	draw(x, y, wholeKey, p.whole, theme.Faint, theme.Muted)
	_, below := area.SplitTop(y + 1)
	return below
}

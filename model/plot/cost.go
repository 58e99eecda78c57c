package plot

import (
	"cmp"
	"math"
	"slices"

	"scorelens/metrics"
	"scorelens/model/format"
	"scorelens/model/session"
)

// CostCurve is one series' cost at each threshold.
type CostCurve struct {
	*metrics.PricedRanking
	Cheapest metrics.Pick
	series   session.Series
}

// NewCostCurve prices a series by its cost rule. It is slow, but does not depend on the threshold.
func NewCostCurve(s session.Series) CostCurve {
	priced := s.View.Ranking.Priced(s.CostRule.Prices(s.View.Data))
	return CostCurve{priced, priced.Cheapest(), s}
}

// CostPlot describes some curves of cost, with a marker on the minimum of each.
func CostPlot(curves ...CostCurve) Plot {
	series := make([]session.Series, len(curves))
	for i, curve := range curves {
		series[i] = curve.series
	}
	name := ThresholdName(series[0].View)
	p := Plot{
		Title: "Cost by " + name + ", for " + series[0].CostRule.Text,
		X:     scoreAxis(name, series), Y: Axis{Label: "cost: missed + review"},
	}
	for _, curve := range curves {
		if !curve.Cheapest.IsMet {
			continue
		}
		least := curve.minimum(p.X)
		line := Line{Name: curve.series.Name, Points: curve.points(p.X, least), Colour: Colour(curve.series.Number)}
		// Where flagging nearly every row costs far more than flagging none, that end would flatten the rest.
		for _, point := range line.Points[firstAtMost(line.Points, 2*curve.Bill(metrics.Cut{}).Total()):] {
			p.Y.Max = max(p.Y.Max, point.Y)
		}
		marker := Marker{At: least, IsReference: true, Colour: line.Colour}
		if len(curves) == 1 {
			marker.Name = "least cost " + format.Money(least.Y)
		} else {
			line.Name += " (least cost " + format.Money(least.Y) + ")"
		}
		p.Lines = append(p.Lines, line)
		p.Markers = append(p.Markers, marker)
	}
	// A round top gets a tick of its own.
	top := cmp.Or(p.Y.Max, 1)
	unit := math.Pow(10, math.Floor(math.Log10(top)))
	p.Y.Max = math.Ceil(top/unit) * unit
	for i := range p.Lines {
		p.Lines[i].Points = fromTheTop(p.Lines[i].Points, p.Y.Max)
	}
	return p
}

// firstAtMost is the index of the first point that is no higher than y, or 0 if there is none.
func firstAtMost(points []Point, y float64) int {
	return max(slices.IndexFunc(points, func(p Point) bool { return p.Y <= y }), 0)
}

// fromTheTop cuts a line that starts above the top of the chart where it comes in.
func fromTheTop(points []Point, top float64) []Point {
	first := firstAtMost(points, top)
	if first == 0 {
		return points
	}
	above, below := points[first-1], points[first]
	share := (above.Y - top) / (above.Y - below.Y)
	return append([]Point{{above.X*(1-share) + below.X*share, top}}, points[first:]...)
}

// minimum is the cheapest point. Flagging nothing lies at the strict end of the axis.
func (c CostCurve) minimum(x Axis) Point {
	view := c.series.View
	threshold := math.Inf(1)
	if c.Cheapest.Cut.Rows() > 0 {
		threshold = view.Ranking.LowestFlagged(c.Cheapest.Cut)
	}
	return Point{min(max(view.Data.FileScore(threshold), x.Min), x.Max), c.Bill(c.Cheapest.Cut).Total()}
}

// points sample the curve, and pass through its minimum.
func (c CostCurve) points(x Axis, least Point) []Point {
	view := c.series.View
	points := []Point{least}
	for i := range thresholdSamples + 1 {
		threshold := x.At(float64(i) / thresholdSamples)
		points = append(points, Point{threshold, c.Bill(view.Ranking.CutAt(view.Data.FileScore(threshold))).Total()})
	}
	// From the loosest threshold to the strictest.
	slices.SortStableFunc(points, func(a, b Point) int {
		return cmp.Compare(view.Data.FileScore(a.X), view.Data.FileScore(b.X))
	})
	return finite(points)
}

func costPlotOf(series []session.Series) Plot {
	curves := make([]CostCurve, len(series))
	for i, s := range series {
		curves[i] = NewCostCurve(s)
	}
	return CostPlot(curves...)
}

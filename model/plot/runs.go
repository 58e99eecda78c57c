package plot

import (
	"math"
	"slices"

	"scorelens/metrics"
	"scorelens/metrics/retrieval"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/session"
)

// ofRuns describes a complete plot of search results.
func ofRuns(kind Kind, series []session.Series) (Plot, error) {
	var p Plot
	first := series[0]
	switch kind {
	case PrecisionRecall:
		p = MeanCurves(series)
		if len(series) == 1 {
			p.Lines[0].Style = Solid
			p.Lines = append(p.Lines, earnedLine(first))
		}
	case ByThreshold:
		p = ByCutoff(series)
		p.Markers = CutoffMarkers(first)
	default:
		return Plot{}, message.PlotDoesNotSuitResults(first.View.Data.Origin.File, string(kind))
	}
	p.Subtitle = runsSubtitle(series)
	return p, nil
}

// MeanCurves has for each run the mean of its queries' step curves, whose area is MAP. It may be slow.
func MeanCurves(series []session.Series) Plot {
	p := Plot{Title: "Mean precision vs recall", X: Axis{Label: "recall", Max: 1}, Y: Axis{Label: "precision", Max: 1}}
	if series[0].View.Group != "" {
		p.Title = "Precision vs recall"
	}
	for _, s := range series {
		result := s.View.Result()
		name := eval.AveragePrecision.NameIn(result) + " " + format.Metric(result.Of(eval.AveragePrecision))
		if s.View.Group != "" {
			name = "AP " + format.Metric(result.Of(eval.AveragePrecision))
		}
		if s.Name != "" {
			name = s.Name + " (" + name + ")"
		}
		line := Line{Name: name, Points: stepsOf(result.MeanCurve(eval.WholeQuery)), Colour: Colour(s.Number)}
		if len(series) == 1 {
			line.Style = Filled
		}
		p.Lines = append(p.Lines, line)
	}
	return p
}

// earnedLine bounds the part of the area that the flagged results earn.
func earnedLine(s session.Series) Line {
	heights := s.View.Result().MeanCurve(s.CutoffOf)
	area := 0.0
	for _, height := range heights {
		area += height / float64(len(heights))
	}
	name := format.Metric(area) + " earned by " + s.Criterion()
	return Line{Name: name, Points: stepsOf(heights), Style: Filled, Colour: ColourOf(metrics.TP)}
}

// stepsOf traces heights over equal spans from 0 to 1.
func stepsOf(heights []float64) []Point {
	points := []Point{{0, heights[0]}}
	for i := 1; i < len(heights); i++ {
		if x := float64(i) / float64(len(heights)); math.Abs(heights[i]-heights[i-1]) > metrics.Rounding {
			points = append(points, Point{x, heights[i-1]}, Point{x, heights[i]})
		}
	}
	return append(points, Point{1, heights[len(heights)-1]})
}

// ByCutoff plots one run's metrics against k, or the nDCG of each of several.
func ByCutoff(series []session.Series) Plot {
	depth := 2
	for _, s := range series {
		depth = max(depth, s.View.Result().Depth())
	}
	p := Plot{
		Title: "Metrics at each cut-off",
		X:     Axis{Label: "cut-off k", Min: 1, Max: float64(depth), IsLog: depth > 100}, Y: Axis{Label: "value", Max: 1},
	}
	if len(series) > 1 {
		p.Title, p.Y.Label = "nDCG at each cut-off", "nDCG@k"
	}
	for _, s := range series {
		for i, m := range eval.CutoffMetrics {
			switch {
			case len(series) == 1 && m.Key != eval.CappedAPKey:
				p.Lines = append(p.Lines, Line{Name: m.Name + "@k", Points: byCutoff(s, p.X, m), Colour: Colour(i)})
			case len(series) > 1 && m.Key == eval.NDCG.Key:
				p.Lines = append(p.Lines, Line{Name: s.Name, Points: byCutoff(s, p.X, m), Colour: Colour(s.Number)})
			}
		}
	}
	return p
}

func byCutoff(s session.Series, x Axis, m eval.CutoffMetric) []Point {
	cutoffs := make([]float64, thresholdSamples+1)
	for i := range cutoffs {
		cutoffs[i] = math.Round(x.At(float64(i) / thresholdSamples))
	}
	var points []Point
	for _, k := range slices.Compact(cutoffs) {
		points = append(points, Point{k, m.Of(s.View.Result().AtCutoff(int(k)))})
	}
	return points
}

// CutoffMarkers shows k on a plot against it, unless a score decides what is flagged or k is past every result.
func CutoffMarkers(s session.Series) []Marker {
	k := retrieval.Cutoff(s.Threshold)
	if s.UsesPredictions || k < 1 || k > s.View.Result().Depth() {
		return nil
	}
	name := "k = " + format.Count(k)
	return []Marker{{Name: name, At: Point{X: float64(k)}, IsVerticalLine: true, Colour: NeutralColour}}
}

func runsSubtitle(series []session.Series) string {
	first, last := series[0].View, series[len(series)-1].View
	queries := len(first.Result().Queries())
	text := message.Queries(queries)
	switch {
	case first.Group != "":
		text = "query " + first.Group
	case queries != len(last.Result().Queries()):
		text = "different queries"
	}
	if first.Data.Origin.File == last.Data.Origin.File {
		text = first.Data.Origin.File + " · " + text
	}
	return text + " · relevant: " + first.Data.Run.Relevance
}

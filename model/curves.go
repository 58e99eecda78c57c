package model

import (
	"math"
	"slices"

	"scorelens/metrics"
	"scorelens/model/words"
)

// PlotKind is a kind of figure, spelled as its flag's value.
type PlotKind string

// The kinds of figure.
const (
	PRPlot          PlotKind = "pr"
	ROCPlot         PlotKind = "roc"
	ThresholdPlot   PlotKind = "threshold"
	ScoresPlot      PlotKind = "scores"
	CalibrationPlot PlotKind = "calibration"
	GainPlot        PlotKind = "gain"
	ConfusionPlot   PlotKind = "confusion"
)

// PlotKinds lists the kinds, with the one that is no curve last.
var PlotKinds = []PlotKind{PRPlot, ROCPlot, ThresholdPlot, ScoresPlot, CalibrationPlot, GainPlot, ConfusionPlot}

const (
	thresholdSamples = 400
	namedMarkers     = 6 // more would crowd the legend
	calibrationBins  = 10
)

// Series is a view to draw, with its name in the legend and its threshold.
type Series struct {
	Name      string
	View      *View
	Threshold float64
	Hue       Hue
	// Answers, if set, is each row's class, and decides the outcomes instead
	// of the threshold.
	Answers []uint16
}

// Outcome is the outcome of the row at a place, given the threshold's cut.
func (s *Series) Outcome(place metrics.Place, cut metrics.Cut) Outcome {
	if s.Answers != nil {
		if cut = (metrics.Cut{}); int(s.Answers[s.View.Ranking.Entry(place).Row]) == s.View.Focus.Class {
			cut = s.View.Ranking.Everything()
		}
	}
	return OutcomeAt(place, cut)
}

// Curves draws a kind of curve for each series, without the markers. It may
// be slow, but does not depend on the thresholds.
func Curves(kind PlotKind, series []Series) Plot {
	unit := func(label string) Axis { return Axis{Label: label, Max: 1} }
	diagonal := func(name string) []Line { return []Line{{Name: name, Points: []Point{{0, 0}, {1, 1}}, Style: Guide}} }
	var plot Plot
	switch kind {
	case ROCPlot:
		plot = Plot{Title: "ROC curve", X: unit("false positive rate"), Y: unit("recall"), Lines: diagonal("chance")}
	case GainPlot:
		plot = Plot{Title: "Gain", X: unit("share of rows flagged"), Y: unit("recall"), Lines: diagonal("chance")}
	case CalibrationPlot:
		plot = Plot{Title: "Calibration", X: unit("mean score"), Y: unit("share positive"), Lines: diagonal("perfect")}
	case ThresholdPlot:
		plot = Plot{Title: "Precision, recall and F1 by threshold", X: scoreAxis("threshold", series), Y: unit("value")}
		if len(series) > 1 {
			plot.Title, plot.Y.Label = "F1 by threshold", "F1"
		}
	case ScoresPlot:
		plot = Plot{Title: "Scores of each class", X: scoreAxis("score", series), Y: Axis{Label: "share of the class", Max: 0.05}}
	default:
		plot = Plot{Title: "Precision vs recall", X: unit("recall"), Y: unit("precision"), Lines: prGuides(series)}
	}
	for _, s := range series {
		plot.Lines = append(plot.Lines, s.lines(kind, plot.X, len(series) == 1)...)
	}
	for _, line := range plot.Lines {
		for _, point := range line.Points {
			plot.Y.Max = max(plot.Y.Max, math.Ceil(point.Y*20-1e-9)/20)
		}
	}
	return plot
}

// prGuides is the chance level, where all series share one, and the curve of
// an edited view before its edits.
func prGuides(series []Series) []Line {
	var lines []Line
	first := series[0].View
	chance := first.Ranking.Prevalence()
	if !slices.ContainsFunc(series, func(s Series) bool { return math.Abs(s.View.Ranking.Prevalence()-chance) > 1e-12 }) {
		lines = append(lines, Line{Name: "chance " + words.Ratio(chance), Points: []Point{{0, chance}, {1, chance}}, Style: Guide})
	}
	if len(series) == 1 && first.IsEdited() {
		lines = append(lines, Line{Name: "before the edits", Points: first.Original.StepCurve(), Style: Guide})
	}
	return lines
}

func (s *Series) lines(kind PlotKind, x Axis, isAlone bool) []Line {
	named := func(figure string, value float64) string {
		if s.Name == "" {
			return figure + " " + words.Ratio(value)
		}
		return s.Name + " (" + figure + " " + words.Ratio(value) + ")"
	}
	v, summary, hue := s.View, s.View.Summary(), s.Hue
	switch kind {
	case ROCPlot:
		return []Line{{Name: named("ROC AUC", summary.ROCAUC), Points: v.trace(kind), Hue: hue}}
	case GainPlot:
		return []Line{{Name: s.Name, Points: v.trace(kind), Hue: hue}}
	case CalibrationPlot:
		return []Line{{Name: named("Brier", summary.Brier), Points: v.calibration(), Style: Dotted, Hue: hue}}
	case ThresholdPlot:
		if !isAlone {
			return []Line{{Name: s.Name, Points: v.byThreshold(x, metrics.Confusion.F1), Hue: hue}}
		}
		return []Line{
			{Name: "precision", Points: v.byThreshold(x, metrics.Confusion.Precision), Hue: 0},
			{Name: "recall", Points: v.byThreshold(x, metrics.Confusion.Recall), Hue: 1},
			{Name: "F1", Points: v.byThreshold(x, metrics.Confusion.F1), Hue: 2},
		}
	case ScoresPlot:
		positives, negatives := v.histograms(x)
		if !isAlone {
			return []Line{{Name: s.Name + " positives", Points: positives, Hue: 2 * hue}, {Name: s.Name + " negatives", Points: negatives, Hue: 2*hue + 1}}
		}
		return []Line{{"negatives", negatives, Filled, NegativeHue}, {"positives", positives, Filled, PositiveHue}}
	}
	line := Line{Name: named("AP", summary.AveragePrecision), Points: v.StepCurve(), Hue: hue}
	if isAlone {
		line.Style = Filled
	}
	return []Line{line}
}

// Markers shows where each series' threshold falls on a kind of curve.
func Markers(kind PlotKind, series []Series) []Marker {
	var markers []Marker
	for _, s := range series {
		marker := Marker{Hue: s.Hue, IsRule: kind == ThresholdPlot || kind == ScoresPlot || kind == CalibrationPlot}
		if marker.At = (Point{X: s.View.Data.FileScore(s.Threshold)}); !marker.IsRule {
			marker.At = place(kind, s.View.Ranking.ConfusionAt(s.Threshold))
		}
		if marker.Name = s.View.Data.Condition(s.Threshold); len(series) > namedMarkers {
			marker.Name = ""
		} else if len(series) > 1 {
			marker.Name = s.Name + ": " + marker.Name
		}
		if marker.IsRule && len(series) == 1 {
			marker.Hue = InkHue
		} else if kind == ScoresPlot {
			marker.Hue *= 2 // that of its positives
		}
		if marker.At.isFinite() && s.Answers == nil {
			markers = append(markers, marker)
		}
	}
	return markers
}

func (p Point) isFinite() bool { return !math.IsNaN(p.X*0 + p.Y*0) }

// place is where counts lie on a curve that has no score axis.
func place(kind PlotKind, c metrics.Confusion) Point {
	switch kind {
	case ROCPlot:
		return Point{c.FalsePositiveRate(), c.Recall()}
	case GainPlot:
		return Point{c.Flagged() / c.Total(), c.Recall()}
	}
	return Point{c.Recall(), c.Precision()}
}

func finite(points []Point) []Point {
	return slices.DeleteFunc(points, func(p Point) bool { return !p.isFinite() })
}

// StepCurve is the precision-recall curve whose area is AP.
func (v *View) StepCurve() []Point {
	var points []Point
	recall := 0.0
	for _, step := range v.Outline() {
		end := place(PRPlot, v.Ranking.Confusion(step.Through))
		points, recall = append(points, Point{recall, end.Y}, end), end.X
	}
	return points
}

// StraightCurve joins the curve's points as the trapezoid area does.
func (v *View) StraightCurve() []Point { return append([]Point{{0, 1}}, v.trace(PRPlot)...) }

// trace follows the ranking from nothing flagged to everything. Tied rows are
// crossed on the diagonal.
func (v *View) trace(kind PlotKind) []Point {
	cuts := []metrics.Cut{{}}
	for _, step := range v.Outline() {
		cuts = append(cuts, step.Above, step.Through)
	}
	var points []Point
	for _, cut := range slices.Compact(append(cuts, v.Ranking.Everything())) {
		points = append(points, place(kind, v.Ranking.Confusion(cut)))
	}
	return finite(points)
}

func (v *View) calibration() []Point {
	if math.IsNaN(v.Summary().Brier) {
		return nil
	}
	var points []Point
	for _, bin := range v.Ranking.Calibration(calibrationBins) {
		points = append(points, Point{bin.MeanScore, bin.PositiveShare})
	}
	return points
}

func (v *View) byThreshold(x Axis, figure func(metrics.Confusion) float64) []Point {
	points := make([]Point, thresholdSamples+1)
	for i := range points {
		threshold := x.At(float64(i) / thresholdSamples)
		points[i] = Point{threshold, figure(v.Ranking.ConfusionAt(v.Data.FileScore(threshold)))}
	}
	return finite(points)
}

// histograms outlines each class's share in bins along a score axis.
func (v *View) histograms(x Axis) (positives, negatives []Point) {
	n := 40
	if v.Rows < 400 {
		n = 20
	}
	for i, bin := range v.Histogram(x, n) {
		for _, edge := range []float64{x.At(float64(i) / float64(n)), x.At(float64(i+1) / float64(n))} {
			positives = append(positives, Point{edge, bin.Positives / v.Ranking.Positives.Total()})
			negatives = append(negatives, Point{edge, bin.Negatives / v.Ranking.Negatives.Total()})
		}
	}
	return finite(positives), finite(negatives)
}

// Histogram counts the rows in n bins along an axis in the file's own units.
func (v *View) Histogram(x Axis, n int) []metrics.Bin {
	if !v.Data.IsMirrored {
		return v.Ranking.Histogram(metrics.Range{Low: x.Min, High: x.Max}, n)
	}
	bins := v.Ranking.Histogram(metrics.Range{Low: -x.Max, High: -x.Min}, n)
	slices.Reverse(bins)
	return bins
}

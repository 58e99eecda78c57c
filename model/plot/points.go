package plot

import (
	"math"
	"slices"

	"scorelens/metrics"
	"scorelens/model/eval"
	"scorelens/model/message"
	"scorelens/model/session"
)

const thresholdSamples = 400

func (p Point) isFinite() bool {
	return !math.IsNaN(p.X) && !math.IsNaN(p.Y) && !math.IsInf(p.X, 0) && !math.IsInf(p.Y, 0)
}

func finite(points []Point) []Point {
	return slices.DeleteFunc(points, func(p Point) bool { return !p.isFinite() })
}

// pointOf is where counts lie on a curve that has no score axis.
func pointOf(kind Kind, c metrics.Confusion) Point {
	switch kind {
	case ROC:
		return Point{c.FalsePositiveRate(), c.Recall()}
	case Gain:
		return Point{c.FlagRate(), c.Recall()}
	}
	return Point{c.Recall(), c.Precision()}
}

// StepCurve is the precision-recall curve whose area is AP.
func StepCurve(view *session.View) []Point {
	var points []Point
	recall := 0.0
	for _, step := range view.Outline() {
		end := pointOf(PrecisionRecall, view.Ranking.Confusion(step.Through))
		points = append(points, Point{recall, end.Y}, end)
		recall = end.X
	}
	return points
}

// TrapezoidCurve joins the precision-recall curve's points with straight lines.
func TrapezoidCurve(view *session.View) []Point {
	return append([]Point{{0, 1}}, trace(view, PrecisionRecall)...)
}

// trace follows the ranking from flagging nothing to flagging every row. It
// crosses tied rows diagonally.
func trace(view *session.View, kind Kind) []Point {
	cuts := []metrics.Cut{{}}
	for _, step := range view.Outline() {
		cuts = append(cuts, step.Above, step.Through)
	}
	var points []Point
	for _, cut := range slices.Compact(append(cuts, view.Ranking.FlagAll())) {
		points = append(points, pointOf(kind, view.Ranking.Confusion(cut)))
	}
	return finite(points)
}

func byThreshold(view *session.View, x Axis, m *eval.Metric) []Point {
	points := make([]Point, thresholdSamples+1)
	for i := range points {
		threshold := x.At(float64(i) / thresholdSamples)
		points[i] = Point{threshold, m.OfCounts(view.Ranking.ConfusionAt(view.Data.FileScore(threshold)))}
	}
	return finite(points)
}

// histogramOutlines trace each class's share in bins along a score axis.
func histogramOutlines(view *session.View, x Axis) (positives, negatives []Point) {
	n := 40
	if view.Rows < 400 {
		n = 20
	}
	for i, bin := range Histogram(view, x, n) {
		for _, edge := range []float64{x.At(float64(i) / float64(n)), x.At(float64(i+1) / float64(n))} {
			positives = append(positives, Point{edge, bin.Positives / view.Ranking.TotalPositives()})
			negatives = append(negatives, Point{edge, bin.Negatives / view.Ranking.TotalNegatives()})
		}
	}
	return finite(positives), finite(negatives)
}

// Histogram counts a view's rows in n bins along an axis in the file's own units.
func Histogram(view *session.View, x Axis, n int) []metrics.Bin {
	if !view.Data.LowerIsPositive {
		return view.Ranking.Histogram(metrics.Range{Low: x.Min, High: x.Max}, n)
	}
	bins := view.Ranking.Histogram(metrics.Range{Low: -x.Max, High: -x.Min}, n)
	slices.Reverse(bins)
	return bins
}

// outcomeHistograms are the outlines of [histogramOutlines], each cut in two at the threshold.
func outcomeHistograms(s session.Series, x Axis) []Line {
	positives, negatives := histogramOutlines(s.View, x)
	threshold := s.View.Data.FileScore(s.Threshold)
	above, below := message.SidesOf(s.View.Data.Task)
	var lines []Line
	for _, outcome := range []metrics.Outcome{metrics.TN, metrics.FP, metrics.FN, metrics.TP} {
		outline, name := negatives, below
		if outcome.IsPositive() {
			outline, name = positives, above
		}
		low, high := x.Min, threshold
		if outcome.IsFlagged() != s.View.Data.LowerIsPositive {
			low, high = threshold, x.Max
		}
		line := Line{
			Name:   message.FlaggedOrNot(name, outcome.IsFlagged()),
			Points: binsWithin(outline, low, high), Style: Filled, Colour: NeutralColour,
		}
		if outcome != metrics.TN || s.View.Data.Task.HasTrueNegatives() {
			line.Name = outcome.String() + ": " + line.Name
			line.Colour = ColourOf(outcome)
		}
		lines = append(lines, line)
	}
	return lines
}

// binsWithin cuts a histogram's outline, which has two points for each bin, to a range.
func binsWithin(outline []Point, low, high float64) (points []Point) {
	for bin := range slices.Chunk(outline, 2) {
		if from, to := max(bin[0].X, low), min(bin[1].X, high); from < to {
			points = append(points, Point{from, bin[0].Y}, Point{to, bin[0].Y})
		}
	}
	return points
}

package eval

import (
	"math"

	"scorelens/metrics"
)

// MaxListedClasses is the most classes that a report or a plot shows in full.
const MaxListedClasses = 12

// HasManyClasses reports whether there are too many classes to show them all.
func (r *Result) HasManyClasses() bool { return len(r.Classes) > MaxListedClasses }

// WorstClasses orders the classes from the worst, by the upper end of the interval
// of AP, so that a class with few rows does not lead by luck. Without scores, the
// lower of the upper ends for precision and recall stands in.
func (r *Result) WorstClasses() []int {
	upperEnd := func(class *ClassResult, m *Metric) float64 {
		if end := class.Interval(m).High; !math.IsNaN(end) {
			return end
		}
		return math.Inf(1)
	}
	return Ascending(len(r.Classes), func(i int) float64 {
		class := &r.Classes[i]
		if r.Data.HasScores {
			return upperEnd(class, AveragePrecision)
		}
		return min(upperEnd(class, Precision), upperEnd(class, Recall))
	})
}

// ConfusedPairs lists the commonest mistakes of a multiclass task, and counts all the
// pairs that have any. It keeps 100, or as many as there are classes if that is more,
// so that the list does not grow with the square of the classes.
func (r *Result) ConfusedPairs() (pairs []metrics.ConfusedPair, total int) {
	const minKept = 100
	if r.Matrix == nil {
		return nil, 0
	}
	pairs = r.Matrix.ConfusedPairs()
	return pairs[:min(len(pairs), max(minKept, len(r.Classes)))], len(pairs)
}

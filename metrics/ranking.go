package metrics

import (
	"math"
	"sync"

	"scorelens/metrics/parallel"
)

// Sample is one class against the rest, row by row.
type Sample struct {
	Scores     []float64 // never NaN
	IsPositive []bool
	Weights    []float64 // above 0; nil when every row is one
	AreCounts  bool      // a weight is a number of rows, not an importance
	// KeepRows remembers which row holds each place, at 4 bytes a row. Without
	// it, tied rows of one label may be ranked as a few counted rows.
	KeepRows bool
}

// Ranking is a sorted sample. It never changes, and is safe for concurrent use.
type Ranking struct {
	Positives, Negatives Side

	areCounts bool
	reach     []reach // by positive

	walkOnce sync.Once
	walked   walk
}

// reach is how many negatives are above a positive, and how many are above or
// level with it.
type reach struct{ above, through uint32 }

// Rank sorts a sample, on all cores. It does not change the sample.
func Rank(sample Sample) *Ranking {
	if !sample.KeepRows && sample.Weights == nil {
		sample = tallied(sample)
	}
	positives, negatives := sortSample(sample, sample.KeepRows || sample.Weights != nil)
	var sides [2]Side
	for i, sorted := range []run{positives, negatives} {
		sides[i] = newSide(sorted, gather(sample.Weights, sorted.rows), sample.AreCounts)
	}
	return newRanking(sides[0], sides[1], sample.AreCounts)
}

// gather returns values in the order of rows, or nil if there are no values.
func gather[T float64 | uint32](values []T, rows []uint32) []T {
	if values == nil {
		return nil
	}
	return parallel.Gather(values, rows)
}

func newRanking(positives, negatives Side, areCounts bool) *Ranking {
	r := &Ranking{Positives: positives, Negatives: negatives, areCounts: areCounts}
	r.reach = make([]reach, positives.Len())
	parallel.Spans(positives.Len(), spanRows/4, func(_, from, to int) {
		above, through := 0, 0
		for i := from; i < to; i++ {
			if score := r.Positives.scores[i]; i == from || score != r.Positives.scores[i-1] {
				above = r.Negatives.skipAbove(through, score)
				through = r.Negatives.skipTies(above, score)
			}
			r.reach[i].above, r.reach[i].through = uint32(above), uint32(through)
		}
	})
	return r
}

// Len is the number of rows.
func (r *Ranking) Len() int { return r.Positives.Len() + r.Negatives.Len() }

// IsWeighted reports whether rows have weights or counts.
func (r *Ranking) IsWeighted() bool { return r.Positives.weights != nil || r.Negatives.weights != nil }

// Prevalence is the positives' share of the rows, and so the chance level of AP.
func (r *Ranking) Prevalence() float64 {
	return r.Positives.Total() / (r.Positives.Total() + r.Negatives.Total())
}

// Range is the lowest and the highest of some scores.
type Range struct{ Low, High float64 }

// NoRange holds no score, and leaves any range that it joins as it was.
func NoRange() Range { return Range{math.Inf(1), math.Inf(-1)} }

// Join returns the least range that holds both.
func (a Range) Join(b Range) Range { return Range{min(a.Low, b.Low), max(a.High, b.High)} }

// IsUnit reports whether the scores could be probabilities.
func (a Range) IsUnit() bool { return a.Low >= 0 && a.High <= 1 }

// Range spans all the scores.
func (r *Ranking) Range() Range { return r.rangeBetween(Cut{}, r.Everything()) }

// FiniteRange spans the finite scores.
func (r *Ranking) FiniteRange() Range {
	return r.rangeBetween(r.CutAt(math.Inf(1)), r.CutAt(-math.MaxFloat64))
}

func (r *Ranking) rangeBetween(top, bottom Cut) Range {
	span := NoRange()
	for _, scores := range [][]float64{r.Positives.scores[top.Pos:bottom.Pos], r.Negatives.scores[top.Neg:bottom.Neg]} {
		if len(scores) > 0 {
			span = span.Join(Range{scores[len(scores)-1], scores[0]})
		}
	}
	return span
}

package metrics

import (
	"math"
	"sync"
	"sync/atomic"

	"scorelens/metrics/parallel"
)

// Sample is one class against the rest, before it is sorted.
type Sample struct {
	// Scores and IsPositive have one entry for each ranked row. No score is NaN.
	Scores     []float64
	IsPositive []bool
	// Rows numbers the ranked rows, in ascending order. If it is nil they are
	// numbered from 0.
	Rows []uint32
	// Unranked numbers the positives that have no score, and UnrankedNegatives
	// the negatives.
	Unranked, UnrankedNegatives []uint32
	// Weights is indexed by row number, and each is above 0. If it is nil every
	// row counts once.
	Weights   []float64
	AreCounts bool      // a weight is a number of rows, not an importance
	Counts    []float64 // as in [Design]
	// Clusters, unless nil, widens the intervals. It implies KeepRows.
	Clusters *Clusters
	// KeepRows records which row holds each place, at 4 bytes a row. Without it,
	// rows with the same score and label may be merged into one counted row.
	KeepRows bool
}

// Ranking is a sorted sample. It never changes, and is safe for concurrent use.
type Ranking struct {
	Positives, Negatives Side

	unranked  unrankedRows
	areCounts bool
	// For each ranked positive, these count the negatives that outscore it, without and
	// with those that tie with it. They share their memory if none does.
	negativesAbove, negativesThrough []uint32

	sumsOnce        sync.Once
	sums            stepSums
	envelopeOnce    sync.Once
	envelope        EnvelopeAreas
	calibrationOnce sync.Once
	calibration     Calibration
	spreadOnce      sync.Once
	spread          Spread

	clusters    *Clusters
	isForOneCut bool // its rows will not be listed, so its threshold will not move
	isEdited    bool
	indexOnce   sync.Once
	index       clusterIndex
	effectsOnce sync.Once
	effects     []designEffects
}

// Rank sorts a sample, on all cores. It does not change the sample.
func Rank(sample Sample) *Ranking {
	isForOneCut := !sample.KeepRows
	sample.KeepRows = sample.KeepRows || sample.Clusters != nil
	positives, negatives := sortSides(sample)
	unranked := unrankedRows{
		positives: newUnrankedSide(sample.Unranked, sample.Weights),
		negatives: newUnrankedSide(sample.UnrankedNegatives, sample.Weights),
	}
	r := newRanking(positives, negatives, unranked, sample.AreCounts)
	r.isForOneCut = isForOneCut
	unitOf := func(s *Side) float64 {
		if sample.Counts == nil || s.Len() == 0 {
			return 0
		}
		return s.Weight(0) / sample.Counts[s.Row(0)]
	}
	r.setDesign(sample.Clusters, unitOf(&r.Positives), unitOf(&r.Negatives))
	return r
}

// setDesign completes a new ranking with what its intervals need.
func (r *Ranking) setDesign(clusters *Clusters, positiveUnit, negativeUnit float64) {
	r.clusters = clusters
	if positiveUnit > 0 {
		r.Positives.setUnit(positiveUnit)
		r.unranked.positives.squares = positiveUnit * r.unranked.positives.total
	}
	if negativeUnit > 0 {
		r.Negatives.setUnit(negativeUnit)
		r.unranked.negatives.squares = negativeUnit * r.unranked.negatives.total
	}
}

func sortSides(sample Sample) (positives, negatives Side) {
	if !sample.KeepRows && sample.Weights == nil {
		sample = countTies(sample)
	}
	toSide := func(sorted scoredRows) Side {
		if sorted.rows != nil && sample.Rows != nil {
			sorted.rows = gather(sample.Rows, sorted.rows)
		}
		return newSide(sorted, gather(sample.Weights, sorted.rows), sample.AreCounts)
	}
	sortedPositives, sortedNegatives := sortSample(sample, sample.KeepRows || sample.Weights != nil)
	return toSide(sortedPositives), toSide(sortedNegatives)
}

// gather returns values in the order of rows, or nil if there are no values.
func gather[T float64 | uint32](values []T, rows []uint32) []T {
	if values == nil {
		return nil
	}
	return parallel.Gather(values, rows)
}

func newRanking(positives, negatives Side, unranked unrankedRows, areCounts bool) *Ranking {
	r := &Ranking{Positives: positives, Negatives: negatives, unranked: unranked, areCounts: areCounts}
	r.interleave(parallel.Uncleared[uint32](positives.Len()))
	return r
}

// interleave finds each positive's place among the negatives, and keeps them in the given memory.
func (r *Ranking) interleave(above []uint32) {
	const spanPositives = spanRows / 4
	var hasTies atomic.Bool
	negatives := &r.Negatives
	parallel.Spans(len(above), spanPositives, func(_, from, to int) {
		at, ties := 0, 0
		for i, score := range r.Positives.scores[from:to] {
			at = negatives.skipAbove(at, score)
			above[from+i] = uint32(at)
			ties += oneIf(at < negatives.Len() && negatives.scores[at] == score)
		}
		if ties > 0 {
			hasTies.Store(true)
		}
	})
	r.negativesAbove, r.negativesThrough = above, above
	if !hasTies.Load() {
		return
	}
	r.negativesThrough = parallel.Uncleared[uint32](len(above))
	parallel.Spans(len(above), spanPositives, func(_, from, to int) {
		through := 0
		for i, score := range r.Positives.scores[from:to] {
			through = negatives.skipTies(max(through, int(above[from+i])), score)
			r.negativesThrough[from+i] = uint32(through)
		}
	})
}

// Len is the number of ranked rows.
func (r *Ranking) Len() int { return r.Positives.Len() + r.Negatives.Len() }

// Rows is the number of rows, ranked or not.
func (r *Ranking) Rows() int {
	return r.Len() + len(r.unranked.positives.rows) + len(r.unranked.negatives.rows)
}

// IsWeighted reports whether rows have weights or counts.
func (r *Ranking) IsWeighted() bool { return r.Positives.weights != nil || r.Negatives.weights != nil }

// hasImportances reports whether rows have weights that are not counts.
func (r *Ranking) hasImportances() bool { return r.Positives.squares != nil }

// TotalPositives is the weight of all the positives, ranked or not.
func (r *Ranking) TotalPositives() float64 { return r.Positives.Total() + r.unranked.positives.total }

// TotalNegatives is the weight of all the negatives, ranked or not.
func (r *Ranking) TotalNegatives() float64 { return r.Negatives.Total() + r.unranked.negatives.total }

// Prevalence is the positives' share of the rows.
func (r *Ranking) Prevalence() float64 {
	return r.TotalPositives() / (r.TotalPositives() + r.TotalNegatives())
}

// Range is the lowest and the highest of some scores.
type Range struct{ Low, High float64 }

// NoRange is the empty range: joining it to another leaves that one as it is.
func NoRange() Range { return Range{math.Inf(1), math.Inf(-1)} }

// Join returns the smallest range that holds both.
func (a Range) Join(b Range) Range { return Range{min(a.Low, b.Low), max(a.High, b.High)} }

// IsWithinZeroToOne reports whether the scores could be probabilities.
func (a Range) IsWithinZeroToOne() bool { return a.Low >= 0 && a.High <= 1 }

// Range spans all the scores.
func (r *Ranking) Range() Range { return r.rangeBetween(Cut{}, r.FlagAll()) }

// FiniteRange spans the finite scores.
func (r *Ranking) FiniteRange() Range {
	return r.rangeBetween(r.CutAt(math.Inf(1)), r.CutAt(-math.MaxFloat64))
}

func (r *Ranking) rangeBetween(top, bottom Cut) Range {
	positives := r.Positives.scores[top.Pos:bottom.Pos]
	negatives := r.Negatives.scores[top.Neg:bottom.Neg]
	return rangeOf(positives).Join(rangeOf(negatives))
}

func rangeOf(descending []float64) Range {
	if len(descending) == 0 {
		return NoRange()
	}
	return Range{descending[len(descending)-1], descending[0]}
}

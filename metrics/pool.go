package metrics

import (
	"math/bits"
	"slices"

	"scorelens/metrics/fresh"
	"scorelens/metrics/parallel"
)

// PooledAveragePrecision is the AP of all the rankings' rows together: the
// micro mean. The negatives are not sorted again. All that AP needs of one is
// which positives it ties or outranks, so those between two neighbouring
// positives become one weighted row.
func PooledAveragePrecision(rankings []*Ranking) float64 {
	n := 0
	for _, r := range rankings {
		n += r.Positives.Len()
	}
	pooled := Sample{Scores: fresh.Make[float64](n)[:0], IsPositive: make([]bool, n), AreCounts: true}
	isWeighted := slices.ContainsFunc(rankings, (*Ranking).IsWeighted)
	for _, r := range rankings {
		pooled.Scores = append(pooled.Scores, r.Positives.scores...)
		for i := 0; isWeighted && i < r.Positives.Len(); i++ {
			pooled.Weights = append(pooled.Weights, r.Positives.Weight(i))
		}
	}
	positives := Rank(pooled).Negatives

	// counts[i] is the weight of the negatives that just i positives outrank.
	// Each task owns a stretch of it, which stays in cache from class to class.
	const stretch = 1<<12 - 1
	counts := make([]float64, positives.Len())
	parallel.Spans(len(counts), stretch, func(_, from, to int) {
		marks := newMarks(positives.scores[from:to])
		for _, r := range rankings {
			first := 0
			if from > 0 {
				first = r.Negatives.atLeast(positives.scores[from-1])
			}
			marks.count(&r.Negatives, first, r.Negatives.atLeast(positives.scores[to-1]), counts[from:to])
		}
	})
	negatives := newSide(run{scores: positives.scores}, counts, true)
	return newRanking(positives, negatives, true).AveragePrecision()
}

// marks are a few thousand falling scores, with a table that says about where
// any other score stands among them.
type marks struct {
	Side
	low   uint64
	shift int
	above []uint16 // how many marks are in bins before each
}

func newMarks(scores []float64) marks {
	m := marks{Side: Side{run: run{scores: scores}}, low: sortKey(scores[0])}
	width := sortKey(scores[len(scores)-1]) - m.low
	m.shift = max(0, bits.Len64(width)-bits.Len(uint(len(scores)))-3)
	m.above = make([]uint16, width>>m.shift+2)
	for _, score := range scores {
		m.above[(sortKey(score)-m.low)>>m.shift+1]++
	}
	for bin := 1; bin < len(m.above); bin++ {
		m.above[bin] += m.above[bin-1]
	}
	return m
}

// count adds the weight of each of a side's rows, from first to end-1, at the
// first mark that it ties or outranks. There must be one.
func (m *marks) count(side *Side, first, end int, counts []float64) {
	scores, above, low, shift := m.scores, m.above, m.low, m.shift&63
	for i, score := range side.scores[first:end] {
		at := int(above[(max(sortKey(score), low)-low)>>shift])
		if at += one(scores[at] > score); scores[at] > score {
			at = m.skipAbove(at, score)
		}
		counts[at] += side.Weight(first + i)
	}
}

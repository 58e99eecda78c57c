package metrics

import (
	"math/bits"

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
	for _, r := range rankings {
		pooled.Scores = append(pooled.Scores, r.Positives.scores...)
		pooled.Weights = append(pooled.Weights, r.Positives.weights...)
	}
	positives := Rank(pooled).Negatives

	// tally[i] is the weight of the negatives that just i positives outrank.
	// Each task owns a stretch of it, which stays in cache from class to class.
	const stretch = 1<<12 - 1
	tally := make([]float64, positives.Len())
	parallel.Spans(len(tally), stretch, func(_, from, to int) {
		marks := newMarks(positives.scores[from:to])
		for _, r := range rankings {
			first := 0
			if from > 0 {
				first = r.Negatives.atLeast(positives.scores[from-1])
			}
			marks.tally(&r.Negatives, first, r.Negatives.atLeast(positives.scores[to-1]), tally[from:to])
		}
	})
	negatives := newSide(run{scores: positives.scores}, tally, true)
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

// tally adds the weight of each of a side's rows, from first to end-1, at the
// first mark that it ties or outranks. There must be one.
func (m *marks) tally(side *Side, first, end int, tally []float64) {
	scores, above, low, shift := m.scores, m.above, m.low, m.shift&63
	for i, score := range side.scores[first:end] {
		at := int(above[(max(sortKey(score), low)-low)>>shift])
		if at += one(scores[at] > score); scores[at] > score {
			at = m.skipAbove(at, score)
		}
		tally[at] += side.Weight(first + i)
	}
}

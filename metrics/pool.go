package metrics

import "scorelens/metrics/parallel"

// PooledAveragePrecision is the AP of all the rankings' rows together: the
// micro mean. The negatives are not sorted again. All that AP needs of one is
// which positives it ties or outranks, so those between two neighbouring
// positives become one weighted row.
func PooledAveragePrecision(rankings []*Ranking) float64 {
	var pooled Sample
	for _, r := range rankings {
		pooled.Scores = append(pooled.Scores, r.Positives.scores...)
		pooled.Weights = append(pooled.Weights, r.Positives.weights...)
	}
	pooled.IsPositive, pooled.AreCounts = make([]bool, len(pooled.Scores)), true
	positives := Rank(pooled).Negatives

	// tally[i] is the weight of the negatives that just i positives outrank.
	// Each task owns a stretch of it, which stays in cache from class to class.
	const stretch = 1 << 12
	tally := make([]float64, positives.Len())
	parallel.Spans(len(tally), stretch, func(_, from, to int) {
		for _, r := range rankings {
			first := 0
			if from > 0 {
				first = r.Negatives.atLeast(positives.scores[from-1])
			}
			r.Negatives.tallyAmong(first, r.Negatives.atLeast(positives.scores[to-1]), positives.scores[from:to], tally[from:to])
		}
	})
	negatives := newSide(run{scores: positives.scores}, tally, true)
	return newRanking(positives, negatives, true).AveragePrecision()
}

// tallyAmong adds the weight of each row from first to end-1 to the tally of
// the first of marks that it ties or outranks. There must be one.
func (s *Side) tallyAmong(first, end int, marks, tally []float64) {
	among, at := Side{run: run{scores: marks}}, 0
	for i := first; i < end; i++ {
		at = among.skipAbove(at, s.scores[i])
		tally[at] += s.Weight(i)
	}
}

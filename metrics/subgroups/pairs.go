package subgroups

import (
	"math"
	"slices"

	"scorelens/metrics"
	"scorelens/metrics/parallel"
)

// maxPaired is the most columns that are searched in pairs, since the time grows with their square.
const maxPaired = 100

// pair is two columns whose conditions are searched together.
type pair struct{ first, second *widened }

// countCandidates fills in s.pairable, and counts the candidates of one condition and those of two. That
// includes the pairs that will not be searched, since the losses themselves choose which those are.
func (s *search) countCandidates() (candidates [2]int) {
	for i := range s.columns {
		column := &s.columns[i]
		candidates[0] += len(spansOf(column.Kind, column.Bins, column.IsDiscrete))
		candidates[1] += len(intervalsOf(column))
		if !column.IsUnpaired {
			s.pairable = append(s.pairable, widen(s.columns, i))
		}
	}
	candidates[1] += candidatesIn(s.pairable)
	return candidates
}

// candidatesIn counts those of the [pairsOf] some columns.
func candidatesIn(columns []*widened) (count int) {
	earlier := 0
	for _, w := range columns {
		count += earlier * len(w.spans)
		if w.kind == Flags {
			count += len(w.spans) * len(w.spans)
		}
		earlier += len(w.spans)
	}
	return count
}

// mostTelling keeps the maxPaired columns whose worst single condition is worst, in their order.
// A subgroup of two conditions raises the losses of each by itself, too.
func (s *search) mostTelling(columns []*widened, j *judge) []*widened {
	if len(columns) <= maxPaired {
		return columns
	}
	deviates := make([]float64, len(columns))
	parallel.For(len(columns), func(_, i int) {
		w := columns[i]
		bins := make([]total, w.bins)
		for bin, t := range s.tabulate(&s.columns[w.index], nil, j) {
			bins[w.wider[bin]] = bins[w.wider[bin]].plus(t)
		}
		sums := make([]total, len(w.spans))
		sumSpans(w.kind, w.spans, bins, sums)
		for _, t := range sums {
			if variance := t.rows * (1 - t.rows/j.all.rows); variance > metrics.Rounding {
				deviates[i] = max(deviates[i], t.sum/math.Sqrt(variance))
			}
		}
	})
	kept := make([]*widened, maxPaired)
	for i, index := range slices.Sorted(slices.Values(metrics.Descending(deviates)[:maxPaired])) {
		kept[i] = columns[index]
	}
	return kept
}

// pairsOf lists the pairs of some columns, in batches that share few. A column of flags also pairs with itself.
func pairsOf(columns []*widened) (pairs []pair) {
	for from := 0; from < len(columns); from += batchColumns {
		for i := from; i < len(columns); i++ {
			second := columns[i]
			for _, first := range columns[from:min(from+batchColumns, i+1)] {
				if first != second || first.kind == Flags {
					pairs = append(pairs, pair{first, second})
				}
			}
		}
	}
	return pairs
}

package metrics

import (
	"math/bits"
	"slices"

	"scorelens/metrics/parallel"
)

// MicroAveragePrecision is the AP of all the rankings' rows pooled together.
//
// Only the positives are sorted again. All that AP needs to know of a negative
// is which positives it ties or outranks, so the negatives between two
// neighbouring positives are only counted.
func MicroAveragePrecision(rankings []*Ranking) float64 {
	positives := poolPositives(rankings)

	// counts[i] is the weight of the negatives that exactly i positives outrank.
	// Each task owns a part of it, which stays in cache from class to class.
	const partSize = 1<<12 - 1
	counts := parallel.Uncleared[float64](positives.Len())
	indexes := make([]scoreIndex, parallel.Workers())
	parallel.For(parallel.SpanCount(len(counts), partSize), func(worker, part int) {
		from, to := part*partSize, min((part+1)*partSize, len(counts))
		clear(counts[from:to])
		index := &indexes[worker]
		index.reset(positives.scores[from:to])
		for _, r := range rankings {
			first := 0
			if from > 0 {
				first = r.Negatives.atLeast(positives.scores[from-1])
			}
			index.count(&r.Negatives, first, r.Negatives.atLeast(positives.scores[to-1]), counts[from:to])
		}
	})

	var found, falseAlarms, tied, precisions, unranked float64
	for i, score := range positives.scores {
		tied += positives.Weight(i)
		falseAlarms += counts[i]
		if i+1 == len(counts) || positives.scores[i+1] != score {
			found += tied
			precisions += tied * (found / (found + falseAlarms))
			tied = 0
		}
	}
	for _, r := range rankings {
		unranked += r.unranked.positives.total
	}
	return precisions / (found + unranked)
}

// poolPositives sorts the ranked positives of all the rankings into one side.
func poolPositives(rankings []*Ranking) Side {
	n := 0
	for _, r := range rankings {
		n += r.Positives.Len()
	}
	pooled := Sample{
		Scores: parallel.Uncleared[float64](n)[:0], IsPositive: slices.Repeat([]bool{true}, n), AreCounts: true,
	}
	isWeighted := slices.ContainsFunc(rankings, (*Ranking).IsWeighted)
	for _, r := range rankings {
		pooled.Scores = append(pooled.Scores, r.Positives.scores...)
		for i := 0; isWeighted && i < r.Positives.Len(); i++ {
			pooled.Weights = append(pooled.Weights, r.Positives.Weight(i))
		}
	}
	positives, _ := sortSides(pooled)
	return positives
}

// scoreIndex is a few thousand descending scores, with a table that says
// roughly where any other score stands among them.
type scoreIndex struct {
	Side
	high  int64    // the sort key of the first score
	shift int      // turns a sort key below high into a bin
	above []uint16 // for each bin, how many scores are in the bins before it
}

// reset indexes other scores, in the same memory if they fit.
func (x *scoreIndex) reset(scores []float64) {
	x.scores, x.high = scores, sortKey(scores[0])
	width := below(x.high, sortKey(scores[len(scores)-1]))
	x.shift = max(0, bits.Len64(width)-bits.Len(uint(len(scores)))-2)
	x.above = resized(x.above, int(width>>x.shift)+2)
	clear(x.above)
	for _, score := range scores {
		x.above[below(x.high, sortKey(score))>>x.shift+1]++
	}
	above, sum := x.above, uint16(0)
	for bin, count := range above {
		sum += count
		above[bin] = sum
	}
}

// count takes a side's rows from first to end-1, and adds each one's weight to
// counts at the first indexed score that it ties or outranks. There must be one.
func (x *scoreIndex) count(side *Side, first, end int, counts []float64) {
	const rowsWorthSkipping = 8 // for each indexed score
	if end-first > rowsWorthSkipping*len(counts) {
		for i, score := range x.scores {
			next := side.skipTies(side.skipAbove(first, score), score)
			counts[i] += side.sum(next) - side.sum(first)
			first = next
		}
		return
	}
	scores, above := x.scores, x.above
	high, shift := x.high, x.shift&63
	for i, score := range side.scores[first:end] {
		at := int(above[below(high, min(sortKey(score), high))>>shift])
		at += oneIf(scores[at] > score)
		if scores[at] > score {
			at = x.skipAbove(at, score)
		}
		counts[at] += side.Weight(first + i)
	}
}

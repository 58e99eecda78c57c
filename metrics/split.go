package metrics

import (
	"slices"

	"scorelens/metrics/parallel"
)

// Split returns a ranking for each of n groups, without sorting again.
// groupOf gives each row's group. This ranking must have kept its rows; the
// groups keep them, with the same numbers, if keepRows is set.
func (r *Ranking) Split(groupOf []uint32, n int, keepRows bool) []*Ranking {
	keepRows = keepRows || r.clusters != nil
	positives := r.Positives.split(groupOf, n, keepRows)
	negatives := r.Negatives.split(groupOf, n, keepRows)
	unrankedPositives := r.unranked.positives.split(groupOf)
	unrankedNegatives := r.unranked.negatives.split(groupOf)
	rankings := make([]*Ranking, n)
	// One allocation serves all the groups, of which there may be very many.
	all := parallel.Zeroed[Ranking](n)
	places := parallel.Uncleared[uint32](r.Positives.Len())
	parallel.Spans(n, 1+n/64, func(_, from, to int) {
		for group := from; group < to; group++ {
			part := &all[group]
			part.Positives, part.Negatives = positives.side(group, r.areCounts), negatives.side(group, r.areCounts)
			part.unranked = unrankedRows{unrankedPositives[group], unrankedNegatives[group]}
			part.areCounts = r.areCounts
			part.interleave(places[positives.starts[group]:positives.starts[group+1]])
			part.setDesign(r.clusters, r.Positives.unit, r.Negatives.unit)
			rankings[group] = part
		}
	})
	return rankings
}

// Clone returns a copy with memory of its own. The rankings of a split share theirs.
func (r *Ranking) Clone() *Ranking {
	clone := func(s *Side) Side {
		return newSide(scoredRows{slices.Clone(s.scores), slices.Clone(s.rows)}, slices.Clone(s.weights), r.areCounts)
	}
	copied := newRanking(clone(&r.Positives), clone(&r.Negatives), r.unranked, r.areCounts)
	copied.setDesign(r.clusters, r.Positives.unit, r.Negatives.unit)
	return copied
}

// groupedSide is a side's rows, group after group.
type groupedSide struct {
	scoredRows
	weights []float64
	starts  []uint32 // where each group starts, and where the last one ends
}

// split is a stable counting sort by group, so each group stays sorted by score.
func (s *Side) split(groupOf []uint32, n int, keepRows bool) groupedSide {
	groups := gather(groupOf, s.rows)
	g := groupedSide{scoredRows: scoredRows{scores: parallel.Uncleared[float64](s.Len())}, starts: make([]uint32, n+1)}
	if keepRows {
		g.rows = parallel.Uncleared[uint32](s.Len())
	}
	if s.weights != nil {
		g.weights = parallel.Uncleared[float64](s.Len())
	}
	spanSize := max(spanRows, parallel.SpanCount(s.Len(), parallel.Workers()))
	offsets := make([]uint32, parallel.SpanCount(s.Len(), spanSize)*n)
	parallel.Spans(s.Len(), spanSize, func(span, from, to int) {
		for _, group := range groups[from:to] {
			offsets[span*n+int(group)]++
		}
	})
	countsToOffsets(offsets, g.starts)
	parallel.Spans(s.Len(), spanSize, func(span, from, to int) {
		// Each row's group is overwritten with the index that the row moves to.
		targets := groups[from:to]
		for i, group := range targets {
			targets[i] = offsets[span*n+int(group)]
			offsets[span*n+int(group)]++
		}
		scatter(g.scores, s.scores[from:to], targets)
		if keepRows {
			scatter(g.rows, s.rows[from:to], targets)
		}
		if s.weights != nil {
			scatter(g.weights, s.weights[from:to], targets)
		}
	})
	return g
}

func (g groupedSide) side(group int, areCounts bool) Side {
	from, to := int(g.starts[group]), int(g.starts[group+1])
	if g.weights == nil {
		return newSide(g.slice(from, to), nil, areCounts)
	}
	return newSide(g.slice(from, to), g.weights[from:to], areCounts)
}

//go:noinline
func scatter[T float64 | uint32](to, from []T, targets []uint32) {
	for i, item := range from {
		to[targets[i]] = item
	}
}

package metrics

import (
	"cmp"
	"slices"
	"sort"

	"scorelens/metrics/fresh"
	"scorelens/metrics/parallel"
)

// Split returns a ranking for each of n groups, without sorting again.
// groupOf gives each row's group. This ranking must have kept its rows; the
// groups keep them, with the same numbers, if keepRows is set.
func (r *Ranking) Split(groupOf []uint32, n int, keepRows bool) []*Ranking {
	positives, negatives := r.Positives.split(groupOf, n, keepRows), r.Negatives.split(groupOf, n, keepRows)
	rankings := make([]*Ranking, n)
	parallel.Spans(n, 1+n/64, func(_, from, to int) {
		for group := from; group < to; group++ {
			rankings[group] = newRanking(positives.side(group, r.areCounts), negatives.side(group, r.areCounts), r.areCounts)
		}
	})
	return rankings
}

// grouped is a side's rows, group after group.
type grouped struct {
	run
	weights []float64
	starts  []uint32
}

func (s *Side) split(groupOf []uint32, n int, keepRows bool) grouped {
	groups := gather(groupOf, s.rows)
	g := grouped{run: run{scores: fresh.Make[float64](s.Len())}, starts: make([]uint32, n+1)}
	if keepRows {
		g.rows = fresh.Make[uint32](s.Len())
	}
	if s.weights != nil {
		g.weights = fresh.Make[float64](s.Len())
	}
	spanSize := max(spanRows, parallel.SpanCount(s.Len(), parallel.Workers()))
	places := make([]uint32, parallel.SpanCount(s.Len(), spanSize)*n)
	parallel.Spans(s.Len(), spanSize, func(span, from, to int) {
		for _, group := range groups[from:to] {
			places[span*n+int(group)]++
		}
	})
	countsToPlaces(places, g.starts)
	parallel.Spans(s.Len(), spanSize, func(span, from, to int) {
		targets := groups[from:to] // each row's group, and then its place
		for i, group := range targets {
			targets[i] = places[span*n+int(group)]
			places[span*n+int(group)]++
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

func (g grouped) side(group int, areCounts bool) Side {
	from, to := int(g.starts[group]), int(g.starts[group+1])
	if g.weights == nil {
		return newSide(g.slice(from, to), nil, areCounts)
	}
	return newSide(g.slice(from, to), g.weights[from:to], areCounts)
}

// Find returns the place where an entry stands, or would.
func (r *Ranking) Find(entry Entry) Place {
	side := r.Side(entry.IsPositive)
	return Place{entry.IsPositive, sort.Search(side.Len(), func(i int) bool {
		return side.scores[i] < entry.Score || side.scores[i] == entry.Score && side.Row(i) >= entry.Row
	})}
}

// Edited returns the ranking without some of its entries and with others,
// at the cost of a copy rather than a sort. Rows must have been kept.
func (r *Ranking) Edited(removed, added []Entry) *Ranking {
	return newRanking(r.editedSide(true, removed, added), r.editedSide(false, removed, added), r.areCounts)
}

func (r *Ranking) editedSide(isPositive bool, removed, added []Entry) Side {
	type splice struct {
		Entry
		isAdded bool
	}
	var splices []splice
	for i, entry := range slices.Concat(added, removed) {
		if entry.IsPositive == isPositive {
			splices = append(splices, splice{entry, i < len(added)})
		}
	}
	old := r.Side(isPositive)
	if len(splices) == 0 {
		return *old
	}
	slices.SortStableFunc(splices, func(a, b splice) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Row, b.Row))
	})

	size := old.Len() + len(splices)
	scores, rows := fresh.Make[float64](size)[:0], fresh.Make[uint32](size)[:0]
	var weights []float64
	if r.IsWeighted() {
		weights = fresh.Make[float64](size)[:0]
	}
	copied := 0
	copyTo := func(end int) {
		scores, rows = append(scores, old.scores[copied:end]...), append(rows, old.rows[copied:end]...)
		if weights != nil {
			weights = append(weights, old.weights[copied:end]...)
		}
		copied = end
	}
	for _, s := range splices {
		copyTo(r.Find(s.Entry).Index)
		if !s.isAdded {
			copied++
			continue
		}
		scores, rows = append(scores, s.Score+0), append(rows, uint32(s.Row))
		if weights != nil {
			weights = append(weights, s.Weight)
		}
	}
	copyTo(old.Len())
	return newSide(run{scores, rows}, weights, r.areCounts)
}

package metrics

import (
	"cmp"
	"math"
	"slices"
)

// IsRanked reports whether an entry has a score. One that has none has NaN.
func (e Entry) IsRanked() bool { return !math.IsNaN(e.Score) }

func (r *Ranking) unrankedSide(isPositive bool) *unrankedSide {
	if isPositive {
		return &r.unranked.positives
	}
	return &r.unranked.negatives
}

// UnrankedLen is how many of the positives, or of the negatives, have no score.
func (r *Ranking) UnrankedLen(isPositive bool) int { return len(r.unrankedSide(isPositive).rows) }

// UnrankedEntry returns one of those, by its index among them. They are in row order.
func (r *Ranking) UnrankedEntry(isPositive bool, index int) Entry {
	side := r.unrankedSide(isPositive)
	return Entry{Row: int(side.rows[index]), IsPositive: isPositive, Score: math.NaN(), Weight: side.weights[index]}
}

// WithUnrankedLabels returns the ranking with the labels of some entries given
// to the unranked rows of the same numbers.
func (r *Ranking) WithUnrankedLabels(entries []Entry) *Ranking {
	if len(entries) == 0 {
		return r
	}
	labels := map[int]bool{}
	for _, entry := range entries {
		labels[entry.Row] = entry.IsPositive
	}
	var all []Entry
	for _, isPositive := range []bool{true, false} {
		for index := range r.UnrankedLen(isPositive) {
			entry := r.UnrankedEntry(isPositive, index)
			if label, isChanged := labels[entry.Row]; isChanged {
				entry.IsPositive = label
			}
			all = append(all, entry)
		}
	}
	slices.SortFunc(all, func(a, b Entry) int { return cmp.Compare(a.Row, b.Row) })

	edited := newRanking(r.Positives, r.Negatives, unrankedRows{}, r.areCounts)
	for _, entry := range all {
		edited.unrankedSide(entry.IsPositive).add(uint32(entry.Row), entry.Weight)
	}
	edited.setDesign(r.clusters, r.Positives.unit, r.Negatives.unit)
	edited.isEdited = true
	return edited
}

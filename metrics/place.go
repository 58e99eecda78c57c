package metrics

import (
	"iter"
	"sort"
)

// Place locates a ranked row: among the positives or the negatives, at an index.
type Place struct {
	IsPositive bool
	Index      int
}

// Entry is a row of a ranking.
type Entry struct {
	Row           int // its number in the sample; 0 unless rows were kept
	IsPositive    bool
	Score, Weight float64
}

// Side returns the positives or the negatives.
func (r *Ranking) Side(isPositive bool) *Side {
	if isPositive {
		return &r.Positives
	}
	return &r.Negatives
}

// Entry returns the row at a place.
func (r *Ranking) Entry(place Place) Entry {
	side := r.Side(place.IsPositive)
	entry := Entry{IsPositive: place.IsPositive, Score: side.scores[place.Index], Weight: side.Weight(place.Index)}
	if side.rows != nil {
		entry.Row = side.Row(place.Index)
	}
	return entry
}

// positiveFirst reports whether positive p stands before negative n among all rows.
func (r *Ranking) positiveFirst(p, n int) bool {
	if a, b := r.Positives.scores[p], r.Negatives.scores[n]; a != b {
		return a > b
	}
	return r.Positives.rows == nil || r.Positives.rows[p] < r.Negatives.rows[n]
}

// Top counts the positives and negatives among the first n rows. Unlike a
// threshold's cut it may separate tied rows, which stand in row order.
func (r *Ranking) Top(n int) Cut {
	least := max(0, n-r.Negatives.Len())
	pos := least + sort.Search(min(n, r.Positives.Len())-least, func(i int) bool {
		return !r.positiveFirst(least+i, n-least-i-1)
	})
	return Cut{pos, n - pos}
}

// Place returns the place of the row that has position rows before it.
func (r *Ranking) Place(position int) Place { return r.placeAfter(r.Top(position)) }

func (r *Ranking) placeAfter(top Cut) Place {
	if top.Neg == r.Negatives.Len() || top.Pos < r.Positives.Len() && r.positiveFirst(top.Pos, top.Neg) {
		return Place{true, top.Pos}
	}
	return Place{false, top.Neg}
}

// Position is how many rows stand before a place. It undoes [Ranking.Place].
func (r *Ranking) Position(place Place) int {
	if place.IsPositive {
		return place.Index + sort.Search(r.Negatives.Len(), func(n int) bool { return r.positiveFirst(place.Index, n) })
	}
	return place.Index + sort.Search(r.Positives.Len(), func(p int) bool { return !r.positiveFirst(p, place.Index) })
}

// Places yields the places at positions from to to-1.
func (r *Ranking) Places(from, to int) iter.Seq[Place] {
	return func(yield func(Place) bool) {
		for top := r.Top(from); top.Rows() < to; {
			// Only rows that tie need comparing.
			place := Place{false, top.Neg}
			if top.Pos < r.Positives.Len() {
				switch {
				case top.Neg < int(r.negativesAbove[top.Pos]):
				case top.Neg >= int(r.negativesThrough[top.Pos]):
					place = Place{true, top.Pos}
				default:
					place = r.placeAfter(top)
				}
			}
			if !yield(place) {
				return
			}
			top.Pos += oneIf(place.IsPositive)
			top.Neg += oneIf(!place.IsPositive)
		}
	}
}

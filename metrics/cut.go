package metrics

import (
	"iter"
	"math"
	"sort"
)

// Cut is how many positive and how many negative rows are flagged. It counts
// rows, not weights. The zero cut flags nothing.
type Cut struct{ Pos, Neg int }

// Rows is how many rows are flagged.
func (c Cut) Rows() int { return c.Pos + c.Neg }

// CutAt flags the rows that score at least threshold. NaN flags nothing.
func (r *Ranking) CutAt(threshold float64) Cut {
	return Cut{r.Positives.atLeast(threshold), r.Negatives.atLeast(threshold)}
}

// Everything flags every row.
func (r *Ranking) Everything() Cut { return Cut{r.Positives.Len(), r.Negatives.Len()} }

// Confusion is the confusion matrix at a cut.
func (r *Ranking) Confusion(cut Cut) Confusion {
	tp, fp := r.Positives.sum(cut.Pos), r.Negatives.sum(cut.Neg)
	return Confusion{TP: tp, FP: fp, FN: r.Positives.Total() - tp, TN: r.Negatives.Total() - fp}
}

// Lowest is the lowest flagged score, which is the highest threshold that
// gives the cut. It is NaN when nothing is flagged.
func (r *Ranking) Lowest(cut Cut) float64 {
	if cut.Rows() == 0 {
		return math.NaN()
	}
	return r.rangeBetween(Cut{}, cut).Low
}

// Next is the highest score that is not flagged, or NaN when all are.
func (r *Ranking) Next(cut Cut) float64 {
	switch pos, neg := r.Positives.scores[cut.Pos:], r.Negatives.scores[cut.Neg:]; {
	case len(pos) > 0 && (len(neg) == 0 || pos[0] > neg[0]):
		return pos[0]
	case len(neg) > 0:
		return neg[0]
	}
	return math.NaN()
}

// Lower flags one more distinct score, if there is one.
func (r *Ranking) Lower(cut Cut) Cut {
	next := r.Next(cut)
	return Cut{r.Positives.skipTies(cut.Pos, next), r.Negatives.skipTies(cut.Neg, next)}
}

// Raise flags one distinct score fewer, if any is flagged.
func (r *Ranking) Raise(cut Cut) Cut {
	if cut.Rows() == 0 {
		return cut
	}
	lowest := r.Lowest(cut)
	return Cut{r.Positives.above(lowest), r.Negatives.above(lowest)}
}

// Cuts yields the cut at each distinct score below from, down to and
// including to.
func (r *Ranking) Cuts(from, to Cut) iter.Seq[Cut] {
	return func(yield func(Cut) bool) {
		for cut := from; cut.Rows() < to.Rows(); {
			if cut = r.Lower(cut); !yield(cut) {
				return
			}
		}
	}
}

// CutWithin is the lowest cut that flags at most that much weight.
func (r *Ranking) CutWithin(weight float64) Cut {
	over := sort.Search(r.Len(), func(i int) bool {
		return r.Confusion(r.Top(i+1)).Flagged() > weight
	})
	if over == r.Len() {
		return r.Everything()
	}
	return r.Raise(r.CutAt(r.Entry(r.Place(over)).Score))
}

// Place is where a row stands: its side, and its index in it.
type Place struct {
	IsPositive bool
	Index      int
}

// Entry is a row of a ranking.
type Entry struct {
	Row           int // in the sample; 0 unless rows were kept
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
// threshold's cut it may part tied rows, which stand in row order.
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
			place := r.placeAfter(top)
			if !yield(place) {
				return
			}
			top.Pos += one(place.IsPositive)
			top.Neg += one(!place.IsPositive)
		}
	}
}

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

// FlagAll flags every ranked row.
func (r *Ranking) FlagAll() Cut { return Cut{r.Positives.Len(), r.Negatives.Len()} }

// Confusion is the confusion matrix at a cut.
func (r *Ranking) Confusion(cut Cut) Confusion {
	tp, fp := r.Positives.sum(cut.Pos), r.Negatives.sum(cut.Neg)
	return Confusion{TP: tp, FP: fp, FN: r.TotalPositives() - tp, TN: r.TotalNegatives() - fp}
}

// ConfusionAt is the confusion matrix at a threshold. Its flagged weight is
// the rank of a row with that score.
func (r *Ranking) ConfusionAt(threshold float64) Confusion { return r.Confusion(r.CutAt(threshold)) }

// Tie is the step of the rows that have exactly this score.
func (r *Ranking) Tie(score float64) Step {
	return Step{Cut{r.Positives.above(score), r.Negatives.above(score)}, r.CutAt(score)}
}

// TieAt is the tie of the row that has position rows before it.
func (r *Ranking) TieAt(position int) Step {
	top := r.Top(position)
	score := r.Entry(r.placeAfter(top)).Score
	if position > 0 && r.LowestFlagged(top) == score {
		return r.Tie(score)
	}
	return Step{top, Cut{r.Positives.skipTies(top.Pos, score), r.Negatives.skipTies(top.Neg, score)}}
}

// Between is the confusion matrix of the rows that one cut flags and a higher
// one does not, taken alone: all of them are flagged.
func (r *Ranking) Between(higher, lower Cut) Confusion {
	top, bottom := r.Confusion(higher), r.Confusion(lower)
	return Confusion{TP: bottom.TP - top.TP, FP: bottom.FP - top.FP}
}

// LowestFlagged is the lowest flagged score, which is the highest threshold
// that gives the cut. It is NaN when nothing is flagged.
func (r *Ranking) LowestFlagged(cut Cut) float64 {
	if cut.Rows() == 0 {
		return math.NaN()
	}
	return r.rangeBetween(Cut{}, cut).Low
}

// HighestUnflagged is the highest score that is not flagged, or NaN when all are.
func (r *Ranking) HighestUnflagged(cut Cut) float64 {
	positives := r.Positives.scores[cut.Pos:]
	negatives := r.Negatives.scores[cut.Neg:]
	switch {
	case len(positives) > 0 && (len(negatives) == 0 || positives[0] > negatives[0]):
		return positives[0]
	case len(negatives) > 0:
		return negatives[0]
	}
	return math.NaN()
}

// Lower flags one more distinct score, if there is one.
func (r *Ranking) Lower(cut Cut) Cut {
	next := r.HighestUnflagged(cut)
	return Cut{r.Positives.skipTies(cut.Pos, next), r.Negatives.skipTies(cut.Neg, next)}
}

// Raise flags one distinct score fewer, if any is flagged.
func (r *Ranking) Raise(cut Cut) Cut {
	if cut.Rows() == 0 {
		return cut
	}
	return r.Tie(r.LowestFlagged(cut)).Above
}

// Cuts yields the cut at each distinct score below from, down to and
// including to.
func (r *Ranking) Cuts(from, to Cut) iter.Seq[Cut] {
	return func(yield func(Cut) bool) {
		for cut := from; cut.Rows() < to.Rows(); {
			cut = r.Lower(cut)
			if !yield(cut) {
				return
			}
		}
	}
}

// CutWithin is the lowest cut that flags at most that much weight.
func (r *Ranking) CutWithin(weight float64) Cut { return r.tieBeyond(weight).Above }

// NearestCut is the cut whose flagged weight is nearest to a weight, or the higher
// of two that are as near.
func (r *Ranking) NearestCut(weight float64) Cut {
	tie := r.tieBeyond(weight)
	midpoint := (r.Confusion(tie.Above).Flagged() + r.Confusion(tie.Through).Flagged()) / 2
	if weight > midpoint*(1+Rounding) {
		return tie.Through
	}
	return tie.Above
}

// tieBeyond is the first tie that takes the flagged weight beyond a weight. If
// none does, it is an empty step below all the rows.
func (r *Ranking) tieBeyond(weight float64) Step {
	limit := weight * (1 + r.tolerance())
	var over int
	switch {
	case r.IsWeighted():
		over = sort.Search(r.Len(), func(i int) bool { return r.Confusion(r.Top(i+1)).Flagged() > limit })
	case limit < float64(r.Len()):
		over = int(max(0, limit))
	default:
		over = r.Len()
	}
	if over == r.Len() {
		return Step{r.FlagAll(), r.FlagAll()}
	}
	return r.TieAt(over)
}

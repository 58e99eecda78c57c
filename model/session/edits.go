package session

import (
	"math"
	"runtime"
	"slices"

	"scorelens/metrics"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/memory"
	"scorelens/model/message"
)

// flagsPredictions is a threshold for the scores of 0 and 1 that stand for predictions.
const flagsPredictions = 1

// edit replaces one entry with another. Before is empty for an added row, and
// after for a removed one.
type edit struct {
	row           int
	before, after []metrics.Entry
	description   string
	flip          *Flip // set if it changes the label of one of the file's rows
}

// history is the what-if edits. The first done of them are in force, and the
// rest have been undone.
type history struct {
	edits []edit
	done  int

	// elsewhere are the model's flips that were made in other views and change
	// nothing in this one. flips are all that are in force, those included.
	elsewhere, flips map[flipKey]Flip
	revision         int // grows with each change to any view of the model
}

// MakeRoomToEdit fails if the copy of the ranking that an edit makes would not fit in memory.
// For a large view it is slow: it frees the copies that earlier edits made, so that they do not pile up.
func (v *View) MakeRoomToEdit() error {
	const manyRows, rowBytes, weightBytes = 1 << 20, 16, 24
	if v.Original != nil && v.Ranking.Len() >= manyRows {
		runtime.GC()
	}
	if v.Ranking.IsWeighted() {
		return memory.Check(v.Ranking.Len() * (rowBytes + weightBytes))
	}
	return memory.Check(v.Ranking.Len() * rowBytes)
}

// MakeRoomToUndo is [View.MakeRoomToEdit] for [View.Undo], which copies nothing if it leaves no edit in force.
func (v *View) MakeRoomToUndo() error {
	if v.Edits() <= 1 {
		return nil
	}
	return v.MakeRoomToEdit()
}

// Edits is how many edits are in force.
func (v *View) Edits() int { return v.history.done }

// IsEdited reports whether the view differs from the file.
func (v *View) IsEdited() bool { return v.history.done > 0 }

// CanRedo reports whether an edit has been taken back.
func (v *View) CanRedo() bool { return v.history.done < len(v.history.edits) }

// LastEdited is the row of the latest edit in force. The view must be edited.
func (v *View) LastEdited() int { return v.history.edits[v.history.done-1].row }

// LastAdded returns the row that the latest edit in force added, if it did.
func (v *View) LastAdded() (metrics.Entry, bool) {
	if !v.IsEdited() || v.history.edits[v.history.done-1].before != nil {
		return metrics.Entry{}, false
	}
	return v.history.edits[v.history.done-1].after[0], true
}

// Current returns a row's entry in this view, given its entry in any view of
// the same rows. It reports false if the row is not here.
func (v *View) Current(entry metrics.Entry) (metrics.Entry, bool) {
	state := []metrics.Entry{entry}
	// The row's state is what its latest edit in force left, or else what its
	// earliest undone edit found.
	for i, e := range slices.Backward(v.history.edits) {
		if e.row == entry.Row && i >= v.history.done {
			state = e.before
		} else if e.row == entry.Row {
			state = e.after
			break
		}
	}
	if len(state) == 0 {
		return entry, false
	}
	if !state[0].IsRanked() { // only its label can have changed
		return state[0], true
	}
	place := v.Ranking.Find(state[0])
	return state[0], place.Index < v.Ranking.Side(place.IsPositive).Len() && v.Ranking.Entry(place) == state[0]
}

// Changed maps each row that an edit has touched, and not removed, to its entry.
func (v *View) Changed() map[int]metrics.Entry {
	changed := map[int]metrics.Entry{}
	for _, e := range v.history.edits[:v.history.done] {
		delete(changed, e.row)
		for _, entry := range e.after {
			changed[e.row] = entry
		}
	}
	return changed
}

// with returns the view with another ranking and history.
func (v *View) with(ranking *metrics.Ranking, past history) *View {
	next := *v
	next.history = past
	next.history.flips = past.flipsInForce()
	next.history.revision++
	next.Rows += ranking.Len() - v.Ranking.Len()
	if v.Original == nil {
		next.Original = v
	}
	next.setRanking(ranking)
	return &next
}

// at returns the history with other edits, of which some are in force.
func (h history) at(edits []edit, done int) history {
	h.edits = edits
	h.done = done
	return h
}

// editRanking is [metrics.Ranking.Edited] for entries that may have no score.
func editRanking(ranking *metrics.Ranking, removed, added []metrics.Entry) *metrics.Ranking {
	isUnranked := func(entry metrics.Entry) bool { return !entry.IsRanked() }
	ranking = ranking.WithUnrankedLabels(slices.DeleteFunc(slices.Clone(added), metrics.Entry.IsRanked))
	removed = slices.DeleteFunc(slices.Clone(removed), isUnranked)
	added = slices.DeleteFunc(slices.Clone(added), isUnranked)
	if len(removed)+len(added) == 0 {
		return ranking
	}
	return ranking.Edited(removed, added)
}

func (v *View) apply(e edit) *View {
	edits := append(slices.Clone(v.history.edits[:v.history.done]), e)
	return v.with(editRanking(v.Ranking, e.before, e.after), v.history.at(edits, len(edits)))
}

// change applies an edit to a row's current entry, if it has one. The
// function returns what replaces the entry, and a description of the edit.
func (v *View) change(entry metrics.Entry, to func(metrics.Entry) ([]metrics.Entry, string)) *View {
	entry, isHere := v.Current(entry)
	if !isHere {
		return v
	}
	after, description := to(entry)
	if len(after) == 1 && after[0] == entry {
		return v
	}
	return v.apply(edit{entry.Row, []metrics.Entry{entry}, after, description, nil})
}

// Remove takes a row out, unless it is the only one.
func (v *View) Remove(entry metrics.Entry) *View {
	if v.Ranking.Len() == 1 {
		return v
	}
	return v.change(entry, func(entry metrics.Entry) ([]metrics.Entry, string) {
		return nil, message.Removed(entry.IsPositive)
	})
}

// Move gives a row a score that takes it past that many other rows, or past
// all that tie with the last of them: up the ranking if places is positive.
func (v *View) Move(entry metrics.Entry, places int) *View {
	return v.change(entry, func(entry metrics.Entry) ([]metrics.Entry, string) {
		r := v.Ranking
		from := entry.Score
		position := min(max(r.Position(r.Find(entry))-places, 0), r.Len()-1)
		passed := r.Entry(r.Place(position))
		tie := r.Tie(passed.Score)
		switch {
		case passed == entry && tie.Rows() == 1: // alone at that end already
		case places > 0:
			entry.Score = v.scoreBeside(passed.Score, r.LowestFlagged(tie.Above), 1)
		default:
			entry.Score = v.scoreBeside(passed.Score, r.HighestUnflagged(tie.Through), -1)
		}
		return []metrics.Entry{entry}, message.Moved(v.Data.DisplayScore(from), v.Data.DisplayScore(entry.Score))
	})
}

// Add puts a new row of weight 1 just above a row.
func (v *View) Add(below metrics.Entry, isPositive bool) *View {
	below, _ = v.Current(below)
	row := v.Data.Rows
	for _, e := range v.history.edits {
		row = max(row, e.row+1)
	}
	above := v.Ranking.LowestFlagged(v.Ranking.Tie(below.Score).Above)
	score := v.scoreBeside(below.Score, above, 1)
	added := metrics.Entry{Row: row, IsPositive: isPositive, Score: score, Weight: 1}
	return v.apply(edit{row, nil, []metrics.Entry{added}, message.Added(isPositive), nil})
}

// scoreBeside returns a score with few digits between one and its neighbour in
// a direction. Past the end, where the neighbour is NaN, probabilities stay
// within 0 to 1 if there is room.
func (v *View) scoreBeside(score, neighbour, direction float64) float64 {
	if math.IsNaN(neighbour) || math.IsInf(neighbour, 0) {
		span := v.Ranking.FiniteRange()
		neighbour = score + direction*max(span.High-span.Low, math.Abs(score), 1)/5
		if end := (1 + direction) / 2; span.IsWithinZeroToOne() && score != end {
			neighbour = end
		}
	}
	if math.IsInf(score, 0) {
		return math.Nextafter(score, direction*math.Inf(1))
	}
	middle := score/2 + neighbour/2
	for digits := 2; digits < 16; digits++ {
		short := v.Data.Representable(format.RoundDown(middle, digits))
		if short > min(score, neighbour) && short < max(score, neighbour) {
			return short + 0 // adding 0 turns -0 into 0
		}
	}
	return middle + 0
}

// Undo takes back the latest edit in force.
func (v *View) Undo() *View {
	if v.Edits() <= 1 {
		return v.Reset()
	}
	e := v.history.edits[v.history.done-1]
	return v.with(editRanking(v.Ranking, e.after, e.before), v.history.at(v.history.edits, v.history.done-1))
}

// Redo applies again the edit that was last taken back.
func (v *View) Redo() *View {
	if !v.CanRedo() {
		return v
	}
	e := v.history.edits[v.history.done]
	return v.with(editRanking(v.Ranking, e.before, e.after), v.history.at(v.history.edits, v.history.done+1))
}

// Reset takes back every edit. They can still be redone. It copies no ranking.
func (v *View) Reset() *View {
	if !v.IsEdited() {
		return v
	}
	return v.with(v.Original.Ranking, v.history.at(v.history.edits, 0))
}

// EditEffect says what all the edits did to AP, or to F1 where there are no scores,
// and what the latest one was. The view must be edited.
func (v *View) EditEffect() (total, latest string) {
	total = message.ChangeInAP(v.Original.Of(eval.AveragePrecision), v.Of(eval.AveragePrecision))
	if !v.Data.HasScores {
		before := v.result.Classes[v.Focus.Class].Counts
		total = message.ChangeInF1(eval.F1.OfCounts(before), eval.F1.OfCounts(v.At(flagsPredictions).Counts))
	}
	return total, v.history.edits[v.history.done-1].description
}

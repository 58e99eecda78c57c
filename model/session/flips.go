package session

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/message"
)

// Label is a row's class in a multiclass task. In any other it is 1 for a
// positive of one class, and 0 for a negative.
type Label int

func labelOf(isPositive bool) Label {
	if isPositive {
		return 1
	}
	return 0
}

// Flip is a changed label. It is a fact about a row, so unlike the other edits
// it holds in every class and group of its model.
type Flip struct {
	Data     *model.Dataset
	Row      int
	Class    int   // whose label it is; 0 unless the task is multilabel
	From, To Label // From is the file's

	cells    [][]string // nil if they were not at hand
	revision int        // of the view that it was made in
}

// flipKey identifies a label by its row's numbers in the files, since a model's
// held-out rows and its other splits are numbered differently.
type flipKey struct{ inScores, inTruth, class int }

func keyOf(files []model.File, row, class int) flipKey {
	return flipKey{files[0].Row(row), files[len(files)-1].Row(row), class}
}

func (f Flip) key() flipKey { return keyOf(f.Data.Files(), f.Row, f.Class) }

// Cells are the row's cells in each of the dataset's files. Those that were on
// screen when the flip was made are kept, so that it outlives a change to the file.
func (f Flip) Cells(ctx context.Context) ([][]string, error) {
	if f.cells != nil {
		return f.cells, nil
	}
	rows, err := f.Data.CellsByFile(ctx, []int{f.Row})
	if err != nil {
		return nil, err
	}
	return rows[0], nil
}

// LabelName writes a label as the file does, where that is known.
func LabelName(data *model.Dataset, label Label) string {
	switch {
	case data.Task == model.Multiclass:
		return data.Classes[label].Name
	case data.Task == model.Multilabel:
		return message.Label(label == 1)
	case label == 1:
		return data.Classes[0].Name
	}
	return cmp.Or(data.Origin.Negative, message.AnyClassBut(data.Classes[0].Name))
}

// flipClass is the Class of the flips that are made in the view.
func (v *View) flipClass() int {
	if v.Data.Task == model.Multilabel {
		return v.Focus.Class
	}
	return 0
}

func (v *View) isPositive(label Label) bool {
	if v.Data.Task == model.Multiclass {
		return int(label) == v.Focus.Class
	}
	return label == 1
}

// Labels returns the label that one of the view's rows has in the file, and the one that it has now.
func (v *View) Labels(entry metrics.Entry) (inFile, now Label) {
	if flip, isFlipped := v.history.flips[keyOf(v.Data.Files(), entry.Row, v.flipClass())]; isFlipped {
		return flip.From, flip.To
	}
	label := labelOf(entry.IsPositive)
	if v.Data.Task == model.Multiclass && entry.Row < v.Data.Rows {
		label = Label(v.Data.Truth[entry.Row])
	}
	return label, label
}

// OtherLabels lists what the label of one of the file's rows could be changed to,
// the likeliest first: the class in view, the predicted one, and the rest by score.
func (v *View) OtherLabels(entry metrics.Entry) []Label {
	_, now := v.Labels(entry)
	if v.Data.Task != model.Multiclass {
		return []Label{1 - now}
	}
	var labels []Label
	for class := range v.Data.Classes {
		labels = append(labels, Label(class))
	}
	if v.Data.HasScores {
		score := func(label Label) float64 { return v.Data.Classes[label].Scores[entry.Row] }
		slices.SortStableFunc(labels, func(a, b Label) int { return cmp.Compare(score(b), score(a)) })
	}
	for _, first := range []Label{Label(v.result.Predictions[entry.Row]), Label(v.Focus.Class)} {
		at := slices.Index(labels, first)
		labels = slices.Insert(slices.Delete(labels, at, at+1), 0, first)
	}
	return slices.DeleteFunc(labels, func(label Label) bool { return label == now })
}

// Flip turns a positive into a negative, or back. With one true class among
// several, a positive gets the first of [View.OtherLabels].
func (v *View) Flip(entry metrics.Entry) *View {
	if current, isHere := v.Current(entry); isHere && entry.Row < v.Data.Rows {
		return v.Relabel(current, v.OtherLabels(current)[0], nil)
	}
	return v.change(entry, func(entry metrics.Entry) ([]metrics.Entry, string) {
		description := message.Flipped(entry.IsPositive)
		entry.IsPositive = !entry.IsPositive
		return []metrics.Entry{entry}, description
	})
}

// Relabel gives one of the file's rows a label. The row's cells may be nil.
func (v *View) Relabel(entry metrics.Entry, to Label, cells [][]string) *View {
	entry, isHere := v.Current(entry)
	inFile, now := v.Labels(entry)
	if !isHere || to == now {
		return v
	}
	flip := Flip{v.Data, entry.Row, v.flipClass(), inFile, to, cells, v.history.revision}
	return v.apply(v.flipping(entry, now, flip))
}

// flipping is the edit that makes a flip, of a row that has a label.
func (v *View) flipping(entry metrics.Entry, from Label, flip Flip) edit {
	description := message.Flipped(entry.IsPositive)
	if v.Data.Task == model.Multiclass {
		description = message.Relabelled(LabelName(v.Data, from), LabelName(v.Data, flip.To))
	}
	after := entry
	after.IsPositive = v.isPositive(flip.To)
	return edit{entry.Row, []metrics.Entry{entry}, []metrics.Entry{after}, description, &flip}
}

// flipsInForce are the labels that differ from the file's.
func (h history) flipsInForce() map[flipKey]Flip {
	flips := map[flipKey]Flip{}
	maps.Copy(flips, h.elsewhere)
	for _, e := range h.edits[:h.done] {
		if e.flip != nil {
			flips[e.flip.key()] = *e.flip
		}
	}
	maps.DeleteFunc(flips, func(_ flipKey, flip Flip) bool { return flip.From == flip.To })
	return flips
}

// HasEditedScores reports whether a row has been moved, added or removed. The
// predictions then no longer apply, though they do after any number of flips.
func (v *View) HasEditedScores() bool {
	return slices.ContainsFunc(v.history.edits[:v.history.done], func(e edit) bool { return e.flip == nil })
}

// predictedCounts counts the predictions against the labels as they are now.
func (v *View) predictedCounts() metrics.Confusion {
	counts := v.result.Classes[v.Focus.Class].Counts
	cells := [...]*float64{metrics.TP: &counts.TP, metrics.FP: &counts.FP, metrics.FN: &counts.FN, metrics.TN: &counts.TN}
	for _, e := range v.history.edits[:v.history.done] {
		before, after := e.before[0], e.after[0]
		isFlagged := before.IsRanked() && v.result.IsPredicted(v.Focus.Class, e.row)
		*cells[metrics.OutcomeOf(after.IsPositive, isFlagged)] += after.Weight
		left := cells[metrics.OutcomeOf(before.IsPositive, isFlagged)]
		*left = max(*left-before.Weight, 0)
	}
	return counts
}

// FlipCount is how many labels of the view's model differ from the file's.
func (v *View) FlipCount() int { return len(v.history.flips) }

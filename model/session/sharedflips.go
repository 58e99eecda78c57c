package session

import (
	"cmp"
	"maps"
	"slices"

	"scorelens/metrics"
)

// latestViews has the most recently edited view of each model that has one. It
// knows all the model's flips.
func (s *Session) latestViews() map[int]*View {
	latest := map[int]*View{}
	for focus, view := range s.edited {
		if other := latest[focus.Model]; other == nil || view.history.revision > other.history.revision {
			latest[focus.Model] = view
		}
	}
	return latest
}

// Flips lists the labels that differ from the files', in any model, class or
// group. They are in order of model and then of row.
func (s *Session) Flips() []Flip {
	var all []Flip
	latest := s.latestViews()
	for _, model := range slices.Sorted(maps.Keys(latest)) {
		flips := latest[model].history.flips
		inOrder := slices.SortedFunc(maps.Keys(flips), func(a, b flipKey) int {
			return cmp.Or(cmp.Compare(a.inScores, b.inScores), cmp.Compare(a.inTruth, b.inTruth), cmp.Compare(a.class, b.class))
		})
		for _, key := range inOrder {
			isSame := func(other Flip) bool {
				return other.Data.Source == flips[key].Data.Source && other.To == flips[key].To && other.key() == key
			}
			if len(latest) == 1 || !slices.ContainsFunc(all, isSame) { // models in one file share its labels
				all = append(all, flips[key])
			}
		}
	}
	return all
}

// MarkExported records that some flips have been written to a file.
func (s *Session) MarkExported(flips []Flip) { s.exportedFlips = flips }

// UnexportedFlips counts the flips that the latest export lacks.
func (s *Session) UnexportedFlips() int {
	count := 0
	for _, flip := range s.Flips() {
		isSame := func(other Flip) bool {
			return other.Row == flip.Row && other.Data == flip.Data && other.Class == flip.Class && other.To == flip.To
		}
		if !slices.ContainsFunc(s.exportedFlips, isSame) {
			count++
		}
	}
	return count
}

// withFlipsOf returns the view with the flips of a later view of its model in place of
// its own. Those that change it become its first edits, and its other edits follow. It is slow.
func (v *View) withFlipsOf(later *View) *View {
	hasSameLabel := func(a, b Flip) bool { return a.To == b.To }
	if v == later {
		return v
	}
	if v.Original != nil && maps.EqualFunc(v.history.flips, later.history.flips, hasSameLabel) {
		same := *v
		same.history.revision = later.history.revision
		return &same
	}
	original := cmp.Or(v.Original, v)
	edits, elsewhere := original.editsFor(later.history.flips)
	edits = append(edits, v.editsOfScores(edits)...)
	past := history{edits: edits, done: len(edits), elsewhere: elsewhere, revision: later.history.revision}
	if len(edits) == 0 && v.Original == nil {
		unedited := *v
		unedited.history = past
		unedited.history.flips = elsewhere
		return &unedited
	}
	removed, added := netChange(edits)
	return v.with(editRanking(original.Ranking, removed, added), past)
}

// editsFor divides flips into the edits that make them in an unedited view, oldest
// first, and those that change nothing there.
func (v *View) editsFor(flips map[flipKey]Flip) (edits []edit, elsewhere map[flipKey]Flip) {
	elsewhere = maps.Clone(flips)
	if len(flips) == 0 {
		return nil, elsewhere
	}
	files := v.Data.Files()
	isFlipped := make([]bool, v.Data.Rows)
	for row := range isFlipped {
		_, isFlipped[row] = flips[keyOf(files, row, v.flipClass())]
	}
	visit := func(entry metrics.Entry) {
		if !isFlipped[entry.Row] {
			return
		}
		key := keyOf(files, entry.Row, v.flipClass())
		if flip := flips[key]; v.isPositive(flip.To) != entry.IsPositive {
			edits = append(edits, v.flipping(entry, flip.From, flip))
			delete(elsewhere, key)
		}
	}
	for _, isPositive := range []bool{true, false} {
		for index := range v.Ranking.Side(isPositive).Len() {
			visit(v.Ranking.Entry(metrics.Place{IsPositive: isPositive, Index: index}))
		}
		for index := range v.Ranking.UnrankedLen(isPositive) {
			visit(v.Ranking.UnrankedEntry(isPositive, index))
		}
	}
	slices.SortFunc(edits, func(a, b edit) int { return cmp.Compare(a.flip.revision, b.flip.revision) })
	return edits, elsewhere
}

// editsOfScores returns the view's edits other than flips, as they would be after other flips.
func (v *View) editsOfScores(flips []edit) []edit {
	labels := map[int]bool{}
	for _, e := range flips {
		labels[e.row] = e.after[0].IsPositive
	}
	var edits []edit
	for _, e := range v.history.edits[:v.history.done] {
		if e.row < v.Data.Rows {
			if _, isKnown := labels[e.row]; !isKnown {
				labels[e.row] = e.before[0].IsPositive // the row's first edit found the file's label
			}
			e.before = withLabel(e.before, labels[e.row])
			e.after = withLabel(e.after, labels[e.row])
		}
		if e.flip == nil {
			edits = append(edits, e)
		}
	}
	return edits
}

func withLabel(entries []metrics.Entry, isPositive bool) []metrics.Entry {
	entries = slices.Clone(entries)
	for i := range entries {
		entries[i].IsPositive = isPositive
	}
	return entries
}

// netChange is what a series of edits removes from a ranking and adds to it in all.
func netChange(edits []edit) (removed, added []metrics.Entry) {
	final := map[int][]metrics.Entry{}
	for _, e := range edits {
		if _, isSeen := final[e.row]; !isSeen {
			removed = append(removed, e.before...)
		}
		final[e.row] = e.after
	}
	return removed, slices.Concat(slices.Collect(maps.Values(final))...)
}

package session

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/modeltest"
)

// Whichever class and group a label is changed in, every view must be that of a file with the new labels.
func TestFlipsGiveWhatACorrectedFileGives(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data := modeltest.DrawMulticlass(t)
		data.Groups = &model.Groups{Names: []string{"even", "odd"}[:min(data.Rows, 2)]}
		for row := range data.Rows {
			data.Groups.Of = append(data.Groups.Of, uint32(row%2))
		}
		s := New(evaluate(t, data))
		corrected := *data
		corrected.Truth = slices.Clone(data.Truth)
		for range 6 {
			focus := Focus{
				Class: rapid.IntRange(0, len(data.Classes)-1).Draw(t, "class"),
				Group: rapid.IntRange(AllRows, len(data.Groups.Names)-1).Draw(t, "group"),
			}
			s.Show(s.ViewFinder()(focus))
			entry := s.View.Ranking.Entry(s.View.Ranking.Place(rapid.IntRange(0, s.View.Ranking.Len()-1).Draw(t, "row")))
			label := rapid.SampledFrom(s.View.OtherLabels(entry)).Draw(t, "label")
			s.Show(s.View.Relabel(entry, label, nil))
			if rapid.Bool().Draw(t, "undo") {
				s.Show(s.View.Undo())
			} else {
				corrected.Truth[entry.Row] = uint16(label)
			}

			twin := New(evaluate(t, &corrected))
			twin.Show(twin.ViewFinder()(focus))
			near(t, "AP", s.View.Of(eval.AveragePrecision), twin.View.Of(eval.AveragePrecision))
			for _, outcome := range metrics.Outcomes {
				near(t, outcome.String(), outcome.Of(s.Values().Counts), outcome.Of(twin.Values().Counts))
			}
			labels := slices.Clone(data.Truth)
			for _, flip := range s.Flips() {
				if flip.From != Label(data.Truth[flip.Row]) || flip.From == flip.To {
					t.Fatalf("row %d is flipped from %d to %d", flip.Row, flip.From, flip.To)
				}
				labels[flip.Row] = uint16(flip.To)
			}
			if !slices.Equal(labels, corrected.Truth) {
				t.Fatalf("the flips give %v, not %v", labels, corrected.Truth)
			}
		}
	})
}

func TestAMovedRowTakesAFlipFromAnotherView(t *testing.T) {
	data := modeltest.Binary("1010", 0.9, 0.8, 0.7, 0.6)
	data.Groups = &model.Groups{Names: []string{"a", "b"}, Of: []uint32{0, 0, 1, 1}}
	s := New(evaluate(t, data))
	last := s.View.Ranking.Entry(s.View.Ranking.Place(3))
	s.Show(s.View.Move(last, 3))
	s.Show(s.ViewFinder()(Focus{Group: 1}))
	s.Show(s.View.Flip(last))

	s.Show(s.ViewFinder()(Focus{Group: AllRows}))
	near(t, "AP with both edits", s.View.Of(eval.AveragePrecision), (1+1+3.0/4)/3)
	s.Show(s.View.Undo())
	near(t, "AP with the flip", s.View.Of(eval.AveragePrecision), (1+2.0/3+3.0/4)/3)
	s.Show(s.View.Undo())
	if group := s.ViewFinder()(Focus{Group: 1}); group.IsEdited() || len(s.Flips()) > 0 {
		t.Errorf("the group still has %d edits", group.Edits())
	}
}

func TestUnscoredRowsAreListedLastAndCanBeFlipped(t *testing.T) {
	data := modeltest.Binary("101", 0.9, 0.8, 0.1)
	data.Rows = 6
	data.Classes[0].Rows = []uint32{0, 1, 2}
	data.Classes[0].Unranked = []uint32{3, 5}
	data.Classes[0].UnrankedNegatives = []uint32{4}
	s := New(evaluate(t, data))
	expect := func(outcome metrics.Outcome, offset int, want ...int) []ListedRow {
		t.Helper()
		listed, total := s.View.List(nil, false).Page(outcome, s.Series().Flagged(), offset, 9)
		var rows []int
		for _, row := range listed {
			rows = append(rows, row.Row)
		}
		if !slices.Equal(rows, want) || float64(total) != outcome.Of(s.Values().Counts) {
			t.Fatalf("%v lists %v of %d, not %v", outcome, rows, total, want)
		}
		return listed
	}
	expect(metrics.FN, 2, 5)
	unscored := expect(metrics.FN, 0, 2, 3, 5)[1]
	near(t, "its cost", unscored.Cost, 0.25)

	s.Show(s.View.Flip(unscored.Entry))
	expect(metrics.TN, 0, 3, 4)
	near(t, "AP", s.View.Of(eval.AveragePrecision), (1+2.0/3)/3)
	s.Show(s.View.Undo())
	expect(metrics.FN, 0, 2, 3, 5)
}

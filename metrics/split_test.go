package metrics

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestGroupEqualsItsOwnRows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sample := anySample(t)
		n := len(sample.Scores)
		groupOf := rapid.SliceOfN(rapid.Uint32Range(0, 3), n, n).Draw(t, "groups")
		parts := Rank(sample).Split(groupOf, 4, rapid.Bool().Draw(t, "keep rows"))
		for group, part := range parts {
			own := sample.subset(rowsWhere(n, func(row int) bool { return int(groupOf[row]) == group }))
			near(t, "AP", part.AveragePrecision(), plainAP(own))
			near(t, "ROC AUC", part.ROCAUC(), plainAUC(own))
		}
		near(t, "micro AP", MicroAveragePrecision(parts), plainAP(sample))
	})
}

func TestPoolOfManyPositives(t *testing.T) {
	for _, shape := range shapes {
		sample := synthetic(60_000, 0.3, shape)
		sample.KeepRows = true
		groupOf := make([]uint32, len(sample.Scores))
		for row := range groupOf {
			groupOf[row] = uint32(row % 7)
		}
		whole := Rank(sample)
		near(t, "micro AP", MicroAveragePrecision(whole.Split(groupOf, 7, false)), whole.AveragePrecision())
	}
}

func TestEditedEqualsAFreshRanking(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sample := anySample(t)
		r, edited := Rank(sample), sample.subset(rowsWhere(len(sample.Scores), func(int) bool { return true }))
		var removed, added []Entry
		for place := range r.Places(0, r.Len()) {
			if entry := r.Entry(place); rapid.IntRange(0, 3).Draw(t, "edit") == 0 {
				removed = append(removed, entry)
				entry.Score = rapid.SampledFrom(sample.Scores).Draw(t, "score")
				entry.IsPositive = rapid.Bool().Draw(t, "label")
				edited.Scores[entry.Row], edited.IsPositive[entry.Row] = entry.Score, entry.IsPositive
				added = append(added, entry)
			}
		}
		got, want := r.Edited(removed, added), Rank(edited)
		near(t, "AP", got.AveragePrecision(), want.AveragePrecision())
		if !slices.Equal(got.Positives.rows, want.Positives.rows) || !slices.Equal(got.Negatives.rows, want.Negatives.rows) {
			t.Fatalf("rows differ")
		}
	})
}

func TestMatrix(t *testing.T) {
	if got, _ := ArgMax([][]float64{{0.2, 0.5, -1}, {0.7, 0.5, -2}}); !slices.Equal(got, []uint16{1, 0, 0}) {
		t.Errorf("argmax = %v", got)
	}
	truth, predictions := []uint16{0, 0, 1, 1, 2, 2}, []uint16{0, 1, 1, 1, 2, 0}
	for _, copies := range []int{1, 5} { // sparse, then square
		m := NewMatrix(3, slices.Repeat(truth, copies), slices.Repeat(predictions, copies), nil, false, nil)
		n := float64(copies)
		if got := m.Confusion(1); got != (Confusion{2 * n, n, 0, 3 * n}) || m.At(2, 0) != n {
			t.Errorf("class 1 has %v", got)
		}
		near(t, "accuracy", m.Accuracy(), 4.0/6)
		near(t, "MCC", m.MCC(), 0.5222329678670935) // scikit-learn
	}
}

package idindex

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"scorelens/model"
)

func TestIndexAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var reused Index
	for _, c := range []struct{ rows, values int }{
		{0, 1}, {1, 1}, {50, 20}, {50, 1 << 30}, {3 * spanRows, 10}, {3 * spanRows, 1 << 32}, {3 * spanRows, 1 << 60},
	} {
		var ids model.PackedTexts
		var rows []uint32
		var wantRepeat []int
		firstRows := map[string]uint32{}
		for row := range c.rows {
			id := strconv.Itoa(random.IntN(c.values))
			ids.Bytes = append(ids.Bytes, id...)
			ids.Ends, rows = append(ids.Ends, len(ids.Bytes)), append(rows, uint32(row))
			if first, isKnown := firstRows[id]; !isKnown {
				firstRows[id] = uint32(row)
			} else if wantRepeat == nil {
				wantRepeat = []int{int(first), row}
			}
		}
		index, repeat := New(ids)
		if again := reused.Reset(ids, rows); !slices.Equal(repeat, wantRepeat) || !slices.Equal(again, wantRepeat) {
			t.Errorf("%v: the first repeat is %v, not %v or %v", c, wantRepeat, repeat, again)
		}
		for row, got := range index.FindAll(ids) {
			want := firstRows[string(ids.At(row))]
			if got != want || wantRepeat == nil && reused.Find(ids.At(row)) != want {
				t.Fatalf("%v: the id of row %d is first on row %d", c, row, want)
			}
		}
		if index.Find([]byte("absent")) != model.NoRow {
			t.Errorf("%v: an absent id was found", c)
		}
	}
}

func pack(ids []string) model.PackedTexts {
	var packed model.PackedTexts
	for _, id := range ids {
		packed.Bytes = append(packed.Bytes, id...)
		packed.Ends = append(packed.Ends, len(packed.Bytes))
	}
	return packed
}

func TestIndexAgreesWithASearch(t *testing.T) {
	ids := rapid.SliceOfN(rapid.StringMatching(`[a-c]{0,6}`), 1, 3*batch)
	rapid.Check(t, func(t *rapid.T) {
		known, sought := ids.Draw(t, "known"), ids.Draw(t, "sought")
		index, repeat := New(pack(known))
		var want []int
		for row, id := range known {
			if earlier := slices.Index(known, id); earlier < row && want == nil {
				want = []int{earlier, row}
			}
		}
		if !slices.Equal(repeat, want) {
			t.Fatalf("repeat: got %v, want %v", repeat, want)
		}
		for i, row := range index.FindAll(pack(sought)) {
			if want := slices.Index(known, sought[i]); row != uint32(want) {
				t.Fatalf("%q: got row %d, want %d", sought[i], row, want)
			}
		}
	})
}

func BenchmarkJoinMillionIDs(b *testing.B) {
	var ids []string
	for id := range 1_000_000 {
		ids = append(ids, strconv.Itoa(id*7919%1_000_000))
	}
	left, right := pack(ids), pack(slices.Sorted(slices.Values(ids)))
	for b.Loop() {
		index, _ := New(right)
		index.FindAll(left)
	}
}

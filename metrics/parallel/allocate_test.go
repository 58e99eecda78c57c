package parallel

import (
	"slices"
	"testing"
)

func TestUnclearedSlicesHoldWhatIsWritten(t *testing.T) {
	for _, n := range []int{0, 1, 8191, 8192, 40_000, 1_000_003} {
		first, second := Uncleared[uint64](n), Uncleared[uint64](n)
		if len(first) != n || cap(first) != n {
			t.Fatalf("asked for %d items, got %d with room for %d", n, len(first), cap(first))
		}
		for i := range first {
			first[i], second[i] = uint64(i), ^uint64(i)
		}
		for i := range first {
			if first[i] != uint64(i) || second[i] != ^uint64(i) {
				t.Fatalf("item %d of %d was overwritten", i, n)
			}
		}
	}
}

func TestTrimmingKeepsTheFirstItemsAndTheNeighbours(t *testing.T) {
	const whole = 3<<20 + 5
	for _, n := range []int{0, 9, 2<<20 + 1, whole - 1, whole} {
		all := Filled[uint32](whole+1, 7)
		kept := Trimmed(all[:whole], n)
		if len(kept) != n || cap(kept) != n || slices.Contains(kept, 0) || all[whole] != 7 {
			t.Errorf("trimming to %d items changed others", n)
		}
	}
}

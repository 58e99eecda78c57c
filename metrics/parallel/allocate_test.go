package parallel

import "testing"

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

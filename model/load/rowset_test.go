package load

import "testing"

func TestRowSetFindsTheFirstAbsentRow(t *testing.T) {
	for _, rows := range []int{1, 63, 64, 65, 128, 200} {
		for absent := range rows + 1 {
			set := newRowSet(rows)
			for row := range uint32(rows) {
				if int(row) != absent && (!set.add(row) || set.add(row)) {
					t.Fatalf("row %d of %d should be new exactly once", row, rows)
				}
			}
			if got := set.firstAbsent(); got != absent {
				t.Errorf("of %d rows, the first absent one is %d, not %d", rows, absent, got)
			}
		}
	}
}

package detect

import (
	"slices"
	"testing"
)

func TestNamesAreSortedAsNumbersOnlyIfTheyAllAre(t *testing.T) {
	for _, want := range [][]string{
		{},
		{"-inf", "-2", "-0", "0", "0.5", "007", "7", "7.0", "10", "1e3", "inf"},
		{"", "10", "2"},
		{"10", "9", "B", "a", "é"},
	} {
		given := slices.Clone(want)
		slices.Reverse(given)
		if got := sorted(given); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

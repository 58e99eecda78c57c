package screens

import (
	"slices"
	"testing"
)

func TestRangesHaveRoundEndsAndHoldEveryNumber(t *testing.T) {
	for _, c := range []struct {
		numbers []float64
		want    []countedBar
	}{
		{[]float64{0.11, 0.3, 0.39, 0.45}, []countedBar{{"0.1", 1}, {"0.2", 0}, {"0.3", 2}, {"0.4", 1}}},
		{[]float64{-70, -1, 0, 60}, []countedBar{{"-100", 1}, {"-50", 1}, {"0", 1}, {"50", 1}}},
		{[]float64{1, 1}, []countedBar{{"1", 2}}},
	} {
		if got := countRanges(c.numbers, 5); !slices.Equal(got, c.want) {
			t.Errorf("%v: got %v, want %v", c.numbers, got, c.want)
		}
	}
}

func TestRareValuesShareABar(t *testing.T) {
	got := keepCommonest(countValues([]string{"a", "b", "b", "b", "", "", "c", "d"}), 3)
	if want := []countedBar{{"b", 3}, {"(empty)", 2}, {"3 others", 3}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

package grouping

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"scorelens/model"
)

func TestRangesHoldEqualCountsOfDistinctValues(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		values := make([]float64, 20+random.IntN(300))
		for i := range values {
			values[i] = 100 * random.NormFloat64()
		}
		sizes := make([]int, 2+random.IntN(9))
		for _, group := range ByRanges(values, Bounds(values, len(sizes))).Of {
			sizes[group]++
		}
		if slices.Max(sizes)-slices.Min(sizes) > 1 {
			t.Fatalf("the ranges hold %v rows", sizes)
		}
	}
}

// In 32 bits 0.7 is a little less than 0.7, but a reader does not expect it in the range "<0.7".
func TestA32BitValueIsNotBelowItsOwnName(t *testing.T) {
	values := []float64{float64(float32(0.7)), float64(float32(0.72))}
	if names := ByRanges(values, Bounds(values, 2)).Names; !slices.Equal(names, []string{"<0.71", ">=0.71"}) {
		t.Errorf("got %q", names)
	}
}

func TestPaddedCodesAreOfferedByValue(t *testing.T) {
	for layout, want := range map[string]Bins{"%d": {Ranges: 4}, "%02d": {Ranges: 4}, "%05d": {}} {
		var rows [][]string
		for i := range 24 {
			rows = append(rows, []string{fmt.Sprintf(layout, i)})
		}
		column := sampleColumn(model.GroupableColumn{Kind: model.Numbers}, rows)
		if choices := column.Choices(4); !slices.Equal(choices, []Bins{want}) {
			t.Errorf("cells written as %s give %v", layout, choices)
		}
	}
}

package grouping

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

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

func TestBoundsOfManyValuesAreShort(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	values := make([]float64, 200_000)
	for i := range values {
		values[i] = random.Float64()
	}
	bounds := Bounds(values, 4)
	sizes := make([]int, 4)
	for _, group := range ByRanges(values, bounds).Of {
		sizes[group]++
	}
	isLong := func(bound float64) bool { return len(fmt.Sprint(bound)) > len("0.2501") }
	if slices.ContainsFunc(bounds, isLong) || slices.Max(sizes)-slices.Min(sizes) > 200 {
		t.Errorf("the bounds %v give ranges of %v rows", bounds, sizes)
	}
}

func TestPeriodsAreOfferedFromTheMostSuitable(t *testing.T) {
	var rows [][]string
	for hours := 0; hours < 3*365*24; hours += 7 {
		rows = append(rows, []string{time.Date(2020, 1, 1, hours, 0, 0, 0, time.UTC).Format(time.DateTime)})
	}
	choices := sampleColumn(model.GroupableColumn{Kind: model.Times}, rows).Choices(4)
	want := []Bins{{Period: model.Month}, {Period: model.Week}, {Period: model.Day}, {Period: model.Hour}}
	if !slices.Equal(choices, want) {
		t.Errorf("three years give %v", choices)
	}
}

func TestSampled32BitValuesHaveNoExtraDigits(t *testing.T) {
	rows := [][]string{{"0.10000000149011612"}, {"0.50"}, {"0.30000000000000004"}, {"0.500000"}}
	names := sampleColumn(model.GroupableColumn{Kind: model.Numbers}, rows).ByValue.Names
	if !slices.Equal(names, []string{"0.1", "0.30000000000000004", "0.50", "0.500000"}) {
		t.Errorf("got %q", names)
	}
}

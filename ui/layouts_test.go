package ui

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"scorelens/model/load"
)

// regions has no weak slice. Its regions first appear out of order, and 1, 2 and 3 rows in 4 are positive in them.
func regions() string {
	var csv strings.Builder
	csv.WriteString("label,score,region\n")
	for i := range 120 {
		region, label := 2-i%3, 0
		if i/3%4 <= region {
			label = 1
		}
		fmt.Fprintf(&csv, "%d,0.%d%d,%s\n", label, 2+3*label+i%4, i%7, []string{"r2", "r9", "r10"}[region])
	}
	return csv.String()
}

func TestTheHistogramCountsEachOutcomeOnItsSide(t *testing.T) {
	u := start(t, Options{Inputs: sample("twenty")}).keys("4 down down")
	u.sees("FN 2 ┊ TP 6", "TN 8 ┊ FP 4")
	u.keys("right").sees("TN 9 ┊ FP 3")
	u.resize(120, 35).sees("FN 2 (missed) ┊ TP 6 (found)")
}

func TestTheHistogramFlagsTheLeftWhereLowScoresArePositive(t *testing.T) {
	const csv = "label,score\n1,0.1\n1,0.2\n0,0.3\n1,0.7\n0,0.8\n0,0.9\n0,0.95\n"
	threshold := 0.5
	options := Options{Inputs: stream("low.csv", csv), LoadOptions: load.Options{LowerIsPositive: true}}
	options.OperatingPoint.Threshold = &threshold
	start(t, options).keys("4 down down").sees("TP 2 ┊ FN 1", "FP 1 ┊ TN 3")
}

func TestRowsShowWhereTheSelectedRowStands(t *testing.T) {
	u := start(t, Options{Inputs: sample("fraud")}).resize(120, 35).keys("3")
	first := slices.Index(u.lineWith("this row, 0.8194"), '▲')
	last := slices.Index(u.keys("G").lineWith("this row, 0.5159"), '▲')
	if last >= first {
		t.Errorf("the lower score is marked at %d, and the higher at %d", last, first)
	}
	u.keys("f").sees("0.1483") // the longer list fills its panel
	u.sees("this row, 0.4361", "FN 67 ┊ TP 55")
}

func TestTheGroupChooserChartsTheValuesInOrder(t *testing.T) {
	u := start(t, Options{Inputs: stream("regions.csv", regions())}).resize(120, 35).keys("5")
	u.sees("Prevalence in each group", "25%", "50%", "highest 75%")
	if names := strings.Join(strings.Fields(string(u.lineWith("  r9             "))), " "); names != "│ r2 r9 r10 │" {
		t.Errorf("the columns are named %q", names)
	}
}

func TestSlicesShowAllRowsWhenNothingStandsOut(t *testing.T) {
	u := start(t, Options{Inputs: stream("regions.csv", regions())}).keys("6")
	u.sees("Nothing stands out", "Precision vs recall", "FN 0 ┊ TP 60")
}

func TestACrowdedTabBarKeepsNumbersNamesAndChance(t *testing.T) {
	start(t, Options{Inputs: sample("churn")}).sees("¹Threshold  ²Ranks", "⁶Slices", "AP 0.621  chance 0.147")
	start(t, Options{Inputs: sample("two-models")}).sees("⁶Compare  ⁷Slices", "AP 0.624")
}

func TestTheContextLineLeavesOutPartsAndCutsNoName(t *testing.T) {
	u := start(t, Options{Inputs: sample("two-models")})
	for width := 40; width <= 80; width++ {
		line := string(u.resize(width, 24).lineWith("1,500 rows"))
		if strings.Count(line, "…") != strings.Count(line, " …") {
			t.Errorf("a name is cut at a width of %d: %s", width, line)
		}
	}
}

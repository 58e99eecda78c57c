package ui

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

func TestCalibrationSaysWhatItLeavesOut(t *testing.T) {
	u := start(t, Options{Inputs: sample("fraud")}).keys("4 down down down")
	u.sees("Off to the left: 1 bin with no positives.", "○ = no positives.", "mean score", "10%┤", "0.1%┤", "●")
}

func TestSharesHaveOneNumberOfDecimals(t *testing.T) {
	start(t, Options{Inputs: sample("ties")}).keys("2").sees("Fraction", "+0.0101  0.0048", "+0.0085  0.0064")
}

func TestAShortLedgerShowsThreePositives(t *testing.T) {
	u := start(t, Options{Inputs: sample("twenty")})
	u.sees("5/7 = 0.714", "6/9 = 0.667", "7/12 = 0.583", "▸ last flagged", "high threshold")
}

func TestRangesOfRanksLeaveNoGapAtATie(t *testing.T) {
	var file strings.Builder
	file.WriteString("label,score\n")
	for rank := 1; rank <= 400; rank++ {
		score := 1000 - rank
		if rank == 12 {
			score++
		}
		fmt.Fprintf(&file, "%d,%d\n", rank%2, score)
	}
	start(t, Options{Inputs: stream("tie.csv", file.String())}).resize(140, 45).keys("2").sees("1–10", "11–20")
}

func TestTheMarkOfARowLeavesItsScoreWhole(t *testing.T) {
	u := start(t, Options{Inputs: sample("iris")}).keys("5 v enter").sees("▲ 0.4878")
	whole := regexp.MustCompile(`▲ (this row, )?0\.4878|0\.4878 ▲`)
	for width := 72; width <= 140; width++ {
		if screen := u.resize(width, 24).screen(); strings.Contains(screen, "▲") && !whole.MatchString(screen) {
			t.Fatalf("the mark has lost its score:\n%s", screen)
		}
	}
}

func TestTheSelectedBoxIsAlwaysLabelled(t *testing.T) {
	u := start(t, onStreet()).keys("5 x down down down right right enter")
	u.sees("Taken for", "never found  bicycle", "this FN ↑").doesNotSee("person TP")
	for range 15 {
		u.sees("this FN").keys("z").sees("this FN").keys("z down")
	}
}

func TestTwelveClassesKeepTheirCountsAndTheirPrecision(t *testing.T) {
	u := start(t, Options{Inputs: stream("twelve.csv", manyClasses(12, 2400))}).keys("5 x right")
	u.sees("1   2   3   4").doesNotSee("× confused")
	u.resize(140, 45).sees("95% CI", "Precision  Recall", "Confusion matrix", "Confused pairs")
}

func TestSearchSaysWhatItAveragesAndCounts(t *testing.T) {
	start(t, onSearch()).sees("Mean of queries' curves", "6 of 30 queries").keys("4").sees("↑↓ query")
}

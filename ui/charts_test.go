package ui

import (
	"fmt"
	"strings"
	"testing"
)

func TestCalibrationSaysWhatItLeavesOut(t *testing.T) {
	u := start(t, Options{Inputs: sample("fraud")}).keys("4 down down down")
	u.sees("Off to the left: 1 bin with no positives.", "○ = no positives.", "mean score", "1e-1┤", "1e-3┤")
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

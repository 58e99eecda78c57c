package ui

import (
	"slices"
	"strings"
	"testing"
)

func TestRanksOpenOnBothSidesOfTheThreshold(t *testing.T) {
	u := start(t, Options{Inputs: sample("fraud")}).resize(140, 45).keys("2")
	for _, outcome := range []string{" TP ", " FN "} {
		if n := strings.Count(u.screen(), outcome); n < 10 {
			t.Errorf("only %d lines of%s:\n%s", n, outcome, u.screen())
		}
	}
}

func TestALossIsWrittenAboveItsBar(t *testing.T) {
	// The bar of 0.077 reaches an eighth of the way into its second line.
	u := start(t, Options{Inputs: sample("churn")}).keys("2")
	if line := string(u.lineWith("0.077")); !strings.Contains(line, "  0.077  ") {
		t.Errorf("the loss is written over its bar:\n%s", u.screen())
	}
}

func TestAPerfectRankingShowsItsScoresInPlaceOfLosses(t *testing.T) {
	u := start(t, Options{Inputs: sample("iris")}).resize(140, 45).keys("2")
	u.sees("╭─ Scores").doesNotSee("Where AP is lost")
	u.keys("]").sees("Where AP is lost")
}

func TestADetectorsColumnsAreHeadedApart(t *testing.T) {
	start(t, onStreet()).sees("mean │ person")
}

func TestEachRanksShareOfMAPEndsAtMAPSoFar(t *testing.T) {
	u := start(t, onSearch()).resize(140, 45).sees("Share of MAP")
	_, bar, _ := strings.Cut(string(u.lineWith("10 of 30 queries  0.540")), "0.406  ")
	cells := []rune(strings.TrimRight(bar, " │"))
	end := float64(slices.Index(cells, '·')) / float64(len(cells))
	if !strings.Contains(bar, "─▆") || end < 0.396 || end > 0.416 {
		t.Errorf("the bar ends at %.3f, want 0.406:\n%s", end, u.screen())
	}
}

func TestADetectorsOwnMatrixDoesNotCallOtherClassesBackground(t *testing.T) {
	start(t, onStreet()).keys("down down down enter").sees("FN 15", "others").doesNotSee("background")
}

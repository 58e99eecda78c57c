package ui

import (
	"testing"

	"scorelens/model/load"
)

func TestRowsOpensOnAnOutcomeThatHasRows(t *testing.T) {
	start(t, onSample("iris")()).keys("3").sees("True positives", "1 of 15").keys("f").sees("There are none")
	misses := stream("misses.csv", "label,score\n1,0.9\n1,0.3\n0,0.2\n0,0.1\n")
	start(t, Options{Inputs: misses}).keys("3").sees("False negatives", "1 of 1")
}

func TestAResultIsShownInItsQuerysRanking(t *testing.T) {
	u := start(t, onSearch()).resize(140, 45).keys("3").sees("search, line 83 ─", "─ best tent for travel ─")
	u.keys("down").sees("─ how to clean a tent ─").seesMatch(`▸ +1 +○ 0 +10.4396 +D0212`)
	u.keys("f G").sees("↓ relevant, and never retrieved").seesMatch(`▸ +● [1-3] +D`)
}

func TestTheCurvesKeyDoesNotCallPartOfTheAreaAP(t *testing.T) {
	start(t, onSample("fraud")()).keys("4 up").sees("whole area = AP 0.656", "AP so far")
}

func TestTheChooserTellsAGroupsSizeFromItsPrevalence(t *testing.T) {
	u := start(t, onSample("fraud")()).keys("5").seesMatch(`>=98 +25. +━`).sees("Prevalence in", "highest 9.3%")
	u.resize(80, 20).sees("Rows  Positive").seesMatch(`>=98 +25. +9\.3`)
}

func TestAGapIsNotWrittenAsARate(t *testing.T) {
	u := start(t, Options{Inputs: sample("churn"), LoadOptions: load.Options{Groups: []string{"region"}}}).keys("5")
	u.sees("ΔRecall 0.277", "vs pooled").resize(140, 45).sees("Recall gap 0.277").doesNotSee("0.3 pooled")
}

func TestThePictureNamesItsBoxesOutcomes(t *testing.T) {
	start(t, onStreet()).keys("3").sees("person TP", "bicycle FP", "← this FP")
}

func TestComparisonsAndQueriesExplainTheirMarks(t *testing.T) {
	start(t, onSample("two-models")()).keys("6").sees("prevalence 0.202")
	u := start(t, onSearch()).keys("2").sees("ranked low + not found = 1 − AP")
	u.resize(140, 45).keys("4").sees("ΔAP, -1 to +1")
}

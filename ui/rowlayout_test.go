package ui

import (
	"strings"
	"testing"
)

func TestAShortRowStandsBesideTheScores(t *testing.T) {
	const sideBySide = `─ churn, line 4,058 .*╮╭─ Scores ─`
	u := start(t, onSample("churn")()).resize(140, 45).keys("3").seesMatch(sideBySide).sees("false alarms), by score")
	u.keys("enter").seesMatch(sideBySide).sees("FP 1 of 173", "0.97308", "this row")
}

func TestALongRowKeepsTheWholeWidth(t *testing.T) {
	note := strings.Repeat("many words ", 9) + "end"
	csv := "note,label,score\nfirst,1,0.9\n" + note + ",0,0.8\nlast,0,0.1\n"
	start(t, Options{Inputs: stream("long.csv", csv)}).resize(140, 45).keys("3 enter").sees(note, "this row")
}

func TestAnOpenBoxIsPlacedAmongTheConfidences(t *testing.T) {
	start(t, onStreet()).resize(140, 45).keys("3 enter").sees("─ Confidences ─", "this row, 0.799", "AP cost", "← this FP")
}

func TestSpareRoomShowsWhereTheRowStands(t *testing.T) {
	for _, test := range []struct{ sample, keys, overview string }{
		{"ties", "3", "this row, 1 ▲"},
		{"ties", "3 enter", "this row, 1 ▲"},
		{"fraud", "3", "this row, 0.8194"},
		{"twenty", "3", "this row, 0.88"},
		{"five-answers", "2", "this row: FN"},
		{"never-spam", "2", "this row: FN"},
		{"never-spam", "2 f", "this row: TN"},
		{"never-spam", "2 enter", "this row: FN"},
	} {
		t.Run(test.sample+" "+test.keys, func(t *testing.T) {
			start(t, onSample(test.sample)()).keys(test.keys).sees(test.overview).resize(140, 45).sees(test.overview)
		})
	}
}

func TestAnOpenResultStandsInItsQuerysRanking(t *testing.T) {
	const marked = `▸ +11 .* D0049`
	start(t, onSearch()).keys("3 f enter").seesMatch(marked).resize(140, 45).seesMatch(marked)
}

func TestOnlyAnOpenRowRepeatsItsLabelAndPrediction(t *testing.T) {
	u := start(t, onSample("never-spam")()).keys("2").sees("Predicted  not spam").doesNotSee("predicted  not spam")
	u.keys("enter").sees("predicted  not spam")
}

func TestResultsKeepTheirOwnScoreBeforeAnotherRuns(t *testing.T) {
	start(t, onSearch()).keys("3").seesMatch(`Rank +Score +Grade +AP cost`)
}

func TestAConfusedPairStartsWithTheScoresOfItsClasses(t *testing.T) {
	const csv = "label,p_ant,p_bee,p_cat,p_dog\n" +
		"ant,0.7,0.1,0.1,0.1\nbee,0.1,0.7,0.1,0.1\ncat,0.1,0.1,0.7,0.1\ndog,0.1,0.1,0.1,0.7\nbee,0.1,0.3,0.1,0.5\n"
	start(t, onTable("pets.csv", csv)()).keys("5 v enter").sees("bee predicted as dog").
		seesMatch(`p_bee +AP cost +p_dog +p_ant`)
}

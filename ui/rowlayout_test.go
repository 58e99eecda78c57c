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

package ui

import "testing"

func TestThePickerChartsTheColumnWhereThereIsRoom(t *testing.T) {
	u := start(t, onSample("twenty")()).resize(140, 45).keys("c").sees("Values of score", "in 20 rows")
	u.keys("left").sees("Values of label").keys("left").sees("Values of subject", " others").fits()
	u.resize(70, 24).doesNotSee("Values of")
}

func TestThePickerChartsTheColumnInANarrowPanel(t *testing.T) {
	u := start(t, onSample("churn")()).resize(140, 45).keys("c").sees("Values of score").seesMatch(`From +Rows`)
	u.keys("left").sees("Values of label").seesMatch(`Value +Rows`)
}

func TestThePickerLeavesOutAColumnThatHasNoRoom(t *testing.T) {
	u := start(t, onTable("wide.csv", "label,score,first,second\n1,0.9,0.12345,0.12345\n0,0.2,0.54321,0.54321\n")())
	u.keys("c")
	for width := 30; width < 45; width++ {
		u.resize(width, 24).doesNotSee("  … │")
	}
}

package ui

import "testing"

func TestThePickerChartsTheColumnWhereThereIsRoom(t *testing.T) {
	u := start(t, onSample("twenty")()).resize(140, 45).keys("c").sees("Values of score", "in 20 rows")
	u.keys("left").sees("Values of label").keys("left").sees("Values of subject", " others").fits()
	u.resize(80, 24).doesNotSee("Values of")
}

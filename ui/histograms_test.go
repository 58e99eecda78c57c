package ui

import "testing"

func TestAHistogramCountsOnlyTheMissesThatItDraws(t *testing.T) {
	u := start(t, onStreet()).resize(140, 45).keys("1").sees("8 never found", "FN 12, 4 scored ┊ TP 50")
	u.keys("] ]").sees("12 never found", "FN 14, 2 scored ┊ TP 16")
	start(t, Options{Inputs: sample("twenty")}).resize(140, 45).sees("FN 2 ┊ TP 6", "TN 8 ┊ FP 4")
}

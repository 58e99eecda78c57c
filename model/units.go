package model

import (
	"math"
	"strconv"
	"strings"

	"scorelens/metrics"
	"scorelens/model/words"
)

// RoundDown returns the highest number of so many significant digits that is
// not above value.
func RoundDown(value float64, digits int) float64 {
	round := func(value float64) float64 {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'e', digits-1, 64), 64)
		return rounded
	}
	if rounded := round(value); !(rounded > value) {
		return rounded
	}
	unit := math.Pow(10, math.Floor(math.Log10(math.Abs(value)))-float64(digits-1))
	return min(value, round(value-unit/2))
}

// shortThreshold is a cut's lowest score, rounded down to few digits but
// enough that it gives the same cut. It is NaN when nothing is flagged.
func shortThreshold(ranking *metrics.Ranking, cut metrics.Cut) float64 {
	lowest, next := ranking.Lowest(cut), ranking.Next(cut)
	for digits := 3; digits < 16; digits++ {
		if short := RoundDown(lowest, digits); !(short <= next) {
			return short
		}
	}
	return lowest
}

// FileScore turns a score or threshold into the file's own units, or back.
func (d *Dataset) FileScore(score float64) float64 {
	if d.IsMirrored {
		return 0 - score
	}
	return score
}

// Condition spells what a threshold flags: "score ≥ 0.5".
func (d *Dataset) Condition(threshold float64) string {
	switch {
	case d.IsHard:
		return "the model's own answers"
	case math.IsNaN(threshold):
		return "nothing"
	case d.IsMirrored:
		return "score ≤ " + words.Exact(d.FileScore(threshold))
	}
	return "score ≥ " + words.Exact(threshold)
}

// SpellScore spells a score for a list, in the file's own units. A long one is
// rounded down, so that it never seems to reach a threshold that it misses, to
// about as many digits as tell it from its neighbours.
func (v *View) SpellScore(score float64) string {
	digits := min(max(len(strconv.Itoa(v.Rows)), 4), 7)
	short := RoundDown(score, digits)
	text := words.Exact(v.Data.FileScore(short))
	if short == score || strings.Contains(text, "e") || !strings.Contains(text, ".") {
		return text
	}
	return text + strings.Repeat("0", max(digits-len(strings.TrimLeft(strings.Replace(text, ".", "", 1), "-0")), 0))
}

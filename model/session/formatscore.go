package session

import (
	"math"
	"strconv"
	"strings"

	"scorelens/model"
	"scorelens/model/format"
)

// FormatScore is [FormatScore] for the view's dataset.
func (v *View) FormatScore(score float64) string { return FormatScore(v.Data, score) }

// FormatScore formats a score for a list, in the file's own units. A long one
// gets about as many digits as tell it from its neighbours. It is rounded down,
// so that it never seems to reach a threshold that it misses.
func FormatScore(data *model.Dataset, score float64) string {
	score = data.ShortForm(score)
	digits := min(max(len(strconv.Itoa(data.Rows)), 4), 7)
	rounded := format.RoundDown(score, digits)
	text := format.Exact(data.FileScore(rounded))
	if rounded == score || strings.Contains(text, "e") || !strings.Contains(text, ".") {
		return text
	}
	// Trailing zeros show that the score was rounded.
	significant := len(strings.TrimLeft(strings.Replace(text, ".", "", 1), "-0"))
	return text + strings.Repeat("0", max(digits-significant, 0))
}

// FormatResultScore formats a result's own score. It is empty if the run has only ranks, or did not retrieve the row.
func FormatResultScore(run *model.Run, row int) string {
	const digits = 4
	if row >= len(run.Scores) {
		return ""
	}
	score := run.FileScore(row)
	if score == 0 {
		score = 0 // and not -0
	}
	if size := math.Abs(score); size >= 1e6 || size > 0 && size < 0.01 {
		return strconv.FormatFloat(score, 'g', digits, 64)
	}
	return strconv.FormatFloat(score, 'f', digits, 64)
}

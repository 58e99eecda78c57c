package message

import (
	"errors"
	"fmt"

	"scorelens/metrics"
	"scorelens/model/format"
)

// ErrNotACutoffOrScore is the error for what was typed in the explorer of search results.
var ErrNotACutoffOrScore = errors.New("type a whole number from 1 for a cut-off, or a score as score=0.5")

// PlotDoesNotSuitResults is the error for a kind of plot that needs one ranking, or true negatives.
func PlotDoesNotSuitResults(file, kind string) *Error {
	return FlagDoesNotApply(file, "kind "+kind, SearchResults,
		"Use pr for the mean curve, or threshold for the metrics at each cut-off")
}

// EffectOnResults says what is found by flagging some results, which a criterion such as "the top 10" describes.
func EffectOnResults(criterion string, counts metrics.Confusion) string {
	return fmt.Sprintf("Flagging %s finds %s of %s, in %s.", criterion, format.Count(counts.TP),
		format.Plural(counts.Positives(), "relevant item"), format.Plural(counts.Flagged(), "result"))
}

// ErrRunHasOnlyRanks is the error for a score that was typed for results which have none.
var ErrRunHasOnlyRanks = errors.New("the results have ranks and no scores, so type a cut-off such as 10")

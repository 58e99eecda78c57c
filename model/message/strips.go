package message

import (
	"errors"
	"strings"

	"scorelens/model/format"
)

// StripsTitle heads a plot of each positive's strip of AP.
func StripsTitle(positive string, ap float64) string {
	return "What each " + positive + " adds to an AP of " + format.Metric(ap)
}

// StripsSum writes AP as the sum of some terms over the number of positives.
func StripsSum(terms []string, positives, ap float64) string {
	return "AP = " + MeanOfTerms(terms, positives) + " = " + format.Metric(ap)
}

// MeanOfTerms writes out the sum of some precisions over the number of positives.
func MeanOfTerms(terms []string, positives float64) string {
	return "(" + strings.Join(terms, " + ") + ") / " + format.CompactCount(positives)
}

// StripsOfSteps explains strips that have too many terms to write their sum.
func StripsOfSteps(positive string, positives float64) string {
	return "A strip is as high as its precision, and " + format.Fraction(1, positives) + " wide for each " + positive + "."
}

// StripsMissing explains why the strips stop short of recall 1.
func StripsMissing(positive string, unranked int) string {
	return "There is no strip for " + format.Plural(unranked, positive) + " never found."
}

// StripsOfRuns explains strips that each hold many positives.
func StripsOfRuns(positive string) string {
	return "A strip is as high as the mean precision of its " + positive + "s, and its label is its area."
}

// StripsPart names the strips on one side of the threshold, with their area.
func StripsPart(isFlagged bool, area float64) string {
	if isFlagged {
		return "flagged: " + format.Metric(area) + " of AP"
	}
	return "not flagged: " + format.Metric(area) + " of AP"
}

// FlaggedOrNot names the rows of a class on one side of the threshold.
func FlaggedOrNot(rows string, isFlagged bool) string {
	if isFlagged {
		return rows + ", flagged"
	}
	return rows + ", not flagged"
}

// StripsNeedPositives refuses a plot of strips for rows without a positive.
func StripsNeedPositives(file string) error {
	return errors.New(file + ": there are no positives, so AP has no strips. Check the class that --positive names")
}

package message

import "scorelens/model/format"

// Notes on saved plots.
const (
	BarsAreIntervals   = "The bars are 95% confidence intervals."
	BinWithoutPositive = "a rate of 0, off the log axis"
	DiagonalIsCorrect  = "The outlined cells are correct."
	WorstByInterval    = "worst by the upper end of AP's 95% CI"
)

// BinsLeftOut says that a calibration plot omits the bins of the lowest scores.
// It names the intervals briefly, since a caption has one line.
func BinsLeftOut(bins int, hasIntervals bool) string {
	note := "Off to the left: " + format.Plural(bins, "bin") + " with no positives."
	if hasIntervals {
		return "The bars are 95% CIs. " + note
	}
	return note
}

// StripsOfRunsTitle heads a plot of strips that each hold many positives.
func StripsOfRunsTitle(positive string, ap float64) string {
	return "How the " + positive + "s add up to an AP of " + format.Metric(ap)
}

// PrecisionAndRecallOf works out both from the counts, with their fractions if those are short.
func PrecisionAndRecallOf(tp, fp, fn float64) string {
	const longestFraction = len("99,999/99,999")
	ratio := func(total float64) string {
		if total == 0 {
			return "undefined"
		}
		if fraction := format.Fraction(tp, total); len(fraction) <= longestFraction {
			return fraction + " = " + format.Metric(tp/total)
		}
		return format.Metric(tp / total)
	}
	return "precision " + ratio(tp+fp) + " · recall " + ratio(tp+fn)
}

// AtTheDot gives the place of the operating point on a precision-recall curve.
func AtTheDot(precision, recall float64) string {
	return "At the dot, precision is " + format.Metric(precision) + " and recall is " + format.Metric(recall) + "."
}

// EachDot names the criterion that the dots of several curves share.
func EachDot(criterion string) string { return "each dot: " + criterion }

// EachThreshold names the source that several thresholds share.
func EachThreshold(source string) string { return "Each threshold: " + source + "." }

// FirstPanels says that a plot has a panel for only some of its series.
func FirstPanels(shown, total int) string {
	return "These are the first " + format.Count(shown) + " of " + format.Count(total) + "."
}

package message

import (
	"fmt"

	"scorelens/model"
	"scorelens/model/format"
)

// The codes of the notes on metrics.
const (
	CodeHardLabels       = "hard-labels"
	CodeNoPositives      = "no-positives"
	CodeNoNegatives      = "no-negatives"
	CodeInverted         = "inverted"
	CodeAccuracyMisleads = "accuracy-misleads"
	CodeNeverPredicted   = "never-predicted"
	CodeTiesMatter       = "ties-matter"
	CodeTiedCounts       = "tied-counts"
	CodeTiedPredictions  = "tied-predictions"
	CodeRescaledWeights  = "rescaled-weights"
)

// The notes on metrics that need no details.
var (
	OnlyPredictions = note(CodeHardLabels,
		"AP needs scores, and these are only predictions. Save the model's probabilities to get a curve.")
	ScoresArePredictions = note(CodeHardLabels,
		"The scores are predictions such as 0 and 1, so there is hardly a ranking for AP to judge.")
	NoNegatives = note(CodeNoNegatives,
		"Every row is positive, so AP is 1 whatever the scores, and ROC AUC is undefined.")
	NothingFlagged = note(CodeNeverPredicted, "Nothing is flagged, so recall is 0 and precision is undefined.")
)

// listedClasses is how many classes a note names before it counts the rest.
const listedClasses = 3

func note(code, text string) model.Note { return model.Note{Code: code, Message: text} }

// ScoresArePredictionsFor is [ScoresArePredictions] for some of a model's classes.
func ScoresArePredictionsFor(classes []string) model.Note {
	return note(CodeHardLabels, fmt.Sprintf(
		"The scores of %s are predictions such as 0 and 1, so there is hardly a ranking for AP to judge.",
		format.List(classes, listedClasses)))
}

// NoPositives is the note on a positive class that no row has.
func NoPositives(class string) model.Note {
	return note(CodeNoPositives, fmt.Sprintf(
		"No row is positive (%s), so AP, ROC AUC and recall are undefined.", class))
}

// NoPositivesFor is [NoPositives] for some of a model's classes.
func NoPositivesFor(classes []string) model.Note {
	return note(CodeNoPositives, fmt.Sprintf(
		"No positives for %s: AP and recall are undefined there, and left out of their means.",
		format.List(classes, listedClasses)))
}

// NoNegativesFor is [NoNegatives] for some of a model's classes.
func NoNegativesFor(classes []string) model.Note {
	return note(CodeNoNegatives, fmt.Sprintf(
		"No negatives for %s: AP is 1 there whatever the scores.",
		format.List(classes, listedClasses)))
}

// Inverted is the note on scores that rank the negatives above the positives.
func Inverted(rocAUC float64) model.Note {
	return note(CodeInverted, fmt.Sprintf(
		"The scores rank backwards (ROC AUC %s): wrong column or class? "+
			"See --score, --positive and --lower-is-positive. They were not flipped.", format.Metric(rocAUC)))
}

// InvertedFor is [Inverted] for some of a model's classes.
func InvertedFor(classes []string) model.Note {
	return note(CodeInverted, fmt.Sprintf(
		"Scores rank %s backwards: the columns may be paired with the wrong classes.",
		format.List(classes, listedClasses)))
}

// NeverPredicted is [NothingFlagged] for some of a model's classes.
func NeverPredicted(classes []string) model.Note {
	return note(CodeNeverPredicted, fmt.Sprintf(
		"Never predicted: %s. That counts as precision 0 in the mean.",
		format.List(classes, listedClasses)))
}

// AccuracyMisleads is the note on a high accuracy that is no higher than the majority-class baseline.
func AccuracyMisleads(accuracy float64, majority string, baseline float64) model.Note {
	return note(CodeAccuracyMisleads, fmt.Sprintf(
		"Accuracy %s misleads: always predicting %q gets %s.",
		format.Metric(accuracy), majority, format.Metric(baseline)))
}

// TiedPredictions is the note on rows whose highest score several classes share.
func TiedPredictions(rows float64) model.Note {
	return note(CodeTiedPredictions, fmt.Sprintf(
		"Classes tie for the top score in %s. The first in sorted order is taken as the prediction.",
		format.Plural(rows, "row")))
}

// WeightsRescaled is the note on weights too large or too small to compute with as they are.
func WeightsRescaled(unit float64) model.Note {
	return note(CodeRescaledWeights, fmt.Sprintf(
		"Weights and their sums, such as TP, are given in units of %.0e. That changes no ratio.", unit))
}

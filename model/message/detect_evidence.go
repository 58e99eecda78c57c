package message

import (
	"fmt"
	"strings"
)

// The clues to the truth, as phrases about a column.
const (
	ClueTruthName            = "it is named as the truth"
	ClueLabelName            = "it is named as the label"
	ClueLabelEndsName        = "its name starts or ends like a label's"
	ClueLooseTruthName       = "its name may mean the truth"
	ClueNoTruthName          = "it holds classes"
	ClueOutputsNameIt        = "the scores or predictions are named after it"
	ClueScoresNameValues     = "the scores are named for its values"
	ClueHasPredictedTwin     = "another column has its values and the rest of its name"
	CluePredictedValues      = "the predictions have its values"
	ClueSameClassCount       = "the scores could cover its classes"
	ClueOnlyTruthInFile      = "its file holds nothing else"
	ClueFileNamesIt          = "its file is named after it"
	ClueOneForEachClass      = "it marks each class that the model scores"
	ClueOtherValuesPredicted = "the predictions have other values"
	ClueClassesDoNotFit      = "its classes are not the model's"
	ClueIsConstant           = "it has only one value"
	ClueIsCutOfScores        = "it follows exactly from the scores"
	ClueOwnPrediction        = "it looks like the model's own prediction"
)

// The clues to the scores and predictions, as phrases about some columns.
const (
	ClueNamedForClasses   = "there is one for each class"
	ClueScoreName         = "they are named as scores"
	ClueProbabilityWord   = "they are named like a model's output"
	ClueSeveralModels     = "they are the only fractions, and lie within 0 to 1"
	ClueScoreWord         = "a word in their name may mean a score"
	ClueNoScoreName       = "they are fractions"
	ClueOnlyPredictions   = "they hold the truth's classes"
	ClueWithinZeroToOne   = "they lie within 0 to 1"
	CluePredictionsAgree  = "the predictions follow from them"
	CluePredictionsDiffer = "the predictions do not follow from them"
	ClueWholeNumbers      = "they are whole numbers"
	ClueIsConfidence      = "they may be just the predicted class's confidence"
)

// TruthEvidence says why some columns are the truth.
func TruthEvidence(columns []ColumnRef, clues []string) string {
	return fmt.Sprintf("The truth is %s: %s.", listColumnRefs(columns), strings.Join(clues, "; "))
}

// OutputEvidence says why some columns are the scores or, for none, why the predictions are used alone.
func OutputEvidence(columns []ColumnRef, clues []string) string {
	if len(columns) == 0 {
		return "There are predictions, but no scores to rank."
	}
	return fmt.Sprintf("The scores are %s: %s.", listColumnRefs(columns), strings.Join(clues, "; "))
}

// TruthRunnerUp describes the next likeliest truth.
func TruthRunnerUp(columns []ColumnRef, clues []string) string {
	return fmt.Sprintf("%s as the truth: %s.", listColumnRefs(columns), strings.Join(clues, "; "))
}

// OutputRunnerUp describes the next likeliest scores.
func OutputRunnerUp(columns []ColumnRef, clues []string) string {
	return fmt.Sprintf("%s as the scores: %s.", listColumnRefs(columns), strings.Join(clues, "; "))
}

// PredictionsFollowThreshold is the reason for starting at the threshold that gives a column's predictions.
func PredictionsFollowThreshold(column ColumnRef) string {
	return fmt.Sprintf("The threshold starts where it gives the predictions in %s.", column)
}

// PredictionsFollowNoThreshold is the reason for starting with the counts of a column's predictions.
func PredictionsFollowNoThreshold(column ColumnRef) string {
	return fmt.Sprintf("The counts start as those of the predictions in %s, which no threshold gives.", column)
}

// The reasons for a default threshold that follows from the scale of the scores.
const (
	ThresholdOfLogProbabilities = "The default threshold is ln 0.5, since the scores are log-probabilities."
	ThresholdOfPercentages      = "The default threshold is 50, since the scores are out of 100."
)

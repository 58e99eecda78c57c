package message

import (
	"fmt"

	"scorelens/model"
	"scorelens/model/format"
)

// CodeRepeatedIDs is the code of [RepeatedIDs].
const CodeRepeatedIDs = "repeated-ids"

// ClustersByName is the reason for clusters that no flag named.
func ClustersByName(column string) string {
	return fmt.Sprintf("%q clusters the rows, because it is named as an id and its values repeat.", column)
}

// ClustersByIndex is the reason for clusters that a data frame's index gives.
func ClustersByIndex(column string) string {
	return fmt.Sprintf("%q clusters the rows, because it is a saved index whose values repeat with the same labels.",
		column)
}

// RepeatedIDs is the note on a row's own id that repeats, and has become the cluster.
func RepeatedIDs(column string) model.Note {
	return note(CodeRepeatedIDs, fmt.Sprintf(
		"Values of %q repeat, so intervals take the rows of each as one cluster. "+
			"If those rows are unrelated, give --cluster none.", column))
}

// GroupsByFold is the reason for folds that no flag named.
func GroupsByFold(column ColumnRef) string {
	return fmt.Sprintf("%s groups the rows, because it names the folds of a cross-validation.", column)
}

// GroupsBySplit is the reason for splits that no flag named.
func GroupsBySplit(column ColumnRef) string {
	return fmt.Sprintf("%s groups the rows, because it names splits of the data.", column)
}

// HeldOutRows names the splits of a headline: "split = test".
func HeldOutRows(column string, splits []string) string {
	return column + " = " + format.List(splits, 3)
}

// HeadlineIsHeldOut is the note on a file of which only the held-out rows count.
func HeadlineIsHeldOut(column string, splits []string, leavesOutTraining bool) model.Note {
	reason := "The other splits may have been used to tune the model."
	if leavesOutTraining {
		reason = "Training rows would inflate them."
	}
	return note(CodeTrainingRows, fmt.Sprintf(
		"The overall metrics are of the held-out rows, where %s. %s To pool all the rows, give --group none.",
		HeldOutRows(column, splits), reason))
}

// TrainingRowsPooled is the note on training rows that a flag has pooled with held-out ones.
func TrainingRowsPooled(split ColumnRef) model.Note {
	return note(CodeTrainingRows, fmt.Sprintf(
		"Training rows are mixed in and inflate the overall metrics: see %s. Separate them with --group %s.",
		split, format.ShellQuote(split.FlagValue())))
}

// OnlyTrainingRows is the note on a file whose held-out rows all lack a label or a score.
func OnlyTrainingRows(column string) model.Note {
	return note(CodeTrainingRows, fmt.Sprintf(
		"These are training rows, so the metrics are inflated. No held-out row of %q has both a label and a score.",
		column))
}

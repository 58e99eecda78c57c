package message

import "scorelens/model"

// Predictions names what a dataset's counts come from when no threshold is in force.
func Predictions(d *model.Dataset) string {
	switch {
	case d.Run != nil:
		return FlaggedResults(d.Run, 0, true)
	case !d.HasScores:
		return "the model's own predictions"
	case d.Task != model.Multiclass || d.Predictions != nil:
		return FilePredictions
	case d.LowerIsPositive:
		return "the lowest-scoring class"
	}
	return "the highest-scoring class"
}

// ThresholdsTookOver says that setting one class's threshold has put every class at one.
func ThresholdsTookOver(d *model.Dataset) string {
	return "Now each class has a threshold; r goes back to " + Predictions(d) + "."
}

// NoMatrixAtThresholds says why a multiclass task's confusion matrix is not shown.
const NoMatrixAtThresholds = "A row may pass several thresholds, or none, " +
	"so these counts make no single confusion matrix."

package message

import "scorelens/model"

// Terms are a task's own words for the parts of a ranking. Each is a singular noun.
type Terms struct{ Row, Positive, Negative, Score string }

// TermsOf gives the words that a task's field uses.
func TermsOf(task model.Task) Terms {
	if task == model.Detection {
		return Terms{Row: "detection", Positive: "object", Negative: "false alarm", Score: "confidence"}
	}
	return Terms{Row: "row", Positive: "positive", Negative: "negative", Score: "score"}
}

// PlotDoesNotApply is the error for a kind of plot that a task lacks.
func PlotDoesNotApply(kind string, task model.Task, others string) *Error {
	return &Error{
		Cause:  "the " + kind + " plot has no meaning for " + string(task) + ", which has no true negatives",
		Remedy: "Choose " + others,
	}
}

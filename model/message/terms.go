package message

import "scorelens/model"

// Terms are a task's own words for the parts of a ranking. Each is a singular noun.
type Terms struct{ Row, Positive, Negative, Score, Class string }

// TermsOf gives the words that a task's field uses.
func TermsOf(task model.Task) Terms {
	if task == model.Detection {
		return Terms{Row: "detection", Positive: "object", Negative: "false alarm", Score: "confidence", Class: "class"}
	}
	if task == model.Retrieval {
		return Terms{Row: "result", Positive: "relevant item", Negative: "other result", Score: "score", Class: "class"}
	}
	return Terms{Row: "row", Positive: "positive", Negative: "negative", Score: "score", Class: "positive class"}
}

// SidesOf names the positives and the negatives that have a score.
func SidesOf(task model.Task) (positives, negatives string) {
	if task == model.Detection {
		return "matched", "unmatched"
	}
	return "positives", "negatives"
}

// PlotDoesNotApply is the error for a kind of plot that a task lacks.
func PlotDoesNotApply(file, kind string, task model.Task, others string) *Error {
	return &Error{
		File:   file,
		Cause:  "the " + kind + " plot has no meaning for " + string(task) + ", which has no true negatives",
		Remedy: "Choose " + others,
	}
}

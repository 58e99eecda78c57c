package message

import (
	"fmt"

	"scorelens/model/format"
)

// FlagNamesNoColumn is the error for a flag whose value is empty or is no column's
// name. It lists the columns.
func FlagNamesNoColumn(flag, value string, columns []string) *Error {
	cause := fmt.Sprintf("there is no column %q", value)
	if value == "" {
		cause = fmt.Sprintf("--%s names no column", flag)
	}
	return &Error{
		Cause:  cause,
		Remedy: fmt.Sprintf("Give --%s a number from 1 to %d or one of: %s", flag, len(columns), format.List(columns, 40)),
	}
}

// FlagNamesSeveralColumns is the error for a name that several columns have. They are given with their numbers.
func FlagNamesSeveralColumns(flag, value string, columns []string) *Error {
	return &Error{
		Cause:  fmt.Sprintf("several columns are named %q", value),
		Remedy: fmt.Sprintf("Give --%s one of them with its number: %s", flag, format.List(columns, 40)),
	}
}

// CategoryNotUTF8 is the error for a class or a group in an unknown encoding.
func CategoryNotUTF8(cell string) *Error {
	return &Error{
		Cause:  fmt.Sprintf("%.40q is not UTF-8", cell),
		Remedy: "Name the file's encoding with --encoding, such as windows-1252",
	}
}

// AllClassesMissing is the error for labels or predictions that have no values.
func AllClassesMissing(flag string) *Error {
	return &Error{Cause: "every value is missing", Remedy: "Name another column with --" + flag}
}

// ClassLimitExceeded is the error for a column that has too many classes.
func ClassLimitExceeded(classes, limit int, flag string) *Error {
	return &Error{
		Cause:  fmt.Sprintf("there are %d classes, and the limit is %s", classes, format.Count(limit)),
		Remedy: "If this is the wrong column, name the right one with --" + flag,
	}
}

// NoScoresOrPredictions is the error for a file that has only labels.
func NoScoresOrPredictions() *Error {
	return &Error{
		Cause:  "there are labels but no scores or predictions",
		Remedy: "If the scores are in another file, open that with this one as --truth",
	}
}

// PredictionsShareNoClass is the error for predictions that are written differently from the labels.
func PredictionsShareNoClass(predictions ColumnRef, classes []string) *Error {
	return &Error{
		Cause: fmt.Sprintf("the predictions (%s) share no value with the labels (%s)",
			predictions.Examples(), format.List(classes, 4)),
		Remedy: "Write the classes the same way in both, or name other columns with --pred, --score or --label",
	}
}

// ScoreListsDoNotPair is the error for lists of scores whose length does not fit the classes.
func ScoreListsDoNotPair(length int, classes []string) *Error {
	return &Error{
		Cause: fmt.Sprintf("each list has %d scores, which do not pair with the labels %s",
			length, format.List(quoteClasses(classes), 6)),
		Remedy: "Number the labels from 0, or name other columns with --label and --score",
	}
}

// MultilabelScoresDoNotPair is the error for a multilabel truth that lacks a score for each class.
func MultilabelScoresDoNotPair(classes int) *Error {
	return &Error{
		Cause: fmt.Sprintf(
			"the truth has %d classes, each with its own 0 or 1, but the scores do not pair with them", classes),
		Remedy: "Give --score once for each class, in the same order",
	}
}

// MultilabelNotBinary is the error for a cell of a multilabel truth that is neither 0 nor 1.
func MultilabelNotBinary(cell string) *Error {
	return &Error{
		Cause:  fmt.Sprintf("%.60q is not 0 or 1, as each class's truth must be", cell),
		Remedy: "Correct the cell, or name one truth column with --label",
	}
}

// BothWeightAndCount is the error for giving both --weight and --count.
func BothWeightAndCount() *Error {
	return &Error{Cause: "a row cannot have both a weight and a count", Remedy: "Give only one of --weight and --count"}
}

// WeightOutOfRange is the error for a weight or a count that is negative or infinite.
func WeightOutOfRange(value float64) *Error {
	return &Error{
		Cause:  fmt.Sprintf("%v cannot be a weight or a count", value),
		Remedy: "Each must be finite and at least 0: correct the cell, or give --weight or --count another column",
	}
}

// CountNotWhole is the error for a count that has a fractional part.
func CountNotWhole(value float64) *Error {
	return &Error{
		Cause:  fmt.Sprintf("%v is not a whole number of rows", value),
		Remedy: "For importance weights, use --weight",
	}
}

// FlagNeedsScores is the error for a flag about scores where there are only predictions.
func FlagNeedsScores(flag string) *Error {
	return &Error{
		Cause:  Argument(flag) + " is about scores, and there are only predictions",
		Remedy: "Leave it out, or name a column of scores with --score",
	}
}

// SoftmaxNeedsClasses is the error for asking for a softmax that would make no sense.
func SoftmaxNeedsClasses() *Error {
	return &Error{
		Cause:  "--softmax needs a logit for every class, higher for the likelier, and one true class in each row",
		Remedy: "Leave it out, or name all the classes' columns with --score",
	}
}

// SeveralPositivesNeedProbabilities is the error for class scores that cannot be added up.
func SeveralPositivesNeedProbabilities() *Error {
	return &Error{
		Cause:  "several positive classes need probabilities to add up, and these scores do not sum to 1",
		Remedy: "Give --softmax if they are logits, or name one column with --score",
	}
}

// PredictionsLackScores is the error for predicted classes that the scores do not have.
func PredictionsLackScores(classes []string) *Error {
	return &Error{
		Cause:  "it predicts " + format.List(quoteClasses(classes), 4) + ", for which there are no scores",
		Remedy: "Give --score none to use the predictions alone, or --pred none to use the scores alone",
	}
}

// PredictionsDoNotApply is the error for a column of predictions that no model could use.
func PredictionsDoNotApply() *Error {
	return &Error{
		Cause:  "one column of predictions does not go with a truth that has a column for each class",
		Remedy: "Leave out --pred, or name one truth column with --label",
	}
}

// NotAListOfClasses is the error for a stray cell among lists of classes.
func NotAListOfClasses(cell string) *Error {
	return &Error{
		Cause:  fmt.Sprintf("%.60q is not a list of classes, as the other rows are", cell),
		Remedy: `Write it as a list, such as ["cat", "dog"]`,
	}
}

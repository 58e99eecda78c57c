package message

import (
	"errors"
	"fmt"
	"strings"

	"scorelens/model"
	"scorelens/model/format"
)

// StandardInput is what a pipe is called where a file's name would stand.
const StandardInput = "standard input"

// ErrLoaderClosed is the error for loading from inputs that have been released.
var ErrLoaderClosed = errors.New("the files have been closed")

// NoInputs is the error for loading nothing.
func NoInputs() *Error {
	return &Error{File: "scorelens", Cause: "there is no file to open", Remedy: "Name one"}
}

// EmptyFolder is the error for a folder with no data files.
func EmptyFolder(folder string) *Error {
	return &Error{
		File: folder, Cause: "the folder holds no files to open", Remedy: "Name a file, or the folder that holds it",
		Err: ErrNothingWritten,
	}
}

// UnreadableFolder is the error for a folder that cannot be listed.
func UnreadableFolder(folder string, cause error) *Error {
	return &Error{File: folder, Cause: cause.Error(), Remedy: "Check the folder's permissions"}
}

// SeveralTruthTables is the error for a truth folder that is not one table.
func SeveralTruthTables(folder string) *Error {
	return &Error{File: folder, Cause: "the folder holds several tables", Remedy: "Give --truth one of its files"}
}

// NoUsableRows is the error for a model all of whose rows are left out.
func NoUsableRows(file, model string, hasSeveralModels bool) *Error {
	cause := "every row lacks a value or has zero weight"
	if hasSeveralModels {
		cause = "for " + model + ", " + cause
	}
	return &Error{File: file, Cause: cause, Remedy: "Name other columns with --label, --score or --weight"}
}

// ModelsInTruthFile is the error for a column of model names that the scores' file lacks.
func ModelsInTruthFile(file, column string) *Error {
	return &Error{
		File:   file,
		Cause:  fmt.Sprintf("only the truth file has the column %q, so it cannot name the model of each score", column),
		Remedy: "Give --models a column of this file, or give this column to --group",
	}
}

// TooManyStackedModels is the error for a column of model names with too many values.
func TooManyStackedModels(file, column string, models, limit int) *Error {
	return &Error{
		File: file, Column: column,
		Cause:  fmt.Sprintf("it names %s, and the limit is %s", format.Plural(models, "model"), format.Count(limit)),
		Remedy: "Give --models another column, or none",
	}
}

// IDJoinsNothing is the error for an --id column that no rows were matched by.
func IDJoinsNothing(file, id string, isOnlyFile bool) *Error {
	cause := "no other file has a column that could match it"
	if isOnlyFile {
		cause = "there is no --truth file, second file or --models column"
	}
	return &Error{
		File: file, Cause: fmt.Sprintf("--id %s joins nothing: %s", format.ShellQuote(id), cause), Remedy: "Leave out --id",
	}
}

// NoScoresToReverse is the error for --lower-is-positive with predictions alone.
func NoScoresToReverse(file string) *Error {
	return &Error{
		File:   file,
		Cause:  "--lower-is-positive needs scores, and these are only predictions",
		Remedy: "Leave it out, or name the scores with --score",
	}
}

// ColumnBorrowed is the reason for weights or groups that come from another model's file.
func ColumnBorrowed(column, file string) string {
	return fmt.Sprintf("Column %s is taken from %s, whose rows pair up with these.", column, file)
}

// DifferentTasks is the error for opening, say, a binary and a multiclass model together.
func DifferentTasks(data, first *model.Dataset) *Error {
	return &Error{
		File:   data.Origin.File,
		Cause:  fmt.Sprintf("its task is %s, but that of %s is %s", data.Task, first.Origin.File, first.Task),
		Remedy: "Open them one at a time, or compare them on one class with --positive",
	}
}

// IndexOrID asks whether a default row index is meant to match shuffled ids.
func IndexOrID(file, index, truthFile, id string) *Question {
	return &Question{
		File: file,
		Prompt: fmt.Sprintf("Column %s only counts the rows, and %s has the same numbers in another order. "+
			"How do the rows pair up?", index, truthFile),
		Answers: []Answer{
			{Flag: FlagID, Value: "none", Hint: "by their order"},
			{Flag: FlagID, Value: id, Hint: "by those numbers"},
		},
	}
}

// DifferentRowCounts is the error for files that can be joined only by order, and differ in length.
func DifferentRowCounts(file string, rows int, other string, otherRows int) *Error {
	return &Error{
		File: file,
		Cause: fmt.Sprintf("it has %s but %s has %s, and no id joins them",
			format.Plural(rows, "row"), other, format.Count(otherRows)),
		Remedy: "Save the same rows in both, or name an id column with --id",
	}
}

const chooseAnotherID = "name another column with --id, or give --id none to pair rows by order"

// RepeatedID is the error for an id that an earlier line also has.
func RepeatedID(column string, id []byte, earlierLine int) *Error {
	return &Error{
		Column: column,
		Cause:  fmt.Sprintf("the id %.60q is also on line %d", id, earlierLine),
		Remedy: "Keep one row for each id, " + chooseAnotherID,
	}
}

// UnmatchedID is the error for the first of some ids that the other file lacks.
func UnmatchedID(column string, id []byte, other string, unmatched, rows int) *Error {
	return &Error{
		Column: column,
		Cause: fmt.Sprintf("the id %.60q is not in %s, which lacks %s of this file's %s",
			id, other, format.Plural(unmatched, "id"), format.Count(rows)),
		Remedy: "Save the same ids, written alike, in both files, " + chooseAnotherID,
	}
}

// OrderContradicted is the error for a shared column that differs between rows at the same position.
func OrderContradicted(column string, cell, otherCell []byte, other string, otherLine int) *Error {
	return &Error{
		Column: column,
		Cause: fmt.Sprintf("it has %.60q where line %d of %s has %.60q, so the rows may be in another order",
			cell, otherLine, other, otherCell),
		Remedy: "Save an id with the rows and name it with --id, or give --id none to pair them by order anyway",
	}
}

// OrdersDiffer is the error for two models whose rows cannot both be in the truth file's order.
func OrdersDiffer(file, id, other, truthFile string) *Error {
	return &Error{
		File: file, Column: id,
		Cause:  fmt.Sprintf("the ids are in another order than for %s, and %s has none to join them by", other, truthFile),
		Remedy: "Save the ids with the labels too, or give --id none to pair rows by order anyway",
	}
}

// JoinedByOrder is the note on rows that no id has matched with their labels.
func JoinedByOrder(truthFile string) model.Note {
	return note("joined-by-order", fmt.Sprintf("Rows were matched with the truth by order alone. "+
		"The metrics hold only if %s lists them in the same order; with an id in both files, give --id.", truthFile))
}

// DifferentRows is the note on models that get no paired comparison with the first.
// The mismatch, which may be nil, is why the rows of one of them do not match.
func DifferentRows(unpaired []string, first string, positivesDiffer bool, mismatch *Error) model.Note {
	remedy := "If they are the same rows, give both files an id column."
	switch {
	case positivesDiffer:
		remedy = "Their positive classes differ; --positive sets one for all."
	case mismatch != nil && mismatch.Column != "":
		remedy = "In " + mismatch.Error() + "."
	}
	return note(CodeDifferentRows, fmt.Sprintf("No paired comparison: the rows of %s do not pair up with those of %s. "+
		"Each is reported alone, and metrics from different rows do not compare. %s",
		strings.Join(unpaired, ", "), first, remedy))
}

// HowToPoolFolds follows [DifferentRows] for files that are named as folds.
const HowToPoolFolds = "If they are folds of one model, pool them: concatenate them into one file with a fold column."

// OnSharedRows follows the verdict on two models that do not have all the same rows.
func OnSharedRows(rows int, isByClass bool) string {
	if isByClass {
		return "Each class is compared only on the rows that both models have for it."
	}
	return fmt.Sprintf("This is only on the %s that both models have.", format.Plural(rows, "row"))
}

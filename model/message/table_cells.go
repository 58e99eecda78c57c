package message

import (
	"fmt"
	"unicode/utf8"

	"scorelens/model/format"
)

// This file serves the column builders of package table.

// TableCell is a cell's place and text.
type TableCell struct {
	File   string
	Line   int
	Column string
	Text   string
}

// refusal returns an error at the cell, whose cause starts with the cell's text.
func (c TableCell) refusal(predicate, remedy string) *Error {
	cause := QuoteFileText(c.Text) + " " + predicate
	return &Error{File: c.File, Line: c.Line, Column: c.Column, Cell: c.Text, Cause: cause, Remedy: remedy}
}

const correctOrEmptyCell = "Correct the cell, or empty it to leave the row out"

// CellIsNotNumber refuses text in a column of numbers.
func CellIsNotNumber(cell TableCell) *Error {
	if cell.Text == UncalculatedFormula {
		return formulaNotCalculated(cell)
	}
	if !utf8.ValidString(cell.Text) {
		return cell.refusal("is not a number", "If the file is not UTF-8, give its --encoding")
	}
	return cell.refusal("is not a number", correctOrEmptyCell)
}

// CellHasOtherDecimalMark refuses a number that is invalid with the decimal mark that the user gave.
func CellHasOtherDecimalMark(cell TableCell, given string) *Error {
	return cell.refusal("is not a number with --decimal "+given, "Correct the cell, or change --decimal")
}

// DecimalMarksDisagree refuses a column that has both decimal points and decimal commas.
func DecimalMarksDisagree(earlier, later TableCell) *Error {
	return later.refusal(
		fmt.Sprintf("and %s on line %d disagree about the decimal mark", QuoteFileText(earlier.Text), earlier.Line),
		"Write every number the same way, or give --decimal if the other mark separates thousands")
}

// AmbiguousCommas asks what the comma means in a cell such as 1,104.
func AmbiguousCommas(cell TableCell) *Question { return askDecimalMark(cell, "commas", ",", ".") }

// AmbiguousPoints asks what the point means in a cell such as 1.104.
func AmbiguousPoints(cell TableCell) *Question { return askDecimalMark(cell, "points", ".", ",") }

func askDecimalMark(cell TableCell, marks, mark, otherMark string) *Question {
	return &Question{
		File: cell.File,
		Prompt: fmt.Sprintf(
			"The %s in column %s could separate thousands or decimals, as in %s on line %d. Which is the decimal mark?",
			marks, QuoteFileText(cell.Column), QuoteFileText(cell.Text), cell.Line),
		Answers: []Answer{
			{Flag: "decimal", Value: otherMark, Hint: marks + " separate thousands"},
			{Flag: "decimal", Value: mark, Hint: marks + " start the decimals"},
		},
	}
}

// CellIsNotTime refuses other text in a column of dates or times.
func CellIsNotTime(cell TableCell) *Error {
	return cell.refusal("is not a date or a time", "Write it as 2026-05-21 or 2026-05-21 14:30:00, or empty the cell")
}

// CellIsNotList refuses other text in a column of lists.
func CellIsNotList(cell TableCell) *Error {
	return cell.refusal("is not a list of numbers", correctOrEmptyCell)
}

// ListLengthDiffers refuses a list whose length is not that of the others in its column.
func ListLengthDiffers(cell TableCell, length, usual int) *Error {
	return cell.refusal(fmt.Sprintf("is a list of %d, where others have %d numbers", length, usual), correctOrEmptyCell)
}

// ListTooLong refuses a column whose lists have more than limit numbers.
func ListTooLong(column string, limit int) *Error {
	return &Error{
		Column: column,
		Cause:  "a list is longer than the limit of " + format.Count(limit) + " numbers",
		Remedy: "Save one row for each example",
	}
}

package message

import (
	"fmt"
	"strconv"
	"strings"

	"scorelens/model"
	"scorelens/model/format"
)

// CodeUnscoredLeftOut is the code of [UnscoredLeftOut].
const CodeUnscoredLeftOut = "unscored-left-out"

// CodeRemovesNothing is the code of [TestRemovesNothing].
const CodeRemovesNothing = "removes-nothing"

// AllTests joins tests that must all hold.
func AllTests(tests []string) string { return strings.Join(tests, " and ") }

// Tested gives the tests that a dataset's rows passed, in words that follow a title.
func Tested(d *model.Dataset) string {
	if len(d.Origin.Where) == 0 {
		return ""
	}
	return " · where " + AllTests(d.Origin.Where)
}

// NotATest is the error for text that has no column or no operator.
func NotATest(text string) *Error {
	return &Error{
		Cause: QuoteFileText(text) + " is not a test",
		Remedy: "Write a column, one of = != < <= > >= ~ (contains), and a value, as in region=EU or amount>50. " +
			"A shell needs quotes around a test with < or >",
	}
}

// TestNamesNoColumn is the error for a test of a column that no file has.
func TestNamesNoColumn(name string, isRepeated bool, columns []string) *Error {
	if isRepeated {
		return &Error{
			Cause:  "several columns are named " + QuoteFileText(name),
			Remedy: "Test one of them by its number, from 1",
		}
	}
	remedy := "The columns are " + format.List(columns, 40)
	if near := format.Nearest(name, columns); len(near) > 0 {
		remedy = offerNearMatches(near)
	}
	return &Error{Cause: "there is no column " + QuoteFileText(name), Remedy: remedy}
}

func quoteFileTexts(texts []string) []string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = QuoteFileText(text)
	}
	return quoted
}

func offerNearMatches(near []string) string {
	return "Did you mean " + format.Alternatives(quoteFileTexts(near)) + "?"
}

// offerKnownValues gives those of a column's values that are most like one, or else the first few.
func offerKnownValues(column, value string, known []string) string {
	const listed = 6
	if near := format.Nearest(value, known); len(near) > 0 {
		return offerNearMatches(near)
	}
	if len(known) > listed {
		return QuoteFileText(column) + " has values such as " + strings.Join(quoteFileTexts(known[:listed]), ", ")
	}
	return "The values of " + QuoteFileText(column) + " are " + strings.Join(quoteFileTexts(known), ", ")
}

// ComparisonOnText is the error for an operator such as < on a column of text, which has the known values.
func ComparisonOnText(test, column, value string, known []string) *Error {
	return &Error{
		Cause:  fmt.Sprintf("the test %s needs numbers or ISO dates, but %s holds text", test, QuoteFileText(column)),
		Remedy: "Test text with =, != or ~ (contains). " + offerKnownValues(column, value, known),
	}
}

// TestValueDoesNotSuit is the error for comparing numbers or times with something else.
func TestValueDoesNotSuit(test string, areTimes bool) *Error {
	if areTimes {
		return &Error{
			Cause:  "the test " + test + " compares times with something that is not a time",
			Remedy: "Write it as 2026-05, 2026-05-20 or 2026-05-20T10:30",
		}
	}
	return &Error{
		Cause:  "the test " + test + " compares numbers with something that is not plainly a number",
		Remedy: "Write it as 1500 or 0.25",
	}
}

// LengthNeedsNumber is the error for len(COL) with ~, or with a value that is not a whole number.
func LengthNeedsNumber(test string) *Error {
	return &Error{
		Cause:  "the test " + test + " does not compare a length with a whole number",
		Remedy: "Write it as len(text)>=100",
	}
}

const changeTheTest = "Change the test, or leave it out"

// TestKeepsNoRow is the error for a test of a column that has the known values.
func TestKeepsNoRow(test, column, value string, known []string) *Error {
	remedy := changeTheTest
	if len(known) > 0 {
		remedy = offerKnownValues(column, value, known)
	}
	return &Error{Cause: "no row has " + test, Remedy: remedy}
}

// TestLooksMisspelt is the error for leaving out a value that no row has, where another is very like it.
func TestLooksMisspelt(test, withQuotes, value, meant string) *Error {
	return &Error{
		Cause: fmt.Sprintf("the test %s removes nothing, since no row has %s", test, QuoteFileText(value)),
		Remedy: fmt.Sprintf("%s If the value is right, leave the test out, or quote the value: %s %s",
			offerNearMatches([]string{meant}), Argument(FlagWhere), format.ShellQuote(withQuotes)),
	}
}

// TestRemovesNothing is the note on leaving out a value that is not among the known ones.
func TestRemovesNothing(test, value string, known []string) model.Note {
	text := fmt.Sprintf("The test %s removes nothing, since no row has %s.", test, QuoteFileText(value))
	if _, err := strconv.ParseFloat(value, 64); err != nil {
		if near := format.Nearest(value, known); len(near) > 0 {
			text += " " + offerNearMatches(near)
		}
	}
	return note(CodeRemovesNothing, text)
}

// TestIsOutOfRange is [TestKeepsNoRow] for a column of numbers or times.
func TestIsOutOfRange(test, column, lowest, highest string) *Error {
	return &Error{
		Cause:  "no row has " + test,
		Remedy: fmt.Sprintf("The values of %s run from %s to %s", QuoteFileText(column), lowest, highest),
	}
}

// TestedColumnIsEmpty is [TestKeepsNoRow] for a column without values.
func TestedColumnIsEmpty(test, column string) *Error {
	cause := fmt.Sprintf("no row has %s, since %s is empty in every row", test, QuoteFileText(column))
	return &Error{Cause: cause, Remedy: changeTheTest}
}

// TestsConflict is the error for tests that each keep rows, but none in common.
func TestsConflict(file string, tests []string) *Error {
	if len(tests) == 1 {
		return &Error{File: file, Cause: "none of its rows has " + tests[0], Remedy: changeTheTest}
	}
	return &Error{
		File:   file,
		Cause:  "the tests conflict: each keeps some rows, but no row has " + AllTests(tests),
		Remedy: "A row must pass every test, so leave one out",
	}
}

// TestsKeepNoUsableRow is the error for tests whose rows all lack a label or a score.
func TestsKeepNoUsableRow(file string, tests []string) *Error {
	return &Error{File: file, Cause: "no row with " + AllTests(tests) + " has a label and a score", Remedy: changeTheTest}
}

// TestCannotReach is the error for a file that lacks a test's column, and pairs with no file that has it.
func TestCannotReach(file, test string) *Error {
	return &Error{
		File:   file,
		Cause:  fmt.Sprintf("the test %s needs a column of another file, but their rows do not pair", test),
		Remedy: "Give this file the column too, or name an id that both files have with " + Argument(FlagID),
	}
}

// TestIsAmbiguous is the error for a column that the scores and the truth both have, with different values.
func TestIsAmbiguous(file, truthFile, test string) *Error {
	return &Error{
		File:   file,
		Cause:  fmt.Sprintf("the test %s keeps other rows here than in %s, which has the column too", test, truthFile),
		Remedy: fmt.Sprintf("Name the file, as in %s:%s", truthFile, test),
	}
}

// UnscoredLeftOut is the note on rows that only the truth file has, given a test of a column that it lacks.
func UnscoredLeftOut(rows int, test string) model.Note {
	return note(CodeUnscoredLeftOut, fmt.Sprintf(
		"Recall may be too high: %s cannot be tested on %s without a score, and so they are left out.",
		test, format.Plural(rows, "labelled row")))
}

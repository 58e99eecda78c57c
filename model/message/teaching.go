package message

import (
	"fmt"

	"scorelens/model/format"
)

// FlagRanking is the flag that gives a typed ranking.
const FlagRanking = "ranking"

// TypedRanking is what [FlagDoesNotApply] calls one.
const TypedRanking = "a typed ranking, which has only labels in their order"

const howToTypeARanking = "Type the labels from the top down, with 1 or + for a positive and 0 or - for a negative"

func rankingCalled(marks string) string {
	const width = 30
	return fmt.Sprintf("ranking %q", format.Truncate(marks, width))
}

// BadMark is the error for a character that is no label. Ranks count from 1.
func BadMark(marks string, mark rune, rank int) *Error {
	return &Error{
		File:   rankingCalled(marks),
		Cause:  fmt.Sprintf("%q at rank %d is not a label", string(mark), rank),
		Remedy: howToTypeARanking,
	}
}

// NoMarks is the error for a typed ranking without labels.
func NoMarks(marks string) *Error {
	return &Error{File: rankingCalled(marks), Cause: "it has no labels", Remedy: howToTypeARanking}
}

// RankingAmongFiles is the error for a file that is opened together with a typed ranking.
func RankingAmongFiles(file string) *Error {
	return &Error{
		File:   file,
		Cause:  "this cannot be opened beside a typed ranking",
		Remedy: "Leave one of them out. If it is part of the ranking, put the whole ranking in quotes",
	}
}

// RankingIsFixed is the error for a filter on a typed ranking.
func RankingIsFixed(name string) *Error {
	return &Error{File: name, Cause: "a typed ranking has no columns to filter by", Remedy: "Type another ranking"}
}

// SettingOutOfRange is the error for a setting of a simulation. The value and the ends are formatted.
func SettingOutOfRange(setting, value, low, high string) *Error {
	return &Error{
		File:   "simulation",
		Cause:  fmt.Sprintf("%s cannot be %s", setting, value),
		Remedy: fmt.Sprintf("Give a number from %s to %s", low, high),
	}
}

// RankingHasNoCosts is the error for a cost rule that names a column of a typed ranking.
func RankingHasNoCosts(name string) *Error {
	return &Error{File: name, Cause: "a typed ranking has no column of costs", Remedy: "Give both costs as numbers"}
}

package message

import (
	"fmt"
	"slices"

	"scorelens/model"
	"scorelens/model/format"
)

// The values of --unscored.
const (
	UnscoredSkip = "skip"
	UnscoredMiss = "miss"
)

// UnknownUnscored is the error for any other value of --unscored.
func UnknownUnscored(file, value string) *Error {
	return &Error{
		File:   file,
		Cause:  fmt.Sprintf("--unscored cannot be %q", value),
		Remedy: "Give skip to leave out labelled rows that have no score, or miss to count them as never flagged",
	}
}

// UnscoredLabels describes the labelled rows of a truth file that the scores lack.
type UnscoredLabels struct {
	File, TruthFile string
	Model           string // empty unless the file's models are stacked
	Rows, TruthRows int
	FirstID         []byte
	FirstLine       int
	MayMiss         bool // the task can count a row that has no score
}

// Question asks what should become of them.
func (u UnscoredLabels) Question() *Question {
	subject := "There is"
	if u.Model != "" {
		subject = "Model " + u.Model + " has"
	}
	question := &Question{
		File: u.File,
		Prompt: fmt.Sprintf("%s no score for %s of the %s in %s. The first is %.60q, on line %d. How should they count?",
			subject, format.Count(u.Rows), format.Plural(u.TruthRows, "row"), u.TruthFile, u.FirstID, u.FirstLine),
		Answers: []Answer{{Flag: FlagUnscored, Value: UnscoredSkip, Hint: "leave them out"}},
	}
	if u.MayMiss {
		miss := Answer{Flag: FlagUnscored, Value: UnscoredMiss, Hint: "never flagged, so their positives are missed"}
		question.Answers = append(question.Answers, miss)
	}
	return question
}

// CannotMissMulticlass is the error for --unscored miss where each row needs a predicted class.
func CannotMissMulticlass(file string, rows int) *Error {
	return &Error{
		File: file,
		Cause: fmt.Sprintf("--unscored miss cannot count %s without a predicted class in a multiclass task",
			format.Plural(rows, "row")),
		Remedy: "Give --unscored skip, or choose one class with --positive",
	}
}

// UnscoredLackWeights is the error for --unscored miss where only scored rows have weights.
func UnscoredLackWeights(file, column, truthFile string) *Error {
	return &Error{
		File: file, Column: column,
		Cause:  fmt.Sprintf("--unscored miss needs the weights of the rows that only %s has", truthFile),
		Remedy: "Move the column to that file, or give --unscored skip",
	}
}

// RowTally counts some rows that lack a value, and describes the first.
type RowTally struct {
	Rows            int
	Size, Positives float64 // how many rows they stand for, which differs in a table of counts
	FirstLine       int
	TruthFile       string // set if the line is in the truth file
	// The first lacks a label, or else a value for the model named, or else a weight.
	LacksLabel   bool
	LackingModel string
}

// ModelRows tallies one model's rows that lack a value.
type ModelRows struct {
	Model    string
	Skipped  RowTally // left out
	Partial  RowTally // left out of some classes only
	Unranked RowTally // counted without a score
}

// NotesOnRows has a note for each kind of row that the models of one file have tallied.
func NotesOnRows(models []ModelRows, isBinary bool) []model.Note {
	var notes []model.Note
	add := func(code, sentence string, of func(ModelRows) RowTally) {
		first := slices.IndexFunc(models, func(m ModelRows) bool { return of(m).Rows > 0 })
		if first >= 0 {
			text := fmt.Sprintf(sentence, describeCounts(models, of, isBinary))
			notes = append(notes, note(code, text+" "+of(models[first]).describeFirst()))
		}
	}
	add("skipped-rows", "The metrics leave out %s for a missing value.",
		func(m ModelRows) RowTally { return m.Skipped })
	add("skipped-rows", "Some classes, but not all, leave out %s for a missing value.",
		func(m ModelRows) RowTally { return m.Partial })
	add("unscored-rows", "The metrics count %s with no score as never flagged. Lists of rows leave them out.",
		func(m ModelRows) RowTally { return m.Unranked })
	return notes
}

// describeCounts gives one count if the models have the same rows, and otherwise each model's.
func describeCounts(models []ModelRows, of func(ModelRows) RowTally, isBinary bool) string {
	const listedModels = 4
	count := func(tally RowTally) string {
		if isBinary {
			return format.Plural(tally.Size, "row") + " (" + format.Count(tally.Positives) + " positive)"
		}
		return format.Plural(tally.Size, "row")
	}
	if !slices.ContainsFunc(models, func(m ModelRows) bool { return of(m) != of(models[0]) }) {
		return count(of(models[0]))
	}
	var counts []string
	for _, m := range models {
		if of(m).Rows > 0 {
			counts = append(counts, count(of(m))+" of "+m.Model)
		}
	}
	return format.List(counts, listedModels)
}

func (t RowTally) describeFirst() string {
	place := fmt.Sprintf("line %d", t.FirstLine)
	if t.TruthFile != "" {
		place += " of " + t.TruthFile
	}
	lacking := "weight"
	switch {
	case t.LacksLabel:
		lacking = "label"
	case t.LackingModel != "":
		lacking = "value for " + t.LackingModel
	}
	return fmt.Sprintf("The first is on %s, with no %s.", place, lacking)
}

// Package model holds what was read and what follows from it.
//
// Package load gives a [Study]: one [Dataset] for each model. [Evaluate]
// ranks it, class by class and group by group, into an [Evaluation], from
// which the report, the exports and the figures take their values. A
// [Session] adds the state of exploring one: the model, class and group in
// view, the thresholds and the what-if edits.
package model

import "context"

// Task is the shape of a dataset's truth.
type Task string

// The tasks, spelled as the JSON report spells them.
const (
	Binary     Task = "binary"
	Multiclass Task = "multiclass"
	Multilabel Task = "multilabel"
)

// Study is everything that one call opened. All its models have one task.
type Study struct {
	Models []*Dataset // in column order, then file order
	Notes  []Note     // what reading found worth saying
}

// Dataset is one model's output beside the truth. Its slices have one entry
// for each row used, in file order, and are never written to. Rows that lack
// a label or a score, or weigh nothing, are not among them.
type Dataset struct {
	Name    string // of its score column, or of its file when there are several files
	Origin  Origin
	Task    Task
	Rows    int
	Skipped int // rows left out for a missing value

	// Classes are the rankings to make: only the positive class when the task
	// is binary, all of them in sorted order when it is multiclass, and in
	// column order when it is multilabel.
	Classes []Class
	// Truth indexes Classes, for a multiclass task only.
	Truth []uint16
	// Answers indexes Classes, for a multiclass task that has no scores.
	Answers []uint16
	// IsHard says that there are predictions but no scores. The scores of a
	// binary or multilabel task are then 1 for a flagged row and 0 otherwise.
	IsHard bool
	// IsMirrored says that a lower score is more positive in the file.
	// The scores here have been negated.
	IsMirrored bool

	Weights   []float64 // finite and above 0; nil when every row is one
	AreCounts bool      // a weight is a number of rows, not an importance
	Groups    *Groups   // nil when there are none

	Source     RowSource
	SourceRows []uint32 // each row's number in Source; nil when they are the same

	// IsPaired says that the rows pair up with the first model's, with equal
	// truth and weights and the same classes. It is false for the first model.
	IsPaired bool
	// BaselineRows is each row's partner in the first model; nil when they
	// pair in order.
	BaselineRows []uint32
}

// Class is one class against the rest.
type Class struct {
	Name       string    // as the file first spells it
	Scores     []float64 // never NaN; nil when the dataset has Answers
	IsPositive []bool    // nil when the dataset has Truth
}

// Groups divides a dataset's rows.
type Groups struct {
	Names []string // in sorted order; each has rows
	Of    []uint32 // each row's index into Names
}

// Origin tells where a dataset came from. Columns go by name, or by their
// number from 1 where they have none.
type Origin struct {
	File, TruthFile string // TruthFile is empty when the truth is in File
	Format          string
	// Where each class has a column, these are in the order of the classes.
	Labels, Scores    []string
	Prediction        string
	Weight, Group, ID string
	Negative          string   // a binary task's other class; empty when there is not just one
	Reasons           []string // why each choice was made, a short sentence each
	PassedOver        []string // columns that might have been scores
}

// RowSource reads a file's own rows again. See table.Table for the contracts.
type RowSource interface {
	Columns() []string
	Line(row int) int
	Fetch(ctx context.Context, rows []int) ([][]string, error)
	Scan(ctx context.Context, visit func(first int, cells [][]byte) error) error
}

// Note is a caveat that goes beside the figures. Its message says what it
// means for them, with the point in its first 70 characters.
type Note struct {
	Code    string
	Message string
}

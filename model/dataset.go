// Package model holds what was read: a [Study], with one [Dataset] for each
// model. It evaluates nothing and keeps no state.
//
// Package load makes a study, package eval turns it into metrics, and package
// session keeps track of what a user is looking at.
package model

import (
	"cmp"
	"math"
	"slices"

	"scorelens/metrics"
)

// NoRow stands in a list of rows where there is none, as for a row without a partner.
const NoRow = math.MaxUint32

// Task is the shape of a dataset's labels.
type Task string

// The tasks, with the values that the JSON report gives them.
const (
	Binary     Task = "binary"
	Multiclass Task = "multiclass"
	Multilabel Task = "multilabel"
	Retrieval  Task = "retrieval" // see [Run]
	Detection  Task = "detection" // see [MatchedDetections]
)

// HasSeveralClasses reports whether the task has a ranking for each of its classes, and not just one.
func (t Task) HasSeveralClasses() bool { return t != Binary && t != Retrieval }

// HasTrueNegatives is false where the negatives are only those that a model put forward.
func (t Task) HasTrueNegatives() bool { return t != Retrieval && t != Detection }

// Study is everything that one command opened. All its models have one task.
type Study struct {
	Models []*Dataset // in column order, then file order
	Notes  []Note     // caveats that were found while reading
}

// Dataset is one model's output beside the labels. Its rows are numbered from
// 0 in file order, leaving out those that lack a value, have zero weight or are
// in a split that is not held out. Unranked rows that only the truth file has come
// last. Its slices are never written to.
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
	// Truth is each row's index into Classes, for a multiclass task only.
	Truth []uint16
	// Predictions is like Truth, for the predicted classes that a multiclass file
	// holds. Without them, each row is predicted by its highest score.
	Predictions []uint16
	// HasScores is false when there are only predictions. The scores of a binary
	// or multilabel task are then 1 for a predicted positive and 0 otherwise.
	HasScores bool
	// LowerIsPositive says that a lower score is more positive in the file.
	// The scores here have been negated, so that higher is always positive.
	LowerIsPositive bool
	// DefaultThreshold, if set, is where the file itself puts the threshold, in its
	// own units: by its predictions, by a column, or by the scale of its scores.
	DefaultThreshold *float64
	// IsFileThreshold says that DefaultThreshold comes from the predictions or a column.
	IsFileThreshold bool
	// HasFloat32Scores says that the file stores the scores in 32 bits.
	HasFloat32Scores bool

	Weights   []float64         // one for each row, finite and above 0; nil when every row counts once
	AreCounts bool              // a weight is a number of rows, not an importance
	Groups    *Groups           // nil when there are none
	Clusters  *metrics.Clusters // nil when the rows are independent
	// Costs has each row's value in the columns of costs that were asked for, by their names as given.
	// It is finite and not negative on every row where the column's kind of mistake can be made.
	Costs map[string][]float64
	// Prevalence, if above 0, is the share of positives that Weights were scaled to give.
	Prevalence float64
	// Unscaled is the dataset before that; nil unless Prevalence is set.
	Unscaled *Dataset

	// AllSplits is the same model on the rows of every split. It is set where the groups
	// are [Splits], since the dataset itself then has only the held-out rows. Both have
	// the same names of groups, and it pairs with the first model's AllSplits.
	AllSplits *Dataset

	Run   *Run               // set for a retrieval task
	Boxes *MatchedDetections // set for a detection task

	Source RowSource
	// SourceRows is each row's number in Source; nil when they are the same. It
	// stops before the rows that only the truth file has.
	SourceRows []uint32
	// TruthSource is the file that holds the labels; nil if that is Source.
	TruthSource RowSource
	// TruthRows is each row's number in TruthSource, or NoRow; nil when they are the same.
	TruthRows []uint32

	// IsPaired says that some or all of the rows pair up with the first model's, with
	// equal labels and weights and the same classes. It is false for the first model.
	IsPaired bool
	// BaselineRows is each row's partner in the first model, or NoRow. It is nil
	// when both models have the same rows in the same order.
	BaselineRows []uint32
}

// Class is one class against the rest. Unless the task is multiclass, it may
// rank only some of the rows, and may count others that it does not rank.
type Class struct {
	Name string // as the file first writes it
	// Rows are the rows that the class ranks, in ascending order; nil when it
	// ranks them all. Scores and IsPositive have one entry for each.
	Rows       []uint32
	Scores     []float64 // never NaN; nil in a multiclass task without scores
	IsPositive []bool    // nil when the dataset has Truth
	// Predicted is like IsPositive, for the file's own predictions beside its
	// scores. It is nil if there are none, or if they follow from a threshold.
	Predicted []bool
	// Unranked are the rows that are positive but have no score, in ascending
	// order. They are false negatives at every threshold.
	Unranked []uint32
	// UnrankedNegatives is like Unranked. They are true negatives at every threshold.
	UnrankedNegatives []uint32
}

// Groups divides a dataset's rows.
type Groups struct {
	Names []string // in sorted order; each has rows, unless it is a split that only AllSplits holds
	Of    []uint32 // each row's index into Names
	Kind  GroupKind
	// IsOrdered says that the names are of ranges or periods, and in the order of those.
	IsOrdered bool
	IsCrossed bool      // several columns make them
	Timeline  *Timeline // nil unless they are periods of one column
}

// GroupKind says what divides the rows.
type GroupKind uint8

// The kinds of group.
const (
	PlainGroups GroupKind = iota
	Folds                 // of a cross-validation
	Splits                // such as training and test rows
	Queries               // of a retrieval task; one may have no rows
)

// AsRead returns the dataset with the file's own weights, whatever its Prevalence.
func (d *Dataset) AsRead() *Dataset { return cmp.Or(d.Unscaled, d) }

// Design says how the dataset's rows were sampled, for intervals.
func (d *Dataset) Design() metrics.Design {
	design := metrics.Design{Weights: d.Weights, AreCounts: d.AreCounts, Clusters: d.Clusters}
	if d.Unscaled != nil && d.Unscaled.AreCounts {
		design.Counts = d.Unscaled.Weights
	}
	return design
}

// Origin tells where a dataset came from. Columns go by name, or by their
// number from 1 where they have none.
type Origin struct {
	File, TruthFile string // TruthFile is empty when the labels are in File
	Format          string
	// Where each class has a column, these are in the order of the classes.
	Labels, Scores    []string
	Prediction        string
	Weight, Group, ID string
	Cluster           string
	Split             string   // the column that left some rows out of the dataset, if one did
	HeldOut           []string // its values on the rows that are kept
	Where             []string // the tests that every row passed
	FileRows          int      // the model's rows in the file, whether or not they passed
	Models            string   // the column that names each row's model
	Negative          string   // a binary task's other class; empty when there is not exactly one
	Reasons           []string // why each choice was made, a short sentence each
	RunnerUp          string   // the next likeliest reading, in a sentence; empty if there is none
	Ignored           []string // columns that might have been scores, and were not used
	Groupable         []GroupableColumn
}

// Note is a caveat that goes beside the metrics. Its message says what it
// means for them, with the point in its first 70 characters.
type Note struct {
	Code    string
	Message string
}

// FileScore converts a score or threshold to the file's own units, or back.
func (d *Dataset) FileScore(score float64) float64 {
	if d.LowerIsPositive {
		return 0 - score // unlike -score, this never gives -0
	}
	return score
}

// BaselineRow is a row's partner in the first model, or -1 if it has none. The
// dataset must be paired.
func (d *Dataset) BaselineRow(row int) int {
	switch {
	case d.BaselineRows == nil:
		return row
	case d.BaselineRows[row] == NoRow:
		return -1
	}
	return int(d.BaselineRows[row])
}

// ScoreAndLabel returns a row's score for a class, which is NaN if the row is
// unranked, and whether it belongs to that class.
func (d *Dataset) ScoreAndLabel(class, row int) (score float64, isPositive bool) {
	c := &d.Classes[class]
	if d.Truth != nil {
		return c.Scores[row], int(d.Truth[row]) == class
	}
	if c.Rows == nil {
		return c.Scores[row], c.IsPositive[row]
	}
	if index, isRanked := slices.BinarySearch(c.Rows, uint32(row)); isRanked {
		return c.Scores[index], c.IsPositive[index]
	}
	_, isPositive = slices.BinarySearch(c.Unranked, uint32(row))
	return math.NaN(), isPositive
}

// InvertRows returns the index in a list of each of n rows, or NoRow where the
// list lacks it. A nil list stands for all the rows in order, and gives nil.
func InvertRows(rows []uint32, n int) []uint32 {
	if rows == nil {
		return nil
	}
	indexes := slices.Repeat([]uint32{NoRow}, n)
	for index, row := range rows {
		if row != NoRow {
			indexes[row] = uint32(index)
		}
	}
	return indexes
}

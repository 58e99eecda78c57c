// Package detect gives a table's columns their roles: truth, scores,
// predictions, weights, groups and clusters. It does no I/O.
//
// It works in four stages:
//
//  1. Profile. Each column's name (names.go) and first rows (column.go) are
//     summarised.
//  2. Propose. Each candidate for the truth starts a reading (truths.go,
//     multilabel.go), and each reading gets its candidates for the scores and
//     predictions (outputs.go, predictions.go).
//  3. Decide. Every candidate has points for its evidence (evidence.go). One rule
//     accepts a clear winner, or else asks a question (reading.go).
//  4. Validate. The winner's classes, scale and own predictions are checked, and
//     its models are made (build.go).
//
// A [Table] starts as a preview, and notes which columns were needed in full.
// The caller reads [Table.Wanted], adds them, and detects again. The outcome is
// final once nothing is wanted.
package detect

import (
	"cmp"
	"slices"

	"scorelens/model"
	"scorelens/model/message"
)

// MaxClasses is the most classes that a truth may have.
const MaxClasses = 25_000

// None is the value of a flag that says that there is no such column.
// A column of that name takes precedence.
const None = message.NoColumn

// Flags are the roles that the user gave. A column is a name or a number from 1.
type Flags struct {
	Labels, Scores     []string
	Positives          []string // classes, or one comparison such as "<500"
	Prediction, Models string
	Weight, Count      string
	Groups             []string // each as COL, COL:N or COL:day
	Regroup            []string // groups to make instead, which change no role
	Cluster            string
	LowerIsPositive    bool
	Softmax            string // "true" or "false"; empty to detect it
}

// Request is the input to [Detect].
type Request struct {
	Flags  Flags
	Scores *Table
	Truth  *Table // holds the truth; the same as Scores unless there is a --truth file
	// EarlierPositive is the positive class of an earlier file. It is used
	// where this file would otherwise take its minority class.
	EarlierPositive string
}

// Roles is the outcome of detection. After a failure only Settled and
// TruthValues are set, as far as they were known.
type Roles struct {
	Task   model.Task
	Models []Model
	IsHard bool // the models have predictions but no scores

	Labels   []string // columns are named as flags would give them
	Negative string   // a binary task's other class, if there is just one
	Weight   *Weights
	Groups   []GroupColumn // to be crossed
	Cluster  *Clustering
	Split    *Splitting // nil if all the rows are pooled
	// Stacked, if set, names each row's model: the file holds several models one
	// under another, and each of Models stands for all of them.
	Stacked   *Grouping
	AreCounts bool // Weight holds numbers of rows

	Reasons, Ignored []string // as in [model.Origin]
	RunnerUp         string   // as in [model.Origin]
	Notes            []model.Note
	Settled          Flags    // the flags that reproduce this outcome
	TruthValues      []string // in sorted order
	// IsTruthProven says that the truth has all the model's classes and does not follow
	// from the scores, so that it cannot be the model's own prediction.
	IsTruthProven bool

	Groupable []model.GroupableColumn

	hasRole     map[*column]bool
	givenGroups []*column // those whose role is to be the groups, whatever [Flags.Regroup] says
}

// Model is one model's columns, whole and in file order.
type Model struct {
	Name       string
	Columns    []string // the score columns
	Prediction string   // the prediction column, if one is used

	Classes []string     // as in [model.Dataset]
	Truth   []RowClasses // one for each class when multilabel, else one
	Scores  [][]float64  // one for each class, NaN where missing; nil when there are none
	// Predictions is the file's own predicted classes, in a multiclass task.
	Predictions *RowClasses
	// Predicted is the file's own predictions beside the scores of any other task,
	// one for each class. It is nil where DefaultThreshold gives the same ones.
	Predicted        []RowClasses
	DefaultThreshold *float64 // as in [model.Dataset]
	IsFileThreshold  bool     // likewise
	HasFloat32Scores bool
}

// Place is a column of one of the tables.
type Place struct {
	Table *Table
	Name  string // as a flag would give it
}

// Weights is a column of weights or counts.
type Weights struct {
	Place
	Values []float64
}

// Grouping is a column that divides the rows.
type Grouping struct {
	Place
	RowClasses
	Names []string // in sorted order
	Kind  model.GroupKind
}

// RowClasses gives each row a class. With one class against the rest, 1 is positive and 0 negative.
type RowClasses struct {
	Codes   model.Codes
	ClassOf []int32 // for each code
	Rows    int
}

// Missing is the class of a row that has none.
const Missing = -1

// At returns a row's class.
func (m RowClasses) At(row int) int32 { return m.ClassOf[m.Codes.At(row)] }

// detector holds the state of one call of [Detect].
type detector struct {
	Request
	*Roles
	survey
	givenLabels, givenScores     []*column
	givenPrediction, givenModels *column
	thresholdColumn              *column          // gives some model's default threshold
	dividesRows                  map[*column]bool // its role is to be a split or the groups
	hasNoScores                  bool             // the flags say to use the predictions alone
}

// Detect gives the columns their roles. Its error is a [*message.Error] or a
// [*message.Question]. Neither result is final while a table wants columns.
func Detect(request Request) (*Roles, error) {
	d := newDetector(request)
	err := runSteps(d.assignGivenRoles, d.refuseTruthAsGroups, d.findModels, d.askAboutCounts, d.findClusters)
	if err != nil {
		return d.Roles, err
	}
	d.listIgnored()
	d.listGroupable()
	return d.Roles, nil
}

func newDetector(request Request) *detector {
	d := &detector{Request: request, Roles: &Roles{Settled: request.Flags, hasRole: map[*column]bool{}}}
	d.dividesRows = map[*column]bool{}
	d.survey = d.newSurvey()
	return d
}

// runSteps stops at the first error.
func runSteps(steps ...func() error) error {
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// assignGivenRoles settles the roles that come from flags or from names alone, and not from the truth.
func (d *detector) assignGivenRoles() error {
	return runSteps(d.assignGiven, d.assignGivenCluster, d.refuseUnreadable, d.findWeights, d.findGroups)
}

// assignGiven sets aside the columns that flags name, so that they get no other role.
func (d *detector) assignGiven() error {
	var failures [4]error
	scores := d.Flags.Scores
	d.hasNoScores = slices.Equal(scores, []string{None}) && d.Scores.lookUp(None) == nil
	if d.hasNoScores {
		scores = nil
	}
	d.givenLabels, failures[0] = d.Truth.findAll(message.FlagLabel, d.Flags.Labels)
	d.givenScores, failures[1] = d.Scores.findAll(message.FlagScore, scores)
	d.givenPrediction, failures[2] = findOptional(message.FlagPrediction, d.Flags.Prediction, d.Scores)
	d.givenModels, failures[3] = findOptional(message.FlagModels, d.Flags.Models, d.Scores)
	d.assign(slices.Concat(d.givenLabels, d.givenScores, []*column{d.givenPrediction, d.givenModels})...)
	return cmp.Or(failures[:]...)
}

// refuseUnreadable gives the error of a column that cannot be read, if it is named
// for a role that no flag has filled. Otherwise a feature could take its place.
func (d *detector) refuseUnreadable() error {
	hasGivenOutputs := len(d.Flags.Scores) > 0
	return firstReadError(d.unassignedInAnyTable(func(c *column) bool {
		isNeeded := c.name().isOutput() && !hasGivenOutputs || len(d.givenLabels) == 0 && isGenericTruthName(c)
		return isNeeded && slices.ContainsFunc(c.cells(), func(cell string) bool {
			return cell == message.UnreadableCell || cell == message.UncalculatedFormula
		})
	}))
}

func (d *detector) findModels() error {
	chosen, err := d.choose()
	if err != nil {
		return err
	}
	if err := d.build(chosen); err != nil {
		return err
	}
	hasAllClasses := len(d.TruthValues) >= max(2, len(d.Models[0].Classes))
	d.IsTruthProven = len(d.givenLabels) == 0 && chosen.separableRows == 0 && hasAllClasses
	isUsed := func(m Model) bool { return m.Prediction != "" }
	if d.givenPrediction != nil && !slices.ContainsFunc(d.Models, isUsed) && !d.IsHard {
		return d.givenPrediction.error(message.PredictionsDoNotApply())
	}
	if len(d.Models) == 1 && d.Task != model.Multilabel && d.Scores.lookUp(d.Models[0].Prediction) != nil {
		d.Settled.Prediction = d.Models[0].Prediction
	}
	return d.findStackedModels(chosen)
}

// assign marks columns as having a role.
func (d *detector) assign(columns ...*column) {
	for _, c := range columns {
		d.hasRole[c] = true
	}
}

// unassigned lists a table's columns that have no role yet and pass the test.
func (d *detector) unassigned(t *Table, test func(*column) bool) []*column {
	return filter(t.columns, func(c *column) bool { return !d.hasRole[c] && test(c) })
}

// unassignedInAnyTable is [detector.unassigned] over the scores' table and then the truth's.
func (d *detector) unassignedInAnyTable(test func(*column) bool) []*column {
	return flatMapped(d.tables(), func(t *Table) []*column { return d.unassigned(t, test) })
}

func (d *detector) tables() []*Table {
	return slices.Compact([]*Table{d.Scores, d.Truth})
}

func (d *detector) hasTruthFile() bool { return d.Truth != d.Scores }

func (d *detector) recordLabels(columns ...*column) {
	d.Labels = flagValues(columns)
	d.Settled.Labels = d.Labels
}

func (d *detector) addReason(reason string) {
	if !slices.Contains(d.Reasons, reason) {
		d.Reasons = append(d.Reasons, reason)
	}
}

func (d *detector) addNote(note model.Note) { d.Notes = append(d.Notes, note) }

// listIgnored records the unused columns that might have been scores.
func (d *detector) listIgnored() {
	d.Ignored = flagValues(d.unassigned(d.Scores, func(c *column) bool {
		return (c.head().hasFraction || c.name().has(scoreWord)) && c != d.thresholdColumn
	}))
}

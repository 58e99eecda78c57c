// Package queries turns search results and their judgements into datasets.
//
// It gives the columns of both tables their roles (columns.go), reads them and gathers
// their rows by query (read.go), and then matches and ranks each query's items (join.go).
// [model.Run] says what the datasets hold.
package queries

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"scorelens/metrics/parallel"
	"scorelens/model"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/table"
	"scorelens/model/where"
)

// defaultCutoffs are reported unless others are asked for. The threshold starts at the middle one.
var defaultCutoffs = []int{5, 10, 100}

// File is an open table, with the name that messages call it by.
type File struct {
	Name  string
	Table table.Table
}

// Options say how to read a run. A column is a name or a number from 1, and is detected if it is empty.
type Options struct {
	Query, Item, Grade string
	Scores             []string
	LowerIsBetter      bool
	Relevant           []string // grades, or one comparison such as ">=2"; by default, 1 or more
	Unscored           string   // what becomes of the judged queries that the run lacks
	Cutoffs            []string
}

// IsRun reports whether a table is plainly search results: a TREC run, or any table whose truth is
// TREC qrels. It is an error if the two are in the wrong order, or a TREC run has no truth.
func IsRun(run File, truth *File) (bool, error) {
	results := newChooser(run)
	if truth == nil {
		if results.isTRECRun() && !results.isNumeric(1) {
			return false, message.RunNeedsJudgements(run.Name)
		}
		return false, nil
	}
	judgements := newChooser(*truth)
	if judgements.isTRECRun() && !results.isTRECRun() {
		return false, message.RunGivenAsTruth(run.Name, truth.Name)
	}
	return results.isTRECRun() || judgements.isQrels() && !judgements.isNumeric(1) ||
		judgements.isQrels() && len(results.preview.Names) == 3, nil
}

// Judgements is a truth file that has been read, and that several runs may share.
type Judgements struct {
	File
	entries *entries
}

// Read returns a dataset for each of a run's score columns. Without judgements, the run must hold its own grades.
func Read(ctx context.Context, run File, truth *Judgements, o Options) ([]*model.Dataset, []model.Note, error) {
	j := &joined{}
	cutoffs, err := parseCutoffs(run.Name, o.Cutoffs)
	if err != nil {
		return nil, nil, err
	}
	j.isRelevant, err = parseRelevant(run.Name, o.Relevant)
	if err != nil {
		return nil, nil, err
	}
	if err := j.read(ctx, run, truth, o); err != nil {
		return nil, nil, err
	}
	sides, err := j.chooseQueries(o.Unscored)
	if err != nil {
		return nil, nil, err
	}
	var datasets []*model.Dataset
	for index := range j.run.scores {
		d, err := j.dataset(ctx, index, cutoffs, o)
		if err != nil {
			return nil, nil, err
		}
		d.Run.Missing, d.Run.Unjudged = sides.Missing, sides.Unjudged
		datasets = append(datasets, d)
	}
	return datasets, sides.Notes(), nil
}

func (j *joined) read(ctx context.Context, run File, truth *Judgements, o Options) error {
	results := newChooser(run)
	ofRun, err := results.runLayout(o, truth != nil)
	if err != nil {
		return err
	}
	if truth != nil && truth.entries == nil {
		ofTruth, err := newChooser(truth.File).truthLayout(o, results, ofRun)
		if err != nil {
			return err
		}
		read, err := readEntries(ctx, truth.File, ofTruth)
		if err != nil {
			return err
		}
		if row := slices.IndexFunc(read.grades, math.IsNaN); row >= 0 {
			return read.fault(message.RetrievalCellIsEmpty(read.columnName(ofTruth.grade), "grade"), row)
		}
		truth.entries = read
	}
	j.run, err = readEntries(ctx, run, ofRun)
	j.truth = j.run
	if truth != nil {
		j.truth = truth.entries
	}
	return err
}

// chooseQueries takes every judged query, unless the ones that the run lacks are to be skipped.
func (j *joined) chooseQueries(unscored string) (message.OneSidedQueries, error) {
	sides := message.OneSidedQueries{
		File: j.run.Name, TruthFile: j.truth.Name, Judged: len(j.truth.rowsOf), AreSkipped: unscored == message.UnscoredSkip,
	}
	for _, name := range j.truth.queries.Values {
		_, hasResults := j.run.rowsOf[name]
		if !hasResults {
			sides.Missing++
			sides.FirstMissing = cmp.Or(sides.FirstMissing, name)
		}
		if hasResults || !sides.AreSkipped {
			j.names = append(j.names, name)
		}
	}
	sides.Unjudged = len(j.run.rowsOf) - (sides.Judged - sides.Missing)
	format.SortNaturally(j.names, func(name string) string { return name })
	switch {
	case sides.Missing == sides.Judged:
		return sides, message.NoQueryInCommon(j.run.Name, j.run.queries.Values[0], j.truth.Name, sides.FirstMissing)
	case 5*sides.Missing >= sides.Judged && unscored == "":
		return sides, sides.Question()
	}
	return sides, nil
}

// dataset ranks the results by one of the run's score columns.
func (j *joined) dataset(ctx context.Context, index int, cutoffs []int, o Options) (*model.Dataset, error) {
	name := j.run.columnName(j.run.layout.scores[index])
	lowerIsBetter := o.LowerIsBetter || j.run.isRank
	j.scores = j.run.scores[index].Numbers
	for row := 0; lowerIsBetter && row < len(j.scores); row++ {
		j.scores[row] = -j.scores[row]
	}
	if err := j.join(ctx); err != nil {
		return nil, err
	}
	d, rowOf := j.labelled()
	switch {
	case len(d.SourceRows) == 0:
		return nil, message.NoUsableRows(j.run.Name, name, len(j.run.scores) > 1)
	case !slices.ContainsFunc(j.judgementOf, func(row uint32) bool { return row != model.NoRow }):
		result, judged := j.run.item(d.SourceRows[0]), j.truth.item(0)
		return nil, message.NoItemInCommon(j.run.Name, string(result), j.truth.Name, string(judged))
	}
	run := d.Run
	run.ByRank, d.Classes[0].Scores = j.rank(rowOf, len(d.SourceRows))
	switch {
	case j.run.isRank:
	case rowOf == nil:
		run.Scores = j.scores
	default:
		run.Scores = parallel.Gather(j.scores, d.SourceRows)
	}
	run.LowerIsBetter, run.IsFloat32 = lowerIsBetter, j.run.scores[index].IsFloat32
	run.Query, run.Item = j.run.columnName(j.run.query), j.run.columnName(j.run.layout.item)
	run.TruthItem = j.truth.columnName(j.truth.layout.item)
	run.Relevance = message.Relevance(o.Relevant, j.truth.grades != nil)
	run.Cutoffs = cutoffs
	firstCutoff := float64(cutoffs[(len(cutoffs)-1)/2])
	d.Name, d.DefaultThreshold, d.Origin = name, &firstCutoff, j.origin(name)
	return &d, nil
}

func (j *joined) origin(scores string) model.Origin {
	origin := model.Origin{
		File: j.run.Name, Format: j.run.Table.Preview().Format, FileRows: j.run.queries.Len,
		Scores: []string{scores}, Group: j.run.columnName(j.run.query), ID: j.run.columnName(j.run.layout.item),
	}
	if grade := j.truth.columnName(j.truth.layout.grade); grade != "" {
		origin.Labels = []string{grade}
	}
	if j.truth != j.run {
		origin.TruthFile = j.truth.Name
	}
	return origin
}

func parseCutoffs(file string, texts []string) ([]int, error) {
	if texts == nil {
		return defaultCutoffs, nil
	}
	var cutoffs []int
	for text := range strings.SplitSeq(strings.Join(texts, ","), ",") {
		cutoff, err := strconv.ParseInt(strings.TrimSpace(text), 10, 32)
		if err != nil || cutoff < 1 {
			return nil, message.NotACutoff(file, text)
		}
		cutoffs = append(cutoffs, int(cutoff))
	}
	slices.Sort(cutoffs)
	return slices.Compact(cutoffs), nil
}

func parseRelevant(file string, texts []string) (func(grade float64) bool, error) {
	if texts == nil {
		return func(grade float64) bool { return grade >= 1 }, nil
	}
	if holds, isComparison := where.ParseComparison(texts[0]); isComparison && len(texts) == 1 {
		return holds, nil
	}
	grades := make([]float64, len(texts))
	for i, text := range texts {
		var isNumber bool
		grades[i], isNumber = table.ParseNumber(text)
		if !isNumber {
			return nil, message.NotRelevantGrades(file, text)
		}
	}
	return func(grade float64) bool { return slices.Contains(grades, grade) }, nil
}

// Package slicing finds slices: rows, described by one or two tests on the files' other
// columns, on which a model loses more AP than chance explains.
//
// It chooses the columns that may make slices (sources.go), and reads them in batches
// (read.go). Each is binned as categories, ranges or words, and is dropped if it only
// follows from the model's output (derived.go). Package subgroups then searches the
// positives' losses, the negatives' costs and, for two models, how each of those changed.
package slicing

import (
	"context"
	"slices"
	"sync/atomic"

	"scorelens/metrics"
	"scorelens/metrics/subgroups"
	"scorelens/model"
	"scorelens/model/eval"
)

const (
	// maxSlices keeps the list to what a person will read.
	maxSlices = 12
	// readingShare is how much of the progress stands for reading the columns.
	readingShare = 0.4
)

// Kind is what goes wrong in a slice, as JSON writes it.
type Kind string

// The kinds of slice.
const (
	Misses      Kind = "misses"       // its positives lose more AP than the others
	FalseAlarms Kind = "false_alarms" // its negatives cost more AP than the others
	Regression  Kind = "regression"   // its positives, or its negatives, cost more than they do in the baseline
)

// Findings is the outcome of a search.
type Findings struct {
	Slices     []*Slice // the strongest first
	Candidates int      // how many were tested
	Columns    []string // that were searched
	Derived    []string // that were left out, because they follow from the scores or the labels
}

// Progress lets another goroutine show how far a search is.
type Progress struct{ thousandths atomic.Int64 }

// Share is about how much of the search is done.
func (p *Progress) Share() float64 { return float64(p.thousandths.Load()) / 1000 }

// IsReading reports whether the columns are still being read.
func (p *Progress) IsReading() bool { return p.Share() < readingShare }

// set ignores a step back, as when a search turns out to need more passes.
func (p *Progress) set(share float64) {
	p.thousandths.Store(max(p.thousandths.Load(), int64(1000*share)))
}

// Finder searches one evaluation, and keeps the columns that it has read. It is for one goroutine at a time.
type Finder struct {
	evaluation *eval.Evaluation
	columnsOf  *model.Dataset
	columns    *columns
}

// NewFinder returns a finder for an evaluation that has kept its rows.
func NewFinder(e *eval.Evaluation) *Finder { return &Finder{evaluation: e} }

// columns is what a dataset's rows are searched by.
type columns struct {
	attributes     []attribute
	binned         []subgroups.Column
	names, derived []string // a name is repeated for each of its attributes
}

// Find searches one class of one model. It also searches for regressions: the model's own
// or, if it is the baseline, those of the last model that pairs with it.
func (f *Finder) Find(ctx context.Context, result *eval.Result, class int, progress *Progress) (*Findings, error) {
	subjects := []subject{{result: result, class: class}}
	for i, c := range slices.Backward(f.evaluation.Comparisons) {
		if (c.Model == result || c.Baseline == result) && c.HasScores() {
			subjects = append(subjects, subject{c.Model, class, &f.evaluation.Comparisons[i]})
			break
		}
	}
	return f.search(ctx, subjects, progress)
}

// FindAll searches every class of every model, and every comparison. The
// baseline of a comparison serves only as its reference.
func (f *Finder) FindAll(ctx context.Context) (*Findings, error) {
	var subjects []subject
	for _, result := range f.evaluation.Models {
		if slices.ContainsFunc(f.evaluation.Comparisons, func(c eval.Comparison) bool { return c.Baseline == result }) {
			continue
		}
		for class := range result.Classes {
			subjects = append(subjects, subject{result: result, class: class})
			for i, c := range f.evaluation.Comparisons {
				if c.Model == result && c.HasScores() {
					subjects = append(subjects, subject{result, class, &f.evaluation.Comparisons[i]})
				}
			}
		}
	}
	return f.search(ctx, subjects, new(Progress))
}

// search shares the chance of a false finding equally among the subjects.
func (f *Finder) search(ctx context.Context, subjects []subject, progress *Progress) (*Findings, error) {
	findings := &Findings{}
	count := float64(len(subjects))
	for i, s := range subjects {
		c, err := f.read(ctx, s.result.Data, progress)
		if err != nil {
			return nil, err
		}
		findings.Columns = distinct(append(findings.Columns, c.names...))
		findings.Derived = distinct(append(findings.Derived, c.derived...))
		if c.binned == nil {
			continue
		}
		onProgress := func(share float64) { progress.set(readingShare + (1-readingShare)*(float64(i)+share)/count) }
		onProgress(0)
		found, candidates, err := s.find(ctx, c, subgroups.Options{Alpha: metrics.Alpha / count, OnProgress: onProgress})
		if err != nil {
			return nil, err
		}
		findings.Candidates += candidates
		findings.Slices = append(findings.Slices, found...)
	}
	slices.SortStableFunc(findings.Slices, strongestFirst)
	findings.Slices = mergeClasses(findings.Slices)
	findings.Slices = findings.Slices[:min(len(findings.Slices), maxSlices)]
	for _, slice := range findings.Slices {
		if ctx.Err() == nil {
			slice.measure()
		}
	}
	return findings, ctx.Err()
}

// mergeClasses keeps a slice that several classes share only for the first of them.
func mergeClasses(all []*Slice) (merged []*Slice) {
	type identity struct {
		model         *eval.Result
		kind          Kind
		isOfPositives bool
		tests         string
	}
	firsts := map[identity]*Slice{}
	for _, slice := range all {
		key := identity{slice.Whole, slice.Kind, slice.IsOfPositives, slice.Name()}
		if first := firsts[key]; first != nil {
			first.OtherClasses = append(first.OtherClasses, slice.Whole.Classes[slice.Class].Name)
		} else {
			firsts[key] = slice
			merged = append(merged, slice)
		}
	}
	return merged
}

// distinct keeps the first of each name.
func distinct(names []string) []string {
	isSeen := map[string]bool{}
	return slices.DeleteFunc(names, func(name string) bool {
		wasSeen := isSeen[name]
		isSeen[name] = true
		return wasSeen
	})
}

// read returns the columns of a dataset. Models that have the baseline's rows share its columns.
func (f *Finder) read(ctx context.Context, data *model.Dataset, progress *Progress) (*columns, error) {
	if data.IsPaired && data.BaselineRows == nil {
		data = f.evaluation.Models[0].Data
	}
	if data == f.columnsOf {
		return f.columns, nil
	}
	var all []attribute
	files := filesOf(f.evaluation, data)
	for i, file := range files {
		attributes, err := readAttributes(ctx, file, data.Rows, func(share float64) {
			progress.set(readingShare * (float64(i) + share) / float64(len(files)))
		})
		if err != nil {
			return nil, err
		}
		all = append(all, attributes...)
	}
	f.columnsOf, f.columns = data, keepUseful(all, orderingsOf(f.evaluation, data))
	return f.columns, nil
}

// keepUseful drops the columns that are constant, or that follow from one of some orderings.
func keepUseful(all []attribute, orderings []ordering) *columns {
	c := &columns{}
	isDerived := map[string]bool{}
	for _, a := range all {
		if a.Kind != subgroups.Flags && !a.IsUnpaired &&
			slices.ContainsFunc(orderings, func(o ordering) bool { return o.explains(a.Column) }) {
			c.derived = append(c.derived, a.name)
			isDerived[a.name] = true
		}
	}
	for _, a := range all {
		varies := slices.ContainsFunc(a.Of, func(bin uint8) bool { return bin != a.Of[0] })
		if varies && !isDerived[a.name] {
			c.attributes = append(c.attributes, a)
			c.binned = append(c.binned, a.Column)
			c.names = append(c.names, a.name)
		}
	}
	return c
}

package load

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"scorelens/model"
	"scorelens/model/message"
	"scorelens/model/table/seq"
	"scorelens/model/where"
)

// test is one test of [Options.Where] or [Options.Filter], with its column found.
type test struct {
	where.Condition
	columns map[*file]int // in each whole file that has the column
}

func (t test) isIn(f *file) bool {
	_, isIn := t.columns[f.whole()]
	return isIn
}

func printTests(tests []test) []string {
	var printed []string
	for _, t := range tests {
		if !slices.Contains(printed, t.String()) {
			printed = append(printed, t.String())
		}
	}
	return printed
}

// filesOf lists the files of some tables, each once, with the scores' before the truth's.
func filesOf(tables []*tableImporter) []*file {
	var files []*file
	for _, t := range tables {
		files = append(files, t.scores)
	}
	for _, t := range tables {
		if !slices.Contains(files, t.truth) {
			files = append(files, t.truth)
		}
	}
	return files
}

// prepareTests gives each table the tests, and applies those that come before the roles.
func prepareTests(ctx context.Context, tables []*tableImporter, options Options) error {
	tests, err := resolveTests(ctx, tables, slices.Concat(options.Where, options.Filter))
	if err != nil {
		return err
	}
	for _, t := range tables {
		t.where, t.filter = tests[:len(options.Where)], tests[len(options.Where):]
	}
	if len(options.Where) == 0 {
		return nil
	}
	return applyWhere(ctx, tables, tests[:len(options.Where)])
}

// resolveTests parses tests, and finds their columns.
func resolveTests(ctx context.Context, tables []*tableImporter, texts []string) ([]test, error) {
	var tests []test
	for _, text := range texts {
		condition, err := where.Parse(text)
		if err != nil {
			return nil, inFile(err, tables[0].scores)
		}
		files := filesOf(tables)
		if err := findAllLateKeys(ctx, files...); err != nil {
			return nil, err
		}
		columns := findTestedColumn(tables, condition.Name)
		if len(columns) == 0 {
			var headers [][]string
			for _, f := range files {
				headers = append(headers, f.table.Columns())
			}
			names := model.DistinctColumnNames(headers)
			return nil, message.TestNamesNoColumn(condition.Name, slices.Contains(names, condition.Name), names).
				At(files[0].name, 0)
		}
		next := test{condition, columns}
		if err := checkRemoves(ctx, tables, next, text); err != nil {
			return nil, err
		}
		tests = append(tests, next)
	}
	return tests, nil
}

// findTestedColumn finds a column in every file that has it, or else in the one that FILE:COL names.
func findTestedColumn(tables []*tableImporter, name string) map[*file]int {
	columns := map[*file]int{}
	find := func(f *file, name string) {
		names := f.table.Columns()
		if index := slices.Index(names, name); index >= 0 && !slices.Contains(names[index+1:], name) {
			// ColumnIndex would trim the spaces of a quoted name.
			columns[f] = index
		} else if index, isFound := ColumnIndex(names, name); isFound {
			columns[f] = index
		}
	}
	_, err := strconv.Atoi(name)
	isNumber := err == nil
	for _, t := range tables {
		find(t.scores, name)
		if !isNumber || slices.Contains(t.truth.table.Columns(), name) { // a number counts the scores' columns
			find(t.truth, name)
		}
	}
	for colon := 0; colon < len(name) && len(columns) == 0; colon++ { // a path or a column may hold colons too
		for _, t := range tables {
			switch fileName, column := name[:colon], name[colon+1:]; {
			case name[colon] != ':':
			case fileName == t.source.model || t.scores.isNamed(fileName):
				find(t.scores, column)
			case t.truth.isNamed(fileName):
				find(t.truth, column)
			}
		}
	}
	return columns
}

// Summarise describes a column that a test may name, on all the rows of the first
// file that has it. It is empty for an unknown column. The column then stays in memory.
func (l *Loader) Summarise(ctx context.Context, options Options, column string) (where.Summary, error) {
	if err := l.acquire(ctx); err != nil {
		return where.Summary{}, err
	}
	defer l.release()
	options.Where, options.Filter = nil, nil
	importers, err := l.openImporters(ctx, options, &State{})
	if err != nil {
		return where.Summary{}, err
	}
	tables := tablesAmong(importers)
	columns := findTestedColumn(tables, column)
	for _, f := range filesOf(tables) {
		if index, isIn := columns[f]; isIn {
			return f.tested(ctx, index).Summarise()
		}
	}
	return where.Summary{}, nil
}

// inFile gives an error a file, if it names none.
func inFile(err error, f *file) error {
	if fault, isFault := errors.AsType[*message.Error](err); isFault && fault.File == "" {
		return fault.At(f.name, 0)
	}
	return err
}

// tested returns a column for tests. What they read stays in memory for the next Load.
func (f *file) tested(ctx context.Context, column int) where.Column {
	var head []string
	for _, row := range f.table.Preview().Rows {
		head = append(head, row[column])
	}
	return where.Column{Head: head, Read: func(kind model.ColumnKind) (*model.Column, error) {
		request := model.ColumnRequest{Column: column, Kind: kind}
		if f.columns[request] == nil {
			if err := f.read(ctx, []model.ColumnRequest{request}); err != nil {
				return nil, err
			}
		}
		return f.columns[request], nil
	}}
}

// match applies a test to a file that has its column. That it keeps no row is an error.
func (f *file) match(ctx context.Context, t test) ([]bool, error) {
	column := f.tested(ctx, t.columns[f.whole()])
	matches, err := t.Match(column)
	if err == nil && !slices.Contains(matches, true) {
		err = t.KeepsNoRow(column)
	}
	return matches, inFile(err, f)
}

// intersect returns the rows that two sets both keep, in the memory of the first. Nil keeps every row.
func intersect(kept, others []bool) []bool {
	if kept == nil {
		return slices.Clone(others)
	}
	for row, isKept := range others {
		kept[row] = seq.OneIf(kept[row])&seq.OneIf(isKept) == 1 // && would branch, and be mispredicted
	}
	return kept
}

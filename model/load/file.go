package load

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"scorelens/model"
	"scorelens/model/detect"
	"scorelens/model/queries"
	"scorelens/model/table"
)

// file is an open table, with the columns that have been read from it so far.
type file struct {
	name       string
	reopen     func(context.Context) (table.Table, error) // with all of its JSON keys
	table      table.Table
	evidence   *detect.Table
	joins      map[[2]*model.Column]idMatch // by both files' ids
	indexed    indexedIDs                   // the latest ids to be indexed
	judgements *queries.Judgements          // set once it has served as the truth of search results
	rows       int                          // known once a column has been read
	columns    map[model.ColumnRequest]*model.Column

	parent   *file    // the whole file, if this is only the rows that pass some tests
	inParent []uint32 // those rows
	subsets  []*file  // the latest of which this is the parent
}

func (f *file) whole() *file { return cmp.Or(f.parent, f) }

// isNamed reports whether the FILE of FILE:COL names the file.
func (f *file) isNamed(name string) bool {
	base := filepath.Base(f.name)
	return filepath.Clean(name) == filepath.Clean(f.name) || name == base ||
		name == strings.TrimSuffix(base, filepath.Ext(base))
}

func (s *source) open(ctx context.Context, options table.Options, progress *table.Progress) (*file, error) {
	if f := s.files[options]; f != nil {
		return f, nil
	}
	t, err := table.Open(ctx, &s.Source, options, progress)
	if err != nil {
		return nil, err
	}
	f := &file{name: s.Name, joins: map[[2]*model.Column]idMatch{}}
	s.files[options] = f
	options.AllKeys = true
	f.reopen = func(ctx context.Context) (table.Table, error) {
		return table.Open(ctx, &s.Source, options, progress)
	}
	f.setTable(t)
	return f, nil
}

func (f *file) setTable(t table.Table) {
	f.table = t
	f.columns = map[model.ColumnRequest]*model.Column{}
	f.evidence = detect.NewTable(f.name, t.Preview(), t.Line)
}

// readRequested reads what detection has asked for, each file's columns in one
// pass, and reports whether there was anything.
func readRequested(ctx context.Context, files ...*file) (bool, error) {
	hasRead := false
	for _, f := range files {
		if requests := f.evidence.Wanted(); len(requests) > 0 {
			if err := f.read(ctx, requests); err != nil {
				return false, err
			}
			hasRead = true
		}
		if f.evidence.WantsLastRow() {
			last, err := f.table.Fetch(ctx, []int{f.rows - 1})
			if err != nil {
				return false, err
			}
			f.evidence.AddLastRow(last[0])
			hasRead = true
		}
	}
	return hasRead, nil
}

// read adds columns to the evidence. If the first read of JSON meets a new
// key, it starts the evidence afresh instead, since that key may have a role.
func (f *file) read(ctx context.Context, requests []model.ColumnRequest) error {
	columns, err := f.table.Read(ctx, requests)
	if table.IsLateKey(err) && f.mayLackKeys() {
		whole, err := f.reopen(ctx)
		if err != nil {
			return err
		}
		defer f.table.Close()
		f.setTable(whole)
		return nil
	}
	if err != nil {
		return err
	}
	for i, request := range requests {
		f.evidence.Add(request, columns[i])
		f.columns[request] = &columns[i]
	}
	f.rows = columns[0].Len
	return nil
}

func (f *file) mayLackKeys() bool { return f.rows == 0 && f.table.Preview().MayLackKeys }

// findLateKeys reads a column of the first file whose preview may lack some JSON
// keys, so that no option is refused for naming one of those. It reports
// whether there was such a file.
func findLateKeys(ctx context.Context, files ...*file) (bool, error) {
	i := slices.IndexFunc(files, (*file).mayLackKeys)
	if i < 0 {
		return false, nil
	}
	return true, files[i].countRows(ctx)
}

// findAllLateKeys is [findLateKeys] for every such file.
func findAllLateKeys(ctx context.Context, files ...*file) error {
	for {
		hasRead, err := findLateKeys(ctx, files...)
		if err != nil || !hasRead {
			return err
		}
	}
}

// countRows reads a column, unless the number of rows is known.
func (f *file) countRows(ctx context.Context) error {
	if f.rows > 0 {
		return nil
	}
	return f.read(ctx, []model.ColumnRequest{{Kind: model.Numbers}})
}

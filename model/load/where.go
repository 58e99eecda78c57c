package load

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"scorelens/model"
	"scorelens/model/message"
)

// narrowing applies [Options.Where]. Each file is tested on the columns that it
// has, the outcome is passed along the links between rows (links.go), and then
// each file is replaced by a subset of itself, which the rest of a Load takes for the file.
type narrowing struct {
	tables  []*tableImporter
	tests   []test
	matches []map[*file][]bool // for each test, in the files that have its column
	kept    map[*file][]bool
	links   []link
}

func applyWhere(ctx context.Context, tables []*tableImporter, tests []test) error {
	n := &narrowing{tables: tables, tests: tests, kept: map[*file][]bool{}}
	for range tests {
		n.matches = append(n.matches, map[*file][]bool{})
	}
	for _, f := range filesOf(tables) {
		if err := n.testFile(ctx, f); err != nil {
			return err
		}
	}
	if err := n.findLinks(ctx); err != nil {
		return err
	}
	if err := n.dropUntested(); err != nil {
		return err
	}
	n.spread()
	for _, t := range tables {
		if err := n.replaceFiles(ctx, t); err != nil {
			return err
		}
	}
	return nil
}

// testFile applies the tests whose columns a file has. One that fails is tried
// again on the rows that pass the others, since its bad cell may not be among them.
func (n *narrowing) testFile(ctx context.Context, f *file) error {
	var failed []int
	var kept []bool
	for i, next := range n.tests {
		if !next.isIn(f) {
			continue
		}
		matches, err := next.Match(f.tested(ctx, next.columns[f]))
		switch {
		case err != nil:
			failed = append(failed, i)
		case !slices.Contains(matches, true):
			return inFile(next.KeepsNoRow(f.tested(ctx, next.columns[f])), f)
		default:
			n.matches[i][f] = matches
			kept = intersect(kept, matches)
		}
	}
	n.kept[f] = kept
	for _, i := range failed {
		rest, err := n.subset(ctx, f)
		if err != nil {
			return err
		}
		matches, err := rest.match(ctx, n.tests[i])
		if err != nil {
			return err
		}
		n.kept[f] = gather(matches, model.InvertRows(rest.inParent, f.rows), false)
	}
	return nil
}

// mask returns whether each of a file's rows is kept, to be read or changed.
func (n *narrowing) mask(f *file) []bool {
	if n.kept[f] == nil {
		n.kept[f] = slices.Repeat([]bool{true}, f.rows)
	}
	return n.kept[f]
}

// subset returns a whole file's rows that are kept so far, as a file.
func (n *narrowing) subset(ctx context.Context, f *file) (*file, error) {
	kept := n.kept[f]
	switch {
	case !slices.Contains(kept, false):
		return f, nil
	case !slices.Contains(kept, true):
		return nil, message.TestsConflict(f.name, printTests(n.tests))
	}
	return f.subset(ctx, rowsWhere(kept))
}

func (n *narrowing) replaceFiles(ctx context.Context, t *tableImporter) (err error) {
	t.scores, err = n.subset(ctx, t.scores)
	if err != nil {
		return err
	}
	t.truth, err = n.subset(ctx, t.truth)
	return err
}

// subset returns some of the file's rows as a file. The last few are kept, with
// the columns that have been read from them, for the next Load.
func (f *file) subset(ctx context.Context, rows []uint32) (*file, error) {
	const maxKept = 3
	if i := slices.IndexFunc(f.subsets, func(s *file) bool { return slices.Equal(s.inParent, rows) }); i >= 0 {
		return f.subsets[i], nil
	}
	t, err := f.table.Subset(ctx, rows)
	if err != nil {
		return nil, err
	}
	s := &file{name: f.name, rows: len(rows), joins: map[[2]*model.Column]idMatch{}, parent: f, inParent: rows}
	s.setTable(t)
	f.subsets = append([]*file{s}, f.subsets[:min(len(f.subsets), maxKept-1)]...)
	return s, nil
}

// detectRolesOfKeptRows does not ask about scores where all the rows plainly have only
// predictions. A test such as tenure<1 can make a feature look like a probability.
func (t *tableImporter) detectRolesOfKeptRows(ctx context.Context, earlierPositive string, first importer) error {
	err := t.detectRoles(ctx, earlierPositive, first)
	if _, isQuestion := errors.AsType[*message.Question](err); !isQuestion || t.scores.parent == nil {
		return err
	}
	whole := *t
	whole.scores, whole.truth = t.scores.whole(), t.truth.whole()
	hasOnlyPredictions := whole.detectRoles(ctx, earlierPositive, &whole) == nil && whole.roles.IsHard
	// With a third class, a column of scores would have been passed over.
	if !hasOnlyPredictions || len(whole.roles.TruthValues) != len(t.roles.TruthValues) {
		return cmp.Or(ctx.Err(), err)
	}
	t.options.Scores = []string{None}
	return t.detectRoles(ctx, earlierPositive, first)
}

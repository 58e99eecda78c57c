package load

import (
	"context"
	"slices"

	"scorelens/model/message"
	"scorelens/model/where"
)

// checkRemoves looks at a test with != whose value is in none of the files. That is an error
// where the value looks misspelt. Otherwise it is a note, since a script that
// runs on many files must be able to leave out a value that only some have.
func checkRemoves(ctx context.Context, tables []*tableImporter, t test, typed string) error {
	files := slices.DeleteFunc(filesOf(tables), func(f *file) bool { return !t.isIn(f) })
	if slices.ContainsFunc(files, func(f *file) bool { return !t.RemovesNothing(f.tested(ctx, t.columns[f])) }) {
		return nil
	}
	var known []string
	for _, f := range files {
		summary, err := f.tested(ctx, t.columns[f]).Summarise()
		if err != nil {
			return inFile(err, f)
		}
		if i := slices.IndexFunc(summary.Values, t.Misspells); i >= 0 && !where.HasQuotedValue(typed) {
			return message.TestLooksMisspelt(t.String(), t.WithQuotedValue(), t.Value, summary.Values[i]).At(f.name, 0)
		}
		known = append(known, summary.Values...)
	}
	if where.HasQuotedValue(typed) {
		known = nil
	}
	slices.Sort(known)
	tables[0].addNote(message.TestRemovesNothing(t.String(), t.Value, slices.Compact(known)))
	return nil
}

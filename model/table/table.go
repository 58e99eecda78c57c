// Package table reads columns from the files that people save, whatever
// their format. It does not know what a label or a score is.
//
// [Open] detects the format from the content and returns a [Table]. Its preview
// is enough to choose columns. Read then takes just those, on all cores. The
// other cells stay in the source until a later Read, Fetch or Scan asks for them.
//
// The packages beneath it do these steps:
//
//   - source turns a file or a pipe into plain bytes;
//   - formats detects their format, and has a package for each;
//   - a format opens the bytes as a part (package part), usually with the help
//     of package records or package paged;
//   - a part gives its cells in runs (package vector).
//
// This package joins the parts of a table (parts.go), and passes their cells to
// a builder for each column (collect.go), which writes them into the final slices.
package table

import (
	"context"
	"errors"
	"os"
	"sync/atomic"

	"scorelens/model"
	"scorelens/model/message"
	"scorelens/model/table/formats"
	"scorelens/model/table/part"
	"scorelens/model/table/source"
	"scorelens/model/table/source/spool"
)

type (
	// Source is where a table's bytes come from: files, or a stream.
	Source = source.Source
	// Constant is a column that a part has besides those in its file.
	Constant = source.Constant
	// Options override what would be detected from the content.
	Options = part.Options
	// Preview is the top of a table as text.
	Preview = part.Preview
)

// Table is an open table. Its rows exclude the header, comments and empty rows.
//
// Read may be called at any time, from any goroutine. Line, Fetch and Scan need
// one successful Read before them, since it indexes the rows.
type Table interface {
	model.RowSource
	// Preview returns the first rows.
	Preview() Preview
	// Subset returns some rows, in ascending order, as if the files had no others,
	// except that their lines stay the same. It needs a Read before it, and no Close.
	Subset(ctx context.Context, rows []uint32) (Table, error)
	// Close releases the table but not its source.
	Close() error
}

// Progress counts work for another goroutine to show. Total is 0 while it is
// unknown, as for a pipe, and Done then counts bytes.
type Progress struct {
	Done, Total atomic.Int64
}

// Formats lists the values of Options.Format.
func Formats() []string { return formats.Names() }

// IsLateKey reports whether Read failed on a JSON key that is not among the
// columns. The table has that key when it is opened with Options.AllKeys.
func IsLateKey(err error) bool { return errors.Is(err, part.ErrLateKey) }

// Scratch returns a temporary file that vanishes however the program ends.
func Scratch() (*os.File, error) { return spool.Scratch() }

// Open detects a source's format and reads its preview. The work of each later
// Read is counted in progress, which may be nil. Of Reads that overlap, only the
// first is counted.
func Open(ctx context.Context, from *Source, options Options, progress *Progress) (Table, error) {
	if err := formats.CheckOptions(options); err != nil {
		return nil, err.At(from.Name, 0)
	}
	options.IsOneOfSeveral = from.PartCount() > 1
	t := &joinedTable{name: from.Name, decimal: options.Decimal, progress: progress, indexing: make(chan struct{}, 1)}
	for i := range from.PartCount() {
		err := t.add(ctx, from, i, options)
		if err == nil {
			continue
		}
		t.Close()
		if IsLateKey(err) && !options.AllKeys { // the key is in the preview
			options.AllKeys = true
			return Open(ctx, from, options, progress)
		}
		return nil, err
	}
	if len(t.members) == 0 {
		return nil, message.TableHasNoRows(from.Name)
	}
	return t, nil
}

// Package table reads columns from the files that people save, whatever
// their format. It does not know what a label or a score is.
//
// [Open] tells the format by content and returns a [Table]. Its preview is
// enough to choose columns; Read then takes just those, on all cores. The
// other cells stay in the source until Fetch or Scan asks for them.
//
// Inside, a file or stream is an input (input.go), unwrapped until it holds
// plain bytes (unwrap.go). Its format makes a part of it (open.go), and the
// parts are joined into the table (parts.go). There are two kinds of part:
//
//   - records (records.go) is text that a splitter cuts into cells, block by
//     block: delimited text, JSON rows, and a sheet written out as text;
//   - paged (paged.go) knows its row count and gives typed vectors: Parquet,
//     NumPy, and JSON that holds columns.
//
// Both hand runs of cells to the collector (collect.go), whose builders write
// them straight into the final columns.
package table

import (
	"context"
	"io"
	"sync"
	"sync/atomic"

	"scorelens/model/table/spool"
)

// Source is where a table's bytes come from. It can be opened many times,
// even when it is a stream.
type Source struct {
	Name   string    // as messages show it
	Paths  []string  // one file, or the parts of one table in order
	Stream io.Reader // read when there are no paths

	mutex   sync.Mutex
	streams map[string]*spool.Spool // by path; Stream's is empty
}

// Options override what would be told from the content. Each is spelled as
// its flag's value; empty means "tell".
type Options struct {
	Format, Delimiter, Decimal, Encoding, Sheet string

	// AllKeys has no flag. It takes JSON's columns from all of the text, at the
	// cost of a pass over it, and not just from the top. See [IsLateKey].
	AllKeys bool
}

// Table is an open table. Rows are numbered from 0 in file order, without
// the header, comments and empty rows. Line, Fetch and Scan need a finished
// Read, and are then safe for concurrent use.
type Table interface {
	// Preview returns the first rows.
	Preview() Preview
	// Columns names the columns, as the preview does.
	Columns() []string
	// Read takes whole columns, one for each want. It may be called again.
	Read(ctx context.Context, wants []Want) ([]Column, error)
	// Line is where a row starts, from 1 as an editor or a spreadsheet counts.
	// In a format that has no lines it is the row's number from 1.
	Line(row int) int
	// Fetch reads a few rows again, as text, in the order asked.
	// It fails if the source has changed since Read.
	Fetch(ctx context.Context, rows []int) ([][]string, error)
	// Scan reads every row again and calls visit, from several goroutines and
	// in any order, with batches: the cells of rows first, first+1 and so on,
	// row after row. They are valid during the call only. It fails if the
	// source has changed since Read.
	Scan(ctx context.Context, visit func(first int, cells [][]byte) error) error
	// Close releases the table but not its source.
	Close() error
}

// Preview is the top of a table as text: unquoted, without outer spaces,
// nulls empty, and lists as "[0.1, 0.9]".
type Preview struct {
	Format  string   // such as "CSV, semicolons" or "Parquet"
	Names   []string // empty where the file gives none
	Rows    [][]string
	IsWhole bool // there are no more rows
	// MayLackKeys says that only a Read can tell whether Names is complete.
	MayLackKeys bool
}

// Kind is how a column's cells are read.
type Kind uint8

// The kinds of column.
const (
	Numbers    Kind = iota // one number a cell
	Lists                  // the same count of numbers in each cell
	Categories             // text with few distinct values
	Texts                  // text with many, such as ids
)

// Want asks for one column, numbered from 0. A column may be wanted as
// several kinds at once.
type Want struct {
	Column int
	Kind   Kind
}

// Column is a whole column in file order. Only its kind's fields are set.
type Column struct {
	Len     int
	Numbers []float64   // NaN where missing
	Lists   [][]float64 // Lists[k][row] is element k; NaN where missing
	Codes   Codes       // indexes into Values
	Values  []string    // distinct cells as the preview spells them, in order of first use
	Texts   PackedTexts
	// Err is the first cell that is not of the kind, or a [*Question] about the
	// column. It is not Read's error, since the column may turn out not to matter.
	Err error
}

// Codes holds a small number for each row, in one byte where they all fit.
type Codes struct {
	Narrow []uint8
	Wide   []uint32 // set instead of Narrow past 256 values
}

// At returns a row's code.
func (c Codes) At(row int) int {
	if c.Wide != nil {
		return int(c.Wide[row])
	}
	return int(c.Narrow[row])
}

// PackedTexts holds many short texts end to end.
type PackedTexts struct {
	Bytes []byte
	Ends  []int
}

// At returns a row's text.
func (p PackedTexts) At(row int) []byte {
	if row == 0 {
		return p.Bytes[:p.Ends[0]]
	}
	return p.Bytes[p.Ends[row-1]:p.Ends[row]]
}

// Progress counts work for another goroutine to show. Total is 0 while it is
// unknown, as for a pipe, and Done then counts bytes.
type Progress struct {
	Done, Total atomic.Int64
}

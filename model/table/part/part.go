// Package part is the contract between package table and the formats.
//
// A format is an [Opener], which turns the bytes of one file into a [Part]. Few
// formats implement Part themselves: package records does so for text that is
// split into cells, and package paged for columns that are decoded page by page.
package part

import (
	"context"
	"errors"

	"scorelens/model/table/source"
	"scorelens/model/table/vector"
)

// An Opener opens an input in one format. If the content is of another, it
// returns [ErrOtherFormat] and leaves the input as it was. When [Options.Format]
// is set it names this format, and the opener need not check the content.
type Opener func(ctx context.Context, in *source.Input, options Options) (Part, error)

// The errors by which a format reports to package table. They are never shown.
var (
	ErrOtherFormat = errors.New("another format")
	ErrNoRows      = errors.New("no rows")  // the file is well formed, but empty
	ErrLateKey     = errors.New("late key") // see [Options.AllKeys]
)

// The limits on what is read.
const (
	MaxRecordBytes = 16 << 20
	MaxColumns     = 100_000
	MaxScores      = 500_000_000
)

// Options override what would be detected from the content. Each is written as
// its flag's value, and is empty to leave it to detection.
type Options struct {
	Format, Delimiter, Quotes, Decimal, Encoding, Sheet string

	// AllKeys has no flag. It takes JSON's columns from all of the text, at the
	// cost of a pass over it. Without it they come from the top of the text, and
	// any other key is an error that wraps [ErrLateKey].
	AllKeys bool
	// Query is the column of queries, if there is one. JSON of the shape {query: {item: number}} is then three columns.
	Query string
	// IsOneOfSeveral has no flag. It says that the table has other parts than this file.
	IsOneOfSeveral bool
	// History has no flag. It is what earlier loads of the same files found, or nil.
	History *source.History
}

// Part is one open file of a table. Its rows and columns are numbered from 0.
//
// Line, SeekPoints, Scan and Fetch need a successful Read. After one, they and
// Read are safe for concurrent use.
type Part interface {
	// Describe returns the part's own info, not a copy.
	Describe() *Info
	// LoadPreview fills in the info's Rows and IsWhole. It is called only while
	// the table's preview needs more rows.
	LoadPreview(ctx context.Context) error
	// Read gives the sink every row's cells in some columns, which are in
	// ascending order, and counts the rows.
	Read(ctx context.Context, columns []int, sink Sink) (rows int, err error)
	// Line is where a row starts, from 1.
	Line(row int) int
	// SeekPoints lists the rows at which reading can start cheaply, from 0 upward.
	// They divide the part into chunks.
	SeekPoints() []int
	// Scan visits, in order, a range of rows within one chunk.
	Scan(ctx context.Context, from, to int, visit Visitor) error
	// Fetch sets cells[i] to the text of rows[i]. The rows ascend within one chunk.
	Fetch(ctx context.Context, rows []int, cells [][]string) error
}

// A Visitor receives the cells of rows first, first+1 and so on, row after row.
// They are valid during the call only, and must not be appended to.
type Visitor = func(first int, cells [][]byte) error

// Sink receives the cells of a Read. Workers, numbered as in package parallel,
// may put reserved rows at the same time, each worker in ascending order.
type Sink interface {
	// Reserve makes room for the part's first rows, given an estimate of all its
	// rows, which is 0 if unknown. Calls must not overlap.
	Reserve(rows, estimate int) error
	// Put takes cells, from row first on, of the i'th column that was asked for.
	Put(worker, first, i int, cells vector.Vector)
	// PutAbsent fills in the table's columns that the part lacks. It must be
	// called once for every row.
	PutAbsent(worker, first, rows int)
	// Advance counts work done, out of a total that is 0 if unknown.
	Advance(work, total int64)
}

// Info is what is known of a part before it is read.
type Info struct {
	Preview
	EstimatedRows        int  // 0 if unknown
	IsSparse             bool // a column may be absent if all its cells are missing
	IsTyped              bool // the format itself writes numbers, with a decimal point
	SuggestsDecimalComma bool // as semicolons between the cells do
}

// Describe implements a method of [Part] for the types that embed an Info.
func (info *Info) Describe() *Info { return info }

// Preview is the top of a table as text: unquoted, without outer spaces,
// nulls empty, and lists as "[0.1, 0.9]".
type Preview struct {
	Format  string   // such as "CSV, semicolons" or "Parquet"
	Names   []string // empty where the file gives none
	Rows    [][]string
	IsWhole bool // there are no more rows
	// MayLackKeys says that only a Read can show whether Names is complete.
	MayLackKeys bool
	// Flags names the flags of those Options that bear on the file.
	Flags []string
	// Line gives a row's line in its file. It is nil until the table has been read, and for one of several files.
	Line func(row int) int
}

// PreviewRows is the most rows that a preview holds, given its number of columns.
func PreviewRows(columns int) int { return min(1000, max(minPreviewRows, 200_000/max(1, columns))) }

// IsPreviewTooLarge reports whether a preview should stop short of [PreviewRows].
func IsPreviewTooLarge(rows, bytes int) bool { return rows >= minPreviewRows && bytes >= 8<<20 }

const minPreviewRows = 20

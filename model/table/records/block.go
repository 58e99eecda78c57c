package records

import (
	"context"
	"slices"

	"scorelens/metrics/parallel"
	"scorelens/model/message"
	"scorelens/model/table/part"
	"scorelens/model/table/seq"
	"scorelens/model/table/source"
	"scorelens/model/table/vector"
)

// Splitter splits the records of a text format into cells.
type Splitter interface {
	// GuessStart returns where a record probably starts, after the first byte of
	// data. A wrong guess only costs time.
	GuessStart(data []byte) int
	// Split adds to the block the records that start in b.Data[b.End:b.Limit]. If
	// it cannot finish one, it stops there and sets b.IsCutOff, b.Err or b.HasAmbiguousQuote.
	Split(b *Block, keep Selection)
}

// Selection says which columns to keep.
type Selection struct {
	Slots []int32 // each column's index among the kept ones, or -1
	Count int     // of the kept ones
}

// Select keeps some of a table's columns, given in ascending order.
func Select(width int, columns []int) Selection {
	keep := Selection{slices.Repeat([]int32{-1}, width), len(columns)}
	for slot, column := range columns {
		keep.Slots[column] = int32(slot)
	}
	return keep
}

// SelectAll keeps every column.
func SelectAll(width int) Selection { return Select(width, seq.Indexes(width)) }

// Position is a place in an input.
type Position struct {
	Offset int64
	Line   int // from 1
}

// padding follows a block's text. Its line feeds stop every search, so that
// splitters can read eight bytes at a time without checking for the end.
const padding = "\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n"

// Block is a piece of text and the records found in it.
type Block struct {
	Offset int64  // of the text in its input
	Data   []byte // Size bytes of text, then 16 line feeds
	Size   int
	IsLast bool // the input ends with the text
	Limit  int  // records that start here or later belong to the next block

	start       int            // of the first record
	End         int            // of the records split so far
	Lines       int            // line ends between start and End
	SharesLines bool           // some line holds several rows
	IsCutOff    bool           // the next record runs past the text
	Err         *message.Error // what is wrong with the next record, without file or line
	// HasAmbiguousQuote says that the next record's quote may be text, and its lines rows of their own.
	HasAmbiguousQuote bool
	// IsUnfinished says that more text at the end of the next record could mend b.Err.
	IsUnfinished bool

	rows  []RowStart
	spans []vector.Span // the kept cells, row after row
	cells [][]byte      // a buffer for texts
}

// RowStart is a row's offset in its block, and the line ends before it.
type RowStart struct{ At, Line uint32 }

// Load reads the text in which records start, length bytes from offset, and
// overrun bytes more for the last record to end in.
func (b *Block) Load(ctx context.Context, in *source.Input, offset int64, length, overrun int) error {
	wanted := length + overrun
	if in.IsFile() {
		wanted = int(max(0, min(int64(wanted), in.EstimatedSize()-offset)))
	}
	const wholeFileBytes = 8 << 20 // more than a block of a table, whose memory is used many times
	if wanted >= wholeFileBytes && wanted+len(padding) > cap(b.Data) {
		b.Data = parallel.Uncleared[byte](wanted + len(padding))
	}
	b.Data = seq.Resize(b.Data, wanted+len(padding))
	size, err := in.ReadAt(ctx, b.Data[:wanted], offset)
	b.Reset(b.Data[:size], size < length+overrun)
	b.Offset = offset
	b.Limit = min(length, size)
	return err
}

// Reset makes the block hold text, to be split from its start.
func (b *Block) Reset(text []byte, isLast bool) {
	*b = Block{
		Data: append(text, padding...), Size: len(text), Limit: len(text), IsLast: isLast,
		rows: b.rows[:0], spans: b.spans[:0], cells: b.cells[:0],
	}
}

// SplitFrom loads and splits the records that start within length bytes of a
// known start, and reads on until the last of them ends. The error for a bad
// record is left in b.Err.
func (b *Block) SplitFrom(
	ctx context.Context, in *source.Input, splitter Splitter, keep Selection, offset int64, length int,
) error {
	const minOverrun, maxOverrun = 4 << 10, part.MaxRecordBytes + len(padding)
	for overrun := max(minOverrun, length/16); ; overrun = min(4*overrun, maxOverrun) {
		if err := b.Load(ctx, in, offset, length, overrun); err != nil {
			return err
		}
		splitter.Split(b, keep)
		if !b.IsCutOff {
			b.dropUnfinishedRecord(in)
			return nil
		}
		if b.Size-b.End > part.MaxRecordBytes {
			b.Err = message.RecordTooLong(part.MaxRecordBytes)
			return nil
		}
	}
}

// dropUnfinishedRecord ends the block before a record that the end of a file has cut short.
func (b *Block) dropUnfinishedRecord(in *source.Input) {
	if b.Err == nil || !b.IsUnfinished || !b.IsLast || b.HasAmbiguousQuote || !in.IsFile() {
		return
	}
	if slices.ContainsFunc(b.Data[b.End:b.Size], IsLineEnd) && !in.MayEndWithinRecord() {
		return
	}
	b.Err = nil
	b.Size = b.End
	in.LeaveOutLastLine()
}

// fault returns the error or the question about the next record, or nil, given the block's first line.
func (b *Block) fault(file string, line int) error {
	switch {
	case b.HasAmbiguousQuote:
		return message.AreQuotesText(file, line+b.Lines)
	case b.Err != nil:
		return b.Err.At(file, line+b.Lines)
	}
	return nil
}

// IsAtEnd reports whether the input has no more records.
func (b *Block) IsAtEnd() bool { return b.IsLast && b.End >= b.Size }

// Rows counts the rows split so far.
func (b *Block) Rows() int { return len(b.rows) }

// AddRow adds a row that starts at b.End, and returns its cells, which are empty.
func (b *Block) AddRow(kept int) []vector.Span {
	if !b.HasRoom(kept) {
		b.rows = slices.Grow(b.rows, len(b.rows)+1)
		b.spans = slices.Grow(b.spans, len(b.spans)+kept)
	}
	row := b.NextRow()[:kept]
	clear(row)
	b.KeepRow(kept)
	return row
}

// DropRows removes the rows that were added last.
func (b *Block) DropRows(count, kept int) {
	b.rows = b.rows[:len(b.rows)-count]
	b.spans = b.spans[:len(b.spans)-count*kept]
}

// HasRoom reports whether NextRow and KeepRow can be used. The three are the
// steps of AddRow, for a loop that can afford no calls: each is inlined.
func (b *Block) HasRoom(kept int) bool {
	return len(b.rows) < cap(b.rows) && len(b.spans)+kept <= cap(b.spans)
}

// NextRow returns the memory for the next row's cells, which may hold old ones.
func (b *Block) NextRow() []vector.Span { return b.spans[len(b.spans):cap(b.spans)] }

// KeepRow adds a row that starts at b.End, with the cells written to NextRow.
func (b *Block) KeepRow(kept int) {
	b.rows = b.rows[:len(b.rows)+1]
	b.rows[len(b.rows)-1] = RowStart{uint32(b.End), uint32(b.Lines)}
	b.spans = b.spans[:len(b.spans)+kept]
}

// AddRows adds several rows, whose starts and cells the caller must fill in.
func (b *Block) AddRows(count, kept int) ([]RowStart, []vector.Span) {
	rows, spans := len(b.rows), len(b.spans)
	if rows+count > cap(b.rows) || spans+count*kept > cap(b.spans) {
		b.rows = slices.Grow(b.rows, rows+count)
		b.spans = slices.Grow(b.spans, spans+count*kept)
	}
	b.rows, b.spans = b.rows[:rows+count], b.spans[:spans+count*kept]
	return b.rows[rows:], b.spans[spans:]
}

// Column returns the cells of one of the kept columns.
func (b *Block) Column(slot, kept int) *vector.Text {
	return &vector.Text{Data: b.Data, Spans: b.spans[slot:], Stride: kept, Rows: len(b.rows)}
}

// texts returns the kept cells of a range of rows. They are valid until the next call.
func (b *Block) texts(from, to, kept int) [][]byte {
	b.cells = vector.Cells(b.cells, b.Data, b.spans[from*kept:to*kept])
	return b.cells
}

// IsLineEnd reports whether a byte is a line feed or a carriage return.
func IsLineEnd(c byte) bool { return c == '\n' || c == '\r' }

// Masks with which splitters search the eight bytes of a word at once.
// (word - EachByte*n) &^ word & HighBits marks the first byte that is below n.
const (
	EachByte = 0x0101010101010101
	HighBits = 0x8080808080808080
)

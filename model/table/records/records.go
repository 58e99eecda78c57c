// Package records reads text that holds one record for each row, such as CSV
// or JSON Lines, on all cores.
//
// A format supplies a [Splitter], which finds the cells in a [Block] of text.
// [Open] makes a part of it. The first read of the part indexes its rows, so
// that any of them can be read again.
package records

import (
	"context"
	"sync"

	"scorelens/model/message"
	"scorelens/model/table/part"
	"scorelens/model/table/seq"
	"scorelens/model/table/source"
)

// Part is a file of text records.
type Part struct {
	part.Info
	// BlockSize is how many bytes a worker splits at a time. Open sets it.
	BlockSize int

	in       *source.Input
	splitter Splitter
	start    Position // of the first row
	all      Selection
	index    *rowIndex
}

// Open reads the preview of the records from start on. The info holds the
// format and the column names.
func Open(ctx context.Context, in *source.Input, splitter Splitter, start Position, info part.Info) (*Part, error) {
	const minBlock, maxBlock, minBlockRows = 256 << 10, 4 << 20, 64
	p := &Part{Info: info, in: in, splitter: splitter, start: start, all: SelectAll(len(info.Names))}
	size, err := p.readPreview(ctx)
	if err != nil {
		return nil, err
	}
	if len(p.Rows) == 0 {
		return nil, part.ErrNoRows
	}
	p.EstimatedRows = p.estimateRows(len(p.Rows), start.Offset+int64(size))
	p.BlockSize = min(maxBlock, max(minBlock, minBlockRows*size/len(p.Rows)))
	return p, nil
}

// readPreview returns the size in bytes of the rows that it has read.
func (p *Part) readPreview(ctx context.Context) (size int, err error) {
	var b Block
	line := p.start.Line
	wanted := part.PreviewRows(len(p.Names))
	for !p.IsWhole && len(p.Rows) < wanted && !part.IsPreviewTooLarge(len(p.Rows), size) {
		if err := b.SplitFrom(ctx, p.in, p.splitter, p.all, p.start.Offset+int64(size), 32<<10); err != nil {
			return 0, err
		}
		if err := b.fault(p.in.Name, line); err != nil {
			return 0, err
		}
		taken := min(b.Rows(), wanted-len(p.Rows))
		for row := range taken {
			p.Rows = append(p.Rows, seq.Strings(b.texts(row, row+1, p.all.Count)))
		}
		if taken < b.Rows() {
			return size + int(b.rows[taken].At), nil
		}
		p.IsWhole = b.IsAtEnd()
		size += b.End
		line += b.Lines
	}
	return size, nil
}

// LoadPreview does nothing. Open has read the preview, to find out whether there are rows.
func (p *Part) LoadPreview(context.Context) error { return nil }

// estimateRows extrapolates from the rows before an offset, with a tenth to spare.
// It returns 0 if the input's size is unknown.
func (p *Part) estimateRows(rows int, offset int64) int {
	size := p.in.EstimatedSize()
	if size == 0 {
		return 0
	}
	return int(1.1 * float64(rows) * float64(size-p.start.Offset) / float64(max(1, offset-p.start.Offset)))
}

// Line implements [part.Part].
func (p *Part) Line(row int) int { return p.index.line(row) }

// SeekPoints implements [part.Part].
func (p *Part) SeekPoints() []int { return p.index.seekRows }

// Fetch implements [part.Part].
func (p *Part) Fetch(ctx context.Context, rows []int, cells [][]string) error {
	width := p.all.Count
	return p.Scan(ctx, rows[0], rows[len(rows)-1]+1, func(first int, scanned [][]byte) error {
		for i, row := range rows {
			cells[i] = seq.Strings(scanned[(row-first)*width:][:width])
		}
		return nil
	})
}

var spareBlocks = sync.Pool{New: func() any { return new(Block) }}

// Scan implements [part.Part]. It calls visit once.
func (p *Part) Scan(ctx context.Context, from, to int, visit part.Visitor) error {
	b := spareBlocks.Get().(*Block)
	defer spareBlocks.Put(b)
	chunk := seq.LastAtMost(p.index.seekRows, from)
	first := p.index.seekRows[chunk]
	offsets := p.index.seekOffsets[chunk:]
	if err := b.SplitFrom(ctx, p.in, p.splitter, p.all, offsets[0], int(offsets[1]-offsets[0])); err != nil {
		return err
	}
	if b.Rows() < to-first {
		return message.FileChanged(p.in.Name)
	}
	return visit(from, b.texts(from-first, to-first, p.all.Count))
}

package table

import (
	"context"
	"slices"
)

// splitter cuts the records of a text format into cells.
type splitter interface {
	// guessStart returns where a record probably starts, after the first byte of data.
	// A wrong guess only costs time.
	guessStart(data []byte) int
	// split adds the records that start in b.data[b.end:b.limit] to the block.
	split(b *block, take selection)
}

// selection says which columns to keep: slots[column] is its place among the
// kept ones, or -1.
type selection struct {
	slots []int32
	kept  int
}

// selectColumns keeps some columns, given in rising order.
func selectColumns(width int, columns []int) selection {
	take := selection{slices.Repeat([]int32{-1}, width), len(columns)}
	for slot, column := range columns {
		take.slots[column] = int32(slot)
	}
	return take
}

// padding is how many line feeds follow a block's text. They stop every
// search, so that splitters can read whole words without checking for the end.
const padding = 16

// block is a stretch of text and the records found in it.
type block struct {
	offset int64
	data   []byte // size bytes of text, then the padding
	size   int
	isLast bool // the input ends with the text
	limit  int  // records that start here or later belong to the next block

	start, end  int     // of the records split so far
	lines       int     // line ends between start and end
	sharesLines bool    // some line holds several rows
	rows        []place // where each row starts
	spans       []span  // the kept cells, row after row
	isShort     bool    // the next record runs past the text
	fault       *Error  // what is wrong with the next record

	column textVector
	cells  [][]byte
}

// place is where a row starts in a block: its byte, and the line ends before it.
type place struct{ at, line uint32 }

// load reads the records that start within so many bytes of offset, with
// overrun bytes more for the last of them to end in.
func (b *block) load(ctx context.Context, in *input, offset int64, length, overrun int) error {
	wanted := length + overrun
	if in.file != nil {
		wanted = int(max(0, min(int64(wanted), in.info.Size()-offset)))
	}
	b.data = resized(b.data, wanted+padding)
	size, err := in.readAt(ctx, b.data[:wanted], offset)
	b.reset(b.data[:size], size < length+overrun)
	b.offset, b.limit = offset, min(length, size)
	return err
}

// reset makes text the block's own, to be split from its start.
func (b *block) reset(text []byte, isLast bool) {
	const lineFeeds = "\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n"
	*b = block{
		data: append(text, lineFeeds[:padding]...), size: len(text), limit: len(text), isLast: isLast,
		rows: b.rows[:0], spans: b.spans[:0], cells: b.cells[:0],
	}
}

// addRow returns room for the next row's cells, which may hold old ones.
func (b *block) addRow(kept int) []span {
	if !b.hasRoom(kept) {
		b.rows, b.spans = slices.Grow(b.rows, len(b.rows)+1), slices.Grow(b.spans, len(b.spans)+kept)
	}
	b.keepRow(kept)
	return b.spans[len(b.spans)-kept:]
}

func (b *block) hasRoom(kept int) bool {
	return len(b.rows) < cap(b.rows) && len(b.spans)+kept <= cap(b.spans)
}

// keepRow adds the row at b.end, given that there is room for it.
func (b *block) keepRow(kept int) {
	b.rows = b.rows[:len(b.rows)+1]
	b.rows[len(b.rows)-1] = place{uint32(b.end), uint32(b.lines)}
	b.spans = b.spans[:len(b.spans)+kept]
}

// dropRow takes back the last addRow.
func (b *block) dropRow(kept int) {
	b.rows, b.spans = b.rows[:len(b.rows)-1], b.spans[:len(b.spans)-kept]
}

// texts returns the kept cells of some rows.
func (b *block) texts(from, to, kept int) [][]byte {
	b.cells = cellsAt(b.cells, b.data, b.spans[from*kept:to*kept])
	return b.cells
}

// cellsAt returns the text of each span, in the memory of cells if they fit.
func cellsAt(cells [][]byte, data []byte, spans []span) [][]byte {
	cells = resized(cells, len(spans))
	for i, s := range spans {
		cells[i] = data[s.From:s.To:s.To]
	}
	return cells
}

// splitFrom loads and splits the records from a known start, reading on until
// the last of them ends. A bad record is left in b.fault.
func (b *block) splitFrom(ctx context.Context, in *input, s splitter, take selection, offset int64, length int) error {
	for overrun := max(minOverrun, length/16); ; overrun = min(4*overrun, maxRecord+padding) {
		if err := b.load(ctx, in, offset, length, overrun); err != nil {
			return err
		}
		s.split(b, take)
		if !b.isShort {
			return nil
		}
		if b.size-b.end > maxRecord {
			b.fault = longRecord()
			return nil
		}
	}
}

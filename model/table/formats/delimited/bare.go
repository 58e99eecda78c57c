package delimited

import (
	"bytes"
	"encoding/binary"
	"math/bits"

	"scorelens/model/table/records"
	"scorelens/model/table/vector"
)

// stretchBytes is the most text that splitBare takes in one step. It and its stops fit in the processor's first cache.
const stretchBytes = 8 << 10

// splitBare takes whole stretches of lines without quotes, and gives what splitOne would. It stops
// before the first stretch that has a quote, or a line that may be blank, a comment or ragged.
//
// splitPlain cannot look for a cell's end until it has found its start. This first lists all
// the delimiters of a stretch, in steps that do not wait for one another, and is twice as fast.
func (d Dialect) splitBare(b *records.Block, keep records.Selection) {
	var s stretch
	for end := min(b.Limit, b.Size-1); b.End < end; {
		text := b.Data[b.End:min(b.End+stretchBytes, end)]
		s.text = text[:bytes.LastIndexByte(text, '\n')+1]
		if len(s.text) == 0 || s.has('"') || !d.splitStretch(b, keep, &s) {
			return
		}
	}
}

// stretch is some whole lines, each of which ends with a line feed.
type stretch struct {
	text   []byte
	padded [stretchBytes + 8]byte // a copy, followed by bytes that end no cell
	// starts holds the offset of each cell, and then that of the end, in two bytes each.
	starts [4*stretchBytes + 16]byte
}

func (s *stretch) has(c byte) bool  { return bytes.IndexByte(s.text, c) >= 0 }
func (s *stretch) count(c byte) int { return bytes.Count(s.text, []byte{c}) }

// start returns the offset of a cell. The remainder only saves checking the bounds.
func (s *stretch) start(cell int) uint32 {
	at := uint(cell) % (2 * stretchBytes) * 2
	return uint32(binary.LittleEndian.Uint16(s.starts[at : at+2]))
}

// splitStretch takes either all of the lines or none, and reports which.
func (d Dialect) splitStretch(b *records.Block, keep records.Selection, s *stretch) bool {
	rows, width := s.count('\n'), len(keep.Slots)
	hasReturns := s.has('\r')
	hasSpaces := d.Delimiter != ' ' && s.has(' ') || d.Delimiter != '\t' && s.has('\t')
	if s.findCells(d.Delimiter) != rows*width || hasReturns && !s.hasOnlyCRLF(rows, width) ||
		d.Delimiter == ' ' && (hasSpaces || s.hasEmptyCell(rows*width)) {
		return false
	}
	starts, spans := b.AddRows(rows, keep.Count)
	if !s.findRows(starts, records.RowStart{At: uint32(b.End), Line: uint32(b.Lines)}, width, d.Delimiter) {
		b.DropRows(rows, keep.Count)
		return false
	}
	for column, slot := range keep.Slots {
		if slot < 0 {
			continue
		}
		s.copyColumn(spans[slot:], keep.Count, column, width, uint32(b.End))
		if hasSpaces || hasReturns && column == width-1 {
			for i := int(slot); i < len(spans); i += keep.Count {
				spans[i] = vector.Trim(b.Data, int(spans[i].From), int(spans[i].To))
			}
		}
	}
	b.End += len(s.text)
	b.Lines += rows
	return true
}

// wordCells says where cells start after the bytes of a word.
type wordCells struct {
	offsets [2]uint64 // in 16 bits each
	size    uint      // of the offsets that count, in bytes
}

// cellsOfWord is indexed by a bit for each byte that ends no cell.
var cellsOfWord = func() (table [256]wordCells) {
	for ordinary := range table {
		cells := &table[ordinary]
		for stops := ^uint8(ordinary); stops != 0; stops &= stops - 1 {
			cells.offsets[cells.size/8] |= uint64(bits.TrailingZeros8(stops)+1) << (cells.size % 8 * 8)
			cells.size += 2
		}
	}
	return table
}()

// wordMasks are variables since those stay in registers, while the compiler loads a constant anew for each use.
var wordMasks = struct{ low, lineFeeds, toTopByte, nextWord uint64 }{
	low:       ^uint64(records.HighBits),
	lineFeeds: records.EachByte * '\n',
	toTopByte: 0x0002040810204081, // gathers the high bits of a word's bytes
	nextWord:  0x0008000800080008,
}

// findCells fills in s.starts, eight bytes of text at a time, and counts the cells.
func (s *stretch) findCells(delimiter byte) (cells int) {
	size := min(copy(s.padded[:], s.text), stretchBytes)
	binary.LittleEndian.PutUint64(s.padded[size:], records.HighBits)
	masks := wordMasks
	delimiters := records.EachByte * uint64(delimiter)
	to := uint(2)
	var offset uint64
	for at := 0; at < size; at += 8 {
		word := binary.LittleEndian.Uint64(s.padded[at : at+8])
		low := word & masks.low
		ordinary := ((low^delimiters+masks.low)&(low^masks.lineFeeds+masks.low) | word) & records.HighBits
		found := &cellsOfWord[ordinary*masks.toTopByte>>56]
		to %= 4 * stretchBytes
		starts := (*[16]byte)(s.starts[to:])
		binary.LittleEndian.PutUint64(starts[:], found.offsets[0]+offset)
		binary.LittleEndian.PutUint64(starts[8:], found.offsets[1]+offset)
		to += found.size
		offset += masks.nextWord
	}
	return int(to/2) - 1
}

// findRows fills in where the rows start. It reports whether each is one line that begins with an ordinary cell.
func (s *stretch) findRows(rows []records.RowStart, first records.RowStart, width int, delimiter byte) bool {
	text := s.text
	var from uint32
	cell := 0
	for i := range rows {
		rows[i] = records.RowStart{At: first.At + from, Line: first.Line + uint32(i)}
		lead := text[from]
		cell += width
		from = s.start(cell)
		if lead <= '#' || lead == delimiter || text[from-1] != '\n' {
			return false
		}
	}
	return true
}

// copyColumn writes a column's cells to every stride'th span.
//
//go:noinline
func (s *stretch) copyColumn(spans []vector.Span, stride, cell, width int, offset uint32) {
	for i := uint(0); i < uint(len(spans)); i += uint(stride) {
		spans[i] = vector.Span{From: offset + s.start(cell), To: offset + s.start(cell+1) - 1}
		cell += width
	}
}

// hasOnlyCRLF reports whether each row ends with a carriage return and a line feed, and has no other.
func (s *stretch) hasOnlyCRLF(rows, width int) bool {
	for row := range rows {
		if end := s.start((row + 1) * width); end < 2 || s.text[end-2] != '\r' {
			return false
		}
	}
	return s.count('\r') == rows
}

// hasEmptyCell reports whether a cell starts with a space or a line end.
func (s *stretch) hasEmptyCell(cells int) bool {
	text := s.text
	for cell := range cells {
		if text[s.start(cell)] <= ' ' {
			return true
		}
	}
	return false
}

package delimited

import (
	"bytes"

	"scorelens/model/table/records"
	"scorelens/model/table/vector"
)

// splitBare takes whole stretches of lines without quotes, and gives what splitOne would. It stops
// before the first stretch that has a quote, or a line that may be blank, a comment or ragged.
//
// splitPlain cannot look for a cell's end until it has found its start. This first lists all
// the delimiters of a stretch, in steps that do not wait for one another, and is twice as fast.
func (d Dialect) splitBare(b *records.Block, keep records.Selection) {
	s := stretches.Get().(*stretch)
	defer stretches.Put(s)
	s.mayBeSimple = d.Delimiter <= highestStop
	for end := min(b.Limit, b.Size-1); b.End < end; {
		text := b.Data[b.End:min(b.End+stretchBytes, end)]
		s.text = text[:bytes.LastIndexByte(text, '\n')+1]
		if len(s.text) == 0 || !d.splitStretch(b, keep, s) {
			return
		}
	}
}

// splitStretch takes either all of the lines or none, and reports which.
func (d Dialect) splitStretch(b *records.Block, keep records.Selection, s *stretch) bool {
	rows, width := s.count('\n'), len(keep.Slots)
	var hasReturns, hasSpaces bool
	s.mayBeSimple = s.mayBeSimple && s.findSimpleCells() == rows*width && s.count(d.Delimiter) == rows*(width-1)
	if !s.mayBeSimple {
		hasReturns = s.has('\r')
		hasSpaces = d.Delimiter != ' ' && s.has(' ') || d.Delimiter != '\t' && s.has('\t')
		if s.has('"') || s.findCells(d.Delimiter) != rows*width || hasReturns && !s.hasOnlyCRLF(rows, width) {
			return false
		}
	}
	if d.Delimiter == ' ' && (hasSpaces || s.hasEmptyCell(rows*width)) {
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

package table

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/bits"
)

// dialect is the splitter of delimited text.
//
// A quote counts only at the start of a cell, and only if its partner ends the
// cell. Inside, a quote is doubled or, as Spark writes it, follows a backslash.
type dialect struct {
	delimiter byte // a space stands for any run of spaces and tabs
	isSheet   bool // a record counts as one line, whatever its cells hold
}

const ones, highs = 0x0101010101010101, 0x8080808080808080

// nextStop returns where, from at on, the next delimiter or control byte is.
// delimiters holds the delimiter in each of its bytes.
func nextStop(data []byte, at int, delimiters uint64) int {
	for {
		word := binary.LittleEndian.Uint64(data[at : at+8])
		if stops := ((word ^ delimiters - ones) | (word - ones*('\r'+1))) &^ word & highs; stops != 0 {
			return at + bits.TrailingZeros64(stops)>>3
		}
		at += 8
	}
}

func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }

// afterLineEnd steps over the line end at data[at].
func afterLineEnd(data []byte, at int) int {
	if data[at] == '\r' && at+1 < len(data) && data[at+1] == '\n' {
		return at + 2
	}
	return at + 1
}

// nextLine returns the start of the line after the one that holds data[at].
func nextLine(data []byte, at int) int {
	for ; at < len(data); at++ {
		if isLineEnd(data[at]) {
			return afterLineEnd(data, at)
		}
	}
	return len(data)
}

// guessStart takes the next line, unless the next quote looks like a closing one.
func (d dialect) guessStart(data []byte) int {
	start := nextLine(data, 0)
	near := data[start:min(len(data), start+8<<10)]
	for at := 0; ; at++ {
		found := bytes.IndexByte(near[at:], '"')
		if at += found; found < 0 || at == 0 || at+1 == len(near) {
			return start
		}
		switch before, after := near[at-1], near[at+1]; {
		case before == d.delimiter || isLineEnd(before):
			return start
		case after == '"':
			at++
		case d.endsCell(after):
			return nextLine(data, start+at)
		}
	}
}

func (d dialect) endsCell(c byte) bool {
	return c == d.delimiter || isLineEnd(c) || d.delimiter == ' ' && c == '\t'
}

func (d dialect) split(b *block, take selection) {
	var cells []rawCell
	// The fast paths are tried less often while they take little.
	for pause, wait := 0, 0; ; wait-- {
		if before := b.end; wait <= 0 {
			d.splitBare(b, take)
			d.splitPlain(b, take)
			pause = min(64, 2*pause+1) * oneIf(b.end-before < 256)
			wait = pause
		}
		if b.end >= b.limit {
			return
		}
		var next, lines int
		cells, next, lines = d.record(b, cells[:0])
		fits := len(cells) == len(take.slots) && b.fault == nil
		if isComment(b.data[b.end:], fits, len(take.slots)) && !b.isShort && !d.isSheet {
			b.end, b.lines, b.fault = nextLine(b.data, b.end), b.lines+1, nil
			continue
		}
		switch {
		case b.isShort || b.fault != nil:
			return
		case isBlank(cells):
		case !fits && !d.isSheet:
			b.fault = ragged(b.data[b.end:next], len(cells), len(take.slots))
			return
		default:
			row := b.addRow(take.kept)
			clear(row)
			for column, slot := range take.slots[:min(len(cells), len(take.slots))] {
				if slot >= 0 {
					row[slot] = cells[column].unescape(b.data)
				}
			}
		}
		b.end, b.lines = next, b.lines+lines
	}
}

// rawCell is a cell without its outer quotes and spaces, but with its escapes.
type rawCell struct {
	span
	lines    int  // line ends inside it
	escape   byte // what precedes its inner quotes; 0 if it has none
	isQuoted bool
}

// record splits the record at b.end, whatever its shape. It sets b.isShort or
// b.fault if it cannot.
func (d dialect) record(b *block, cells []rawCell) (_ []rawCell, next, lines int) {
	for at := b.end; ; at++ {
		var cell rawCell
		if cell, at = d.cell(b, at); at < 0 || at+1 >= b.size && !b.isLast {
			if b.isShort = !b.isLast; b.isLast {
				b.fault = &Error{Cause: "a quote is never closed in " + quoted(string(b.data[b.end:nextLine(b.data, b.end)-1])), Remedy: "Close the quote or remove it"}
			}
			return cells, b.size, lines
		}
		if d.delimiter != ' ' || cell.To > cell.From || cell.isQuoted {
			cells = append(cells, cell)
		}
		if lines += cell.lines; len(cells) > maxColumns {
			b.fault = tooManyColumns()
			return cells, at, lines
		}
		if isLineEnd(b.data[at]) {
			return cells, afterLineEnd(b.data, at), lines + 1
		}
	}
}

// cell reads the cell at b.data[at]. It ends at a delimiter or a line end, or
// at -1 if the text ends inside quotes.
func (d dialect) cell(b *block, at int) (cell rawCell, end int) {
	data := b.data
	for data[at] == ' ' || data[at] == '\t' && d.delimiter != '\t' {
		at++
	}
	if data[at] == '"' {
		for _, escape := range [...]byte{'"', '\\'} {
			closing, lines, isEscaped := b.closingQuote(at+1, escape)
			if closing < 0 && (escape == '"' || !b.isLast) {
				return cell, -1
			}
			for end = closing + 1; data[end] == ' ' && d.delimiter != ' '; {
				end++
			}
			if closing < 0 || !d.endsCell(data[end]) {
				continue
			}
			cell = rawCell{span: trimmed(data, at+1, closing), isQuoted: true}
			if isEscaped {
				cell.escape = escape
			}
			cell.lines = lines * oneIf(!d.isSheet)
			return cell, end
		}
	}
	delimiters := ones * uint64(d.delimiter)
	for end = nextStop(data, at, delimiters); !d.endsCell(data[end]); {
		end = nextStop(data, end+1, delimiters)
	}
	return rawCell{span: trimmed(data, at, end)}, end
}

// closingQuote finds the first quote from at on that is not escaped, or -1, and counts the line ends before it.
func (b *block) closingQuote(at int, escape byte) (closing, lines int, isEscaped bool) {
	for data := b.data; ; at++ {
		switch at = nextStop(data, at, ones*'"'); {
		case at >= b.size:
			return -1, 0, false
		case data[at] != '"':
			lines += oneIf(data[at] == '\n' || data[at] == '\r' && data[at+1] != '\n')
		case escape == '"' && data[at+1] == '"':
			at, isEscaped = at+1, true
		case escape == '\\' && data[at-1] == '\\':
			isEscaped = true
		default:
			return at, lines, isEscaped
		}
	}
}

// unescape removes the cell's escapes in place.
func (c rawCell) unescape(data []byte) span {
	if c.escape == 0 {
		return c.span
	}
	to := c.From
	for at := c.From; at < c.To; at, to = at+1, to+1 {
		if data[at] == c.escape && data[at+1] == '"' {
			at++
		}
		data[to] = data[at]
	}
	return span{From: c.From, To: to}
}

// isBlank reports whether a record is an empty row. A lone "" is how a table
// of one column holds a missing value.
func isBlank(cells []rawCell) bool {
	for _, cell := range cells {
		if cell.To > cell.From {
			return false
		}
	}
	return len(cells) != 1 || !cells[0].isQuoted
}

// isComment reports whether a line below the header is a comment. Any line
// fits a table of one column, so there a space must follow the mark.
func isComment(line []byte, fits bool, width int) bool {
	return line[0] == '#' && (!fits || width == 1 && line[1] == ' ')
}

func ragged(record []byte, cells, width int) *Error {
	return &Error{
		Cause:  fmt.Sprintf("the table has %d columns but this row has %d: %s", width, cells, quoted(string(bytes.TrimSpace(record)))),
		Remedy: "Mend or remove the row, put quotes round cells that hold the delimiter, or give --delimiter",
	}
}

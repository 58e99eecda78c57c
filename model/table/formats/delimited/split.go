package delimited

import (
	"bytes"

	"scorelens/model/message"
	"scorelens/model/table/records"
	"scorelens/model/table/seq"
	"scorelens/model/table/vector"
)

// Dialect is the [records.Splitter] of delimited text.
//
// A quote counts only at the start of a cell, and only if the matching quote ends
// the cell. Inside, a quote is doubled or, as Spark writes it, follows a backslash.
type Dialect struct {
	Delimiter byte   // a space stands for any run of spaces and tabs
	Quotes    string // as in [part.Options]
	// IsSheet says that the text was made from a spreadsheet. A record then counts
	// as one line, may have any width, and is never a comment below the header.
	IsSheet bool
}

// GuessStart takes the next line, unless the next quote looks like a closing one.
func (d Dialect) GuessStart(data []byte) int {
	start := nextLine(data, 0)
	if d.Quotes == message.QuotesNone {
		return start
	}
	near := data[start:min(len(data), start+8<<10)]
	for at := 0; ; at++ {
		distance := bytes.IndexByte(near[at:], '"')
		at += distance
		if distance < 0 || at == 0 || at+1 == len(near) {
			return start
		}
		switch {
		case near[at-1] == d.Delimiter || records.IsLineEnd(near[at-1]):
			return start
		case near[at+1] == '"':
			at++
		case d.endsCell(near[at+1]):
			return nextLine(data, start+at)
		}
	}
}

// Split implements [records.Splitter].
func (d Dialect) Split(b *records.Block, keep records.Selection) {
	const worthwhileBytes, maxBackoff = 256, 64
	d.splitBare(b, keep)
	var r record
	backoff := 0 // grows while the fast path takes little
	for {
		before := b.End
		d.splitPlain(b, keep)
		backoff = min(maxBackoff, 2*backoff+1)
		if b.End-before >= worthwhileBytes {
			backoff = 1
		}
		for range backoff {
			if b.End >= b.Limit || !d.splitOne(b, keep, &r) {
				return
			}
		}
	}
}

// splitOne takes one record of any shape, and reports whether it could. It uses r as a buffer.
func (d Dialect) splitOne(b *records.Block, keep records.Selection, r *record) bool {
	d.parseRecord(b, r)
	width := len(keep.Slots)
	if d.mayHaveStrayQuotes() {
		b.HasAmbiguousQuote = d.checkQuotes(b, r, width)
	}
	fits := len(r.cells) == width && b.Err == nil
	switch {
	case b.IsCutOff || b.HasAmbiguousQuote:
		return false
	case !d.IsSheet && isComment(b.Data[b.End:], fits, width):
		b.Err = nil
		r.next = nextLine(b.Data, b.End)
		r.lines = 1
	case b.Err != nil:
		b.IsUnfinished = len(r.cells) < width // a quote is not closed
		return false
	case r.isBlank():
	case !fits && !d.IsSheet:
		b.Err = message.RaggedDelimitedRow(b.Data[b.End:r.next], len(r.cells), width)
		b.IsUnfinished = len(r.cells) < width && r.next > b.Size
		return false
	default:
		row := b.AddRow(keep.Count)
		for column, slot := range keep.Slots[:min(len(r.cells), width)] {
			if slot >= 0 {
				row[slot] = r.cells[column].unescape(b.Data)
			}
		}
	}
	b.End = r.next
	b.Lines += r.lines
	return true
}

// isComment reports whether a line below the header is a comment. Any line
// fits a table of one column, so there a space must follow the #.
func isComment(line []byte, fits bool, width int) bool {
	return line[0] == '#' && (!fits || width == 1 && line[1] == ' ')
}

// splitPlain is the fast path, and gives what splitOne would. It stops before a
// record that may be blank, a comment, ragged or cut off, or that has escapes
// or line ends in a cell that is kept.
//
//nolint:gocognit // It makes no calls, so that its state stays in registers.
func (d Dialect) splitPlain(b *records.Block, keep records.Selection) {
	data := b.Data
	delimiters := records.EachByte * uint64(d.Delimiter)
	areQuotesText := d.Quotes == message.QuotesNone
	countsInnerLines := !d.IsSheet && !d.mayHaveStrayQuotes()
	for b.End < b.Limit && b.HasRoom(keep.Count) && data[b.End] != '#' {
		row := b.NextRow()
		at := b.End
		var column, empties, innerLines int
		for {
			from := at
			var to int
			switch c := data[at]; {
			case c > '"' && c != byte(delimiters):
				at = nextStop(data, at, delimiters)
				to = at
			case c == ' ':
				at++
				continue
			case c == '"':
				from++
				if data[from] <= ' ' || areQuotesText {
					return
				}
				for to = from; ; to++ {
					to = nextStop(data, to, records.EachByte*'"')
					if data[to] == '"' && data[to+1] != '"' {
						break
					}
					switch {
					case keep.Slots[column] >= 0 || to >= b.Size:
						return
					case data[to] == '"':
						to++
					case data[to] == '\n' && countsInnerLines:
						innerLines++
					case data[to] != '\r' || data[to+1] != '\n':
						return
					}
				}
				at = to + 1
				empties += seq.OneIf(to == from)
			default: // an empty cell, placed so that data[to-1] exists
				from = 1
				to = 1
				empties++
			}
			if slot := keep.Slots[column]; slot >= 0 {
				for data[to-1] == ' ' && to > from {
					to--
				}
				row[slot] = vector.SpanOf(from, to)
			}
			column++
			if column == len(keep.Slots) {
				break
			}
			if data[at] != byte(delimiters) {
				return
			}
			at++
		}
		if data[at] == '\r' {
			at = afterLineEnd(data, at) - 1
		}
		if !records.IsLineEnd(data[at]) || at+1 >= b.Size || empties > 0 && (empties == column || d.Delimiter == ' ') {
			return
		}
		b.KeepRow(keep.Count)
		b.End = at + 1
		b.Lines += 1 + innerLines
	}
}

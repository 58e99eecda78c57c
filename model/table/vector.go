package table

import "scorelens/model/table/number"

// vector is a run of one column's cells. Builders can take any vector as
// text, and know shorter ways for some.
type vector interface {
	len() int
	// appendText appends a cell as the preview spells it.
	appendText(text []byte, i int) []byte
}

// span is where a cell lies in a buffer.
type span = number.Span

func spanOf(from, to int) span { return span{From: uint32(from), To: uint32(to)} }

// textVector is cells in a buffer: those at every stride'th span.
type textVector struct {
	data   []byte
	spans  []span
	stride int
	rows   int
}

func (v *textVector) len() int { return v.rows }

func (v *textVector) at(i int) []byte {
	s := v.spans[i*v.stride]
	return v.data[s.From:s.To]
}

func (v *textVector) appendText(text []byte, i int) []byte { return append(text, v.at(i)...) }

// spell returns cells as text, using v's memory if they are not text already.
func (v *textVector) spell(cells vector) *textVector {
	if text, ok := cells.(*textVector); ok {
		return text
	}
	*v = textVector{data: v.data[:0], spans: v.spans[:0], stride: 1, rows: cells.len()}
	for i := range v.rows {
		from := len(v.data)
		v.data = cells.appendText(v.data, i)
		v.spans = append(v.spans, spanOf(from, len(v.data)))
	}
	return v
}

// trimmed returns a span without outer white space.
func trimmed(data []byte, from, to int) span {
	for from < to && isSpace(data[from]) {
		from++
	}
	for from < to && isSpace(data[to-1]) {
		to--
	}
	return spanOf(from, to)
}

func isSpace(c byte) bool { return c <= ' ' && (c == ' ' || c == '\t' || c == '\n' || c == '\r') }

// Package vector holds runs of one column's cells, in which a format passes
// them to the column builders.
//
// Every [Vector] can give its cells as text, so a format needs no more than
// [Text] or [Lazy]. The typed vectors let the builders skip formatting and parsing.
package vector

import (
	"scorelens/model/table/number"
	"scorelens/model/table/seq"
)

// Vector is a run of one column's cells.
type Vector interface {
	Len() int
	// AppendText appends a cell as the preview shows it. A null appends nothing.
	AppendText(text []byte, i int) []byte
}

// Span is where a cell lies in a buffer.
type Span = number.Span

// SpanOf returns the span between two offsets.
func SpanOf(from, to int) Span { return Span{From: uint32(from), To: uint32(to)} }

// Trim returns the span between two offsets, without outer white space.
func Trim(data []byte, from, to int) Span {
	for from < to && IsSpace(data[from]) {
		from++
	}
	for from < to && IsSpace(data[to-1]) {
		to--
	}
	return SpanOf(from, to)
}

// IsSpace reports whether a byte is a space, a tab or a line end.
func IsSpace(c byte) bool { return c <= ' ' && (c == ' ' || c == '\t' || c == '\n' || c == '\r') }

// Cells returns the text of each span, in the memory of buffer if they fit.
func Cells(buffer [][]byte, data []byte, spans []Span) [][]byte {
	cells := seq.Resize(buffer, len(spans))
	for i, span := range spans {
		cells[i] = data[span.From:span.To]
	}
	return cells
}

// Text is cells in a buffer. Cell i lies at Spans[i*Stride].
type Text struct {
	Data   []byte
	Spans  []Span
	Stride int
	Rows   int
}

// Repeat returns a run of equal cells.
func Repeat(cell []byte, rows int) *Text {
	return &Text{Data: cell, Spans: []Span{SpanOf(0, len(cell))}, Rows: rows}
}

// Nulls returns a run of empty cells.
func Nulls(rows int) *Text { return Repeat(nil, rows) }

// Len implements [Vector].
func (v *Text) Len() int { return v.Rows }

// At returns a cell without copying it.
func (v *Text) At(i int) []byte {
	span := v.Spans[i*v.Stride]
	return v.Data[span.From:span.To]
}

// AppendText implements [Vector].
func (v *Text) AppendText(text []byte, i int) []byte { return append(text, v.At(i)...) }

// AsText returns cells as text, in the memory of buffer unless they are text already.
func AsText(buffer *Text, cells Vector) *Text {
	if text, isText := cells.(*Text); isText {
		return text
	}
	if dictionary, isDictionary := cells.(*Dictionary); isDictionary {
		if values, isText := dictionary.Values.(*Text); isText {
			return values.indexed(buffer, dictionary.Indexes)
		}
	}
	*buffer = Text{Data: buffer.Data[:0], Spans: buffer.Spans[:0], Stride: 1, Rows: cells.Len()}
	for i := range buffer.Rows {
		from := len(buffer.Data)
		buffer.Data = cells.AppendText(buffer.Data, i)
		buffer.Spans = append(buffer.Spans, SpanOf(from, len(buffer.Data)))
	}
	return buffer
}

// indexed returns the cells at some indexes, and nulls for negative ones. They share the text, since one
// long cell may be repeated in every row. Only their spans are in the memory of buffer.
func (v *Text) indexed(buffer *Text, indexes []int32) *Text {
	buffer.Spans = seq.Resize(buffer.Spans, len(indexes))
	for i, index := range indexes {
		buffer.Spans[i] = Span{}
		if index >= 0 {
			buffer.Spans[i] = v.Spans[int(index)*v.Stride]
		}
	}
	return &Text{Data: v.Data, Spans: buffer.Spans, Stride: 1, Rows: len(indexes)}
}

// Lazy returns cells that appendText formats only when they are asked for.
func Lazy(rows int, appendText func(text []byte, i int) []byte) Vector {
	return &lazy{rows, appendText}
}

type lazy struct {
	rows       int
	appendText func(text []byte, i int) []byte
}

func (v *lazy) Len() int { return v.rows }

func (v *lazy) AppendText(text []byte, i int) []byte { return v.appendText(text, i) }

package report

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"scorelens/metrics"
	"scorelens/model/format"
)

// jsonWriter appends indented JSON. Unlike encoding/json it can write an
// undefined or infinite number, and it is quick enough for 100,000 groups.
type jsonWriter struct {
	text    []byte
	out     io.Writer // takes the text as it grows; nil to keep it all
	err     error
	depth   int
	isEmpty bool // nothing has been written in the open object or list

	formatted *numberCache // nil to format every number anew
	recorder  *recorder    // if set, it takes the values, and no text is made
}

func (w *jsonWriter) open(key string, bracket byte) {
	if w.recorder != nil {
		w.recorder.open(key)
		return
	}
	w.member(key)
	w.text = append(w.text, bracket)
	w.depth++
	w.isEmpty = true
}

func (w *jsonWriter) close(bracket byte) {
	if w.recorder != nil {
		w.recorder.close()
		return
	}
	w.depth--
	if !w.isEmpty {
		w.newline()
	}
	w.text = append(w.text, bracket)
	w.isEmpty = false
}

// flush writes the text so far, if there is a writer.
func (w *jsonWriter) flush() {
	if w.out == nil {
		return
	}
	if w.err == nil {
		_, w.err = w.out.Write(w.text)
	}
	w.text = w.text[:0]
}

// finish closes the outermost object, and writes what is left.
func (w *jsonWriter) finish() error {
	w.close('}')
	w.text = append(w.text, '\n')
	w.flush()
	return w.err
}

func (w *jsonWriter) newline() {
	w.text = append(w.text, "\n                "[:1+2*w.depth]...)
}

// member starts a value: under a key, or in a list if the key is empty.
func (w *jsonWriter) member(key string) {
	if w.depth > 0 {
		if !w.isEmpty {
			w.text = append(w.text, ',')
		}
		w.newline()
	}
	w.isEmpty = false
	if key != "" {
		w.text = append(w.text, '"')
		w.text = append(w.text, key...)
		w.text = append(w.text, `": `...)
	}
}

func (w *jsonWriter) number(key string, value float64) {
	if w.recorder != nil {
		w.recorder.add(Field{Key: key, Number: value})
		return
	}
	w.member(key)
	w.appendNumber(value)
}

func (w *jsonWriter) appendNumber(value float64) {
	switch {
	case math.IsNaN(value):
		w.text = append(w.text, "null"...)
	case math.IsInf(value, 0):
		w.text = strconv.AppendQuote(w.text, format.Exact(value))
	case w.formatted != nil:
		w.text = w.formatted.append(w.text, value)
	default:
		w.text = format.AppendExact(w.text, value)
	}
}

// numberCache holds the text of recent numbers. Small groups have few distinct counts, and so repeat their ratios.
type numberCache [1 << numberCacheBits]struct {
	value  float64
	length int
	text   [len("-1.2345678901234567e-308")]byte
}

const numberCacheBits = 13

func (c *numberCache) append(text []byte, value float64) []byte {
	const goldenRatio = 0x9e3779b97f4a7c15 // the multiplier of Fibonacci hashing
	bits := math.Float64bits(value)
	entry := &c[(bits^bits>>32)*goldenRatio>>(64-numberCacheBits)]
	if entry.value != value || entry.length == 0 {
		entry.value = value
		entry.length = len(format.AppendExact(entry.text[:0], value))
	}
	return append(text, entry.text[:entry.length]...)
}

// numbers writes a list on one line.
func (w *jsonWriter) numbers(key string, values ...float64) {
	if w.recorder != nil {
		return
	}
	w.member(key)
	w.text = append(w.text, '[')
	for i, value := range values {
		if i > 0 {
			w.text = append(w.text, ", "...)
		}
		w.appendNumber(value)
	}
	w.text = append(w.text, ']')
}

func (w *jsonWriter) interval(key string, interval metrics.Interval) {
	if w.recorder != nil {
		w.recorder.addInterval(key, interval)
		return
	}
	if !interval.IsDefined() {
		w.number(key, math.NaN())
		return
	}
	w.numbers(key, interval.Low, interval.High)
}

func (w *jsonWriter) string(key, value string) {
	if w.recorder != nil {
		w.recorder.add(Field{Key: key, Text: value, Number: math.NaN()})
		return
	}
	w.member(key)
	if !strings.ContainsFunc(value, mayNeedEscape) {
		w.text = append(append(append(w.text, '"'), value...), '"')
		return
	}
	quoted, _ := json.Marshal(value) // a string always marshals
	for _, r := range string(quoted) {
		if format.IsControl(r) { // json.Marshal does not escape DEL, the C1 controls or the marks of direction
			w.text = fmt.Appendf(w.text, `\u%04x`, r)
		} else {
			w.text = append(w.text, string(r)...)
		}
	}
}

func mayNeedEscape(r rune) bool {
	return r < ' ' || r > '~' || r == '"' || r == '\\' || r == '<' || r == '>' || r == '&'
}

func (w *jsonWriter) strings(key string, values []string) {
	w.open(key, '[')
	for _, value := range values {
		w.string("", value)
	}
	w.close(']')
}

// stringOrNull writes null for an empty text.
func (w *jsonWriter) stringOrNull(key, text string) {
	if text == "" {
		w.number(key, math.NaN())
		return
	}
	w.string(key, text)
}

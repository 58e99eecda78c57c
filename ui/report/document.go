package report

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strconv"
	"unicode"

	"scorelens/metrics"
	"scorelens/model/words"
)

// document appends indented JSON. Unlike encoding/json it can write an
// undefined or infinite number, and it is quick enough for 100,000 groups.
type document struct {
	text    []byte
	out     io.Writer // takes the text as it grows; nil to keep it all
	err     error
	depth   int
	isFirst bool // nothing has been written in the open object or list
}

func (d *document) open(key string, bracket byte) {
	d.member(key)
	d.text, d.depth, d.isFirst = append(d.text, bracket), d.depth+1, true
}

func (d *document) close(bracket byte) {
	if d.depth--; !d.isFirst {
		d.newline()
	}
	d.text, d.isFirst = append(d.text, bracket), false
}

// flush hands the text so far to the writer, if there is one.
func (d *document) flush() {
	if d.out == nil {
		return
	}
	if d.err == nil {
		_, d.err = d.out.Write(d.text)
	}
	d.text = d.text[:0]
}

func (d *document) newline() {
	d.text = append(d.text, "\n                "[:1+2*d.depth]...)
}

// member starts a value: under a key, or in a list if the key is empty.
func (d *document) member(key string) {
	if d.depth > 0 {
		if !d.isFirst {
			d.text = append(d.text, ',')
		}
		d.newline()
	}
	if d.isFirst = false; key != "" {
		d.text = append(append(append(d.text, '"'), key...), `": `...)
	}
}

func (d *document) number(key string, value float64) {
	d.member(key)
	d.appendNumber(value)
}

func (d *document) appendNumber(value float64) {
	switch {
	case math.IsNaN(value):
		d.text = append(d.text, "null"...)
	case math.IsInf(value, 0):
		d.text = strconv.AppendQuote(d.text, words.Exact(value))
	default:
		d.text = words.AppendExact(d.text, value)
	}
}

// numbers writes a list on one line.
func (d *document) numbers(key string, values ...float64) {
	d.member(key)
	d.text = append(d.text, '[')
	for i, value := range values {
		if i > 0 {
			d.text = append(d.text, ", "...)
		}
		d.appendNumber(value)
	}
	d.text = append(d.text, ']')
}

func (d *document) interval(key string, interval metrics.Interval) {
	if math.IsNaN(interval.Low) {
		d.number(key, math.NaN())
		return
	}
	d.numbers(key, interval.Low, interval.High)
}

func (d *document) string(key, value string) {
	d.member(key)
	quoted, _ := json.Marshal(value) // a string always marshals
	for _, r := range string(quoted) {
		if unicode.IsControl(r) { // DEL and the C1 controls, which it leaves bare
			d.text = fmt.Appendf(d.text, `\u%04x`, r)
		} else {
			d.text = append(d.text, string(r)...)
		}
	}
}

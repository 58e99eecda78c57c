package table

import (
	"math"

	"scorelens/metrics/parallel"
	"scorelens/model"
	"scorelens/model/message"
	"scorelens/model/table/number"
	"scorelens/model/table/vector"
)

// numberBuilder builds a [model.Numbers] column. It keeps the first cell of each
// form, and checks at the end that they agree on the decimal mark.
type numberBuilder struct {
	tableColumn
	precision
	mark    byte // 0 if each cell suggests its own
	values  []float64
	workers []numberWorker
}

type numberWorker struct {
	firsts formExamples
	text   vector.Text
}

// longCell is a length at which a cell is slow to parse.
const longCell = 4 << 10

// formExamples holds the first cell of each [number.Form].
type formExamples [number.Invalid + 1]example

func newNumberBuilder(column tableColumn) *numberBuilder {
	b := &numberBuilder{tableColumn: column, workers: make([]numberWorker, parallel.Workers())}
	decimal := column.table.decimal
	// The numbers that a typed format stores have a point, whatever its text cells have.
	if decimal == "." || decimal == "," && !column.table.members[0].Describe().IsTyped {
		b.mark = decimal[0]
	}
	return b
}

func (b *numberBuilder) grow(rows int) { b.values = grown(b.values, rows) }

func (b *numberBuilder) put(worker, first int, cells vector.Vector) {
	b.observe(cells)
	values := b.values[first : first+cells.Len()]
	if vector.CopyNumbers(values, cells) {
		return
	}
	w := &b.workers[worker]
	text := vector.AsText(&w.text, cells)
	var form number.Form
	for i := 0; i < len(values); i++ {
		// A form that has been seen needs no example, so a run of it can take the fast path.
		if form == number.Point || form == number.Comma {
			i += number.ParseRun(values[i:], text.Data, text.Spans[i*text.Stride:], text.Stride, form)
			if i == len(values) {
				break
			}
		}
		if len(text.At(i)) > longCell && w.firsts[number.Invalid].isSet { // the column has failed already
			values[i], form = math.NaN(), number.Invalid
			continue
		}
		values[i], form = number.Parse(text.At(i), b.mark)
		if !w.firsts[form].isSet {
			w.firsts[form] = example{true, first + i, string(text.At(i))}
		}
	}
}

func (b *numberBuilder) finish(rows int) model.Column {
	var firsts formExamples
	for _, w := range b.workers {
		for form, first := range w.firsts {
			firsts[form] = earlier(firsts[form], first)
		}
	}
	return model.Column{Numbers: parallel.Trimmed(b.values, rows), IsFloat32: b.isFloat32(), Err: b.check(firsts)}
}

// check returns the error for an invalid cell, or for a decimal mark that is in doubt.
func (b *numberBuilder) check(firsts formExamples) error {
	if invalid := firsts[number.Invalid]; invalid.isSet {
		if _, isNumber := ParseNumber(invalid.text); isNumber {
			return message.CellHasOtherDecimalMark(b.locate(invalid), b.table.decimal)
		}
		return message.CellIsNotNumber(b.locate(invalid))
	}
	point := firsts[number.Point]
	comma := firsts[number.Comma]
	switch ambiguous := firsts[number.Ambiguous]; {
	case b.table.decimal != "":
		return nil
	case point.isSet && comma.isSet && point.row < comma.row:
		return message.DecimalMarksDisagree(b.locate(point), b.locate(comma))
	case point.isSet && comma.isSet:
		return message.DecimalMarksDisagree(b.locate(comma), b.locate(point))
	case ambiguous.isSet && !comma.isSet:
		return message.AmbiguousCommas(b.locate(ambiguous))
	case point.isSet && b.pointsMaySeparateThousands():
		return message.AmbiguousPoints(b.locate(point))
	}
	return nil
}

// pointsMaySeparateThousands reports whether the column is like 987 and 1.104,
// in a file whose writer probably uses decimal commas.
func (b *numberBuilder) pointsMaySeparateThousands() bool {
	if !b.table.members[0].Describe().SuggestsDecimalComma {
		return false
	}
	var hasGroups, hasHundreds bool
	for _, row := range b.head() {
		value, form := number.Parse([]byte(row[b.column]), ',')
		if form == number.Invalid {
			return false
		}
		hasGroups = hasGroups || form == number.Comma
		hasHundreds = hasHundreds || form == number.Neutral && math.Abs(value) >= 100
	}
	return hasGroups && hasHundreds
}

package table

import (
	"fmt"
	"math"
	"unicode/utf8"

	"scorelens/metrics/parallel"
	"scorelens/model/table/number"
)

// numberBuilder builds a [Numbers] column. It keeps the first cell of each
// form, and judges at the end whether they agree on the decimal mark.
type numberBuilder struct {
	site
	mark      byte
	isSettled bool // the user has said what a comma means
	values    []float64
	workers   []numberWorker
}

type numberWorker struct {
	firsts [number.Invalid + 1]example
	text   textVector
}

func newNumberBuilder(place site) *numberBuilder {
	b := &numberBuilder{site: place, workers: make([]numberWorker, parallel.Workers())}
	decimal := place.table.decimal
	b.isSettled = decimal != ""
	// Numbers that a typed format stores have a point whatever its text cells have.
	if decimal == "." || decimal == "," && !place.table.members[0].about().isTyped {
		b.mark = decimal[0]
	}
	return b
}

func (b *numberBuilder) grow(rows int) { b.values = grown(b.values, rows) }

func (b *numberBuilder) put(worker, first int, cells vector) {
	w, values := &b.workers[worker], b.values[first:first+cells.len()]
	if copyNumbers(values, cells) {
		return
	}
	text := w.text.spell(cells)
	var form number.Form
	for i := 0; i < len(values); i++ {
		// A form that has been seen needs no example, so a run of it can take the fast path.
		if form == number.Point || form == number.Comma {
			if i += number.ParseRun(values[i:], text.data, text.spans[i*text.stride:], text.stride, form); i == len(values) {
				break
			}
		}
		values[i], form = number.Parse(text.at(i), b.mark)
		if !w.firsts[form].isSet {
			w.firsts[form] = example{true, first + i, string(text.at(i))}
		}
	}
}

func (b *numberBuilder) finish(rows int) Column {
	return Column{Numbers: b.values[:rows:rows], Err: b.judge()}
}

func (b *numberBuilder) judge() error {
	var firsts [number.Invalid + 1]example
	for _, w := range b.workers {
		for form, first := range w.firsts {
			firsts[form] = firsts[form].keepEarlier(first)
		}
	}
	point, comma, unsure, invalid := firsts[number.Point], firsts[number.Comma], firsts[number.Unsure], firsts[number.Invalid]
	switch {
	case invalid.isSet:
		return b.notANumber(invalid)
	case b.isSettled:
		return nil
	case point.isSet && comma.isSet:
		if point.row > comma.row {
			point, comma = comma, point
		}
		cause := fmt.Sprintf("%s and %s on line %d disagree about the decimal mark", quoted(comma.text), quoted(point.text), b.table.Line(point.row))
		return b.fault(comma.row, cause, "Write every number the same way, or give --decimal if the other mark separates thousands")
	case unsure.isSet && !comma.isSet:
		return b.ask("commas", unsure, Answer{"decimal", ".", "commas separate thousands"}, Answer{"decimal", ",", "commas start the decimals"})
	case point.isSet && b.pointsMaySeparateThousands():
		return b.ask("points", point, Answer{"decimal", ",", "points separate thousands"}, Answer{"decimal", ".", "points start the decimals"})
	}
	return nil
}

// pointsMaySeparateThousands reports whether the column is like 987 and 1.104,
// in a file whose semicolons suggest that its writer uses decimal commas.
func (b *numberBuilder) pointsMaySeparateThousands() bool {
	if b.table.preview.Format != formatOf(';') {
		return false
	}
	hasGroups, hasHundreds := false, false
	for _, row := range b.table.preview.Rows {
		cell := row[b.column]
		value, form := number.Parse([]byte(cell), ',')
		if form == number.Invalid {
			return false
		}
		hasGroups, hasHundreds = hasGroups || form == number.Comma, hasHundreds || form == number.Neutral && math.Abs(value) >= 100
	}
	return hasGroups && hasHundreds
}

func (b *numberBuilder) ask(marks string, cell example, answers ...Answer) error {
	return &Question{
		File: b.table.memberOf(cell.row).in.name,
		Prompt: fmt.Sprintf("The %s in column %s could separate thousands or decimals, as in %s on line %d. Which is the decimal mark?",
			marks, quoted(b.name()), quoted(cell.text), b.table.Line(cell.row)),
		Answers: answers,
	}
}

func (b *numberBuilder) notANumber(cell example) error {
	cause, remedy := quoted(cell.text)+" is not a number", "Correct the cell, or empty it to leave the row out"
	if !utf8.ValidString(cell.text) {
		remedy = "If the file is not UTF-8, give its --encoding"
	} else if _, ok := ParseNumber(cell.text); ok {
		cause, remedy = cause+" with --decimal "+b.table.decimal, "Correct the cell, or change --decimal"
	}
	return b.fault(cell.row, cause, remedy)
}

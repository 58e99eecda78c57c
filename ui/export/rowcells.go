package export

import (
	"math"
	"slices"
	"strconv"

	"scorelens/metrics"
	"scorelens/model/format"
)

// Formatting numbers is most of the work of exporting rows. These types format
// the cells that change little from one row to the next, and reuse the text.

// outcomeCells formats the outcome and the AP cost of each row in turn, going
// down the ranking.
type outcomeCells struct {
	costs           metrics.Costs
	hasScores       bool
	positivesBefore int

	// These are of the previous row.
	outcome metrics.Outcome
	cost    float64
	text    []byte
	// sameUntil is the index of the first negative whose cost may differ. It is 0 after a positive.
	sameUntil int
}

func (o *outcomeCells) next(place metrics.Place, outcome metrics.Outcome) []byte {
	if outcome != o.outcome || place.Index >= o.sameUntil {
		o.format(place, outcome)
	}
	return o.text
}

// pass goes past a row without making its cells. Call it instead of next for a row that is left out.
func (o *outcomeCells) pass(place metrics.Place) {
	if place.IsPositive {
		o.positivesBefore++
		o.sameUntil = 0
	}
}

func (o *outcomeCells) format(place metrics.Place, outcome metrics.Outcome) {
	var cost float64
	switch {
	case !o.hasScores:
		cost = math.NaN()
	case place.IsPositive:
		cost = o.costs.Of(place)
		o.pass(place)
	default:
		cost = o.costs.OfNegative(place.Index, o.positivesBefore)
		o.sameUntil = o.costs.SameUntil(place.Index, o.positivesBefore)
	}
	if cost != o.cost || outcome != o.outcome || o.text == nil {
		o.outcome, o.cost = outcome, cost
		o.text = append(o.text[:0], outcome.String()...)
		o.text = append(o.text, ',')
		o.text = format.AppendExact(o.text, cost)
	}
}

// lineNumbers formats ascending line numbers, each with its comma.
type lineNumbers struct {
	hundreds int
	text     [16]byte // starts with the digits of hundreds
	length   int      // of those digits
}

func (l *lineNumbers) append(text []byte, line int) []byte {
	units := uint(line - 100*l.hundreds)
	if units >= 100 || l.hundreds == 0 {
		l.hundreds = line / 100
		l.length = len(strconv.AppendInt(l.text[:0], int64(l.hundreds), 10))
		return appendLineNumber(text, line)
	}
	end := len(text) + l.length
	text = slices.Grow(text, len(l.text))
	*(*[len(l.text)]byte)(text[len(text):cap(text)]) = l.text // a copy of a fixed size needs no call
	return append(text[:end], '0'+byte(units/10), '0'+byte(units%10), ',')
}

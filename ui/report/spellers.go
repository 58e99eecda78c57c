package report

import (
	"math"
	"strconv"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/words"
)

// These spell the cells that change little from one row to the next, and so
// spare most of the cost of spelling numbers.

// tailSpeller spells the outcomes and costs of rows walked down the ranking.
type tailSpeller struct {
	costs           metrics.Costs
	isHard          bool
	positivesBefore int

	outcome model.Outcome
	cost    float64
	text    []byte
}

func (t *tailSpeller) next(place metrics.Place, outcome model.Outcome) []byte {
	var cost float64
	switch {
	case t.isHard:
		cost = math.NaN()
	case place.IsPositive:
		cost = t.costs.Of(place)
		t.positivesBefore++
	default:
		cost = t.costs.OfNegative(place.Index, t.positivesBefore)
	}
	if cost != t.cost || outcome != t.outcome || t.text == nil {
		t.outcome, t.cost = outcome, cost
		t.text = words.AppendExact(append(append(t.text[:0], outcome.String()...), ','), cost)
	}
	return t.text
}

// lineSpeller spells rising line numbers, each with its comma.
type lineSpeller struct {
	hundreds int
	text     []byte // of the hundreds
}

func (l *lineSpeller) append(text []byte, line int) []byte {
	if line < 100 {
		return appendLine(text, line)
	}
	if line/100 != l.hundreds {
		l.hundreds, l.text = line/100, strconv.AppendInt(l.text[:0], int64(line/100), 10)
	}
	return append(append(text, l.text...), '0'+byte(line/10%10), '0'+byte(line%10), ',')
}

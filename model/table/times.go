package table

import (
	"math"

	"scorelens/metrics/parallel"
	"scorelens/model"
	"scorelens/model/message"
	"scorelens/model/table/vector"
)

// timeBuilder builds a [model.Times] column.
type timeBuilder struct {
	tableColumn
	seconds []float64
	workers []timeWorker
}

type timeWorker struct {
	invalid example
	text    vector.Text
}

func newTimeBuilder(column tableColumn) *timeBuilder {
	return &timeBuilder{tableColumn: column, workers: make([]timeWorker, parallel.Workers())}
}

func (b *timeBuilder) grow(rows int) { b.seconds = grown(b.seconds, rows) }

func (b *timeBuilder) put(worker, first int, cells vector.Vector) {
	seconds := b.seconds[first : first+cells.Len()]
	if times, areTimes := cells.(vector.Times); areTimes {
		for i := range seconds {
			seconds[i] = math.NaN()
			if moment, isPresent := times.At(i); isPresent {
				seconds[i] = float64(moment.Unix()) + float64(moment.Nanosecond())/1e9
			}
		}
		return
	}
	w := &b.workers[worker]
	text := vector.AsText(&w.text, cells)
	for i := range seconds {
		if value, isPlain := parsePlainTime(text.At(i)); isPlain {
			seconds[i] = value
			continue
		}
		cell := string(text.At(i))
		seconds[i] = math.NaN()
		if w.invalid.isSet || IsMissingTime(cell) {
			continue
		}
		if value, isTime := ParseTime(cell); isTime {
			seconds[i] = value
		} else {
			w.invalid = example{true, first + i, cell}
		}
	}
}

// finish returns no numbers with an error, since a worker stops parsing at its first invalid cell.
func (b *timeBuilder) finish(rows int) model.Column {
	var invalid example
	for _, w := range b.workers {
		invalid = earlier(invalid, w.invalid)
	}
	if invalid.isSet {
		return model.Column{Err: message.CellIsNotTime(b.locate(invalid))}
	}
	return model.Column{Numbers: b.seconds[:rows:rows]}
}

package table

import (
	"math"
	"slices"
	"sync"

	"scorelens/metrics/parallel"
	"scorelens/model"
	"scorelens/model/message"
	"scorelens/model/table/number"
	"scorelens/model/table/part"
	"scorelens/model/table/seq"
	"scorelens/model/table/vector"
)

// listLength is the number of elements in a cell, or 0 if it is not a list.
func listLength(cell []byte) int {
	numbers, isList := number.AppendList(nil, cell)
	if !isList {
		return 0
	}
	return len(numbers)
}

// listBuilder builds a [model.Lists] column. Its width is the median length of
// the preview's lists, so that one odd cell claims no memory. If the preview has
// none, it is the length of the first list that a worker meets.
type listBuilder struct {
	tableColumn
	precision
	workers []listWorker

	mutex     sync.Mutex
	capacity  int
	lists     [][]float64
	earlyRuns []rowRange     // that were put before the width was known
	tooLarge  *message.Error // why the lists cannot be held
}

type rowRange struct{ from, to int }

type listWorker struct {
	invalid example
	numbers []float64
	text    vector.Text
}

func newListBuilder(column tableColumn) *listBuilder {
	b := &listBuilder{tableColumn: column, workers: make([]listWorker, parallel.Workers())}
	var lengths []int
	for _, row := range b.head() {
		if length := listLength([]byte(row[b.column])); length > 0 {
			lengths = append(lengths, length)
		}
	}
	if len(lengths) > 0 {
		slices.Sort(lengths)
		b.setWidth(lengths[(len(lengths)-1)/2])
	}
	return b
}

func (b *listBuilder) setWidth(width int) {
	switch {
	case width > part.MaxColumns:
		b.tooLarge = message.ListTooLong(b.name(), part.MaxColumns)
	case width*b.capacity > part.MaxScores:
		b.tooLarge = message.TableTooLarge(part.MaxScores)
	case b.room.has(8 * width * b.capacity):
		b.lists = make([][]float64, width)
		b.grow(b.capacity)
	}
}

func (b *listBuilder) grow(rows int) {
	b.capacity = rows
	for k := range b.lists {
		b.lists[k] = grown(b.lists[k], rows)
	}
}

// listsFor returns the slices to put a run in. They are nil until some run has shown the width.
func (b *listBuilder) listsFor(first int, cells vector.Vector) [][]float64 {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for i := 0; b.lists == nil && b.tooLarge == nil && i < cells.Len(); i++ {
		if length := listLength(cells.AppendText(nil, i)); length > 0 {
			b.setWidth(length)
		}
	}
	if b.lists == nil {
		b.earlyRuns = append(b.earlyRuns, rowRange{first, first + cells.Len()})
	}
	return b.lists
}

func (b *listBuilder) put(worker, first int, cells vector.Vector) {
	b.observe(cells)
	w := &b.workers[worker]
	lists := b.listsFor(first, cells)
	if typed, isTyped := cells.(*vector.Lists); isTyped && w.putTyped(lists, first, typed) {
		return
	}
	text := vector.AsText(&w.text, cells)
	for i := range text.Rows {
		cell := text.At(i)
		numbers, isList := number.AppendList(w.numbers[:0], cell)
		w.numbers = numbers
		if isList && len(numbers) == len(lists) {
			setRow(lists, first+i, numbers)
			continue
		}
		setMissing(lists, first+i, first+i+1)
		isEmpty := isList && len(numbers) == 0
		if !w.invalid.isSet && !isEmpty && !IsMissing(string(cell)) {
			w.invalid = example{true, first + i, string(cell)}
		}
	}
}

// putTyped takes lists of numbers. It reports false if they hold anything else, or if one has the wrong length.
func (w *listWorker) putTyped(lists [][]float64, first int, cells *vector.Lists) bool {
	w.numbers = seq.Resize(w.numbers, cells.Elements.Len())
	if !vector.CopyNumbers(w.numbers, cells.Elements) {
		return false
	}
	for i := range cells.Len() {
		switch numbers := w.numbers[cells.Bounds[i]:cells.Bounds[i+1]]; len(numbers) {
		case 0:
			setMissing(lists, first+i, first+i+1)
		case len(lists):
			setRow(lists, first+i, numbers)
		default:
			return false
		}
	}
	return true
}

func setRow(lists [][]float64, row int, numbers []float64) {
	for k, value := range numbers {
		lists[k][row] = value
	}
}

func setMissing(lists [][]float64, from, to int) {
	for _, list := range lists {
		for row := from; row < to; row++ {
			list[row] = math.NaN()
		}
	}
}

func (b *listBuilder) finish(rows int) model.Column {
	for _, run := range b.earlyRuns {
		setMissing(b.lists, run.from, run.to)
	}
	for k := range b.lists {
		b.lists[k] = b.lists[k][:rows:rows]
	}
	return model.Column{Lists: b.lists, IsFloat32: b.isFloat32(), Err: b.check()}
}

func (b *listBuilder) check() error {
	var invalid example
	for _, w := range b.workers {
		invalid = earlier(invalid, w.invalid)
	}
	switch length := listLength([]byte(invalid.text)); {
	case b.tooLarge != nil:
		return b.tooLarge.At(b.table.name, 0)
	case !invalid.isSet:
		return nil
	case length > 0:
		return message.ListLengthDiffers(b.locate(invalid), length, len(b.lists))
	}
	return message.CellIsNotList(b.locate(invalid))
}

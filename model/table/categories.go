package table

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"sync"

	"scorelens/metrics/fresh"
	"scorelens/metrics/parallel"
)

// categoryBuilder builds a [Categories] column. Workers share one dictionary
// and remember what they have looked up in it. Codes are given out as workers
// come, and renumbered in order of first use at the end.
type categoryBuilder struct {
	workers []categoryWorker

	dictionary sync.Mutex
	codeOf     map[string]uint32
	values     []string
	firstRows  []int

	widening sync.RWMutex
	codes    Codes
}

// categoryWorker remembers codes plus one, so that zero means unknown.
type categoryWorker struct {
	ofByte  [256]uint32
	recent  [256]recentCell
	ofSmall [256]uint32
	stored  int // the end of its last rows
	ofPick  []uint32
	ofText  map[string]uint32
	codes   []uint32
	text    textVector
}

type recentCell struct {
	text []byte
	code uint32
}

const (
	narrowCodes = 256
	remembered  = 1 << 18 // values that a worker keeps to itself
)

func newCategoryBuilder() *categoryBuilder {
	b := &categoryBuilder{codeOf: map[string]uint32{}, workers: make([]categoryWorker, parallel.Workers())}
	for i := range b.workers {
		b.workers[i].ofText = map[string]uint32{}
	}
	return b
}

func (b *categoryBuilder) grow(rows int) {
	if b.codes.Wide != nil {
		b.codes.Wide = grown(b.codes.Wide, rows)
	} else {
		b.codes.Narrow = grown(b.codes.Narrow, rows)
	}
}

func (b *categoryBuilder) put(worker, first int, cells vector) {
	w := &b.workers[worker]
	w.codes = resized(w.codes, cells.len())
	switch typed := cells.(type) {
	case intVector:
		encodeNumbers(b, w, first, cells, typed)
	case floatVector:
		encodeNumbers(b, w, first, cells, typed)
	case *pickVector:
		b.encodePicks(w, first, typed)
	default:
		b.encodeText(w, first, w.text.spell(cells))
	}
	b.store(w, first)
}

// encodeNumbers spells a small whole number only once.
func encodeNumbers[T numeric](b *categoryBuilder, w *categoryWorker, first int, cells vector, numbers []T) {
	codes := w.codes[:len(numbers)]
	for i, n := range numbers {
		small := int8(n)
		known := &w.ofSmall[uint8(small)]
		if T(small) != n {
			codes[i] = b.encodeCell(w, first, cells, i)
			continue
		}
		if *known == 0 {
			*known = b.encode(w, first+i, strconv.AppendInt(nil, int64(small), 10)) + 1
		}
		codes[i] = *known - 1
	}
}

func (b *categoryBuilder) encodePicks(w *categoryWorker, first int, cells *pickVector) {
	w.ofPick = resized(w.ofPick, cells.from.len()+1)
	clear(w.ofPick)
	codes, ofPick := w.codes[:len(cells.picks)], w.ofPick
	for i, pick := range cells.picks {
		if ofPick[pick+1] == 0 {
			ofPick[pick+1] = b.encodeCell(w, first, cells, i) + 1
		}
		codes[i] = ofPick[pick+1] - 1
	}
}

func (b *categoryBuilder) encodeCell(w *categoryWorker, first int, cells vector, i int) uint32 {
	w.text.data = cells.appendText(w.text.data[:0], i)
	return b.encode(w, first+i, w.text.data)
}

func (b *categoryBuilder) encodeText(w *categoryWorker, first int, text *textVector) {
	for i := w.recallBytes(text); i < text.rows; i++ {
		cell := text.at(i)
		recent := &w.recent[digest(cell)]
		if recent.code == 0 || !bytes.Equal(recent.text, cell) {
			recent.text, recent.code = append(recent.text[:0], cell...), b.encode(w, first+i, cell)+1
			if len(cell) == 1 {
				w.ofByte[cell[0]] = recent.code
			}
		}
		w.codes[i] = recent.code - 1
	}
}

// digest is a hash that is cheap, and good enough to tell a few labels apart.
func digest(cell []byte) uint8 {
	if len(cell) == 0 {
		return 0
	}
	return uint8(len(cell)) + 7*cell[0] + 29*cell[len(cell)/2] + 67*cell[len(cell)-1]
}

// recallBytes fills in codes up to the first cell that is not one known byte, and returns its row.
//
//go:noinline
func (w *categoryWorker) recallBytes(text *textVector) int {
	data, spans, stride, codes := text.data, text.spans, text.stride, w.codes
	for i := range codes {
		s := spans[i*stride]
		if s.To-s.From != 1 || w.ofByte[data[s.From]] == 0 {
			return i
		}
		codes[i] = w.ofByte[data[s.From]] - 1
	}
	return len(codes)
}

func (b *categoryBuilder) encode(w *categoryWorker, row int, cell []byte) uint32 {
	if code, ok := w.ofText[string(cell)]; ok {
		return code
	}
	b.dictionary.Lock()
	defer b.dictionary.Unlock()
	code, ok := b.codeOf[string(cell)]
	if !ok {
		code = uint32(len(b.values))
		b.values, b.firstRows = append(b.values, string(cell)), append(b.firstRows, row)
		b.codeOf[b.values[code]] = code
		if code == narrowCodes {
			b.widen()
		}
	}
	b.firstRows[code] = min(b.firstRows[code], row)
	if len(w.ofText) < remembered {
		w.ofText[b.values[code]] = code
	}
	return code
}

func (b *categoryBuilder) widen() {
	b.widening.Lock()
	defer b.widening.Unlock()
	wide := fresh.Make[uint32](len(b.codes.Narrow))
	stored := 0
	for i := range b.workers {
		stored = max(stored, b.workers[i].stored)
	}
	for row, code := range b.codes.Narrow[:stored] {
		wide[row] = uint32(code)
	}
	b.codes = Codes{Wide: wide}
}

func (b *categoryBuilder) store(w *categoryWorker, first int) {
	b.widening.RLock()
	defer b.widening.RUnlock()
	codes := w.codes
	w.stored = first + len(codes)
	if b.codes.Wide != nil {
		copy(b.codes.Wide[first:], codes)
		return
	}
	narrow := b.codes.Narrow[first:][:len(codes)]
	for i, code := range codes {
		narrow[i] = uint8(code)
	}
}

func (b *categoryBuilder) finish(rows int) Column {
	order := countTo(len(b.values))
	slices.SortFunc(order, func(x, y int) int { return cmp.Compare(b.firstRows[x], b.firstRows[y]) })
	values := make([]string, len(order))
	for code, old := range order {
		values[code] = b.values[old]
	}
	if b.codes.Wide != nil {
		return Column{Values: values, Codes: Codes{Wide: renumber(b.codes.Wide[:rows:rows], order)}}
	}
	return Column{Values: values, Codes: Codes{Narrow: renumber(b.codes.Narrow[:rows:rows], order)}}
}

// renumber replaces each code with its place in order.
func renumber[Code uint8 | uint32](codes []Code, order []int) []Code {
	if slices.IsSorted(order) {
		return codes
	}
	renamed := make([]Code, len(order))
	for code, old := range order {
		renamed[old] = Code(code)
	}
	parallel.Spans(len(codes), 1<<18, func(_, from, to int) {
		run := codes[from:to]
		for i, code := range run {
			run[i] = renamed[code]
		}
	})
	return codes
}

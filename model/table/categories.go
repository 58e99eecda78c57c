package table

import (
	"cmp"
	"slices"
	"strconv"
	"sync"

	"scorelens/metrics/parallel"
	"scorelens/model"
	"scorelens/model/table/number"
	"scorelens/model/table/seq"
	"scorelens/model/table/vector"
)

// categoryBuilder builds a [model.Categories] column. Workers share one dictionary
// and cache what they have looked up in it. Codes are assigned as workers meet
// the values, and renumbered in order of first use at the end.
type categoryBuilder struct {
	precision
	room    room
	workers []categoryWorker

	dictionary sync.Mutex
	codeOf     codeTable
	values     model.PackedTexts
	firstRows  []int

	widening sync.RWMutex
	codes    model.Codes
}

// categoryWorker caches codes. Its arrays hold them plus one, so that zero means unknown.
type categoryWorker struct {
	ofText  codeTable
	ofByte  [256]uint32 // of texts of one byte
	ofSmall [256]uint32 // of small whole numbers
	ofIndex []uint32    // of the current page's dictionary
	// ofNumeral is of texts that are whole numbers without leading zeros, as most group and query ids are.
	ofNumeral []uint32
	newRows   []int // of the current run, whose numerals were not in ofNumeral

	codes  []uint32 // of the current run
	stored int      // the end of the last run
	text   vector.Text
}

const (
	narrowCodes = 256
	maxCached   = 1 << 18 // values in a worker's cache
	maxNumeral  = 1 << 20
)

func newCategoryBuilder(r room) *categoryBuilder {
	b := &categoryBuilder{room: r, codeOf: newCodeTable(), workers: make([]categoryWorker, parallel.Workers())}
	for i := range b.workers {
		b.workers[i].ofText = newCodeTable()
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

func (b *categoryBuilder) put(worker, first int, cells vector.Vector) {
	b.observe(cells)
	w := &b.workers[worker]
	w.codes = seq.Resize(w.codes, cells.Len())
	switch typed := cells.(type) {
	case vector.Ints:
		encodeNumbers(b, w, first, cells, typed)
	case vector.Floats:
		encodeNumbers(b, w, first, cells, typed)
	case vector.Floats32:
		encodeNumbers(b, w, first, cells, typed)
	case *vector.Dictionary:
		b.encodeIndexes(w, first, typed)
	default:
		b.encodeText(w, first, vector.AsText(&w.text, cells))
	}
	b.store(w, first)
}

// encodeNumbers formats each small whole number only once.
func encodeNumbers[T vector.Number](
	b *categoryBuilder, w *categoryWorker, first int, cells vector.Vector, numbers []T,
) {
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

func (b *categoryBuilder) encodeIndexes(w *categoryWorker, first int, cells *vector.Dictionary) {
	w.ofIndex = seq.Resize(w.ofIndex, cells.Values.Len()+1)
	clear(w.ofIndex)
	codes := w.codes[:len(cells.Indexes)]
	ofIndex := w.ofIndex // shifted by one, to make room for nulls
	for i, index := range cells.Indexes {
		if ofIndex[index+1] == 0 {
			ofIndex[index+1] = b.encodeCell(w, first, cells, i) + 1
		}
		codes[i] = ofIndex[index+1] - 1
	}
}

func (b *categoryBuilder) encodeCell(w *categoryWorker, first int, cells vector.Vector, i int) uint32 {
	w.text.Data = cells.AppendText(w.text.Data[:0], i)
	return b.encode(w, first+i, w.text.Data)
}

func (b *categoryBuilder) encodeText(w *categoryWorker, first int, text *vector.Text) {
	const cachedSlots = 1 << 14 // as many as stay in the processor's cache
	var batch [64]textKey
	for from := b.encodeNumerals(w, first, text, w.encodeKnownBytes(text)); from < text.Rows; from += len(batch) {
		keys := batch[:min(len(batch), text.Rows-from)]
		for i := range keys {
			keys[i] = keyOf(text.At(from + i))
		}
		if len(w.ofText.slots) > cachedSlots {
			w.ofText.prefetch(keys)
		}
		for i, key := range keys {
			row := from + i
			if slot := w.ofText.find(key); slot.key == key {
				w.codes[row] = slot.code
				continue
			}
			cell := text.At(row)
			w.codes[row] = b.encode(w, first+row, cell)
			if len(cell) == 1 {
				w.ofByte[cell[0]] = w.codes[row] + 1
			}
		}
	}
}

// encodeNumerals fills in codes from a row on, up to the first cell that is not a small whole number,
// and returns its row. A table that those index is several times quicker than one of hashes.
func (b *categoryBuilder) encodeNumerals(w *categoryWorker, first int, text *vector.Text, from int) int {
	if from == text.Rows {
		return from
	}
	limit := uint64(min(maxNumeral, 4*(first+text.Rows))) // so that the table is in proportion to the column
	codes := w.codes[from:text.Rows]
	codes = codes[:number.ParseNumerals(codes, text.Data, text.Spans[from*text.Stride:], text.Stride, limit)]
	// The cells that are new to this worker wait, so that it takes the dictionary's lock once for them all.
	w.newRows = w.newRows[:0]
	for i, numeral := range codes {
		if int(numeral) < len(w.ofNumeral) && w.ofNumeral[numeral] != 0 {
			codes[i] = w.ofNumeral[numeral] - 1
		} else {
			w.newRows = append(w.newRows, from+i)
		}
	}
	if len(w.newRows) > 0 {
		b.encodeNewNumerals(w, first, text)
	}
	return from + len(codes)
}

// encodeNewNumerals replaces the numerals that stand in place of the codes of w.newRows.
func (b *categoryBuilder) encodeNewNumerals(w *categoryWorker, first int, text *vector.Text) {
	b.dictionary.Lock()
	defer b.dictionary.Unlock()
	for _, row := range w.newRows {
		numeral := w.codes[row]
		if int(numeral) >= len(w.ofNumeral) {
			w.ofNumeral = append(w.ofNumeral, make([]uint32, int(numeral)+1-len(w.ofNumeral))...)
		}
		if w.ofNumeral[numeral] == 0 {
			cell := text.At(row)
			w.ofNumeral[numeral] = b.lookUpShared(keyOf(cell), first+row, cell) + 1
			if len(cell) == 1 {
				w.ofByte[cell[0]] = w.ofNumeral[numeral]
			}
		}
		w.codes[row] = w.ofNumeral[numeral] - 1
	}
}

// encodeKnownBytes fills in codes up to the first cell that is not one known byte, and returns its row.
// It is not inlined, so that its loop has the registers to itself.
//
//go:noinline
func (w *categoryWorker) encodeKnownBytes(text *vector.Text) int {
	data := text.Data
	spans := text.Spans
	stride := text.Stride
	codes := w.codes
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
	key := keyOf(cell)
	if slot := w.ofText.find(key); slot.key == key {
		return slot.code
	}
	code := b.lockAndLookUp(key, row, cell)
	if w.ofText.count < maxCached {
		w.ofText.add(key, code)
	}
	return code
}

func (b *categoryBuilder) lockAndLookUp(key textKey, row int, cell []byte) uint32 {
	b.dictionary.Lock()
	defer b.dictionary.Unlock()
	return b.lookUpShared(key, row, cell)
}

// lookUpShared returns a cell's code in the dictionary, and adds the cell if it is new.
// The caller holds the dictionary's lock.
func (b *categoryBuilder) lookUpShared(key textKey, row int, cell []byte) uint32 {
	if slot := b.codeOf.find(key); slot.key == key {
		b.firstRows[slot.code] = min(b.firstRows[slot.code], row)
		return slot.code
	}
	code := uint32(len(b.firstRows))
	if !b.hasRoomFor(cell) {
		return 0
	}
	b.codeOf.add(key, code)
	b.values.Bytes = append(b.values.Bytes, cell...)
	b.values.Ends = append(b.values.Ends, len(b.values.Bytes))
	b.firstRows = append(b.firstRows, row)
	if code == narrowCodes {
		b.widen()
	}
	return code
}

// hasRoomFor reports whether the dictionary can take another value.
func (b *categoryBuilder) hasRoomFor(cell []byte) bool {
	const wideBytes = 4
	if len(b.firstRows) == narrowCodes && !b.room.has(wideBytes*len(b.codes.Narrow)) {
		return false
	}
	if growth := b.codeOf.nextGrowth(); growth > 0 && !b.room.has(growth) {
		return false
	}
	return b.room.hasForAppending(b.values.Bytes, len(cell))
}

// widen switches from one byte for each code to four.
func (b *categoryBuilder) widen() {
	b.widening.Lock()
	defer b.widening.Unlock()
	wide := parallel.Uncleared[uint32](len(b.codes.Narrow))
	stored := 0
	for i := range b.workers {
		stored = max(stored, b.workers[i].stored)
	}
	for row, code := range b.codes.Narrow[:stored] {
		wide[row] = uint32(code)
	}
	b.codes = model.Codes{Wide: wide}
}

// store copies the codes of a worker's run into the column.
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

func (b *categoryBuilder) finish(rows int) model.Column {
	const bytesPerValue = 32
	if !b.room.has(len(b.values.Bytes) + bytesPerValue*len(b.firstRows)) {
		return model.Column{}
	}
	order := seq.Indexes(len(b.firstRows))
	slices.SortFunc(order, func(x, y int) int { return cmp.Compare(b.firstRows[x], b.firstRows[y]) })
	values := make([]string, len(order))
	all := string(b.values.Bytes)
	for code, old := range order {
		values[code] = all[b.values.Ends[old]-len(b.values.At(old)) : b.values.Ends[old]]
	}
	column := model.Column{Values: values, IsFloat32: b.isFloat32()}
	if b.codes.Wide != nil {
		column.Codes.Wide = renumber(parallel.Trimmed(b.codes.Wide, rows), order)
	} else {
		column.Codes.Narrow = renumber(parallel.Trimmed(b.codes.Narrow, rows), order)
	}
	return column
}

// renumber replaces each code with its index in order.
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

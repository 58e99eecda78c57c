package table

import (
	"sync"

	"scorelens/model"
	"scorelens/model/memory"
	"scorelens/model/table/seq"
	"scorelens/model/table/vector"
)

// textBuilder builds a [model.Texts] column. A worker packs its run of cells in
// a buffer, which is appended to the column as soon as all the rows before it are.
type textBuilder struct {
	room room
	ends []int // within the run, until that is appended

	mutex   sync.Mutex
	bytes   []byte
	rows    int             // that have been appended
	waiting map[int]textRun // by first row
	spare   [][]byte        // the buffers of appended runs
}

type textRun struct {
	rows  int
	bytes []byte
}

func newTextBuilder(r room) *textBuilder { return &textBuilder{room: r, waiting: map[int]textRun{}} }

func (b *textBuilder) grow(rows int) { b.ends = grown(b.ends, rows) }

func (b *textBuilder) put(_, first int, cells vector.Vector) {
	packed, fits := b.pack(b.takeBuffer(), cells, b.ends[first:first+cells.Len()])
	if !fits {
		return
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.waiting[first] = textRun{cells.Len(), packed}
	for {
		run, hasArrived := b.waiting[b.rows]
		if !hasArrived || !b.makeRoom(run) {
			return
		}
		delete(b.waiting, b.rows)
		ends, offset := b.ends[b.rows:][:run.rows], len(b.bytes)
		for i := range ends {
			ends[i] += offset
		}
		b.bytes = append(b.bytes, run.bytes...)
		b.rows += run.rows
		b.spare = append(b.spare, run.bytes[:0])
	}
}

func (b *textBuilder) takeBuffer() (buffer []byte) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if last := len(b.spare) - 1; last >= 0 {
		buffer, b.spare = b.spare[last], b.spare[:last]
	}
	return buffer
}

// pack puts the cells end to end in an empty buffer, unless memory runs short.
func (b *textBuilder) pack(buffer []byte, cells vector.Vector, ends []int) (packed []byte, fits bool) {
	if text, isText := cells.(*vector.Text); isText && text.Stride > 0 {
		return packText(buffer, text, ends), true
	}
	checked := 1 << 20
	for i := range ends {
		if len(buffer) > checked { // as when a dictionary repeats one long text
			checked = 2 * len(buffer)
			if !b.room.has(2 * checked) {
				return nil, false
			}
		}
		buffer = cells.AppendText(buffer, i)
		ends[i] = len(buffer)
	}
	return buffer, true
}

// packText copies a short cell together with what follows it, since a copy of a fixed size needs no call.
func packText(buffer []byte, text *vector.Text, ends []int) []byte {
	const short = 16
	data, spans, stride := text.Data, text.Spans, text.Stride
	size := 0
	for i := range ends {
		size += int(spans[i*stride].To - spans[i*stride].From)
		ends[i] = size
	}
	buffer = seq.Resize(buffer, size+short)
	at := 0
	for i, end := range ends {
		if cell := data[spans[i*stride].From:]; end-at <= short && len(cell) >= short {
			whole := [short]byte(cell)
			*(*[short]byte)(buffer[at:]) = whole
		} else {
			copy(buffer[at:end], cell)
		}
		at = end
	}
	return buffer[:size]
}

// makeRoom makes room for a run and, if memory is plentiful, for the remaining rows at the length seen so far.
func (b *textBuilder) makeRoom(run textRun) bool {
	needed := len(b.bytes) + len(run.bytes)
	if needed <= cap(b.bytes) {
		return true
	}
	const trusted = 1 << 30
	expected := (needed/(b.rows+run.rows) + 1) * len(b.ends)
	size := max(needed+needed/4, memory.SpareRows(min(expected, max(4*needed, trusted)), 1))
	if !b.room.has(size) {
		return false
	}
	b.bytes = grown(b.bytes, size)[:len(b.bytes)]
	return true
}

func (b *textBuilder) finish(rows int) model.Column {
	size := len(b.bytes)
	return model.Column{Texts: model.PackedTexts{Bytes: b.bytes[:size:size], Ends: b.ends[:rows:rows]}}
}

package table

import (
	"cmp"
	"slices"
	"sync"

	"scorelens/model"
	"scorelens/model/table/vector"
)

// textBuilder builds a [model.Texts] column from runs that it joins at the end.
type textBuilder struct {
	room    room
	ends    []int // within each run, until they are joined
	mutex   sync.Mutex
	runs    []textRun
	size    int
	checked int // the size when the memory was last checked
}

type textRun struct {
	first, rows int
	bytes       []byte
}

func (b *textBuilder) grow(rows int) { b.ends = grown(b.ends, rows) }

func (b *textBuilder) put(_, first int, cells vector.Vector) {
	run := textRun{first, cells.Len(), make([]byte, 0, 8*cells.Len())}
	const firstChecked = 1 << 20
	for i, checked := 0, firstChecked; i < run.rows; i++ {
		if len(run.bytes) > checked { // as when a dictionary repeats one long text
			checked = 2 * len(run.bytes)
			if !b.room.has(2 * checked) {
				return
			}
		}
		run.bytes = cells.AppendText(run.bytes, i)
		b.ends[first+i] = len(run.bytes)
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.runs = append(b.runs, run)
	b.size += len(run.bytes)
	if b.size > b.checked+b.checked/8 {
		b.checked = b.size
		b.room.has(b.size) // for joining the runs
	}
}

func (b *textBuilder) finish(rows int) model.Column {
	if !b.room.has(b.size) {
		return model.Column{}
	}
	slices.SortFunc(b.runs, func(x, y textRun) int { return cmp.Compare(x.first, y.first) })
	all := make([]byte, 0, b.size)
	for _, run := range b.runs {
		for i := range run.rows {
			b.ends[run.first+i] += len(all)
		}
		all = append(all, run.bytes...)
	}
	return model.Column{Texts: model.PackedTexts{Bytes: all, Ends: b.ends[:rows:rows]}}
}

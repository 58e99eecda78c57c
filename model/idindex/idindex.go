// Package idindex finds rows by their ids, for joining two tables.
package idindex

import (
	"bytes"
	"hash/maphash"
	"math"
	"math/bits"
	"runtime"
	"slices"
	"sync/atomic"

	"scorelens/metrics/parallel"
	"scorelens/model"
)

// Index finds a row by its id. It is an open-addressed table that holds no
// pointers, since a Go map of ten million strings takes seconds and a gigabyte.
type Index struct {
	ids   model.PackedTexts
	slots []uint64 // the hash's high half, then the row plus 1; 0 is empty
}

var seed = maphash.MakeSeed()

const spanRows = 1 << 16

// batch is how many ids are hashed before any is looked up, which lets the
// processor wait for many slots at once.
const batch = 256

// New indexes the first row of each id. If an id repeats, it also returns
// the two rows of the first repeat.
func New(ids model.PackedTexts) (index *Index, repeat []int) {
	rows := len(ids.Ends)
	index = &Index{ids, parallel.Filled[uint64](Bytes(rows)/8, 0)}
	repeats := slices.Repeat([]uint32{model.NoRow}, parallel.SpanCount(rows, spanRows)+1)
	parallel.Spans(rows, spanRows, func(span, from, to int) {
		first := uint32(model.NoRow)
		index.eachHash(ids, from, to, func(row int, hash uint64) { first = min(first, index.add(uint32(row), hash)) })
		repeats[span] = first
	})
	if second := slices.Min(repeats); second != model.NoRow {
		repeat = index.repeatAt(second)
	}
	return index, repeat
}

// Reset makes the index hold only some rows, in ascending order, and returns the first repeat as [New] does.
// It reuses the index's memory and one core, which suits many small sets of rows. The index may be the zero value.
func (x *Index) Reset(ids model.PackedTexts, rows []uint32) (repeat []int) {
	size := Bytes(2*len(rows)) / 8 // mostly empty, so that few searches take a second step
	x.ids, x.slots = ids, slices.Grow(x.slots[:0], size)[:size]
	clear(x.slots)
	for _, row := range rows {
		if x.add(row, maphash.Bytes(seed, ids.At(int(row)))) != model.NoRow {
			return x.repeatAt(row)
		}
	}
	return nil
}

func (x *Index) repeatAt(second uint32) []int {
	return []int{int(x.Find(x.ids.At(int(second)))), int(second)}
}

// Find returns the row of an id, or [model.NoRow].
func (x *Index) Find(id []byte) uint32 {
	_, entry := x.probe(id, maphash.Bytes(seed, id))
	return rowIn(entry)
}

// add may run on several cores. If the index has another row with the same id, it keeps
// the earlier of the two and returns the later. Otherwise it returns model.NoRow.
func (x *Index) add(row uint32, hash uint64) (later uint32) {
	entry := hash&^math.MaxUint32 | uint64(row+1)
	for {
		slot, found := x.probe(x.ids.At(int(row)), hash)
		if found != 0 && found < entry {
			return row
		}
		if atomic.CompareAndSwapUint64(slot, found, entry) {
			return rowIn(found)
		}
	}
}

// rowIn returns the row that a slot holds, which is model.NoRow for an empty one.
func rowIn(entry uint64) uint32 { return uint32(entry) - 1 }

// Bytes is the size of the index of some rows.
func Bytes(rows int) int { return 8 << bits.Len(uint(rows+rows/2)) }

// eachHash visits some ids with their hashes, a batch at a time.
func (x *Index) eachHash(ids model.PackedTexts, from, to int, visit func(row int, hash uint64)) {
	var buffer [batch]uint64
	for ; from < to; from += batch {
		hashes := buffer[:min(batch, to-from)]
		for i := range hashes {
			hashes[i] = maphash.Bytes(seed, ids.At(from+i))
		}
		x.prefetch(hashes)
		for i, hash := range hashes {
			visit(from+i, hash)
		}
	}
}

// prefetch touches the memory that probing for some hashes will need. Each loop
// makes loads that do not depend on one another, so their cache misses overlap.
func (x *Index) prefetch(hashes []uint64) {
	var (
		entries [batch]uint64
		texts   [batch][]byte
		touched byte
	)
	mask := uint64(len(x.slots) - 1)
	for i, hash := range hashes {
		entries[i] = atomic.LoadUint64(&x.slots[hash&mask])
	}
	for i, hash := range hashes {
		for slot := hash & mask; entries[i] != 0 && entries[i]>>32 != hash>>32; {
			slot = (slot + 1) & mask
			entries[i] = atomic.LoadUint64(&x.slots[slot])
		}
	}
	for i, entry := range entries[:len(hashes)] {
		if entry != 0 {
			texts[i] = x.ids.At(int(rowIn(entry)))
		}
	}
	for _, text := range texts[:len(hashes)] {
		if len(text) > 0 {
			touched += text[0] + text[len(text)-1]
		}
	}
	runtime.KeepAlive(touched)
}

// probe returns the id's slot, or else a free one, and what that holds.
func (x *Index) probe(id []byte, hash uint64) (slot *uint64, entry uint64) {
	for at := hash; ; at++ {
		slot = &x.slots[at&uint64(len(x.slots)-1)]
		entry = atomic.LoadUint64(slot)
		if entry == 0 || entry>>32 == hash>>32 && bytes.Equal(x.ids.At(int(rowIn(entry))), id) {
			return slot, entry
		}
	}
}

// FindAll returns the row of each id, or model.NoRow.
func (x *Index) FindAll(ids model.PackedTexts) []uint32 {
	rows := parallel.Uncleared[uint32](len(ids.Ends))
	parallel.Spans(len(rows), spanRows, func(_, from, to int) {
		x.eachHash(ids, from, to, func(row int, hash uint64) {
			_, entry := x.probe(ids.At(row), hash)
			rows[row] = rowIn(entry)
		})
	})
	return rows
}

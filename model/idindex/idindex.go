// Package idindex finds rows by their ids, for joining two tables.
package idindex

import (
	"bytes"
	"hash/maphash"
	"math/bits"
	"slices"
	"sync/atomic"

	"scorelens/metrics/parallel"
	"scorelens/model"
	"scorelens/model/table/seq"
)

// Index finds a row by its id. It is an open-addressed table that holds no
// pointers, since a Go map of ten million strings takes seconds and a gigabyte.
type Index struct {
	ids model.PackedTexts
	// A slot's entry is a row plus 1, or 0 if the slot is free. The bits that no row needs
	// hold a tag from the id's hash, which spares comparing most other ids with it.
	slots   []uint32
	rowMask uint32
}

const (
	spanRows  = 1 << 16
	slotBytes = 4
)

var seed = maphash.MakeSeed()

// New indexes the first row of each id. If an id repeats, it also returns
// the two rows of the first repeat.
func New(ids model.PackedTexts) (index *Index, repeat []int) {
	rows := len(ids.Ends)
	index = &Index{ids, parallel.Filled[uint32](slotsFor(rows), 0), rowMaskFor(ids)}
	repeats := slices.Repeat([]uint32{model.NoRow}, parallel.SpanCount(rows, spanRows)+1)
	parallel.Spans(rows, spanRows, func(span, from, to int) {
		first := uint32(model.NoRow)
		index.eachSearch(ids, from, to, func(row int, s search) { first = min(first, index.add(uint32(row), s)) })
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
	size := slotsFor(2 * len(rows)) // mostly empty, so that few searches take a second step
	*x = Index{ids, seq.Resize(x.slots, size), rowMaskFor(ids)}
	clear(x.slots)
	for _, row := range rows {
		if x.add(row, x.searchFor(ids.At(int(row)))) != model.NoRow {
			return x.repeatAt(row)
		}
	}
	return nil
}

// Bytes is the size of the index of some rows.
func Bytes(rows int) int { return slotBytes * slotsFor(rows) }

func slotsFor(rows int) int { return 1 << bits.Len(uint(rows+rows/2)) }

func rowMaskFor(ids model.PackedTexts) uint32 { return 1<<bits.Len(uint(len(ids.Ends))) - 1 }

// Find returns the row of an id, or [model.NoRow].
func (x *Index) Find(id []byte) uint32 {
	_, entry := x.probe(id, x.searchFor(id))
	return x.rowIn(entry)
}

// FindAll returns the row of each id, or model.NoRow.
func (x *Index) FindAll(ids model.PackedTexts) []uint32 {
	rows := parallel.Uncleared[uint32](len(ids.Ends))
	parallel.Spans(len(rows), spanRows, func(_, from, to int) {
		x.eachSearch(ids, from, to, func(row int, s search) {
			_, entry := x.probe(ids.At(row), s)
			rows[row] = x.rowIn(entry)
		})
	})
	return rows
}

func (x *Index) repeatAt(second uint32) []int {
	return []int{int(x.Find(x.ids.At(int(second)))), int(second)}
}

// add may run on several cores. If the index has another row with the same id, it keeps
// the earlier of the two and returns the later. Otherwise it returns model.NoRow.
func (x *Index) add(row uint32, s search) (later uint32) {
	entry := s.tag | (row + 1)
	for {
		slot, found := x.probe(x.ids.At(int(row)), s)
		if found != 0 && found < entry {
			return row
		}
		if atomic.CompareAndSwapUint32(slot, found, entry) {
			return x.rowIn(found)
		}
	}
}

// rowIn returns the row that a slot holds, which is model.NoRow for a free one.
func (x *Index) rowIn(entry uint32) uint32 { return entry&x.rowMask - 1 }

// search is the state of a search for one id.
type search struct {
	tag  uint32
	slot uint32 // the next to look at, modulo the number of slots
}

func (x *Index) searchFor(id []byte) search {
	hash := maphash.Bytes(seed, id)
	return search{tag: uint32(hash>>32) &^ x.rowMask, slot: uint32(hash)}
}

func (x *Index) slotOf(s search) *uint32 { return &x.slots[s.slot&uint32(len(x.slots)-1)] }

// skipOtherTags moves a search on to the first slot that is free or has its tag, and returns that slot's entry.
func (x *Index) skipOtherTags(s *search) (entry uint32) {
	for ; ; s.slot++ {
		if entry = atomic.LoadUint32(x.slotOf(*s)); entry == 0 || entry&^x.rowMask == s.tag {
			return entry
		}
	}
}

// probe returns the id's slot, or else a free one, and what that holds.
func (x *Index) probe(id []byte, s search) (slot *uint32, entry uint32) {
	for ; ; s.slot++ {
		entry = x.skipOtherTags(&s)
		if entry == 0 || bytes.Equal(x.ids.At(int(x.rowIn(entry))), id) {
			return x.slotOf(s), entry
		}
	}
}

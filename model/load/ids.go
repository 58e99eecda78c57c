package load

import (
	"bytes"
	"hash/maphash"
	"math"
	"math/bits"
	"runtime"
	"slices"

	"scorelens/metrics/parallel"
	"scorelens/model/table"
)

// noRow stands where a row has no partner.
const noRow = math.MaxUint32

// idIndex finds a row by its id. It is an open-addressed table that holds no
// pointers, since a Go map of ten million strings takes seconds and a gigabyte.
type idIndex struct {
	ids   table.PackedTexts
	seed  maphash.Seed
	slots []uint64 // the hash's high half, then the row plus 1; 0 is empty
}

// batch is how many ids are hashed before any is looked up, which lets the
// processor wait for many slots at once.
const batch = 256

// indexIDs also returns the first row that repeats an id and that id's earlier row, or nil.
func indexIDs(ids table.PackedTexts) (index *idIndex, repeat []int) {
	rows := len(ids.Ends)
	index = &idIndex{ids, maphash.MakeSeed(), make([]uint64, 1<<bits.Len(uint(rows+rows/2)))}
	index.eachHash(ids, 0, rows, func(row int, hash uint64) {
		slot, earlier := index.probe(ids.At(row), hash)
		if earlier == noRow {
			index.slots[slot] = hash&^math.MaxUint32 | uint64(row+1)
		} else if repeat == nil {
			repeat = []int{int(earlier), row}
		}
	})
	return index, repeat
}

// eachHash visits some ids with their hashes. It first touches, a batch at a
// time, the memory that probing for them will need.
func (x *idIndex) eachHash(ids table.PackedTexts, from, to int, visit func(row int, hash uint64)) {
	var (
		hashes, entries [batch]uint64
		texts           [batch][]byte
		touched         byte
	)
	mask := uint64(len(x.slots) - 1)
	for ; from < to; from += batch {
		count := min(batch, to-from)
		for i := range count {
			hashes[i] = maphash.Bytes(x.seed, ids.At(from+i))
		}
		for i, hash := range hashes[:count] {
			entries[i] = x.slots[hash&mask]
		}
		for i, hash := range hashes[:count] {
			for slot := hash & mask; entries[i] != 0 && entries[i]>>32 != hash>>32; entries[i] = x.slots[slot] {
				slot = (slot + 1) & mask
			}
		}
		for i, entry := range entries[:count] {
			if texts[i] = nil; entry != 0 {
				texts[i] = x.ids.At(int(uint32(entry) - 1))
			}
		}
		for _, text := range texts[:count] {
			if len(text) > 0 {
				touched += text[0]
			}
		}
		for i, hash := range hashes[:count] {
			visit(from+i, hash)
		}
	}
	runtime.KeepAlive(touched)
}

// probe returns the id's slot and row, or else a free slot and noRow.
func (x *idIndex) probe(id []byte, hash uint64) (slot uint64, row uint32) {
	mask := uint64(len(x.slots) - 1)
	for slot = hash & mask; x.slots[slot] != 0; slot = (slot + 1) & mask {
		entry := x.slots[slot]
		if row = uint32(entry) - 1; entry>>32 == hash>>32 && bytes.Equal(x.ids.At(int(row)), id) {
			return slot, row
		}
	}
	return slot, noRow
}

// findAll returns the row of each id, or noRow.
func (x *idIndex) findAll(ids table.PackedTexts) []uint32 {
	rows := make([]uint32, len(ids.Ends))
	parallel.Spans(len(rows), spanRows, func(_, from, to int) {
		x.eachHash(ids, from, to, func(row int, hash uint64) { _, rows[row] = x.probe(ids.At(row), hash) })
	})
	return rows
}

func areSameIDs(a, b table.PackedTexts) bool {
	return bytes.Equal(a.Bytes, b.Bytes) && slices.Equal(a.Ends, b.Ends)
}

package load

import (
	"bytes"
	"hash/maphash"
	"math"
	"math/bits"
	"runtime"
	"slices"

	"scorelens/metrics/parallel"
	"scorelens/model"
)

// idIndex finds a row by its id. It is an open-addressed table that holds no
// pointers, since a Go map of ten million strings takes seconds and a gigabyte.
type idIndex struct {
	ids   model.PackedTexts
	seed  maphash.Seed
	slots []uint64 // the hash's high half, then the row plus 1; 0 is empty
}

// batch is how many ids are hashed before any is looked up, which lets the
// processor wait for many slots at once.
const batch = 256

// indexIDs indexes the first row of each id. If an id repeats, it also returns
// the two rows of the first repeat.
func indexIDs(ids model.PackedTexts) (index *idIndex, repeat []int) {
	rows := len(ids.Ends)
	index = &idIndex{ids, maphash.MakeSeed(), make([]uint64, indexBytes(rows)/8)}
	index.eachHash(ids, 0, rows, func(row int, hash uint64) {
		slot, earlier := index.probe(ids.At(row), hash)
		if earlier == model.NoRow {
			index.slots[slot] = hash&^math.MaxUint32 | uint64(row+1)
		} else if repeat == nil {
			repeat = []int{int(earlier), row}
		}
	})
	return index, repeat
}

// indexBytes is the size of the index of some rows.
func indexBytes(rows int) int { return 8 << bits.Len(uint(rows+rows/2)) }

// eachHash visits some ids with their hashes, a batch at a time.
func (x *idIndex) eachHash(ids model.PackedTexts, from, to int, visit func(row int, hash uint64)) {
	var buffer [batch]uint64
	for ; from < to; from += batch {
		hashes := buffer[:min(batch, to-from)]
		for i := range hashes {
			hashes[i] = maphash.Bytes(x.seed, ids.At(from+i))
		}
		x.prefetch(hashes)
		for i, hash := range hashes {
			visit(from+i, hash)
		}
	}
}

// prefetch touches the memory that probing for some hashes will need. Each loop
// makes loads that do not depend on one another, so their cache misses overlap.
func (x *idIndex) prefetch(hashes []uint64) {
	var (
		entries [batch]uint64
		texts   [batch][]byte
		touched byte
	)
	mask := uint64(len(x.slots) - 1)
	for i, hash := range hashes {
		entries[i] = x.slots[hash&mask]
	}
	for i, hash := range hashes {
		for slot := hash & mask; entries[i] != 0 && entries[i]>>32 != hash>>32; {
			slot = (slot + 1) & mask
			entries[i] = x.slots[slot]
		}
	}
	for i, entry := range entries[:len(hashes)] {
		if entry != 0 {
			texts[i] = x.ids.At(int(uint32(entry) - 1))
		}
	}
	for _, text := range texts[:len(hashes)] {
		if len(text) > 0 {
			touched += text[0]
		}
	}
	runtime.KeepAlive(touched)
}

// probe returns the id's slot and row, or else a free slot and model.NoRow.
func (x *idIndex) probe(id []byte, hash uint64) (slot uint64, row uint32) {
	mask := uint64(len(x.slots) - 1)
	for slot = hash & mask; x.slots[slot] != 0; slot = (slot + 1) & mask {
		entry := x.slots[slot]
		row = uint32(entry) - 1
		if entry>>32 == hash>>32 && bytes.Equal(x.ids.At(int(row)), id) {
			return slot, row
		}
	}
	return slot, model.NoRow
}

// findAll returns the row of each id, or model.NoRow.
func (x *idIndex) findAll(ids model.PackedTexts) []uint32 {
	rows := make([]uint32, len(ids.Ends))
	parallel.Spans(len(rows), spanRows, func(_, from, to int) {
		x.eachHash(ids, from, to, func(row int, hash uint64) { _, rows[row] = x.probe(ids.At(row), hash) })
	})
	return rows
}

func areSameIDs(a, b model.PackedTexts) bool {
	return bytes.Equal(a.Bytes, b.Bytes) && slices.Equal(a.Ends, b.Ends)
}

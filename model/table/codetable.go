package table

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"unsafe"

	"scorelens/metrics/parallel"
)

// textKey stands for a text. Up to 15 bytes it is the text and its length;
// beyond, it is 120 bits of hashes with random seeds. It is never all zero.
type textKey struct{ low, high uint64 }

var keySeeds = [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}

func keyOf(text []byte) textKey {
	n := len(text)
	length := uint64(n+1) << 56
	switch {
	case n > 15:
		return textKey{maphash.Bytes(keySeeds[0], text), maphash.Bytes(keySeeds[1], text) | 0xff<<56}
	case n >= 8:
		return textKey{binary.LittleEndian.Uint64(text), binary.LittleEndian.Uint64(text[n-8:])>>8 | length}
	case n >= 4:
		return textKey{uint64(binary.LittleEndian.Uint32(text)), uint64(binary.LittleEndian.Uint32(text[n-4:])) | length}
	case n > 0:
		return textKey{uint64(text[0]) | uint64(text[n/2])<<8 | uint64(text[n-1])<<16, length}
	}
	return textKey{0, length}
}

// codeTable maps texts to codes. Unlike a map of strings it holds no pointers,
// so a lookup misses the cache once at most and the garbage collector skips it.
type codeTable struct {
	slots      []codeSlot // open addressing; a power of two, at most half full
	count      int
	prefetched uint64 // only keeps prefetch's reads from being optimised away
}

type codeSlot struct {
	key  textKey
	code uint32
}

func newCodeTable() codeTable { return codeTable{slots: make([]codeSlot, 64)} }

// firstSlot is where the search for a key starts.
func (t *codeTable) firstSlot(key textKey) uint64 {
	high, low := bits.Mul64(key.low^0x9e3779b97f4a7c15, key.high^0xd1b54a32d192ed03)
	return (high ^ low) * 0x9e3779b97f4a7c15 >> 32 & uint64(len(t.slots)-1)
}

// find returns the key's slot, or else the empty one that it would take.
func (t *codeTable) find(key textKey) *codeSlot {
	for i := t.firstSlot(key); ; i++ {
		if slot := &t.slots[i&uint64(len(t.slots)-1)]; slot.key == key || slot.key.high == 0 {
			return slot
		}
	}
}

// prefetch brings the keys' slots into the cache. Here the misses overlap, while
// each search would wait for its own.
func (t *codeTable) prefetch(keys []textKey) {
	var sum uint64
	for _, key := range keys {
		sum += t.slots[t.firstSlot(key)].key.high
	}
	t.prefetched = sum
}

// nextGrowth returns the bytes that the next add allocates.
func (t *codeTable) nextGrowth() int {
	if 2*(t.count+1) <= len(t.slots) {
		return 0
	}
	return 2 * len(t.slots) * int(unsafe.Sizeof(codeSlot{}))
}

// add inserts a key that is not in the table.
func (t *codeTable) add(key textKey, code uint32) {
	t.count++
	if 2*t.count > len(t.slots) {
		old := t.slots
		t.slots = parallel.Zeroed[codeSlot](2 * len(old))
		for _, slot := range old {
			if slot.key.high != 0 {
				*t.find(slot.key) = slot
			}
		}
	}
	*t.find(key) = codeSlot{key, code}
}

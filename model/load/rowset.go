package load

import (
	"math"
	"math/bits"
	"slices"
)

// rowSet has a bit for each row, so that millions of rows stay in the processor's cache.
type rowSet []uint64

func newRowSet(rows int) rowSet { return make(rowSet, rows/64+1) }

// add reports whether the row is new to the set.
func (s rowSet) add(row uint32) bool {
	word, bit := &s[row/64], uint64(1)<<(row%64)
	isNew := *word&bit == 0
	*word |= bit
	return isNew
}

// firstAbsent returns the lowest row that is not in the set.
func (s rowSet) firstAbsent() int {
	word := slices.IndexFunc(s, func(word uint64) bool { return word != math.MaxUint64 })
	return 64*word + bits.TrailingZeros64(^s[word])
}

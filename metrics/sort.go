package metrics

import (
	"math"
	"math/bits"
	"slices"
	"sync"
	"unsafe"
)

const (
	// insertionLimit is the most scores that are left to insertion sort.
	insertionLimit = 24
	// digitBits caps a radix digit, so that its counters stay in cache.
	digitBits = 16
)

// sortKey maps a score to an integer that rises with it. From 0 up, that is the score's own bits.
func sortKey(score float64) int64 { return flipIfNegative(int64(math.Float64bits(score))) }

// flipIfNegative turns a score's bits into its sort key, and a sort key back into the bits.
func flipIfNegative(raw int64) int64 { return raw ^ int64(uint64(raw>>63)>>1) }

// below is how far a key is below a higher one, which may be more than an int64 holds.
func below(high, key int64) uint64 { return uint64(high - key) }

// unsignedZero turns -0 into 0, so that the two tie, and leaves any other score as it is.
func unsignedZero(score float64) float64 { return score + 0 }

// scoredRows is scores and, unless nil, the row numbers that move with them.
type scoredRows struct {
	scores []float64
	rows   []uint32
}

func (r scoredRows) slice(from, to int) scoredRows {
	if r.rows == nil {
		return scoredRows{scores: r.scores[from:to]}
	}
	return scoredRows{r.scores[from:to], r.rows[from:to]}
}

// keyedRows is [scoredRows] while it is sorted, with a sort key in place of each score.
type keyedRows struct {
	keys []int64
	rows []uint32
}

// bitsOf shares the memory of some scores.
func bitsOf(scores []float64) []int64 {
	return unsafe.Slice((*int64)(unsafe.Pointer(unsafe.SliceData(scores))), len(scores))
}

// toKeys fills keys with those of the first scores, whose memory they may share.
func toKeys(keys []int64, scores []float64) {
	for i, score := range scores[:len(keys)] {
		keys[i] = sortKey(unsignedZero(score))
	}
}

func (r keyedRows) slice(from, to int) keyedRows {
	if r.rows == nil {
		return keyedRows{keys: r.keys[from:to]}
	}
	return keyedRows{r.keys[from:to], r.rows[from:to]}
}

// sorter is a stable most-significant-digit radix sort, highest key first.
// Each pass spreads its keys over their own range, in about as many bins as
// there are keys, which leaves them nearly sorted for an insertion pass.
type sorter struct {
	spare   keyedRows
	counts  []uint32
	crowded [][2]int // a stack of the bins that need a pass of their own
}

var sorters = sync.Pool{New: func() any { return new(sorter) }}

// sortScores sorts in place, highest first, and turns -0 into 0. No score may be NaN.
func sortScores(data scoredRows) {
	if len(data.scores) == 0 {
		return
	}
	keyed := keyedRows{bitsOf(data.scores), data.rows}
	low, high := keyRange(keyed.keys)
	hasNegatives := low < 0
	if hasNegatives {
		toKeys(keyed.keys, data.scores)
		low, high = keyRange(keyed.keys)
	}
	if len(keyed.keys) <= insertionLimit {
		insertInto(keyed, keyed)
	} else {
		s := sorters.Get().(*sorter)
		s.sort(keyed, keyedRows{}, low, high)
		sorters.Put(s)
	}
	if hasNegatives {
		for i, key := range keyed.keys {
			keyed.keys[i] = flipIfNegative(key)
		}
	}
}

// sort sorts keys that range from low to high, with the help of spare, which is as long or else empty.
func (s *sorter) sort(data, spare keyedRows, low, high int64) {
	if low == high {
		return
	}
	if spare.keys == nil {
		spare = s.spareFor(data)
	}
	shift := max(0, bits.Len64(below(high, low))-min(digitBits, bits.Len(uint(len(data.keys)))))
	s.counts = resized(s.counts, int(below(high, low)>>shift)+1)
	d := digit{high, shift, s.counts}
	d.count(data.keys)
	isCrowded := countsToStarts(d.places) > insertionLimit
	d.move(spare, data)

	base := len(s.crowded)
	if isCrowded {
		s.pushCrowded(d.places)
	}
	for len(s.crowded) > base {
		bin := s.crowded[len(s.crowded)-1]
		s.crowded = s.crowded[:len(s.crowded)-1]
		low, high = keyRange(spare.keys[bin[0]:bin[1]])
		s.sort(spare.slice(bin[0], bin[1]), data.slice(bin[0], bin[1]), low, high)
	}
	insertInto(data, spare)
}

// pushCrowded takes where each bin ends.
func (s *sorter) pushCrowded(ends []uint32) {
	start := uint32(0)
	for _, end := range ends {
		if end-start > insertionLimit {
			s.crowded = append(s.crowded, [2]int{int(start), int(end)})
		}
		start = end
	}
}

func (s *sorter) spareFor(data keyedRows) keyedRows {
	s.spare.keys = resized(s.spare.keys, len(data.keys))
	if data.rows == nil {
		return keyedRows{keys: s.spare.keys}
	}
	s.spare.rows = resized(s.spare.rows, len(data.rows))
	return s.spare
}

// digit is one pass of a radix sort, in which a key's bin is below(high, key) >> shift. Its loops are
// kept out of line, where each has the registers to itself.
type digit struct {
	high   int64
	shift  int
	places []uint32 // for each bin, its count, and then where its next key goes
}

//go:noinline
func (d digit) count(keys []int64) {
	high, shift, counts := d.high, d.shift&63, d.places
	clear(counts)
	for _, key := range keys {
		counts[below(high, key)>>shift]++
	}
}

//go:noinline
func (d digit) move(to, from keyedRows) {
	high, shift, places, keys := d.high, d.shift&63, d.places, to.keys
	if from.rows == nil {
		for _, key := range from.keys {
			place := &places[below(high, key)>>shift]
			at := *place
			*place = at + 1
			keys[at] = key
		}
		return
	}
	rows := from.rows[:len(from.keys)]
	for i, key := range from.keys {
		place := &places[below(high, key)>>shift]
		at := *place
		*place = at + 1
		keys[at], to.rows[at] = key, rows[i]
	}
}

// countsToStarts replaces each count with the sum of those before it, and returns the largest.
//
//go:noinline
func countsToStarts(counts []uint32) (largest uint32) {
	start := uint32(0)
	for bin, count := range counts {
		counts[bin] = start
		start += count
		largest = max(largest, count)
	}
	return largest
}

// resized returns a slice of length n, with no promise about its contents.
func resized[T int64 | uint32 | uint16 | uint8](items []T, n int) []T {
	if cap(items) < n {
		return make([]T, n, max(n, 2*cap(items)))
	}
	return items[:n]
}

//go:noinline
func keyRange(keys []int64) (low, high int64) {
	low, high = keys[0], keys[0]
	for ; len(keys) >= 4; keys = keys[4:] {
		a, b, c, d := keys[0], keys[1], keys[2], keys[3]
		low, high = min(low, min(min(a, b), min(c, d))), max(high, max(max(a, b), max(c, d)))
	}
	for _, key := range keys {
		low, high = min(low, key), max(high, key)
	}
	return low, high
}

// insertInto is an insertion sort of from into to, which may be the same. Most keys that are out
// of place are so by one or two. The lowest so far are held back, so that passing them takes no branch.
func insertInto(to, from keyedRows) {
	switch {
	case len(from.keys) == 0:
	case from.rows == nil:
		insertKeys(to.keys, from.keys)
	default:
		insertKeysAndRows(to, from)
	}
}

func insertKeys(to, from []int64) {
	if len(from) == 1 {
		to[0] = from[0]
		return
	}
	second, lowest := max(from[0], from[1]), min(from[0], from[1])
	for at, key := range from[2:] {
		key, lowest = max(key, lowest), min(key, lowest)
		key, second = max(key, second), min(key, second)
		for ; at > 0 && to[at-1] < key; at-- {
			to[at] = to[at-1]
		}
		to[at] = key
	}
	to[len(from)-2], to[len(from)-1] = second, lowest
}

func insertKeysAndRows(to, from keyedRows) {
	keys, rows := to.keys[:len(from.keys)], to.rows[:len(from.keys)]
	lowest, lowestRow := from.keys[0], from.rows[0]
	for i := 1; i < len(keys); i++ {
		key, row := from.keys[i], from.rows[i]
		swap := (row ^ lowestRow) & -uint32(oneIf(key <= lowest))
		row, lowestRow = row^swap, lowestRow^swap
		key, lowest = max(key, lowest), min(key, lowest)
		at := i - 1
		for ; at > 0 && keys[at-1] < key; at-- {
			keys[at], rows[at] = keys[at-1], rows[at-1]
		}
		keys[at], rows[at] = key, row
	}
	keys[len(keys)-1], rows[len(keys)-1] = lowest, lowestRow
}

// SortedNumbers returns a copy of some values in ascending order, without any NaN.
func SortedNumbers(values []float64) []float64 {
	numbers := make([]float64, 0, len(values))
	for _, value := range values {
		if !math.IsNaN(value) {
			numbers = append(numbers, value)
		}
	}
	sortScores(scoredRows{scores: numbers})
	slices.Reverse(numbers)
	return numbers
}

package metrics

import (
	"math"
	"math/bits"
	"slices"
	"sync"
)

const (
	// insertionLimit is the most scores that are left to insertion sort.
	insertionLimit = 24
	// digitBits caps a radix digit, so that its counters stay in cache.
	digitBits = 16
)

// sortKey maps a score to an integer that rises as the score falls.
func sortKey(score float64) uint64 {
	raw := math.Float64bits(score)
	return raw ^ uint64(^int64(raw)>>63)>>1
}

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

// sorter is a stable most-significant-digit radix sort, highest score first.
// Each pass spreads its scores over their own range of keys, in about as many
// bins as there are scores, which leaves them nearly sorted for an insertion pass.
type sorter struct {
	spare   scoredRows
	counts  []uint32
	targets []uint32 // each score's bin, and then its place
	crowded [][2]int // a stack of the bins that need a pass of their own
}

var sorters = sync.Pool{New: func() any { return new(sorter) }}

// sortScores sorts in place. No score may be NaN or -0.
func sortScores(data scoredRows) {
	if len(data.scores) <= insertionLimit {
		insertInto(data, data)
		return
	}
	s := sorters.Get().(*sorter)
	s.sort(data, scoredRows{})
	sorters.Put(s)
}

// sort sorts data with the help of spare, which is as long or else empty.
func (s *sorter) sort(data, spare scoredRows) {
	low, high := keyRange(data.scores)
	if low == high {
		return
	}
	if spare.scores == nil {
		spare = s.spareFor(data)
	}
	shift := max(0, bits.Len64(high-low)-min(digitBits, bits.Len(uint(len(data.scores)))+1)) & 63
	s.counts = resized(s.counts, int((high-low)>>shift)+1)
	s.targets = resized(s.targets, len(data.scores))
	counts, targets := s.counts, s.targets
	clear(counts)
	for i, score := range data.scores {
		bin := (sortKey(score) - low) >> shift
		targets[i] = uint32(bin)
		counts[bin]++
	}

	base, start := len(s.crowded), uint32(0)
	for bin, count := range counts {
		if count > insertionLimit {
			s.crowded = append(s.crowded, [2]int{int(start), int(start + count)})
		}
		counts[bin] = start
		start += count
	}
	for i, bin := range targets {
		targets[i] = counts[bin]
		counts[bin]++
	}
	scatter(spare.scores, data.scores, targets)
	scatter(spare.rows, data.rows, targets)

	for len(s.crowded) > base {
		bin := s.crowded[len(s.crowded)-1]
		s.crowded = s.crowded[:len(s.crowded)-1]
		s.sort(spare.slice(bin[0], bin[1]), data.slice(bin[0], bin[1]))
	}
	insertInto(data, spare)
}

func (s *sorter) spareFor(data scoredRows) scoredRows {
	s.spare.scores = resized(s.spare.scores, len(data.scores))
	if data.rows == nil {
		return scoredRows{scores: s.spare.scores}
	}
	s.spare.rows = resized(s.spare.rows, len(data.rows))
	return s.spare
}

// resized returns a slice of length n, with no promise about its contents.
func resized[T float64 | uint32](items []T, n int) []T {
	if cap(items) < n {
		return make([]T, n, n+n/4)
	}
	return items[:n]
}

func scatter[T float64 | uint32](to, from []T, targets []uint32) {
	for i, item := range from {
		to[targets[i]] = item
	}
}

func keyRange(scores []float64) (low, high uint64) {
	low = math.MaxUint64
	for _, score := range scores {
		key := sortKey(score)
		low, high = min(low, key), max(high, key)
	}
	return low, high
}

// insertInto is an insertion sort of from into to, which may be the same.
func insertInto(to, from scoredRows) {
	scores := to.scores[:len(from.scores)]
	for i, score := range from.scores {
		at := i
		for ; at > 0 && scores[at-1] < score; at-- {
			scores[at] = scores[at-1]
		}
		scores[at] = score
		if from.rows != nil {
			row := from.rows[i]
			for j := i; j > at; j-- {
				to.rows[j] = to.rows[j-1]
			}
			to.rows[at] = row
		}
	}
}

// SortedNumbers returns a copy of some values in ascending order, without any NaN.
func SortedNumbers(values []float64) []float64 {
	numbers := make([]float64, 0, len(values))
	for _, value := range values {
		if !math.IsNaN(value) {
			numbers = append(numbers, unsignedZero(value))
		}
	}
	sortScores(scoredRows{scores: numbers})
	slices.Reverse(numbers)
	return numbers
}

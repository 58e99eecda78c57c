package metrics

import (
	"math/bits"
	"sync"

	"scorelens/metrics/parallel"
)

const (
	// bucketRows is the size that a bucket aims at: small enough to sort in cache.
	bucketRows = 1 << 13
	// maxBuckets bounds how many memory locations one pass writes to at once.
	maxBuckets = 256
	// maxSlots allows each bucket a slot for its positives, and one for its negatives.
	maxSlots = 2 * maxBuckets
	// spanRows is how many rows one task takes in a parallel pass.
	spanRows = 1 << 18
	// batchRows is how many rows' slots are computed before any is used. A loop
	// that only computes, and one that only stores, both run without stalls.
	batchRows = 512
	// maxKeptSlots is the most rows whose slots are kept between the passes. More are found again, to save memory.
	maxKeptSlots = 1 << 21
)

var spareSlots = sync.Pool{New: func() any { return new([]uint16) }}

// sortSample returns a sample's positives and negatives, each sorted. One pass
// distributes the rows into buckets, and each bucket is then sorted in cache.
// The rows, if they are kept, are indexes into the sample's scores.
func sortSample(sample Sample, keepRows bool) (positives, negatives scoredRows) {
	n := len(sample.Scores)
	b := newBuckets(sample.Scores)
	slots := 2 * b.count
	if n <= maxKeptSlots {
		kept := spareSlots.Get().(*[]uint16)
		defer spareSlots.Put(kept)
		*kept = resized(*kept, n)
		b.kept = *kept
	}
	offsets := make([]uint32, parallel.SpanCount(n, spanRows)*slots)
	parallel.Spans(n, spanRows, func(span, from, to int) {
		b.countRows(offsets[span*slots:][:slots], &sample, from, to)
	})

	starts := make([]uint32, slots+1)
	countsToOffsets(offsets, starts)

	all := scoredRows{scores: parallel.Uncleared[float64](n)}
	if keepRows {
		all.rows = parallel.Uncleared[uint32](n)
	}
	keyed := all.keyed()
	parallel.Spans(n, spanRows, func(span, from, to int) {
		b.distribute(keyed, offsets[span*slots:][:slots], &sample, from, to)
	})
	parallel.Spans(slots, 8, func(_, from, to int) {
		for slot := from; slot < to; slot++ {
			sortKeysToScores(keyed.slice(int(starts[slot]), int(starts[slot+1])))
		}
	})
	firstNegative := int(starts[b.count])
	return all.slice(0, firstNegative), all.slice(firstNegative, n)
}

// Descending returns the indexes of values from the highest value to the
// lowest, with ties in order. No value may be NaN.
func Descending(values []float64) []uint32 {
	_, sorted := sortSample(Sample{Scores: values, IsPositive: make([]bool, len(values))}, true)
	return sorted.rows
}

// countsToOffsets takes each span's count of rows in each slot, and replaces it
// with the index that the first of those rows moves to. It fills in starts with
// where each slot starts, and where the last one ends.
func countsToOffsets(counts, starts []uint32) {
	slots := len(starts) - 1
	for slot := range slots {
		next := starts[slot]
		for at := slot; at < len(counts); at += slots {
			count := counts[at]
			counts[at] = next
			next += count
		}
		starts[slot+1] = next
	}
}

// buckets divides scores into ranges with about as many rows each, highest
// first. Each bucket has two slots: one for positives and one for negatives.
// The ranges come from a subsample, which affects only how even they are.
type buckets struct {
	count     int
	low, high int64 // sort keys are clamped to this range
	shift     int
	// slotOf is indexed by 2 * (below(high, key) >> shift), plus 1 for a positive.
	// The positives' slots are numbered first, then the negatives'.
	slotOf []uint16
	kept   []uint16 // each row's slot, or nil
}

func newBuckets(scores []float64) buckets {
	count := min(maxBuckets, len(scores)/bucketRows)
	if count < 2 {
		return buckets{count: 1, slotOf: []uint16{1, 0}}
	}
	const perBucket = 32
	subsample := sortedSubsample(scores, count*perBucket)

	// The ends are left out, so that one outlier does not stretch the range.
	leftOut := 1 + len(subsample)/1024
	b := buckets{
		count: count,
		high:  sortKey(subsample[leftOut]),
		low:   sortKey(subsample[len(subsample)-1-leftOut]),
	}
	b.shift = max(0, bits.Len64(below(b.high, b.low))-bits.Len(uint(count))-6)
	b.slotOf = make([]uint16, 2*(below(b.high, b.low)>>b.shift+1))
	seen := 0
	for step := range len(b.slotOf) / 2 {
		for seen < len(subsample)-1 && sortKey(subsample[seen]) > b.high-int64(step)<<b.shift {
			seen++
		}
		b.slotOf[2*step], b.slotOf[2*step+1] = uint16(count+seen/perBucket), uint16(seen/perBucket)
	}
	return b
}

// sortedSubsample sorts n evenly spaced scores.
func sortedSubsample(scores []float64, n int) []float64 {
	subsample := make([]float64, n)
	for i := range subsample {
		subsample[i] = unsignedZero(scores[i*(len(scores)/n)])
	}
	sortScores(scoredRows{scores: subsample})
	return subsample
}

// findSlots fills slots with those of the first rows.
//
//go:noinline
func (b *buckets) findSlots(slots []uint16, scores []float64, isPositive []bool) {
	// Local copies stay in registers, and equal lengths remove the bounds checks.
	high, width, shift, slotOf := b.high, below(b.high, b.low), b.shift&63, b.slotOf
	scores, isPositive = scores[:len(slots)], isPositive[:len(slots)]
	for i, score := range scores {
		key := sortKey(unsignedZero(score))
		distance := below(high, key)
		if distance > width {
			distance = width * uint64(oneIf(key < high))
		}
		slots[i] = slotOf[2*(distance>>shift)+uint64(oneIf(isPositive[i]))]
	}
}

// slotTable has a number for each slot. A slot is taken modulo its length only to save checking the bounds.
type slotTable [maxSlots]uint32

// countRows counts the rows in [from, to) that go to each slot.
func (b *buckets) countRows(counts []uint32, sample *Sample, from, to int) {
	var buffer [batchRows]uint16
	var table slotTable
	for ; from < to; from += batchRows {
		slots := b.slotsOf(&buffer, from, to)
		b.findSlots(slots, sample.Scores[from:], sample.IsPositive[from:])
		for _, slot := range slots {
			table[slot%maxSlots]++
		}
	}
	copy(counts, table[:])
}

// slotsOf returns the memory for the slots of the first batch of the rows in [from, to).
func (b *buckets) slotsOf(buffer *[batchRows]uint16, from, to int) []uint16 {
	if b.kept != nil {
		return b.kept[from:min(from+batchRows, to)]
	}
	return buffer[:min(batchRows, to-from)]
}

// distribute moves the rows in [from, to), given the index that the first of each slot moves to.
func (b *buckets) distribute(into keyedRows, offsets []uint32, sample *Sample, from, to int) {
	var buffer [batchRows]uint16
	var next slotTable
	copy(next[:], offsets)
	for ; from < to; from += batchRows {
		slots := b.slotsOf(&buffer, from, to)
		if b.kept == nil {
			b.findSlots(slots, sample.Scores[from:], sample.IsPositive[from:])
		}
		next.move(into, slots, sample.Scores[from:][:len(slots)], uint32(from))
	}
}

// move puts each row at the index that the table has for its slot, and advances that.
//
//go:noinline
func (t *slotTable) move(into keyedRows, slots []uint16, scores []float64, firstRow uint32) {
	for i, slot := range slots[:len(scores)] {
		at := t[slot%maxSlots]
		t[slot%maxSlots] = at + 1
		into.keys[at] = sortKey(unsignedZero(scores[i]))
		if into.rows != nil {
			into.rows[at] = firstRow + uint32(i)
		}
	}
}

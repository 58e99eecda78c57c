package metrics

import (
	"math/bits"

	"scorelens/metrics/parallel"
)

const (
	// bucketRows is the size that a bucket aims at: small enough to sort in cache.
	bucketRows = 1 << 13
	// maxBuckets bounds how many memory locations one pass writes to at once.
	maxBuckets = 512
	// spanRows is how many rows one task takes in a parallel pass.
	spanRows = 1 << 18
	// batchRows is how many rows' slots are computed before any is used. A loop
	// that only computes, and one that only stores, both run without stalls.
	batchRows = 512
)

// sortSample returns a sample's positives and negatives, each sorted. One pass
// distributes the rows into buckets, and each bucket is then sorted in cache.
// The rows, if they are kept, are indexes into the sample's scores.
func sortSample(sample Sample, keepRows bool) (positives, negatives scoredRows) {
	n := len(sample.Scores)
	b := newBuckets(sample.Scores)
	slots := 2 * b.count
	offsets := make([]uint32, parallel.SpanCount(n, spanRows)*slots)
	parallel.Spans(n, spanRows, func(span, from, to int) {
		b.countRows(offsets[span*slots:][:slots], sample.Scores[from:to], sample.IsPositive[from:to])
	})

	starts := make([]uint32, slots+1)
	countsToOffsets(offsets, starts)

	all := scoredRows{scores: parallel.Uncleared[float64](n)}
	if keepRows {
		all.rows = parallel.Uncleared[uint32](n)
	}
	parallel.Spans(n, spanRows, func(span, from, to int) {
		b.distribute(all, offsets[span*slots:][:slots], sample.Scores[from:to], sample.IsPositive[from:to], from)
	})
	parallel.Spans(slots, 8, func(_, from, to int) {
		for slot := from; slot < to; slot++ {
			sortScores(all.slice(int(starts[slot]), int(starts[slot+1])))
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
	low, high uint64 // sort keys are clamped to this range
	shift     int
	bucketOf  []uint16 // indexed by (key - low) >> shift
}

func newBuckets(scores []float64) buckets {
	count := min(maxBuckets, len(scores)/bucketRows)
	if count < 2 {
		return buckets{count: 1, bucketOf: []uint16{0}}
	}
	const perBucket = 32
	subsample := sortedSubsample(scores, count*perBucket)

	// The ends are left out, so that one outlier does not stretch the range.
	b := buckets{
		count: count,
		low:   sortKey(subsample[perBucket/2]),
		high:  sortKey(subsample[len(subsample)-perBucket/2]),
	}
	b.shift = max(0, bits.Len64(b.high-b.low)-bits.Len(uint(count))-6)
	b.bucketOf = make([]uint16, (b.high-b.low)>>b.shift+1)
	seen := 0
	for bin := range b.bucketOf {
		for seen < len(subsample)-1 && sortKey(subsample[seen]) < b.low+uint64(bin)<<b.shift {
			seen++
		}
		b.bucketOf[bin] = uint16(seen / perBucket)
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

// slots fills a buffer with the slots of the first rows, and returns that part
// of it. The positives' slots are numbered first, then the negatives'.
func (b *buckets) slots(buffer *[batchRows]uint16, scores []float64, isPositive []bool) []uint16 {
	slots := buffer[:min(batchRows, len(scores))]
	// Local copies stay in registers, and equal lengths remove the bounds checks.
	low, high, shift := b.low, b.high, b.shift&63
	count, bucketOf := uint16(b.count), b.bucketOf
	scores, isPositive = scores[:len(slots)], isPositive[:len(slots)]
	for i, score := range scores {
		key := min(max(sortKey(unsignedZero(score)), low), high)
		slots[i] = bucketOf[(key-low)>>shift] + count*uint16(oneIf(!isPositive[i]))
	}
	return slots
}

func (b buckets) countRows(counts []uint32, scores []float64, isPositive []bool) {
	var buffer [batchRows]uint16
	for from := 0; from < len(scores); from += batchRows {
		for _, slot := range b.slots(&buffer, scores[from:], isPositive[from:]) {
			counts[slot]++
		}
	}
}

func (b buckets) distribute(into scoredRows, offsets []uint32, scores []float64, isPositive []bool, firstRow int) {
	var buffer [batchRows]uint16
	var targets [batchRows]uint32
	for from := 0; from < len(scores); from += batchRows {
		slots := b.slots(&buffer, scores[from:], isPositive[from:])
		for i, slot := range slots {
			targets[i] = offsets[slot]
			offsets[slot]++
		}
		for i, score := range scores[from:][:len(slots)] {
			into.scores[targets[i]] = unsignedZero(score)
		}
		if into.rows != nil {
			for i, target := range targets[:len(slots)] {
				into.rows[target] = uint32(firstRow + from + i)
			}
		}
	}
}

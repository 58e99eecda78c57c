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
	keyed := all.keyed()
	parallel.Spans(n, spanRows, func(span, from, to int) {
		b.distribute(keyed, offsets[span*slots:][:slots], sample.Scores[from:to], sample.IsPositive[from:to], from)
	})
	parallel.Spans(slots, 8, func(_, from, to int) {
		for slot := from; slot < to; slot++ {
			bucket := keyed.slice(int(starts[slot]), int(starts[slot+1]))
			sortKeys(bucket)
			bucket.flip()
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
	// slotOf is indexed by a row's bin, which is twice (key - low) >> shift, plus 1 for a positive.
	// The positives' slots are numbered first, then the negatives'.
	slotOf []uint16
}

func newBuckets(scores []float64) buckets {
	count := min(maxBuckets, len(scores)/bucketRows)
	if count < 2 {
		return buckets{count: 1, slotOf: []uint16{1, 0}}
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
	b.slotOf = make([]uint16, 2*((b.high-b.low)>>b.shift+1))
	seen := 0
	for step := range len(b.slotOf) / 2 {
		for seen < len(subsample)-1 && sortKey(subsample[seen]) < b.low+uint64(step)<<b.shift {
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

// batch is the sort keys and the bins of some rows.
type batch struct {
	keys [batchRows]uint64
	bins [batchRows]uint32
}

// fill takes the first rows, and returns how many. It looks nothing up, since
// the compiler clamps with branches any number that an address depends on.
func (b *buckets) fill(into *batch, scores []float64, isPositive []bool) int {
	n := min(batchRows, len(scores))
	// Local copies stay in registers, and equal lengths remove the bounds checks.
	low, high, shift := b.low, b.high, b.shift&63
	keys, bins := into.keys[:n], into.bins[:n]
	scores, isPositive = scores[:n], isPositive[:n]
	for i, score := range scores {
		key := sortKey(unsignedZero(score))
		keys[i] = key
		bins[i] = 2*uint32((min(max(key, low), high)-low)>>shift) + uint32(oneIf(isPositive[i]))
	}
	return n
}

func (b *buckets) countRows(counts []uint32, scores []float64, isPositive []bool) {
	var rows batch
	slotOf := b.slotOf
	for from := 0; from < len(scores); from += batchRows {
		for _, bin := range rows.bins[:b.fill(&rows, scores[from:], isPositive[from:])] {
			counts[slotOf[bin]]++
		}
	}
}

func (b *buckets) distribute(into keyedRows, offsets []uint32, scores []float64, isPositive []bool, firstRow int) {
	var rows batch
	for from := 0; from < len(scores); from += batchRows {
		// Each row's bin is overwritten with the index that the row moves to.
		targets := rows.bins[:b.fill(&rows, scores[from:], isPositive[from:])]
		takePlaces(targets, b.slotOf, offsets)
		scatter(into.keys, rows.keys[:len(targets)], targets)
		if into.rows != nil {
			for i, target := range targets {
				into.rows[target] = uint32(firstRow + from + i)
			}
		}
	}
}

//go:noinline
func takePlaces(bins []uint32, slotOf []uint16, offsets []uint32) {
	for i, bin := range bins {
		offset := &offsets[slotOf[bin]]
		bins[i] = *offset
		*offset++
	}
}

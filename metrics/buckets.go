package metrics

import (
	"math/bits"
	"slices"
	"sync"

	"scorelens/metrics/parallel"
)

const (
	// bucketRows is the size that a bucket aims at: small enough to sort in cache.
	bucketRows = 1 << 13
	// maxBuckets bounds how many memory locations one pass writes to at once.
	maxBuckets = 256
	// maxBins is how many equal bins the range of the keys may have. Each bucket is a run of bins.
	maxBins = 1 << 15
	// spanRows is how many rows one task takes in a parallel pass.
	spanRows = 1 << 18
	// batchRows is how many rows' buckets are found before any is used. A loop
	// that only searches, and one that only stores, both run without stalls.
	batchRows = 512
	// maxKeptRows is the most rows whose buckets are kept between the passes. More are found again, to save memory.
	maxKeptRows = 1 << 22
)

var spareKept = sync.Pool{New: func() any { return new([]uint8) }}

// sortSample returns a sample's positives and negatives, each sorted. One pass
// distributes the rows into buckets, and each bucket is then sorted in cache.
// The rows, if they are kept, are indexes into the sample's scores.
func sortSample(sample Sample, keepRows bool) (positives, negatives scoredRows) {
	n := len(sample.Scores)
	b := newBuckets(sample.Scores)
	slots := 2 * b.count
	if n <= maxKeptRows {
		kept := spareKept.Get().(*[]uint8)
		defer spareKept.Put(kept)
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
	parallel.Spans(n, spanRows, func(span, from, to int) {
		b.distribute(all, offsets[span*slots:][:slots], &sample, from, to)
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
// The positives' slots are numbered first, then the negatives'.
// The ranges come from a subsample, which affects only how even they are.
type buckets struct {
	count int
	// bucketOf is indexed by key>>shift - lowest. A key beyond either end has that end's bucket.
	bucketOf *[maxBins]uint8
	shift    int
	lowest   int64
	kept     []uint8 // each row's bucket, or nil
}

// oneBucket puts every key in bucket 0.
var oneBucket [maxBins]uint8

func newBuckets(scores []float64) buckets {
	count := min(maxBuckets, len(scores)/bucketRows)
	if count < 2 {
		return buckets{count: 1, bucketOf: &oneBucket, shift: 63}
	}
	const perBucket = 32
	subsample := sortedSubsample(scores, count*perBucket)

	// The ends are left out, so that one outlier does not stretch the range.
	leftOut := 1 + len(subsample)/1024
	high, low := sortKey(subsample[leftOut]), sortKey(subsample[len(subsample)-1-leftOut])
	shift := max(0, bits.Len64(below(high, low))-bits.Len(uint(count))-6)
	b := buckets{count: count, bucketOf: new([maxBins]uint8), shift: shift, lowest: low >> shift}
	seen := 0
	for bin := range slices.Backward(b.bucketOf[:b.bin(high)+1]) {
		for seen < len(subsample)-1 && sortKey(subsample[seen])>>shift > b.lowest+int64(bin) {
			seen++
		}
		b.bucketOf[bin] = uint8(seen / perBucket)
	}
	return b
}

// sortedSubsample sorts n evenly spaced scores.
func sortedSubsample(scores []float64, n int) []float64 {
	subsample := make([]float64, n)
	for i := range subsample {
		subsample[i] = scores[i*(len(scores)/n)]
	}
	sortScores(scoredRows{scores: subsample})
	return subsample
}

// batch is the memory for finding the buckets of some rows.
type batch struct {
	keys    [batchRows]int64
	buckets [batchRows]uint8
}

// memoryFor returns where to keep the buckets of the first batch of the rows in [from, to).
func (b *buckets) memoryFor(buffer *batch, from, to int) []uint8 {
	if b.kept != nil {
		return b.kept[from:min(from+batchRows, to)]
	}
	return buffer.buckets[:min(batchRows, to-from)]
}

// find fills found with the buckets of the first scores.
func (b *buckets) find(found []uint8, scores []float64, buffer *batch) {
	// A score's own bits will do for its key, unless the buckets tell negative scores apart.
	keys := bitsOf(scores[:len(found)])
	if b.lowest < 0 {
		keys = buffer.keys[:len(found)]
		toKeys(keys, scores)
	}
	b.lookUp(found, keys)
}

// lookUp takes four keys at a time, and is not inlined so that its loop has the registers to itself.
//
//go:noinline
func (b *buckets) lookUp(found []uint8, keys []int64) {
	bucketOf, shift, lowest := b.bucketOf, b.shift&63, b.lowest
	found = found[:len(keys)]
	i := 0
	for ; i < len(keys)-3; i += 4 {
		p, q := uint64(keys[i]>>shift-lowest), uint64(keys[i+1]>>shift-lowest)
		r, s := uint64(keys[i+2]>>shift-lowest), uint64(keys[i+3]>>shift-lowest)
		if p|q|r|s >= maxBins {
			p, q, r, s = b.bin(keys[i]), b.bin(keys[i+1]), b.bin(keys[i+2]), b.bin(keys[i+3])
		}
		found[i], found[i+1] = bucketOf[p%maxBins], bucketOf[q%maxBins]
		found[i+2], found[i+3] = bucketOf[r%maxBins], bucketOf[s%maxBins]
	}
	for ; i < len(keys); i++ {
		found[i] = bucketOf[b.bin(keys[i])]
	}
}

// bin returns the index of any key in bucketOf.
func (b *buckets) bin(key int64) uint64 {
	return min(uint64(max(key>>(b.shift&63), b.lowest)-b.lowest), maxBins-1)
}

// slotTable has two numbers for each bucket: its negatives' and its positives'.
type slotTable [maxBuckets][2]uint32

// countRows counts the rows in [from, to) that go to each slot.
func (b *buckets) countRows(counts []uint32, sample *Sample, from, to int) {
	var buffer batch
	var table slotTable
	for ; from < to; from += batchRows {
		found := b.memoryFor(&buffer, from, to)
		b.find(found, sample.Scores[from:], &buffer)
		table.count(found, sample.IsPositive[from:])
	}
	for bucket, slots := range table[:b.count] {
		counts[b.count+bucket], counts[bucket] = slots[0], slots[1]
	}
}

//go:noinline
func (t *slotTable) count(buckets []uint8, isPositive []bool) {
	for i, is := range isPositive[:len(buckets)] {
		t[buckets[i]][oneIf(is)&1]++
	}
}

// distribute moves the rows in [from, to), given the index that the first of each slot moves to.
func (b *buckets) distribute(into scoredRows, offsets []uint32, sample *Sample, from, to int) {
	var buffer batch
	var next slotTable
	for bucket := range b.count {
		next[bucket] = [2]uint32{offsets[b.count+bucket], offsets[bucket]}
	}
	for ; from < to; from += batchRows {
		found := b.memoryFor(&buffer, from, to)
		if b.kept == nil {
			b.find(found, sample.Scores[from:], &buffer)
		}
		if into.rows == nil {
			next.move(into.scores, found, sample, from)
		} else {
			next.moveWithRows(into, found, sample, from)
		}
	}
}

// take returns the index that the table has for a slot, and advances it.
func (t *slotTable) take(bucket uint8, isPositive bool) uint32 {
	next := &t[bucket][oneIf(isPositive)&1]
	at := *next
	*next = at + 1
	return at
}

//go:noinline
func (t *slotTable) move(into []float64, buckets []uint8, sample *Sample, from int) {
	scores, isPositive := sample.Scores[from:][:len(buckets)], sample.IsPositive[from:][:len(buckets)]
	for i, bucket := range buckets {
		into[t.take(bucket, isPositive[i])] = scores[i]
	}
}

//go:noinline
func (t *slotTable) moveWithRows(into scoredRows, buckets []uint8, sample *Sample, from int) {
	scores, isPositive := sample.Scores[from:][:len(buckets)], sample.IsPositive[from:][:len(buckets)]
	rows := into.rows[:len(into.scores)]
	for i, bucket := range buckets {
		at := t.take(bucket, isPositive[i])
		into.scores[at], rows[at] = scores[i], uint32(from+i)
	}
}

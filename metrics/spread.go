package metrics

import (
	"math/bits"

	"scorelens/metrics/fresh"
	"scorelens/metrics/parallel"
)

const (
	// bucketRows is the size that a bucket aims at: small enough to sort in cache.
	bucketRows = 1 << 13
	// maxBuckets bounds how many places the spreading pass writes to at once.
	maxBuckets = 512
	// spanRows is how many rows one task takes in a parallel pass.
	spanRows = 1 << 18
)

// splitter sends scores to buckets of about equal size, highest scores first.
// It is learnt from a sample, which affects only how even the buckets are.
type splitter struct {
	low, high uint64
	shift     int
	buckets   int
	bucketOf  []uint16 // by (key - low) >> shift
}

var oneBucket = splitter{buckets: 1, bucketOf: []uint16{0}}

// sortedSample sorts n evenly spaced scores.
func sortedSample(scores []float64, n int) []float64 {
	sample := make([]float64, n)
	for i := range sample {
		sample[i] = scores[i*(len(scores)/n)] + 0
	}
	sortRun(run{scores: sample})
	return sample
}

func newSplitter(scores []float64) splitter {
	buckets := min(maxBuckets, len(scores)/bucketRows)
	if buckets < 2 {
		return oneBucket
	}
	const perBucket = 32
	sample := sortedSample(scores, buckets*perBucket)

	// The ends are left out, so that one outlier does not stretch the range.
	s := splitter{low: sortKey(sample[perBucket/2]), high: sortKey(sample[len(sample)-perBucket/2]), buckets: buckets}
	s.shift = max(0, bits.Len64(s.high-s.low)-bits.Len(uint(buckets))-6)
	s.bucketOf = make([]uint16, (s.high-s.low)>>s.shift+1)
	seen := 0
	for bin := range s.bucketOf {
		for seen < len(sample)-1 && sortKey(sample[seen]) < s.low+uint64(bin)<<s.shift {
			seen++
		}
		s.bucketOf[bin] = uint16(seen / perBucket)
	}
	return s
}

// sortSample returns a sample's positives and negatives, each sorted. One
// pass deals the rows into buckets, and each bucket is then sorted in cache.
// Adding 0 to a score turns -0 into 0.
func sortSample(sample Sample, keepRows bool) (positives, negatives run) {
	n := len(sample.Scores)
	split := newSplitter(sample.Scores)
	slots := 2 * split.buckets
	places := make([]uint32, parallel.SpanCount(n, spanRows)*slots)
	parallel.Spans(n, spanRows, func(span, from, to int) {
		split.count(places[span*slots:][:slots], sample.Scores[from:to], sample.IsPositive[from:to])
	})

	starts := make([]uint32, slots+1)
	countsToPlaces(places, starts)

	all := run{scores: fresh.Make[float64](n)}
	if keepRows {
		all.rows = fresh.Make[uint32](n)
	}
	parallel.Spans(n, spanRows, func(span, from, to int) {
		split.deal(all, places[span*slots:][:slots], sample.Scores[from:to], sample.IsPositive[from:to], from)
	})
	parallel.Spans(slots, 8, func(_, from, to int) {
		for slot := from; slot < to; slot++ {
			sortRun(all.slice(int(starts[slot]), int(starts[slot+1])))
		}
	})
	firstNegative := int(starts[split.buckets])
	return all.slice(0, firstNegative), all.slice(firstNegative, n)
}

// countsToPlaces turns each span's count of rows for each slot into the place
// of the first of them, and fills in where each slot starts and the last ends.
func countsToPlaces(counts, starts []uint32) {
	slots := len(starts) - 1
	for slot := range slots {
		next := starts[slot]
		for at := slot; at < len(counts); at += slots {
			counts[at], next = next, next+counts[at]
		}
		starts[slot+1] = next
	}
}

// batchRows is how many slots are worked out ahead of their use. Loops that
// only compute, and loops that only store, both run without stalls.
const batchRows = 512

// slots fills a buffer with the slots of the first rows, and returns that part
// of it. The positives' buckets are numbered first, then the negatives'.
func (s *splitter) slots(buffer *[batchRows]uint16, scores []float64, isPositive []bool) []uint16 {
	slots := buffer[:min(batchRows, len(scores))]
	low, high, shift, buckets, bucketOf := s.low, s.high, s.shift&63, uint16(s.buckets), s.bucketOf
	scores, isPositive = scores[:len(slots)], isPositive[:len(slots)]
	for i, score := range scores {
		slots[i] = bucketOf[(min(max(sortKey(score+0), low), high)-low)>>shift] + buckets*uint16(one(!isPositive[i]))
	}
	return slots
}

func (s splitter) count(counts []uint32, scores []float64, isPositive []bool) {
	var buffer [batchRows]uint16
	for from := 0; from < len(scores); from += batchRows {
		for _, slot := range s.slots(&buffer, scores[from:], isPositive[from:]) {
			counts[slot]++
		}
	}
}

func (s splitter) deal(into run, places []uint32, scores []float64, isPositive []bool, firstRow int) {
	var buffer [batchRows]uint16
	var targets [batchRows]uint32
	for from := 0; from < len(scores); from += batchRows {
		slots := s.slots(&buffer, scores[from:], isPositive[from:])
		for i, slot := range slots {
			targets[i] = places[slot]
			places[slot]++
		}
		for i, score := range scores[from:][:len(slots)] {
			into.scores[targets[i]] = score + 0
		}
		if into.rows != nil {
			for i, target := range targets[:len(slots)] {
				into.rows[target] = uint32(firstRow + from + i)
			}
		}
	}
}

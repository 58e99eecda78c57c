package metrics

import (
	"maps"
	"math"
	"slices"
	"sync/atomic"

	"scorelens/metrics/parallel"
)

const (
	tallyBits   = 18 // of a tally's hash table
	mostTallied = 1 << (tallyBits - 1)
)

// tally counts the negatives and positives at each distinct score.
type tally struct {
	slots []tallySlot
	used  int
}

type tallySlot struct {
	key    uint64 // the score's bits, inverted so that only a free slot has 0
	counts [2]uint32
}

// tallied returns a large sample of few distinct scores as one counted row for
// each score and label. That has the same figures, and is far less to sort.
// Any other sample is returned as it is.
func tallied(sample Sample) Sample {
	if len(sample.Scores) < 2*spanRows || !hasManyTies(sample.Scores) {
		return sample
	}
	tallies := make([]tally, parallel.Workers())
	var isFull atomic.Bool
	parallel.For(parallel.SpanCount(len(sample.Scores), spanRows), func(worker, span int) {
		from, to := span*spanRows, min((span+1)*spanRows, len(sample.Scores))
		if !isFull.Load() && !tallies[worker].add(sample.Scores[from:to], sample.IsPositive[from:to]) {
			isFull.Store(true)
		}
	})
	// Merged, the result does not depend on which worker took which span.
	merged := map[uint64][2]uint32{}
	for i := 0; i < len(tallies) && !isFull.Load(); i++ {
		for _, slot := range tallies[i].slots {
			if slot.key != 0 {
				counts := merged[slot.key]
				merged[slot.key] = [2]uint32{counts[0] + slot.counts[0], counts[1] + slot.counts[1]}
			}
		}
	}
	if isFull.Load() || len(merged) > mostTallied {
		return sample
	}
	counted := Sample{AreCounts: true}
	for _, key := range slices.Sorted(maps.Keys(merged)) {
		for label, count := range merged[key] {
			if count > 0 {
				counted.Scores = append(counted.Scores, math.Float64frombits(^key))
				counted.IsPositive = append(counted.IsPositive, label == 1)
				counted.Weights = append(counted.Weights, float64(count))
			}
		}
	}
	return counted
}

// hasManyTies looks for as many repeats in a sample as about 100,000 distinct
// scores would give.
func hasManyTies(scores []float64) bool {
	const size, repeats = 4096, 64
	return len(slices.Compact(sortedSample(scores, size))) < size-repeats
}

// add reports false if there are too many distinct scores.
func (t *tally) add(scores []float64, isPositive []bool) bool {
	const mask, scramble = 1<<tallyBits - 1, 0x9e3779b97f4a7c15
	if t.slots == nil {
		t.slots = make([]tallySlot, mask+1)
	}
	slots := (*[mask + 1]tallySlot)(t.slots)
	for i, score := range scores {
		key := ^math.Float64bits(score)
		at := (key ^ key>>32) * scramble >> (64 - tallyBits)
		for ; slots[at].key != key; at = (at + 1) & mask {
			if slots[at].key == 0 {
				if t.used++; t.used > mostTallied {
					return false
				}
				slots[at].key = key
				break
			}
		}
		slots[at].counts[one(isPositive[i])]++
	}
	return true
}

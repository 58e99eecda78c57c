package boxes

import (
	"math"
	"math/bits"

	"scorelens/metrics"
)

// gridSet has a bit for each of gridIoUs.
type gridSet uint16

// reachOf is the IoUs of the grid that an overlap comes up to.
func reachOf(iou float64) (reach gridSet) {
	for t := 0; t < len(gridIoUs) && iou >= gridIoUs[t]; t++ {
		reach |= 1 << t
	}
	return reach
}

// classPass works out the numbers of one class. It writes only that class's part of its slices.
type classPass struct {
	*classBoxes
	taken []gridSet // by object: where it has been matched
	// The influences on the class's AP, summed over the grid: by object, and by place in the ranking.
	ofObjects, ofDetections []float64
	optimism                float64 // also summed over the grid

	// above has, for each IoU, how many false alarms outrank each match.
	above [len(gridIoUs)][]uint32
	// wanted is the objects that must be found in the range of sizes.
	wanted []uint32
	// verdicts is what became of each ranked detection.
	verdicts []verdict
}

// verdict says at which IoUs a detection is a match, and at which it does not count.
type verdict struct{ matched, leftOut gridSet }

func (p *classPass) numbers(set *Set) (numbers Numbers) {
	for n := range numbers {
		numbers[n] = math.NaN()
	}
	p.verdicts = make([]verdict, len(p.ranked))
	for i := range sizeRanges {
		size := sizeSet(1) << i
		p.wanted = p.wanted[:0]
		for _, object := range p.objects {
			p.taken[object] = 0
			if set.Objects[object].sizes()&size != 0 {
				p.wanted = append(p.wanted, object)
			}
		}
		objects := len(p.wanted)
		if objects == 0 || i > 0 && !set.IsInPixels {
			continue
		}
		p.matchOnGrid(size)
		var orders [len(gridIoUs)]metrics.Order
		var areas, matches float64
		for t, above := range p.above {
			orders[t] = metrics.NewOrder(above, objects)
			areas += orders[t].COCO101()
			matches += float64(len(above))
		}
		ap := areas / float64(len(gridIoUs))
		chances := float64(objects * len(gridIoUs))
		if i > 0 {
			numbers[APSmall+Number(i-1)] = ap
			numbers[ARSmall+Number(i-1)] = matches / chances
			continue
		}
		numbers[AP] = ap
		numbers[AP50] = orders[0].COCO101()
		numbers[AP75] = orders[5].COCO101()
		numbers[AR1] = p.matchesWithin(1) / chances
		numbers[AR10] = p.matchesWithin(10) / chances
		numbers[AR100] = matches / chances
		for t, order := range orders {
			p.addInfluence(1<<t, order.Influence())
			p.optimism += order.Optimism()
		}
	}
	return numbers
}

// matchOnGrid fills in above and verdicts for one range of sizes.
func (p *classPass) matchOnGrid(size sizeSet) {
	for t := range p.above {
		p.above[t] = p.above[t][:0]
	}
	var inRange uint32               // the detections so far that are false alarms unless they match
	var spared [len(gridIoUs)]uint32 // those of them that did
	for i := range p.ranked {
		d := &p.ranked[i]
		var counts uint32
		if d.sizes&size != 0 {
			counts = 1
		}
		v := p.take(d, size)
		for left := uint16(v.matched); left != 0; left &= left - 1 {
			t := bits.TrailingZeros16(left)
			p.above[t] = append(p.above[t], inRange-spared[t])
			spared[t] += counts
		}
		for left := uint16(v.leftOut); left != 0 && counts > 0; left &= left - 1 {
			spared[bits.TrailingZeros16(left)]++
		}
		if counts == 0 {
			v.leftOut = ^v.matched
		}
		p.verdicts[i] = v
		inRange += counts
	}
}

// take matches a detection at every IoU of the grid. With only one object to choose from, it does so in one step.
func (p *classPass) take(d *rankedDetection, size sizeSet) (v verdict) {
	if d.choices == 1 {
		p.takeAt(&v, &p.pairs[d.only], d.reach, size)
	}
	for t := 0; d.choices > 1 && t < len(gridIoUs); t++ {
		bit := gridSet(1) << t
		isTaken := func(object uint32) bool { return p.taken[object]&bit != 0 }
		if best := bestPair(p.pairsOf(d), gridIoUs[t], size, isTaken); best != nil {
			p.takeAt(&v, best, bit, size)
		}
	}
	return v
}

// takeAt matches a pair at those of some IoUs where its object is free, as a crowd always is.
func (p *classPass) takeAt(v *verdict, with *pair, ious gridSet, size sizeSet) {
	if !with.isCrowd {
		ious &^= p.taken[with.object]
		p.taken[with.object] |= ious
	}
	if with.sizes&size != 0 {
		v.matched |= ious
	} else {
		v.leftOut |= ious
	}
}

// matchesWithin counts, over the grid, the matches among the first detections of each image.
func (p *classPass) matchesWithin(first uint8) float64 {
	matches := 0
	for i, v := range p.verdicts {
		if p.ranked[i].inImage < first {
			matches += bits.OnesCount16(uint16(v.matched))
		}
	}
	return float64(matches)
}

// addInfluence takes the influences at one IoU of the grid.
func (p *classPass) addInfluence(bit gridSet, influence metrics.OrderInfluence) {
	matches := 0
	for i, v := range p.verdicts {
		switch {
		case v.matched&bit != 0:
			p.ofDetections[i] += influence.Positives[matches]
			matches++
		case v.leftOut&bit == 0:
			p.ofDetections[i] += influence.Negatives[matches]
		}
	}
	for _, object := range p.wanted {
		if p.taken[object]&bit == 0 {
			p.ofObjects[object] += influence.Unranked
		}
	}
}

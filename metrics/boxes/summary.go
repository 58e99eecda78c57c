package boxes

import (
	"math"
	"math/bits"

	"scorelens/metrics"
	"scorelens/metrics/parallel"
)

// gridIoUs are those that COCO's AP is a mean over, rounded as NumPy's linspace rounds them.
var gridIoUs = [...]float64{0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.8999999999999999, 0.95}

// sizeRanges are the areas of all, small, medium and large boxes. Both ends are within a range.
var sizeRanges = [...][2]float64{{0, 1e10}, {0, 32 * 32}, {32 * 32, 96 * 96}, {96 * 96, 1e10}}

// sizeSet has a bit for each of sizeRanges.
type sizeSet uint8

const everySize sizeSet = 1<<len(sizeRanges) - 1

func sizesOf(area float64) (sizes sizeSet) {
	for i, ends := range sizeRanges {
		if area >= ends[0] && area <= ends[1] {
			sizes |= 1 << i
		}
	}
	return sizes
}

func (o *Object) sizes() sizeSet {
	if o.IsCrowd {
		return 0
	}
	return sizesOf(o.Size)
}

// Number is one of the twelve COCO numbers.
type Number uint8

// The numbers, in the order that pycocotools prints them.
const (
	AP Number = iota
	AP50
	AP75
	APSmall
	APMedium
	APLarge
	AR1
	AR10
	AR100
	ARSmall
	ARMedium
	ARLarge
)

// Numbers is indexed by [Number]. One is NaN where there are no objects to measure it on.
type Numbers [ARLarge + 1]float64

// Key is the number's name in a report's JSON.
func (n Number) Key() string {
	return [...]string{
		"ap", "ap50", "ap75", "ap_small", "ap_medium", "ap_large",
		"ar1", "ar10", "ar100", "ar_small", "ar_medium", "ar_large",
	}[n]
}

// Summary is COCO's evaluation, which depends on no chosen IoU or threshold.
type Summary struct {
	Overall Numbers // the means over the classes where they are defined
	Classes []Numbers
	// Influence is each image's on the overall AP: the derivative with respect to its weight.
	// Step AP stands in for the 101-point area, whose own derivative is mostly jumps.
	Influence []float64

	imagesWithObjects int
}

// Spread is that of the overall AP, with the image as the unit.
func (s *Summary) Spread() metrics.Spread { return metrics.SpreadOf(s.Influence, metrics.Design{}) }

// Interval is the 95% confidence interval of the overall AP.
func (s *Summary) Interval() metrics.Interval {
	return s.Spread().ShareInterval(s.Overall[AP], float64(s.imagesWithObjects))
}

// Summary is worked out on all cores, the first time that it is asked for.
func (o *Overlaps) Summary() *Summary {
	o.summaryOnce.Do(func() { o.summary = o.summarise() })
	return o.summary
}

func (o *Overlaps) summarise() *Summary {
	s := &Summary{Classes: make([]Numbers, o.Classes), Influence: make([]float64, o.Images)}
	taken := make([]gridSet, len(o.Objects))
	ofObjects := make([]float64, len(o.Objects))
	ofDetections := make([][]float64, o.Classes)
	parallel.For(o.Classes, func(_, class int) {
		c := &o.classes[class]
		ofDetections[class] = make([]float64, len(c.ranked))
		pass := classPass{classBoxes: c, taken: taken, ofObjects: ofObjects, ofDetections: ofDetections[class]}
		s.Classes[class] = pass.numbers(&o.Set)
	})
	var measured [len(s.Overall)]float64 // how many classes have each number
	for _, numbers := range s.Classes {
		for n, value := range numbers {
			if !math.IsNaN(value) {
				s.Overall[n] += value
				measured[n]++
			}
		}
	}
	for n := range s.Overall {
		s.Overall[n] /= measured[n]
	}
	scale := 1 / (max(1, measured[AP]) * float64(len(gridIoUs)))
	for class, influences := range ofDetections {
		for i, influence := range influences {
			s.Influence[o.classes[class].ranked[i].image] += scale * influence
		}
	}
	hasObject := make([]bool, o.Images)
	for i, object := range o.Objects {
		s.Influence[object.Image] += scale * ofObjects[i]
		if !object.IsCrowd && !hasObject[object.Image] {
			hasObject[object.Image] = true
			s.imagesWithObjects++
		}
	}
	return s
}

// gridSet has a bit for each of gridIoUs.
type gridSet uint16

// classPass works out the numbers of one class. It writes only that class's part of its slices.
type classPass struct {
	*classBoxes
	taken []gridSet // by object: where it has been matched
	// The influences on the class's AP, summed over the grid: by object, and by place in the ranking.
	ofObjects, ofDetections []float64

	// above has, for each IoU, how many false alarms outrank each match.
	above [len(gridIoUs)][]uint32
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
		objects := 0
		for _, object := range p.objects {
			p.taken[object] = 0
			objects += bits.OnesCount8(uint8(set.Objects[object].sizes() & size))
		}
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
			p.addInfluence(set.Objects, 1<<t, order.Influence())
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
		var v verdict
		for t := 0; d.mayMatch && t < len(gridIoUs); t++ {
			bit := gridSet(1) << t
			best := bestPair(p.pairsOf(d), gridIoUs[t], size, func(object uint32) bool { return p.taken[object]&bit != 0 })
			if best == nil {
				continue
			}
			p.taken[best.object] |= bit
			if best.sizes&size != 0 {
				v.matched |= bit
				p.above[t] = append(p.above[t], inRange-spared[t])
			} else {
				v.leftOut |= bit
			}
			spared[t] += counts
		}
		if counts == 0 {
			v.leftOut = ^v.matched
		}
		p.verdicts[i] = v
		inRange += counts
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
func (p *classPass) addInfluence(objects []Object, bit gridSet, influence metrics.OrderInfluence) {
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
	for _, object := range p.objects {
		if p.taken[object]&bit == 0 && objects[object].sizes() != 0 {
			p.ofObjects[object] += influence.Unranked
		}
	}
}

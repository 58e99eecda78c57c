package boxes

import (
	"math"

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
	optimism          float64 // of the overall AP
}

// Spread is that of the overall AP, with the image as the unit.
func (s *Summary) Spread() metrics.Spread { return metrics.SpreadOf(s.Influence, metrics.Design{}) }

// Interval is the 95% confidence interval of the overall AP. It reaches further down than
// up, since AP is too high in classes with few objects, and a mean over classes does not mend that.
func (s *Summary) Interval() metrics.Interval {
	return s.Spread().ShareInterval(s.Overall[AP], s.optimism, float64(s.imagesWithObjects))
}

// Summary is worked out on all cores, the first time that it is asked for.
func (o *Overlaps) Summary() *Summary { return o.summary() }

// PrepareSummary starts on the summary in the background. A panic there is raised again by [Overlaps.Summary].
func (o *Overlaps) PrepareSummary() {
	go func() {
		defer func() { _ = recover() }()
		o.summary()
	}()
}

func (o *Overlaps) summarise() *Summary {
	s := &Summary{Classes: make([]Numbers, o.Classes), Influence: make([]float64, o.Images)}
	taken := make([]gridSet, len(o.Objects))
	ofObjects := make([]float64, len(o.Objects))
	ofDetections := make([][]float64, o.Classes)
	optimisms := make([]float64, o.Classes)
	parallel.For(o.Classes, func(_, class int) {
		c := &o.classes[class]
		ofDetections[class] = make([]float64, len(c.ranked))
		pass := classPass{classBoxes: c, taken: taken, ofObjects: ofObjects, ofDetections: ofDetections[class]}
		s.Classes[class] = pass.numbers(&o.Set)
		optimisms[class] = pass.optimism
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
		s.optimism += scale * optimisms[class]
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

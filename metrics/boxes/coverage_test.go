package boxes

import (
	"math/rand/v2"
	"slices"
	"testing"

	"scorelens/metrics"
)

// twoDetectors are synthetic and equally good. An image's difficulty is shared by its boxes, and by both.
func twoDetectors(random *rand.Rand, images, classes int) (sets [2]Set) {
	var objects []Object
	for image := range uint32(images) {
		blur := 1.5 + 6*random.Float64()
		for range random.IntN(8) {
			box := Box{500 * random.Float64(), 500 * random.Float64(), 50, 50}
			class := uint32(random.IntN(classes))
			objects = append(objects, Object{Box: box, Size: box.Area(), Image: image, Class: class})
			for i := range sets {
				near := Box{box.X + blur*random.NormFloat64(), box.Y + blur*random.NormFloat64(), 50, 50}
				stray := Box{500 * random.Float64(), 500 * random.Float64(), 50, 50}
				sets[i].Detections = append(sets[i].Detections,
					Detection{near, 2 - blur/5 + random.NormFloat64(), image, class},
					Detection{stray, random.NormFloat64() - 0.5, image, class})
			}
		}
	}
	for i := range sets {
		sets[i].Images, sets[i].Classes, sets[i].Objects = images, classes, objects
	}
	return sets
}

func coverage(images, classes, trials int) (covered, falseWins float64) {
	random := rand.New(rand.NewPCG(1, 0))
	truth := Compare(twoDetectors(random, 30_000, classes)[0]).Summary().Overall[AP]
	for range trials {
		sets := twoDetectors(random, images, classes)
		a, b := Compare(sets[0]).Summary(), Compare(sets[1]).Summary()
		if interval := a.Interval(); interval.Low <= truth && truth <= interval.High {
			covered++
		}
		differences := slices.Clone(a.Influence)
		for image, influence := range b.Influence {
			differences[image] -= influence
		}
		if metrics.SpreadOf(differences, metrics.Design{}).PValue(a.Overall[AP]-b.Overall[AP]) < metrics.Alpha {
			falseWins++
		}
	}
	return covered / float64(trials), falseWins / float64(trials)
}

func TestIntervalAndPairedTestKeepTheirLevel(t *testing.T) {
	for _, classes := range []int{3, 20} {
		covered, falseWins := coverage(150, classes, 200)
		if covered < 0.92 || falseWins == 0 || falseWins > 0.08 {
			t.Errorf("%d classes: the interval covers %v of samples, and equal detectors differ in %v",
				classes, covered, falseWins)
		}
	}
}

package metrics

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// Gap is the difference between a higher and a lower proportion among many.
type Gap struct {
	High, Low  int // their indexes
	Difference float64
	// Interval holds however the two were chosen, since it allows for every pair.
	Interval Interval
}

// IsShown reports whether the gap is beyond chance.
func (g Gap) IsShown() bool { return g.Interval.Low > 0 }

// WidestGap finds the highest and the lowest of n proportions, which need a value and trials. Small
// samples often have those by luck, so if their gap could be chance and that of the two that
// are surest to stand out cannot, it returns the latter. It needs two that are defined.
func WidestGap(n int, at func(i int) Proportion, alpha float64) (gap Gap, isDefined bool) {
	proportions := make([]Proportion, 0, n)
	indexes := make([]int, 0, n)
	var pooled Mean
	for i := range n {
		if p := at(i); !math.IsNaN(p.Value) && p.Trials > 0 {
			proportions = append(proportions, p)
			indexes = append(indexes, i)
			pooled.Add(p.Value, p.Trials)
		}
	}
	count := float64(len(proportions))
	if count < 2 {
		return Gap{}, false
	}
	z := -mathext.NormalQuantile(alpha / (count * (count - 1)))
	between := func(key func(Proportion) float64) Gap {
		high, low := extremes(proportions, key)
		return Gap{
			indexes[high], indexes[low], proportions[high].Value - proportions[low].Value,
			differenceInterval(proportions[high], proportions[low], z),
		}
	}
	widest := between(func(p Proportion) float64 { return p.Value })
	if widest.IsShown() {
		return widest, true
	}
	mean := pooled.Value()
	surest := between(func(p Proportion) float64 {
		return math.Copysign(p.Trials*divergence(p.Value, mean), p.Value-mean)
	})
	if surest.IsShown() {
		return surest, true
	}
	return widest, true
}

// extremes returns two different indexes, of the highest and of the lowest key.
func extremes(proportions []Proportion, key func(Proportion) float64) (high, low int) {
	highest, lowest := math.Inf(-1), math.Inf(1)
	for i, p := range proportions {
		value := key(p)
		if value > highest {
			high, highest = i, value
		}
		if value <= lowest {
			low, lowest = i, value
		}
	}
	return high, low
}

// differenceInterval joins the limits of two proportions, as Newcombe (1998) does.
func differenceInterval(high, low Proportion, z float64) Interval {
	difference := high.Value - low.Value
	return Interval{
		difference - math.Hypot(high.Value-high.limit(0, z), low.limit(1, z)-low.Value),
		difference + math.Hypot(high.limit(1, z)-high.Value, low.Value-low.limit(0, z)),
	}
}

// limit is the likelihood-ratio limit towards 0 or 1, with a continuity correction.
// Unlike Wilson's, it holds far into the tail of a small sample.
func (p Proportion) limit(towards, z float64) float64 {
	corrected := min(max(p.Value+(towards-0.5)/p.Trials, 0), 1)
	inside, outside := corrected, towards
	for range 50 {
		if middle := (inside + outside) / 2; 2*p.Trials*divergence(corrected, middle) < z*z {
			inside = middle
		} else {
			outside = middle
		}
	}
	return outside
}

// divergence is the Kullback-Leibler divergence of a proportion p from q.
func divergence(p, q float64) float64 {
	term := func(a, b float64) float64 {
		if a == 0 {
			return 0
		}
		return a * math.Log(a/b)
	}
	return term(p, q) + term(1-p, 1-q)
}

package subgroups

import (
	"math"

	"scorelens/metrics"
)

const (
	// With enough rows any gap is evident. One that is worth reading is at least
	// this many standard deviations of the losses, or this share of their mean size.
	minStandardGap, minRelativeGap = 0.15, 0.25
)

// judge weighs candidates against the rows that are left in a search.
type judge struct {
	mean, deviation float64 // of the losses
	all             total
	high, low       *tail
	designEffect    float64
	minGap          float64
	// floor is the standardised value of the search's floor, where that is above the mean. A
	// candidate must then exceed it, and not merely be worse than the best of the rows.
	floor float64

	// These are indexed by the number of conditions, less one.
	bounds    [2]float64
	leastSums [2]*leastSums
}

// newJudge returns the judge of the rows that are left, or nil if their losses are all equal.
func (s *search) newJudge() *judge {
	var mean, size, variance metrics.Mean
	for i, loss := range s.Losses {
		mean.Add(float64(loss), s.count(i))
		size.Add(math.Abs(float64(loss)), s.count(i))
	}
	j := &judge{mean: mean.Value(), bounds: s.bounds}
	for i, loss := range s.Losses {
		variance.Add((float64(loss)-j.mean)*(float64(loss)-j.mean), s.count(i))
	}
	j.deviation = math.Sqrt(variance.Value())
	if !(j.deviation > 1e-6*size.Value()) {
		return nil
	}
	j.minGap = min(minStandardGap, minRelativeGap*size.Value()/j.deviation)
	j.floor = max(0, (s.floor-j.mean)/j.deviation)
	h := new(histogram)
	for i, loss := range s.Losses {
		h.add(j.standardise(loss), s.count(i))
		j.all.rows += s.count(i)
	}
	j.high, j.low = newTail(h, 1), newTail(h, -1)
	j.designEffect = s.designEffect(j)
	for depth, bound := range j.bounds {
		j.leastSums[depth] = j.high.leastSums(bound * j.designEffect)
	}
	return j
}

func (j *judge) standardise(loss float32) float64 { return (float64(loss) - j.mean) / j.deviation }

// totalOf is what one of the sample's rows adds to a total, which is nothing once it is removed.
func (s *search) totalOf(i int, j *judge) total {
	rows := s.count(i)
	return total{rows, rows * j.standardise(s.Losses[i])}
}

// designEffect is how many times the clusters widen the variance of a sum of
// losses, or 1 if they do not. The squares of the standardised losses sum to the number of rows.
func (s *search) designEffect(j *judge) float64 {
	if s.Clusters == nil {
		return 1
	}
	sums := make([]float64, s.Clusters.Count)
	for i, row := range s.Rows {
		sums[s.Clusters.Of[row]] += s.totalOf(i, j).sum
	}
	squares := 0.0
	for _, sum := range sums {
		squares += sum * sum
	}
	return max(1, squares/j.all.rows)
}

// strength is the evidence that a candidate's losses are high and that the others'
// are low, less the bound for its number of conditions. It is 0 if it is no finding.
func (j *judge) strength(of total, conditions int) float64 {
	others := j.all.rows - of.rows
	if !j.leastSums[conditions-1].allows(of) || others < 1 || of.sum/of.rows+of.sum/others < j.minGap {
		return 0
	}
	bound := j.bounds[conditions-1]
	evidence := j.high.evidence(total{of.rows, of.sum - j.floor*of.rows}) / j.designEffect
	if !(evidence > bound) {
		return 0
	}
	return evidence + j.low.evidence(total{others, of.sum})/j.designEffect - bound
}

// consider replaces the best candidate if another is stronger.
func (j *judge) consider(best *candidate, next candidate, of total) {
	next.strength = j.strength(of, next.tests())
	if next.strength > best.strength {
		*best = next
	}
}

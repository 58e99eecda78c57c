package metrics

import (
	"math"
	"sort"

	"scorelens/metrics/fresh"
	"scorelens/metrics/parallel"
)

// Costs tells what each row takes from AP. The positives' losses sum to
// 1 − AP, and so do the negatives' costs.
type Costs struct {
	ranking *Ranking
	// below[i] is the cost of a unit of negative weight that the first i
	// positives outrank: (1/P) Σ 1/K over the rest.
	below []float64
}

// Costs walks the ranking.
func (r *Ranking) Costs() Costs {
	below := make([]float64, r.Positives.Len()+1)
	for step := range r.stepsUpward() {
		below[step.Above.Pos] = below[step.Through.Pos] + r.Gain(step)/(r.Confusion(step.Through).Flagged()*r.Positives.Total())
	}
	return Costs{r, below}
}

// Of is a positive's loss or a negative's cost. It is undefined when there
// are no positives, as AP is.
func (c Costs) Of(place Place) float64 {
	r := c.ranking
	if place.IsPositive {
		return r.ShareOf(r.StepOf(place.Index), r.Positives.Weight(place.Index)).Loses
	}
	return c.OfNegative(place.Index, sort.Search(len(r.reach), func(i int) bool { return int(r.reach[i].through) > place.Index }))
}

// OfNegative is [Costs.Of] without the search, for a caller who walks the
// ranking and knows how many positives stand before the negative.
func (c Costs) OfNegative(index, positivesBefore int) float64 {
	r := c.ranking
	if r.Positives.Len() == 0 {
		return math.NaN()
	}
	if positivesBefore > 0 && int(r.reach[positivesBefore-1].through) > index {
		positivesBefore = r.StepOf(positivesBefore - 1).Above.Pos // they only tie with it
	}
	return c.below[positivesBefore] * r.Negatives.Weight(index)
}

// Side returns the cost of each row of a side, in its order.
func (c Costs) Side(isPositive bool) []float64 {
	r := c.ranking
	costs := fresh.Make[float64](r.Side(isPositive).Len())
	parallel.Spans(len(costs), spanRows, func(_, from, to int) {
		before := 0
		for i := from; i < to; i++ {
			if isPositive {
				costs[i] = c.Of(Place{true, i})
				continue
			}
			before = r.Positives.skipAbove(before, r.Negatives.scores[i])
			costs[i] = c.OfNegative(i, before)
		}
	})
	return costs
}

// Descending returns the indexes of values from the highest value to the
// lowest, with ties in order. No value may be NaN.
func Descending(values []float64) []uint32 {
	_, sorted := sortSample(Sample{Scores: values, IsPositive: make([]bool, len(values))}, true)
	return sorted.rows
}

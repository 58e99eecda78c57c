package metrics

import (
	"math"
	"sort"

	"scorelens/metrics/parallel"
)

// Costs tells what each ranked row takes from AP. The positives' losses sum to
// 1 − AP less [Ranking.LostToUnranked], and so do the negatives' costs.
type Costs struct {
	ranking *Ranking
	// below[i] is the cost of a negative of weight 1 that the first i positives
	// outrank: (1/P) Σ 1/rank over the other positives.
	below []float64
}

// Costs takes one pass over the positives.
func (r *Ranking) Costs() Costs {
	below := make([]float64, r.Positives.Len()+1)
	for step := range r.stepsUpward() {
		rank := r.Confusion(step.Through).Flagged()
		below[step.Above.Pos] = below[step.Through.Pos] + r.PositivesIn(step)/(rank*r.TotalPositives())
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
	positivesBefore := sort.Search(r.Positives.Len(), func(i int) bool {
		return int(r.negativesThrough[i]) > place.Index
	})
	return c.OfNegative(place.Index, positivesBefore)
}

// OfNegative is [Costs.Of] without the search, for a caller that goes down the
// ranking and knows how many positives stand before the negative.
func (c Costs) OfNegative(index, positivesBefore int) float64 {
	r := c.ranking
	if r.TotalPositives() == 0 {
		return math.NaN()
	}
	if positivesBefore > 0 && int(r.negativesThrough[positivesBefore-1]) > index {
		// The last of them tie with the negative, and so do not outrank it.
		positivesBefore = r.StepOf(positivesBefore - 1).Above.Pos
	}
	return c.below[positivesBefore] * r.Negatives.Weight(index)
}

// SameUntil takes a negative as [Costs.OfNegative] does, and returns the end of the run of negatives
// that have its cost. The caller must also end the run at the next positive.
func (c Costs) SameUntil(index, positivesBefore int) int {
	r := c.ranking
	switch {
	case r.IsWeighted():
		return index + 1
	case positivesBefore > 0 && int(r.negativesThrough[positivesBefore-1]) > index:
		return int(r.negativesThrough[positivesBefore-1])
	}
	return r.Negatives.Len()
}

// Side returns the cost of each positive or of each negative, in ranked order.
func (c Costs) Side(isPositive bool) []float64 {
	r := c.ranking
	costs := make([]float64, r.Side(isPositive).Len())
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

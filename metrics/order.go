package metrics

import "slices"

// Order is a ranking without ties, of which only the positives' places are known.
// It has the areas and influences of a [Ranking], and costs nothing for a negative.
type Order struct{ ranking *Ranking }

// NewOrder takes how many negatives stand above each ranked positive, from the top
// down, and how many positives there are, ranked or not.
func NewOrder(above []uint32, positives int) Order {
	above = slices.Clone(above)
	r := &Ranking{negativesAbove: above, negativesThrough: above}
	r.Positives.scores = make([]float64, len(above))
	for i := range above {
		r.Positives.scores[i] = float64(-i)
	}
	r.unranked.positives.total = float64(positives - len(above))
	return Order{r}
}

// COCO101 is as in [EnvelopeAreas].
func (o Order) COCO101() float64 { return o.ranking.EnvelopeAreas().COCO101 }

// Optimism estimates how much an area under the envelope overstates that of endless data.
// The envelope keeps every lucky peak, and each positive counts itself in its own precision.
func (o Order) Optimism() float64 {
	r := o.ranking
	withoutSelf := 0.0
	for i, negatives := range r.negativesAbove {
		if negatives == 0 {
			withoutSelf++
		} else {
			withoutSelf += r.precision(Cut{i, int(negatives)})
		}
	}
	return r.EnvelopeAreas().Interpolated - withoutSelf/r.TotalPositives()
}

// OrderInfluence is each row's influence on AP, as in [Ranking.AddInfluence].
type OrderInfluence struct {
	Positives []float64 // of each ranked positive
	// Negatives[i] is that of each negative that i positives outrank. The last is 0.
	Negatives []float64
	Unranked  float64
}

// Influence needs at least one positive, ranked or not.
func (o Order) Influence() OrderInfluence {
	r := o.ranking
	next := r.Positives.Len()
	influence := OrderInfluence{make([]float64, next), make([]float64, next+1), r.unrankedInfluence()}
	r.influenceRuns(func(run influenceRun) {
		if run.isPositive {
			next = run.from
			influence.Positives[next] = run.influence
		} else {
			influence.Negatives[next] = run.influence
		}
	})
	return influence
}

// ShareInterval is the 95% confidence interval of an estimate between 0 and 1, on the logit
// scale. At 0 or 1, or with no error to go by, it is Wilson's for so many units. Its lower end
// allows for the estimate being too high by its optimism.
func (s Spread) ShareInterval(share, optimism, units float64) Interval {
	low := max(0, share-max(0, optimism))
	slope := share * (1 - share)
	if !(slope > Rounding) || s.StandardError < Rounding {
		return Interval{Wilson(low, units).Low, Wilson(share, units).High}
	}
	half := s.HalfWidth(Alpha) / slope
	return Interval{expit(logit(low) - half), expit(logit(share) + half)}
}

package session

import (
	"math"

	"scorelens/metrics"
)

// useCostsInQueries gives each row of a run what it costs its own query, since the pooled ranking has no AP.
func (l *Listing) useCostsInQueries() {
	if l.View.Data.Run != nil && l.View.Group == "" {
		l.costsByRow = l.View.result.CostsInQueries()
	}
}

func (l *Listing) costOf(place metrics.Place) float64 {
	if l.costsByRow == nil {
		return l.costs.Of(place)
	}
	return l.costsByRow[l.View.Ranking.Side(place.IsPositive).Row(place.Index)]
}

func (l *Listing) costsOfSide(isPositive bool) []float64 {
	if l.costsByRow == nil {
		return l.costs.Side(isPositive)
	}
	costs := make([]float64, l.View.Ranking.Side(isPositive).Len())
	for index := range costs {
		costs[index] = l.costOf(metrics.Place{IsPositive: isPositive, Index: index})
	}
	return costs
}

func (l *Listing) costOfUnranked(entry metrics.Entry) float64 {
	switch positives := l.View.Ranking.TotalPositives(); {
	case l.costsByRow != nil:
		return l.costsByRow[entry.Row]
	case positives == 0:
		return math.NaN()
	case entry.IsPositive:
		return entry.Weight / positives
	}
	return 0
}

package metrics

import "math"

// Price is what one kind of mistake costs on a row of weight 1.
type Price struct {
	Fixed float64
	// ByRow, unless nil, takes the place of Fixed. It is indexed by row number, and
	// needs [Sample.KeepRows].
	ByRow []float64
}

// Of is the price on a row. It is NaN for a row that ByRow lacks.
func (p Price) Of(row int) float64 {
	switch {
	case p.ByRow == nil:
		return p.Fixed
	case row < len(p.ByRow):
		return p.ByRow[row]
	}
	return math.NaN()
}

// Prices are the costs of the two kinds of mistake.
type Prices struct{ FalseAlarm, Miss Price }

// Bill is what a cut costs, and what it saves.
type Bill struct {
	Caught float64 // what the flagged positives would have cost if missed
	Missed float64 // the cost of the positives that are not flagged
	Review float64 // the cost of the false alarms
}

// Total is the cost of all the mistakes.
func (b Bill) Total() float64 { return b.Missed + b.Review }

// AtStake is the cost of flagging nothing.
func (b Bill) AtStake() float64 { return b.Caught + b.Missed }

// Plus adds two bills.
func (b Bill) Plus(other Bill) Bill {
	return Bill{b.Caught + other.Caught, b.Missed + other.Missed, b.Review + other.Review}
}

// PricedRanking gives the bill of any cut in constant time.
type PricedRanking struct {
	ranking *Ranking
	prices  Prices
	// These are indexed by the number of rows flagged, and are nil for a fixed price.
	// The missed are summed from below, so that no large sum is taken from another.
	caught, missed, review []float64
}

// Priced takes a pass over the rows for each price that varies.
func (r *Ranking) Priced(prices Prices) *PricedRanking {
	p := &PricedRanking{ranking: r, prices: prices}
	if prices.FalseAlarm.ByRow != nil {
		p.review = runningSum(r.Negatives.weightedPrices(prices.FalseAlarm), false)
	}
	if prices.Miss.ByRow == nil {
		return p
	}
	costs := r.Positives.weightedPrices(prices.Miss)
	p.caught = runningSum(costs, false)
	p.missed = make([]float64, len(costs)+1)
	for i, row := range r.unranked.positives.rows {
		p.missed[len(costs)] += r.unranked.positives.weights[i] * prices.Miss.Of(int(row))
	}
	for i := len(costs) - 1; i >= 0; i-- {
		p.missed[i] = p.missed[i+1] + costs[i]
	}
	return p
}

func (s *Side) weightedPrices(price Price) []float64 {
	costs := make([]float64, s.Len())
	for i := range costs {
		costs[i] = s.Weight(i) * price.Of(s.Row(i))
	}
	return costs
}

// Bill is the bill of a cut.
func (p *PricedRanking) Bill(cut Cut) Bill {
	counts := p.ranking.Confusion(cut)
	miss := p.prices.Miss.Fixed
	bill := Bill{Caught: miss * counts.TP, Missed: miss * counts.FN, Review: p.prices.FalseAlarm.Fixed * counts.FP}
	if p.caught != nil {
		bill.Caught, bill.Missed = p.caught[cut.Pos], p.missed[cut.Pos]
	}
	if p.review != nil {
		bill.Review = p.review[cut.Neg]
	}
	return bill
}

// Cheapest is the cut with the least total cost, or the highest of several. It
// is not met if some row's price is unknown.
func (p *PricedRanking) Cheapest() Pick {
	if all := p.Bill(p.ranking.FlagAll()); math.IsNaN(all.AtStake() + all.Review) {
		return Pick{Closest: math.NaN()}
	}
	pick := Pick{IsMet: true}
	least := p.Bill(Cut{}).Total()
	// A cut that adds only negatives costs no less than the one above it.
	for step := range p.ranking.steps(0) {
		if total := p.Bill(step.Through).Total(); total < least*(1-Rounding) {
			pick.Cut, least = step.Through, total
		}
	}
	return pick
}

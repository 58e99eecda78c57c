package eval

import (
	"math"
	"slices"

	"scorelens/metrics"
)

// RowCosts gives what each of the dataset's rows takes from a class's AP: a positive's
// loss, or a negative's cost. It is NaN for a row that is neither ranked nor a positive.
func (r *Result) RowCosts(class int) []float64 {
	costs := slices.Repeat([]float64{math.NaN()}, r.Data.Rows)
	eachCost(r.RankingOf(class), func(row int, cost float64) { costs[row] = cost })
	return costs
}

// CostChanges gives how much more each of the later model's rows costs than it does in the
// baseline. Both are ranked on the rows that both have, without those of the later model
// that are left out, and it is NaN for any other. Both models must have scores.
func (c Comparison) CostChanges(class int, isLeftOut func(row int) bool) []float64 {
	before, after := c.before.rankings[class], c.after.rankings[class]
	if isLeftOut != nil {
		inBaseline, inLater := make([]uint32, c.Baseline.Data.Rows), make([]uint32, c.Model.Data.Rows)
		for row := range inLater {
			if partner := c.Model.Data.BaselineRow(row); partner >= 0 && !isLeftOut(row) {
				inBaseline[partner], inLater[row] = shared, shared
			}
		}
		before, after = before.Split(inBaseline, 2, true)[shared], after.Split(inLater, 2, true)[shared]
	}
	earlier := slices.Repeat([]float64{math.NaN()}, c.Baseline.Data.Rows)
	eachCost(before, func(row int, cost float64) { earlier[row] = cost })
	changes := slices.Repeat([]float64{math.NaN()}, c.Model.Data.Rows)
	eachCost(after, func(row int, cost float64) { changes[row] = cost - earlier[c.Model.Data.BaselineRow(row)] })
	return changes
}

func eachCost(ranking *metrics.Ranking, visit func(row int, cost float64)) {
	for row, loss := range ranking.UnrankedLosses() {
		visit(row, loss)
	}
	costs := ranking.Costs()
	for _, isPositive := range []bool{true, false} {
		side := ranking.Side(isPositive)
		for i, cost := range costs.Side(isPositive) {
			visit(side.Row(i), cost)
		}
	}
}

// ShareOfLostAP is the share of 1 − AP that some of a class's positives lose, or that some of
// its negatives cost. All the positives lose the whole of it.
func (r *Result) ShareOfLostAP(class int, isOfPositives bool, isMember func(row int) bool) float64 {
	ranking := r.RankingOf(class)
	sum := 0.0
	for row, loss := range ranking.UnrankedLosses() {
		if isOfPositives && isMember(row) {
			sum += loss
		}
	}
	side := ranking.Side(isOfPositives)
	for i, cost := range ranking.Costs().Side(isOfPositives) {
		if isMember(side.Row(i)) {
			sum += cost
		}
	}
	return sum / (1 - ranking.AveragePrecision())
}

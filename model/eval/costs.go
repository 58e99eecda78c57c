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
// baseline, on the rows that both have. It is NaN for any other. Both models must have scores.
func (c Comparison) CostChanges(class int) []float64 {
	before := slices.Repeat([]float64{math.NaN()}, c.Baseline.Data.Rows)
	eachCost(c.before.rankings[class], func(row int, cost float64) { before[row] = cost })
	changes := slices.Repeat([]float64{math.NaN()}, c.Model.Data.Rows)
	eachCost(c.after.rankings[class], func(row int, cost float64) {
		changes[row] = cost - before[c.Model.Data.BaselineRow(row)]
	})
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

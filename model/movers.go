package model

import (
	"math"

	"scorelens/metrics"
)

// Mover is a row that two models rank differently.
type Mover struct {
	Row        int // in the baseline
	IsPositive bool
	From, To   float64 // its rank in the baseline and in the later model
	Saves      float64 // how much less it costs in AP in the later model
}

// Movers returns, for one class, the n rows whose cost in AP changed most.
func (c Comparison) Movers(class, n int) []Mover {
	before, after := c.Baseline.Classes[class].Ranking, c.Model.Classes[class].Ranking
	if before.Positives.Len() == 0 {
		return nil
	}
	saves := make([]float64, c.Baseline.Data.Rows)
	eachCost(before, func(row int, cost float64) { saves[row] = cost })
	eachCost(after, func(row int, cost float64) { saves[c.Model.Data.baselineRow(row)] -= cost })
	sizes := make([]float64, len(saves))
	for row, saved := range saves {
		sizes[row] = math.Abs(saved)
	}
	laterRow := invert(c.Model.Data.BaselineRows)

	var movers []Mover
	for _, row := range metrics.Descending(sizes)[:min(n, len(sizes))] {
		if sizes[row] < 1e-15 {
			break
		}
		partner := row
		if laterRow != nil {
			partner = laterRow[row]
		}
		movers = append(movers, Mover{
			Row: int(row), IsPositive: c.Baseline.Data.isPositive(class, int(row)), Saves: saves[row],
			From: before.ConfusionAt(c.Baseline.Data.Classes[class].Scores[row]).Flagged(),
			To:   after.ConfusionAt(c.Model.Data.Classes[class].Scores[partner]).Flagged(),
		})
	}
	return movers
}

func eachCost(ranking *metrics.Ranking, visit func(row int, cost float64)) {
	costs := ranking.Costs()
	for _, isPositive := range []bool{true, false} {
		side := ranking.Side(isPositive)
		for i, cost := range costs.Side(isPositive) {
			visit(side.Row(i), cost)
		}
	}
}

func invert(permutation []uint32) []uint32 {
	if permutation == nil {
		return nil
	}
	inverse := make([]uint32, len(permutation))
	for from, to := range permutation {
		inverse[to] = uint32(from)
	}
	return inverse
}

func (d *Dataset) isPositive(class, row int) bool {
	if d.Truth != nil {
		return int(d.Truth[row]) == class
	}
	return d.Classes[class].IsPositive[row]
}

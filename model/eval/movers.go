package eval

import (
	"math"

	"scorelens/metrics"
	"scorelens/model"
)

// Mover is a row that two models rank differently.
type Mover struct {
	Row                int // in the baseline
	IsPositive         bool
	FromRank, ToRank   float64 // in the baseline, and in the later model; NaN if unranked
	FromScore, ToScore float64 // likewise, as the files write them
	DeltaAP            float64 // how much less AP it costs in the later model
}

// Movers returns, for one class, the n rows whose cost in AP changed most.
// Ranks and costs are among the rows that both models have. There are none
// unless both have scores.
func (c Comparison) Movers(class, n int) []Mover {
	const noChange = 1e-15
	if !c.pairsRows() {
		return nil
	}
	before, after := c.before.rankings[class], c.after.rankings[class]
	if !c.HasScores() || before.TotalPositives() == 0 {
		return nil
	}
	deltas := make([]float64, c.Baseline.Data.Rows)
	eachCost(before, func(row int, cost float64) { deltas[row] = cost })
	eachCost(after, func(row int, cost float64) { deltas[c.Model.Data.BaselineRow(row)] -= cost })
	sizes := make([]float64, len(deltas))
	for row, delta := range deltas {
		sizes[row] = math.Abs(delta)
	}
	laterRows := model.InvertRows(c.Model.Data.BaselineRows, c.Baseline.Data.Rows)

	var movers []Mover
	for _, row := range metrics.Descending(sizes)[:min(n, len(sizes))] {
		if sizes[row] < noChange {
			break
		}
		laterRow := row
		if laterRows != nil {
			laterRow = laterRows[row]
		}
		fromScore, isPositive := c.Baseline.Data.ScoreAndLabel(class, int(row))
		toScore, _ := c.Model.Data.ScoreAndLabel(class, int(laterRow))
		movers = append(movers, Mover{
			Row:        int(row),
			IsPositive: isPositive,
			FromRank:   rankOf(before, fromScore),
			ToRank:     rankOf(after, toScore),
			FromScore:  c.Baseline.Data.DisplayScore(fromScore),
			ToScore:    c.Model.Data.DisplayScore(toScore),
			DeltaAP:    deltas[row],
		})
	}
	return movers
}

func rankOf(ranking *metrics.Ranking, score float64) float64 {
	if math.IsNaN(score) {
		return math.NaN()
	}
	return ranking.ConfusionAt(score).Flagged()
}

package model

import (
	"fmt"
	"math"

	"scorelens/metrics"
	"scorelens/metrics/parallel"
	"scorelens/model/words"
)

// roughPositives is the number of positives below which the paired interval
// covers too seldom to be trusted.
const roughPositives = 30

// Comparison is a later model's AP less the first's, on the same rows.
// With several classes it is of the macro AP.
type Comparison struct {
	Baseline, Model *Result
	Difference      float64
	Interval        metrics.Interval
	IsRough         bool
}

func compare(models []*Result) []Comparison {
	var comparisons []Comparison
	baseline := models[0]
	for _, later := range models[1:] {
		if !later.Data.IsPaired || later.Data.IsHard || baseline.Data.IsHard {
			continue
		}
		c := Comparison{Baseline: baseline, Model: later, Difference: later.AveragePrecision - baseline.AveragePrecision}
		pair := [2]*Result{baseline, later}
		var influences [2][]float64
		parallel.For(len(pair), func(_, i int) { influences[i] = pair[i].influence() })
		influence := influences[0]
		for row, own := range influences[1] {
			if later.Data.BaselineRows != nil {
				row = int(later.Data.BaselineRows[row])
			}
			influence[row] -= own
		}
		c.IsRough = baseline.positiveTrials() < roughPositives
		c.Interval = metrics.PairedInterval(c.Difference, influence, baseline.Data.Weights, baseline.Data.AreCounts)
		comparisons = append(comparisons, c)
	}
	return comparisons
}

// present lists the rankings of the classes that have positives.
func (r *Result) present() (rankings []*metrics.Ranking) {
	for _, class := range r.Classes {
		if class.Ranking.Positives.Len() > 0 {
			rankings = append(rankings, class.Ranking)
		}
	}
	return rankings
}

// influence is each row's influence on the macro AP.
func (r *Result) influence() []float64 {
	byRow, present := make([]float64, r.Rows), r.present()
	for _, ranking := range present {
		ranking.AddInfluence(byRow, 1/float64(len(present)))
	}
	return byRow
}

func (r *Result) positiveTrials() (trials float64) {
	for _, ranking := range r.present() {
		trials += ranking.PositiveTrials()
	}
	return trials
}

// Verdict says in a sentence what the comparison shows.
func (c Comparison) Verdict() string {
	var verdict string
	switch {
	case math.IsNaN(c.Difference):
		return "With no positives there is no AP to compare."
	case c.Interval.Low > 0:
		verdict = fmt.Sprintf("%s is better than %s, by more than chance explains.", c.Model.Name, c.Baseline.Name)
	case c.Interval.High < 0:
		verdict = fmt.Sprintf("%s is worse than %s, by more than chance explains.", c.Model.Name, c.Baseline.Name)
	default:
		verdict = fmt.Sprintf("These rows cannot tell %s from %s.", c.Model.Name, c.Baseline.Name)
	}
	if c.IsRough {
		verdict += fmt.Sprintf(" With under %d positives this is rough.", roughPositives)
	}
	return verdict
}

// Spelled is the difference and its interval as text.
func (c Comparison) Spelled() string {
	return fmt.Sprintf("AP %s (95%%: %s to %s)", words.Signed(c.Difference), words.Signed(c.Interval.Low), words.Signed(c.Interval.High))
}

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
	saves, laterRow := make([]float64, c.Baseline.Rows), c.Model.Data.BaselineRows
	eachCost(before, func(row int, cost float64) { saves[row] = cost })
	eachCost(after, func(row int, cost float64) {
		if laterRow != nil {
			row = int(laterRow[row])
		}
		saves[row] -= cost
	})
	sizes := make([]float64, len(saves))
	for row, saved := range saves {
		sizes[row] = math.Abs(saved)
	}
	laterRow = invert(laterRow)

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

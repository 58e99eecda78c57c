package model

import (
	"fmt"
	"math"
	"slices"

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
	for _, later := range models[1:] {
		if later.Data.IsPaired && !later.Data.IsHard && !models[0].Data.IsHard {
			comparisons = append(comparisons, comparePair(models[0], later))
		}
	}
	return comparisons
}

func comparePair(baseline, later *Result) Comparison {
	c := Comparison{Baseline: baseline, Model: later, Difference: later.AveragePrecision - baseline.AveragePrecision}
	pair := [2]*Result{baseline, later}
	var influences [2][]float64
	parallel.For(len(pair), func(_, i int) { influences[i] = pair[i].influence() })
	for row, own := range influences[1] {
		influences[0][later.Data.baselineRow(row)] -= own
	}
	c.IsRough = baseline.positiveTrials() < roughPositives
	c.Interval = metrics.PairedInterval(c.Difference, influences[0], baseline.Data.Weights, baseline.Data.AreCounts)
	return c
}

func (d *Dataset) baselineRow(row int) int {
	if d.BaselineRows == nil {
		return row
	}
	return int(d.BaselineRows[row])
}

// Within compares the models on one group, if it is the same rows in both. It is slow.
func (c Comparison) Within(group string) (Comparison, bool) {
	named := func(g *Result) bool { return g.Name == group }
	before, after := slices.IndexFunc(c.Baseline.Groups, named), slices.IndexFunc(c.Model.Groups, named)
	if before < 0 || after < 0 {
		return Comparison{}, false
	}
	for row, of := range c.Model.Data.Groups.Of {
		if (int(of) == after) != (int(c.Baseline.Data.Groups.Of[c.Model.Data.baselineRow(row)]) == before) {
			return Comparison{}, false
		}
	}
	return comparePair(c.Baseline.Groups[before], c.Model.Groups[after]), true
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
	byRow, present := make([]float64, r.Data.Rows), r.present()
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
		verdict = fmt.Sprintf("%s is better than %s, by more than chance explains.", c.Model.Data.Name, c.Baseline.Data.Name)
	case c.Interval.High < 0:
		verdict = fmt.Sprintf("%s is worse than %s, by more than chance explains.", c.Model.Data.Name, c.Baseline.Data.Name)
	default:
		verdict = fmt.Sprintf("These rows cannot tell %s from %s.", c.Model.Data.Name, c.Baseline.Data.Name)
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

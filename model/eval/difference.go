package eval

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"scorelens/metrics"
	"scorelens/model"
)

// Outcome says what a difference shows of the later model, as JSON writes it.
// It is empty where the difference is undefined.
type Outcome string

// The outcomes.
const (
	Better  Outcome = "better"
	Worse   Outcome = "worse"
	Unclear Outcome = "unclear"
)

// Difference is a later model's value of a metric minus the first model's.
type Difference struct {
	Metric   *Metric
	Value    float64          // NaN unless both models have the metric
	Interval metrics.Interval // at 95%, for this comparison taken alone
	Outcome  Outcome          // allows for the number of comparisons

	spread metrics.Spread
	// unseen allows for rows that the sample may have missed by luck. It adds to
	// the half-width in quadrature.
	unseen float64
}

// subtract gives the difference between two estimates, without its outcome. It
// overwrites the later one's influences.
func (c Comparison) subtract(m *Metric, before, after *estimate) Difference {
	d := Difference{Metric: m, Value: after.value - before.value, Interval: metrics.NoInterval()}
	if math.IsNaN(d.Value) {
		return d
	}
	partners := c.Model.Data.BaselineRows
	if partners == nil {
		floats.Sub(after.influence, before.influence[:len(after.influence)])
	}
	for row, partner := range partners {
		if partner != model.NoRow {
			after.influence[row] -= before.influence[partner]
		}
	}
	d.spread = metrics.SpreadOf(after.influence, c.design())
	d.unseen = max(before.unluckyDrop, after.unluckyDrop)

	d.setInterval(max(before.value, after.value), min(c.effectivePositives(), c.clusterCount()))
	return d
}

// setInterval completes a difference whose spread is known, between values up to some size, on some independent units.
func (d *Difference) setInterval(size, units float64) {
	// Equal values may differ by rounding, when their rows are summed in another order.
	rounding := 1e-12 * size
	if math.Abs(d.Value) <= rounding {
		d.Value = 0
	}
	if !(d.spread.StandardError > rounding) {
		d.spread.StandardError = 0
		if d.Value != 0 {
			// Every row or cluster differs alike, which is no proof if they are few.
			// By the rule of three, up to 3/n of others might not.
			d.unseen = max(d.unseen, 3/units)
		}
	}
	half := d.halfWidth(metrics.Alpha)
	d.Interval = metrics.Interval{Low: max(-1, d.Value-half), High: min(1, d.Value+half)}
}

func (d Difference) halfWidth(alpha float64) float64 {
	return math.Hypot(d.spread.HalfWidth(alpha), d.unseen)
}

// HalfWidth is that of the interval, before its ends are limited to −1 and 1.
func (d Difference) HalfWidth() float64 { return d.halfWidth(metrics.Alpha) }

// pValue is the least alpha at which the interval excludes 0.
func (d Difference) pValue() float64 {
	if math.IsNaN(d.Value) {
		return math.NaN()
	}
	return d.spread.PValue(math.Sqrt(max(0, d.Value*d.Value-d.unseen*d.unseen)))
}

// IsUnclearAmongMany reports whether the interval excludes 0, and the outcome is
// unclear only because of the number of comparisons.
func (d Difference) IsUnclearAmongMany() bool {
	return d.Outcome == Unclear && (d.Interval.Low > 0 || d.Interval.High < 0)
}

// setOutcomes applies Holm's method to the differences in one metric, of which
// there are count in all. The clearest is tested at Alpha/count, the next at
// Alpha/(count−1), and so on until one fails.
func setOutcomes(differences []Difference, count int) {
	isClear := true
	for done, index := range Ascending(len(differences), func(i int) float64 { return differences[i].pValue() }) {
		d := &differences[index]
		if math.IsNaN(d.Value) {
			continue
		}
		isClear = isClear && math.Abs(d.Value) > d.halfWidth(metrics.Alpha/float64(count-done))
		switch {
		case !isClear:
			d.Outcome = Unclear
		case d.Value*float64(d.Metric.Better) > 0:
			d.Outcome = Better
		default:
			d.Outcome = Worse
		}
	}
}

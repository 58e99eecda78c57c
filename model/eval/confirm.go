package eval

import (
	"math"

	"scorelens/metrics"
	"scorelens/model/format"
	"scorelens/model/message"
)

// PromiseOutcome is what new rows show of a threshold's promise, as JSON writes it.
type PromiseOutcome string

// The outcomes of a promise.
const (
	PromiseHeld    PromiseOutcome = "held"
	PromiseUnclear PromiseOutcome = "unclear" // it is missed, but the interval reaches it
	PromiseShort   PromiseOutcome = "short"   // the whole interval misses it
)

// Confirmation sets what a threshold got on new rows beside what it promised.
type Confirmation struct {
	Key, Name string // of the metric that the rule bounds, or else of the one that it optimises
	Better    Direction
	// Promised is the rule's target, or else the metric on the file that was picked on.
	Promised, Got float64
	Interval      metrics.Interval // of Got
}

const costPerRowKey = "cost_per_row"

// Outcome says whether the promise held.
func (c *Confirmation) Outcome() PromiseOutcome {
	meets := func(value float64) bool {
		return float64(c.Better)*(value-c.Promised) >= -metrics.Rounding*math.Abs(c.Promised)
	}
	switch {
	case meets(c.Got):
		return PromiseHeld
	case c.Interval.IsDefined() && !meets(c.Interval.Low) && !meets(c.Interval.High):
		return PromiseShort
	}
	return PromiseUnclear
}

// Verdict is the outcome in a few words.
func (c *Confirmation) Verdict() string {
	return message.PromiseOutcome(c.Outcome() == PromiseHeld, c.Outcome() == PromiseShort, c.Interval.IsDefined())
}

// Format formats a value of the metric.
func (c *Confirmation) Format(value float64) string {
	if c.Key == costPerRowKey {
		return format.Money(value)
	}
	return format.Metric(value)
}

// FormatInterval is empty where there is no interval.
func (c *Confirmation) FormatInterval() string {
	if !c.Interval.IsDefined() {
		return ""
	}
	if c.Key == costPerRowKey {
		return c.Format(c.Interval.Low) + "–" + c.Format(c.Interval.High)
	}
	return format.Interval(c.Interval)
}

// Sentence gives the verdict and its numbers.
func (c *Confirmation) Sentence() string {
	return message.PromiseAndResult(c.Verdict(), c.Name, c.Format(c.Got), c.FormatInterval(), c.Format(c.Promised))
}

// confirm checks a class against its promise. It is nil without one, or if the
// promise was made at another prevalence or on many of the same rows.
func (r *Result) confirm(index int) *Confirmation {
	class, rule := &r.Classes[index], r.point.Rule
	promise := class.PickedOn
	if promise == nil || class.Unmet != nil || promise.Data.Prevalence != r.Data.Prevalence || r.point.sharesPickedRows {
		return nil
	}
	ofTarget := func(m *Metric, name string, better Direction, target float64) *Confirmation {
		return &Confirmation{m.Key, name, better, target, class.Of(m), class.Interval(m)}
	}
	switch rule.Goal {
	case metrics.PrecisionAtLeast:
		return ofTarget(Precision, "precision", Higher, rule.Target)
	case metrics.RecallAtLeast:
		return ofTarget(Recall, "recall", Higher, rule.Target)
	case metrics.FPRAtMost:
		return ofTarget(FalsePositiveRate, "FPR", Lower, rule.Target)
	case metrics.TopRows: // files differ in size, so a budget carries over as a share
		if r.Data.Boxes != nil {
			return &Confirmation{
				Key: "flagged_per_image", Name: "flagged per image", Better: Lower, Interval: metrics.NoInterval(),
				Promised: rule.Target / float64(len(promise.Data.Boxes.ImageNames)),
				Got:      class.Counts.Flagged() / float64(len(r.Data.Boxes.ImageNames)),
			}
		}
		total := promise.Counts.Total()
		return ofTarget(FlagRate, "flag rate", Lower, min(rule.RowsAllowed(total)/total, 1))
	case metrics.LeastCost:
		return r.confirmCost(index)
	}
	names := map[metrics.Goal]string{
		metrics.BestFBeta: "F" + format.Exact(rule.Target), metrics.BestMCC: "MCC",
		metrics.BestYouden: "Youden's J", metrics.BestAccuracy: "accuracy",
	}
	return &Confirmation{
		Key: rule.Text, Name: names[rule.Goal], Better: Higher,
		Promised: rule.Objective(promise.Counts), Got: rule.Objective(class.Counts), Interval: r.objectiveInterval(index),
	}
}

// confirmCost compares the cost for each row, since files differ in size.
func (r *Result) confirmCost(index int) *Confirmation {
	class := &r.Classes[index]
	prices := r.point.Rule.Prices(r.Data)
	total := class.Counts.Total()
	mean := class.Bill.Total() / total
	spread := r.spreadByOutcome(index, func(row int, outcome metrics.Outcome) float64 {
		cost := 0.0
		switch outcome {
		case metrics.FP:
			cost = prices.FalseAlarm.Of(row)
		case metrics.FN:
			cost = prices.Miss.Of(row)
		}
		return (cost - mean) / total
	})
	margin := spread.HalfWidth(metrics.Alpha)
	return &Confirmation{
		Key: costPerRowKey, Name: "cost per row", Better: Lower,
		Promised: class.PickedOn.Bill.Total() / class.PickedOn.Counts.Total(), Got: mean,
		Interval: metrics.Interval{Low: max(mean-margin, 0), High: mean + margin},
	}
}

// objectiveInterval is the interval of the metric that the rule maximises.
func (r *Result) objectiveInterval(index int) metrics.Interval {
	class, rule := &r.Classes[index], r.point.Rule
	slopes := rule.Slopes(class.Counts)
	spread := r.spreadByOutcome(index, func(_ int, outcome metrics.Outcome) float64 { return outcome.Of(slopes) })
	return rule.ObjectiveInterval(class.Counts, spread, class.sizes)
}

// spreadByOutcome is the spread of an estimate, given each row's influence on it at the class's threshold.
func (r *Result) spreadByOutcome(index int, influenceOf func(int, metrics.Outcome) float64) metrics.Spread {
	influence := make([]float64, r.Data.Rows)
	set := func(row int) {
		score, isPositive := r.Data.ScoreAndLabel(index, row)
		influence[row] = influenceOf(row, metrics.OutcomeOf(isPositive, score >= r.Classes[index].Threshold))
	}
	if r.Data.Truth == nil {
		forEachLabel(&r.Data.Classes[index], func(row int, _ bool) { set(row) })
	}
	for row := range r.Data.Truth {
		set(row)
	}
	return metrics.SpreadOf(influence, r.Data.Design())
}

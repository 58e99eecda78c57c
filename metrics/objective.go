package metrics

import "math"

// Slopes is the derivative of the rule's objective with respect to each count.
func (rule Rule) Slopes(c Confusion) Confusion {
	value := rule.Objective(c)
	step := c.Total() * 1e-9
	slope := func(changed Confusion) float64 { return (rule.Objective(changed) - value) / step }
	return Confusion{
		TP: slope(Confusion{TP: c.TP + step, FP: c.FP, FN: c.FN, TN: c.TN}),
		FP: slope(Confusion{TP: c.TP, FP: c.FP + step, FN: c.FN, TN: c.TN}),
		FN: slope(Confusion{TP: c.TP, FP: c.FP, FN: c.FN + step, TN: c.TN}),
		TN: slope(Confusion{TP: c.TP, FP: c.FP, FN: c.FN, TN: c.TN + step}),
	}
}

// ObjectiveInterval is the 95% interval of an F-score, MCC, Youden's J or accuracy. It is
// Wilson's over the metric's range, for the number of trials that gives the same spread.
// Where there is no spread to go by, the positives are the trials.
func (rule Rule) ObjectiveInterval(c Confusion, spread Spread, sizes SampleSizes) Interval {
	lowest := 0.0
	if rule.Goal == BestMCC || rule.Goal == BestYouden {
		lowest = -1
	}
	width := 1 - lowest
	share := (rule.Objective(c) - lowest) / width
	shareError := spread.StandardError / width
	trials := share * (1 - share) / (shareError * shareError)
	if !(trials > 0) || math.IsInf(trials, 0) {
		trials = sizes.Positives
	}
	ends := Wilson(share, trials)
	return Interval{lowest + width*ends.Low, lowest + width*ends.High}
}

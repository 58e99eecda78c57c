package metrics

import "math"

// Rounding bounds the relative error of a long sum of fractions.
const Rounding = 1e-12

// Goal is what a rule looks for.
type Goal uint8

// The goals. X is the rule's Target.
const (
	BestFBeta        Goal = iota // the highest F-score with beta X
	BestMCC                      // the highest Matthews correlation
	BestYouden                   // the highest recall minus false positive rate
	BestAccuracy                 // the highest accuracy
	PrecisionAtLeast             // the most recall with precision at least X
	RecallAtLeast                // the best precision with recall at least X
	FPRAtMost                    // the most recall with false positive rate at most X
	TopRows                      // the lowest cut that flags at most X rows, or that share of them
	LeastCost                    // the least X × FP + MissCost × FN
)

// Rule chooses a cut.
type Rule struct {
	Goal     Goal
	Target   float64
	MissCost float64
	IsShare  bool // the target of TopRows is a share of the rows
	// IsCautious asks the safe end of the 95% CI to meet the target.
	IsCautious bool
}

// BestF1 is the rule for the highest F1.
var BestF1 = Rule{Goal: BestFBeta, Target: 1}

// Pick is a rule's outcome.
type Pick struct {
	Cut   Cut
	IsMet bool
	// Closest is, for a target that is not met, the nearest value that some
	// cut reaches. It is NaN when the metric is undefined at every cut.
	Closest float64
}

// Pick searches every distinct score, and flagging nothing. Among equally
// good cuts the highest wins, and an undefined value never does.
func (r *Ranking) Pick(rule Rule) Pick {
	switch rule.Goal {
	case TopRows:
		return Pick{Cut: r.CutWithin(rule.RowsAllowed(r.TotalPositives() + r.TotalNegatives())), IsMet: true}
	case LeastCost:
		return r.Priced(Prices{FalseAlarm: Price{Fixed: rule.Target}, Miss: Price{Fixed: rule.MissCost}}).Cheapest()
	}
	pick := Pick{Closest: math.NaN()}
	best := 0.0
	sign := 1.0
	if rule.Goal == FPRAtMost {
		sign = -1
	}
	consider := func(cut Cut) {
		reached, hasTarget := r.constrained(rule, cut)
		if hasTarget && !(sign*reached >= sign*rule.Target-r.tolerance()) {
			if math.IsNaN(pick.Closest) || sign*reached > sign*pick.Closest {
				pick.Closest = reached
			}
			return
		}
		// Two equal values may differ in their last bits.
		const rounding = 1e-14
		value := rule.Objective(r.Confusion(cut))
		if !math.IsNaN(value) && (!pick.IsMet || value > best+rounding*math.Abs(best)) {
			pick.Cut, pick.IsMet = cut, true
			best = value
		}
	}

	consider(Cut{})
	if rule.IsCautious && (r.hasImportances() || r.clusters != nil) {
		// One more negative can raise the effective size, so any cut may be best.
		for cut := range r.Cuts(Cut{}, r.FlagAll()) {
			consider(cut)
		}
		return pick
	}
	// A cut that adds only negatives is worse than the one above it, unless
	// that one flags nothing and has no value.
	consider(r.Lower(Cut{}))
	for step := range r.steps(0) {
		consider(step.Through)
	}
	return pick
}

// tolerance is how far rounding may take a share from its true value. Sums of
// counts are exact, but 0.1 + 0.7 is less than 0.8.
func (r *Ranking) tolerance() float64 {
	if !r.hasImportances() {
		return 0
	}
	return Rounding
}

// constrained returns the metric that must meet the rule's target, if it has one.
func (r *Ranking) constrained(rule Rule, cut Cut) (reached float64, hasTarget bool) {
	switch {
	case rule.Goal == PrecisionAtLeast && rule.IsCautious:
		return r.Confusion(cut).PrecisionInterval(r.sampleSizesForRule(cut)).Low, true
	case rule.Goal == PrecisionAtLeast:
		return r.precision(cut), true
	case rule.Goal == RecallAtLeast && rule.IsCautious:
		return r.Confusion(cut).RecallInterval(r.sampleSizesForRule(cut)).Low, true
	case rule.Goal == RecallAtLeast:
		return r.Confusion(cut).Recall(), true
	case rule.Goal == FPRAtMost && rule.IsCautious:
		size := r.effectiveNegatives() / r.designEffectsAt(cut).fpr
		return Wilson(r.Confusion(cut).FalsePositiveRate(), size).High, true
	case rule.Goal == FPRAtMost:
		return r.Confusion(cut).FalsePositiveRate(), true
	}
	return 0, false
}

// RowsAllowed is how many rows [TopRows] may flag, out of a total.
func (rule Rule) RowsAllowed(total float64) float64 {
	if rule.IsShare {
		return rule.Target * total * (1 + Rounding) // 0.29 × 100 is less than 29
	}
	return rule.Target
}

// Objective is what the rule maximises. [TopRows] and [LeastCost] have none.
func (rule Rule) Objective(c Confusion) float64 {
	switch rule.Goal {
	case BestFBeta:
		return c.FBeta(rule.Target)
	case BestMCC:
		return c.MCC()
	case BestYouden:
		return c.Youden()
	case BestAccuracy:
		return c.Accuracy()
	case RecallAtLeast:
		return c.Precision()
	}
	return c.Recall()
}

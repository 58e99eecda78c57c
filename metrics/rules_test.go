package metrics

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

// plainValue scores a threshold under a rule; NaN rules it out.
func plainValue(r *Ranking, s Sample, rule Rule, threshold float64) float64 {
	c, cut := plainConfusion(s, threshold), r.CutAt(threshold)
	precision, recall, fpr := c.TP/(c.TP+c.FP), c.TP/(c.TP+c.FN), c.FP/(c.FP+c.TN)
	safePrecision, safeRecall, safeFPR := precision, recall, fpr
	if rule.IsCautious {
		safePrecision = c.PrecisionInterval(r.SampleSizes(cut)).Low
		safeRecall = c.RecallInterval(r.SampleSizes(cut)).Low
		safeFPR = Wilson(fpr, r.effectiveNegatives()).High
	}
	only := func(isMet bool, value float64) float64 {
		if isMet {
			return value
		}
		return math.NaN()
	}
	b := rule.Target * rule.Target
	return map[Goal]float64{
		BestFBeta:        (1 + b) * c.TP / ((1+b)*c.TP + b*c.FN + c.FP),
		BestMCC:          c.MCC(),
		BestYouden:       recall - fpr,
		BestAccuracy:     (c.TP + c.TN) / c.Total(),
		PrecisionAtLeast: only(safePrecision >= rule.Target, recall),
		RecallAtLeast:    only(safeRecall >= rule.Target, precision),
		FPRAtMost:        only(safeFPR <= rule.Target, recall),
		TopRows:          only(c.Flagged() <= rule.Target, c.Flagged()),
		LeastCost:        -rule.Target*c.FP - rule.MissCost*c.FN,
	}[rule.Goal]
}

func TestRulesAgreeWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sample := anySample(t)
		r := Rank(sample)
		share := float64(rapid.IntRange(0, 10).Draw(t, "tenths")) / 10
		cautious := rapid.Bool().Draw(t, "cautious")
		for _, rule := range []Rule{
			BestF1, {Goal: BestFBeta, Target: 2}, {Goal: BestFBeta, Target: 0.5},
			{Goal: BestMCC}, {Goal: BestYouden}, {Goal: BestAccuracy},
			{Goal: PrecisionAtLeast, Target: share, IsCautious: cautious},
			{Goal: RecallAtLeast, Target: share, IsCautious: cautious},
			{Goal: FPRAtMost, Target: share, IsCautious: cautious},
			{Goal: TopRows, Target: 40 * share}, {Goal: LeastCost, Target: share, MissCost: 0.3},
		} {
			want, best := Pick{}, math.Inf(-1)
			for _, threshold := range thresholds(sample) {
				if value := plainValue(r, sample, rule, threshold); value > best+1e-12 {
					want, best = Pick{Cut: r.CutAt(threshold), IsMet: true}, value
				}
			}
			if got := r.Pick(rule); got.IsMet != want.IsMet || got.Cut != want.Cut {
				t.Fatalf("%+v picked %+v, want %+v", rule, got, want)
			}
		}
	})
}

func TestFractionalWeightsMeetAnExactTarget(t *testing.T) {
	sample := fromLabels("11001")
	sample.Weights = []float64{0.1, 0.7, 0.1, 5, 0.2}
	if got := Rank(sample).Pick(Rule{Goal: RecallAtLeast, Target: 0.8}).Cut; got != (Cut{Pos: 2}) {
		t.Errorf("picked %v", got)
	}
}

func TestUnmetTargetSaysWhatCanBeReached(t *testing.T) {
	pick := Rank(fromLabels("011")).Pick(Rule{Goal: PrecisionAtLeast, Target: 0.9})
	if pick.IsMet {
		t.Error("precision 0.9 is out of reach")
	}
	near(t, "closest", pick.Closest, 2.0/3)
}

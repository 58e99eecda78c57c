package metrics

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// z95 is the normal quantile of a 95% confidence interval.
const z95 = 1.959963984540054

// Interval is a 95% confidence interval. Both ends are NaN when it is undefined.
type Interval struct{ Low, High float64 }

// NoInterval is the undefined interval.
func NoInterval() Interval { return Interval{math.NaN(), math.NaN()} }

// IsDefined reports whether the interval has ends.
func (i Interval) IsDefined() bool { return !math.IsNaN(i.Low) }

// Wilson is the Wilson interval of a proportion seen in n trials.
func Wilson(proportion, n float64) Interval { return wilson(proportion, n, z95) }

// wilson takes the normal quantile of the interval.
func wilson(proportion, n, z float64) Interval {
	spread := z * z / n
	centre := (proportion + spread/2) / (1 + spread)
	half := z * math.Sqrt(proportion*(1-proportion)/n+spread/(4*n)) / (1 + spread)
	return Interval{min(proportion, max(0, centre-half)), max(proportion, min(1, centre+half))}
}

// SampleSizes are how many independent rows the flagged rows, the positives, the negatives
// and all the rows are worth: their summed count or, with importance weights, (Σw)²/Σw²,
// divided by the design effect of any clusters.
type SampleSizes struct {
	Flagged, Positives, Negatives, Rows float64
	// PerPositive and PerNegative are the weight that is worth one independent row on each
	// side. They are 0 unless one side was sampled far more thinly, and weighted back.
	PerPositive, PerNegative float64
}

// SampleSizes are those at a cut.
func (r *Ranking) SampleSizes(cut Cut) SampleSizes {
	return r.AllowForDesign(r.independentSizes(cut), cut)
}

// sampleSizesForRule is for a caller that goes through every cut.
func (r *Ranking) sampleSizesForRule(cut Cut) SampleSizes {
	return r.adjusted(r.independentSizes(cut), r.designEffectsAt(cut))
}

func (r *Ranking) independentSizes(cut Cut) SampleSizes {
	sizes := r.ClassSizes()
	sizes.Flagged = r.effectiveSize(cut)
	return sizes
}

// ClassSizes are the sizes that depend on no cut, as if the rows were independent.
func (r *Ranking) ClassSizes() SampleSizes {
	return SampleSizes{Positives: r.EffectivePositives(), Negatives: r.effectiveNegatives(), Rows: r.effectiveRows()}
}

func (r *Ranking) effectiveRows() float64 {
	squares := func(total, size float64) float64 {
		if total == 0 {
			return 0
		}
		return total / size * total
	}
	positives, negatives := r.TotalPositives(), r.TotalNegatives()
	total := positives + negatives
	return total / (squares(positives, r.EffectivePositives()) + squares(negatives, r.effectiveNegatives())) * total
}

// AllowForDesign takes the sizes of independent rows, and adjusts them for the
// clusters and the weights at a cut.
func (r *Ranking) AllowForDesign(sizes SampleSizes, cut Cut) SampleSizes {
	if r.isForOneCut {
		return r.adjusted(sizes, r.designEffectsAtOneCut(cut))
	}
	return r.adjusted(sizes, r.designEffectsAt(cut))
}

func (r *Ranking) adjusted(sizes SampleSizes, effects designEffects) SampleSizes {
	sizes.Flagged /= effects.precision
	sizes.Positives /= effects.recall
	sizes.Negatives /= effects.fpr
	sizes.Rows /= effects.flagRate
	if r.hasUnevenSides() {
		sizes.PerPositive = r.Positives.typicalWeight() * effects.precision
		sizes.PerNegative = r.Negatives.typicalWeight() * effects.precision
	}
	return sizes
}

// hasUnevenSides reports whether one side's importances are at least twice the other's.
func (r *Ranking) hasUnevenSides() bool {
	if !r.hasImportances() {
		return false
	}
	ratio := r.Negatives.typicalWeight() / r.Positives.typicalWeight()
	return ratio >= 2 || ratio <= 0.5
}

// precisionSize is how many rows of equal weight the precision at a cut is worth.
func (r *Ranking) precisionSize(cut Cut) float64 {
	if !r.hasUnevenSides() || cut.Rows() == 0 {
		return r.effectiveSize(cut)
	}
	return r.sizeBetween(Cut{}, cut)
}

// sizeBetween is how many rows of equal weight would give the share of positives
// between two cuts the variance that it has.
func (r *Ranking) sizeBetween(top, bottom Cut) float64 {
	within := r.Between(top, bottom)
	if !r.hasImportances() {
		return within.Flagged()
	}
	positiveSquares := r.Positives.squares[bottom.Pos] - r.Positives.squares[top.Pos]
	negativeSquares := r.Negatives.squares[bottom.Neg] - r.Negatives.squares[top.Neg]
	if within.TP == 0 || within.FP == 0 {
		return within.Flagged() * within.Flagged() / (positiveSquares + negativeSquares)
	}
	rate := within.Precision()
	return within.TP * within.FP / ((1-rate)*(1-rate)*positiveSquares + rate*rate*negativeSquares)
}

// effectiveSize is how many rows of equal weight a cut's rows are worth.
func (r *Ranking) effectiveSize(cut Cut) float64 {
	sum := r.Confusion(cut).Flagged()
	if !r.hasImportances() || cut.Rows() == 0 {
		return sum
	}
	return sum * sum / (r.Positives.squares[cut.Pos] + r.Negatives.squares[cut.Neg])
}

// EffectivePositives is how many rows of equal weight all the positives are worth.
func (r *Ranking) EffectivePositives() float64 {
	return effectiveTotal(&r.Positives, &r.unranked.positives)
}

func (r *Ranking) effectiveNegatives() float64 {
	return effectiveTotal(&r.Negatives, &r.unranked.negatives)
}

func effectiveTotal(ranked *Side, unranked *unrankedSide) float64 {
	sum := ranked.Total() + unranked.total
	if ranked.squares == nil || sum == 0 {
		return sum
	}
	return sum * sum / (ranked.squares[ranked.Len()] + unranked.squares)
}

// PrecisionInterval is the Wilson interval of the precision. Where the sides have uneven
// weights, it is that of the rows as they were sampled, with its ends weighted back.
func (c Confusion) PrecisionInterval(n SampleSizes) Interval {
	if n.PerPositive == 0 {
		return Wilson(c.Precision(), n.Flagged)
	}
	tp, fp := c.TP/n.PerPositive, c.FP/n.PerNegative
	sampled := Wilson(tp/(tp+fp), tp+fp)
	weightBack := func(p float64) float64 { return p * n.PerPositive / (p*n.PerPositive + (1-p)*n.PerNegative) }
	return Interval{weightBack(sampled.Low), weightBack(sampled.High)}
}

// RecallInterval is the Wilson interval of the recall.
func (c Confusion) RecallInterval(n SampleSizes) Interval { return Wilson(c.Recall(), n.Positives) }

// FalsePositiveRateInterval is the Wilson interval of the false positive rate.
func (c Confusion) FalsePositiveRateInterval(n SampleSizes) Interval {
	return Wilson(c.FalsePositiveRate(), n.Negatives)
}

// FlagRateInterval is the Wilson interval of the flag rate.
func (c Confusion) FlagRateInterval(n SampleSizes) Interval { return Wilson(c.FlagRate(), n.Rows) }

// AveragePrecisionInterval is the 95% confidence interval of AP.
func (r *Ranking) AveragePrecisionInterval() Interval { return r.AveragePrecisionIntervalAt(Alpha) }

// AveragePrecisionIntervalAt misses with probability alpha. On the logit scale it
// is the wider of the interval of Boyd, Eng and Page (2013) and that of AP's
// spread, and its lower end allows for [Ranking.UnluckyDrop]. Where AP is 0 or
// 1, and has no logit, it is Wilson's.
func (r *Ranking) AveragePrecisionIntervalAt(alpha float64) Interval {
	ap := r.AveragePrecision()
	unlucky := ap - r.UnluckyDrop()
	z := z95
	if alpha != Alpha {
		z = mathext.NormalQuantile(1 - alpha/2)
	}
	switch {
	case math.IsNaN(ap):
		return NoInterval()
	case ap == 0 || ap == 1:
		n := r.SampleSizes(Cut{}).Positives
		return Interval{wilson(unlucky, n, z).Low, wilson(ap, n, z).High}
	}
	n := r.EffectivePositives()
	spread := r.AveragePrecisionSpread().HalfWidth(alpha) / (ap * (1 - ap))
	boyd := func(ap float64) float64 { return z / math.Sqrt(n*ap*(1-ap)) }
	// Nearer to 0 than this, Boyd's upper end would rise again as AP fell, and so would the lower end fall near 1.
	turn := (1 - math.Sqrt(n/(n+z*z))) / 2
	forLow, forHigh := min(ap, 1-turn), max(ap, turn)
	low := min(logit(min(unlucky, forLow))-boyd(forLow), logit(unlucky)-spread)
	high := max(logit(forHigh)+boyd(forHigh), logit(ap)+spread)
	return Interval{expit(low), expit(high)}
}

func logit(p float64) float64 { return math.Log(p / (1 - p)) }

func expit(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// IsInverted reports whether the scores rank the negatives significantly above
// the positives, by the Mann-Whitney test. Unranked rows play no part.
func (r *Ranking) IsInverted() bool {
	rankedAUC := r.stepSums().orderedPairs / (r.Positives.Total() * r.Negatives.Total())
	if !(rankedAUC < 0.5) {
		return false
	}
	effects := r.designEffectsAt(Cut{})
	p := r.effectiveSize(Cut{Pos: r.Positives.Len()}) / effects.recall
	n := r.effectiveSize(Cut{Neg: r.Negatives.Len()}) / effects.fpr
	return rankedAUC < 0.5-z95*math.Sqrt((p+n+1)/(12*p*n))
}

package metrics

import "math"

// z95 is the normal quantile of a 95% interval.
const z95 = 1.959963984540054

// Interval is a 95% interval. Both ends are NaN when it is undefined.
type Interval struct{ Low, High float64 }

// NoInterval is the undefined interval.
func NoInterval() Interval { return Interval{math.NaN(), math.NaN()} }

// Wilson is the Wilson interval of a share seen in n trials.
func Wilson(share, n float64) Interval {
	spread := z95 * z95 / n
	centre := (share + spread/2) / (1 + spread)
	half := z95 * math.Sqrt(share*(1-share)/n+spread/(4*n)) / (1 + spread)
	return Interval{min(share, max(0, centre-half)), max(share, min(1, centre+half))}
}

// Trials is how many independent rows a cut's rows are worth: their summed
// count or, with importance weights, their effective size (Σw)²/Σw².
func (r *Ranking) Trials(cut Cut) float64 {
	sum := r.Confusion(cut).Flagged()
	if r.Positives.squares == nil || cut.Rows() == 0 {
		return sum
	}
	return sum * sum / (r.Positives.squares[cut.Pos] + r.Negatives.squares[cut.Neg])
}

// PositiveTrials is [Ranking.Trials] of all the positives.
func (r *Ranking) PositiveTrials() float64 { return r.Trials(Cut{Pos: r.Positives.Len()}) }

func (r *Ranking) negativeTrials() float64 { return r.Trials(Cut{Neg: r.Negatives.Len()}) }

// PrecisionInterval is the Wilson interval of the precision at a cut.
func (r *Ranking) PrecisionInterval(cut Cut) Interval {
	return Wilson(r.precision(cut), r.Trials(cut))
}

// RecallInterval is the Wilson interval of the recall at a cut.
func (r *Ranking) RecallInterval(cut Cut) Interval {
	return Wilson(r.Confusion(cut).Recall(), r.PositiveTrials())
}

// AveragePrecisionInterval is the logit interval of Boyd, Eng and Page
// (2013), or the Wilson interval where AP is 0 or 1 and has no logit.
func (r *Ranking) AveragePrecisionInterval() Interval {
	ap, n := r.AveragePrecision(), r.PositiveTrials()
	if ap == 0 || ap == 1 {
		return Wilson(ap, n)
	}
	logit, half := math.Log(ap/(1-ap)), z95/math.Sqrt(n*ap*(1-ap))
	return Interval{1 / (1 + math.Exp(half-logit)), 1 / (1 + math.Exp(-half-logit))}
}

// IsInverted reports whether ROC AUC is below a half by more than chance
// explains, by the Mann-Whitney test.
func (r *Ranking) IsInverted() bool {
	p, n := r.PositiveTrials(), r.negativeTrials()
	return r.ROCAUC() < 0.5-z95*math.Sqrt((p+n+1)/(12*p*n))
}

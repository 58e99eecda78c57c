package metrics

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Proportion is a value from 0 to 1, with what is needed to test it against
// others when it may rest on very few rows.
type Proportion struct {
	Value float64
	// Units is how many independent rows or clusters the rarer class is worth. No
	// ROC AUC varies more than a proportion in that many trials (Hoeffding, 1963).
	Units float64
	// Trials is how many trials a proportion needs to be as precise as this value.
	Trials float64
}

// newProportion trusts an estimated variance only as the units grow many: a
// few units often agree by luck, and then give a variance near 0.
func newProportion(value, variance, units float64) Proportion {
	const (
		halfTrustedUnits = 20
		maxTrialsPerUnit = 3 // as for a random ranking of a rare class
	)
	gain := 0.0
	if perUnit := value * (1 - value) / (variance * units); perUnit > 1 {
		gain = min(perUnit, maxTrialsPerUnit) - 1
	}
	return Proportion{value, units, units * (1 + gain*units/(units+halfTrustedUnits))}
}

// Shortfalls compares each proportion with the mean of the others, weighted by
// their units. An undefined proportion takes no part, and gets NaN.
func Shortfalls(proportions []Proportion) []Shortfall {
	var units, sum, variances float64
	count := 0
	for _, p := range proportions {
		if !math.IsNaN(p.Value) {
			count++
			units += p.Units
			sum += p.Units * p.Value
			variances += p.Units * p.Units / p.Trials
		}
	}
	shortfalls := make([]Shortfall, len(proportions))
	for i, p := range proportions {
		if math.IsNaN(p.Value) || count < 2 {
			shortfalls[i] = Shortfall{p.Value, math.NaN(), math.NaN()}
			continue
		}
		rest := Proportion{Units: units - p.Units}
		rest.Value = min(1, max(0, (sum-p.Units*p.Value)/rest.Units))
		rest.Trials = rest.Units * rest.Units / (variances - p.Units*p.Units/p.Trials)
		shortfalls[i] = Shortfall{p.Value, rest.Value, p.deviateBelow(rest)}
	}
	return shortfalls
}

// Shortfall is how far one proportion falls below the rest.
type Shortfall struct {
	Value, Rest float64
	// Deviate is the gap as a standard normal deviate, or 0 if the value is not lower.
	Deviate float64
}

// PValue is the one-sided chance of a gap at least this large, if there is truly none.
func (s Shortfall) PValue() float64 { return math.Erfc(s.Deviate/math.Sqrt2) / 2 }

// deviateBelow is the root of the likelihood-ratio statistic for two binomials,
// with a continuity correction. Unlike a t statistic, it holds far into the tail
// of a small, skewed sample, where a test among thousands of groups is decided.
func (p Proportion) deviateBelow(other Proportion) float64 {
	low := p.Value + 0.5/p.Trials
	high := other.Value - 0.5/other.Trials
	if low >= high {
		return 0
	}
	pooled := (low*p.Trials + high*other.Trials) / (p.Trials + other.Trials)
	return math.Sqrt(2 * max(0, p.Trials*divergence(low, pooled)+other.Trials*divergence(high, pooled)))
}

// BalancedAccuracy is the mean of recall and specificity, which is the ROC AUC
// of the predictions. The counts must be of independent rows.
func (c Confusion) BalancedAccuracy() Proportion {
	recall := c.Recall()
	fpr := c.FalsePositiveRate()
	variance := (recall*(1-recall)/c.Positives() + fpr*(1-fpr)/c.Negatives()) / 4
	return newProportion((recall+1-fpr)/2, variance, min(c.Positives(), c.Negatives()))
}

// ROCAUCProportion is the ROC AUC, with what its rows or clusters are worth.
func (r *Ranking) ROCAUCProportion() Proportion {
	auc := r.ROCAUC()
	switch {
	case math.IsNaN(auc):
		return Proportion{Value: auc}
	case r.clusters == nil:
		return newProportion(auc, r.rocAUCVarianceOfRows(), min(r.EffectivePositives(), r.effectiveNegatives()))
	}
	index := r.clusterIndex()
	influences := make([]float64, index.count)
	weights := [2][]float64{make([]float64, index.count), make([]float64, index.count)} // negatives, positives
	add := func(cluster uint32, isPositive bool, weight, influence float64) {
		influences[cluster] += weight * influence
		weights[oneIf(isPositive)][cluster] += weight
	}
	ofUnrankedPositive, ofUnrankedNegative := r.rocAUCInfluenceRuns(func(run influenceRun) {
		for i, cluster := range index.side(run.isPositive)[run.from:run.to] {
			add(cluster, run.isPositive, r.Side(run.isPositive).Weight(run.from+i), run.influence)
		}
	})
	for i, cluster := range index.unrankedPositives {
		add(cluster, true, r.unranked.positives.weights[i], ofUnrankedPositive)
	}
	for i, cluster := range index.unrankedNegatives {
		add(cluster, false, r.unranked.negatives.weights[i], ofUnrankedNegative)
	}
	units := min(effectiveCount(weights[0]), effectiveCount(weights[1]))
	return newProportion(auc, floats.Dot(influences, influences), units)
}

// effectiveCount is (Σw)²/Σw².
func effectiveCount(weights []float64) float64 {
	ratio := floats.Sum(weights) / floats.Norm(weights, 2)
	return ratio * ratio
}

func (r *Ranking) rocAUCVarianceOfRows() float64 {
	variance := 0.0
	add := func(influence, squaredWeights float64) { variance += influence * influence * squaredWeights }
	ofUnrankedPositive, ofUnrankedNegative := r.rocAUCInfluenceRuns(func(run influenceRun) {
		if side := r.Side(run.isPositive); side.squares != nil {
			add(run.influence, side.squares[run.to]-side.squares[run.from])
		} else {
			add(run.influence, side.sum(run.to)-side.sum(run.from))
		}
	})
	if r.areCounts {
		add(ofUnrankedPositive, r.unranked.positives.total)
		add(ofUnrankedNegative, r.unranked.negatives.total)
	} else {
		add(ofUnrankedPositive, r.unranked.positives.squares)
		add(ofUnrankedNegative, r.unranked.negatives.squares)
	}
	return variance
}

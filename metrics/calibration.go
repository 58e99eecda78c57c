package metrics

import (
	"math"

	"scorelens/metrics/parallel"
)

const (
	maxCalibrationBins = 10
	minRowsPerBin      = 10
	// leastProbability is where scikit-learn clips a probability for the log loss.
	leastProbability = 0x1p-52
)

// HasProbabilities reports whether every row has a score within 0 to 1.
func (r *Ranking) HasProbabilities() bool {
	return r.unranked.positives.total+r.unranked.negatives.total == 0 && r.Range().IsWithinZeroToOne()
}

// Calibration judges the scores as probabilities.
type Calibration struct {
	Brier     float64 // the mean squared difference between score and label
	LogLoss   float64 // the mean negative log of the probability given to the actual class
	MeanScore float64
	// Error is the mean gap between a bin's mean score and its positive rate,
	// weighted by the bins' sizes.
	Error float64
	sums  [maxCalibrationBins]float64 // of each bin's scores
}

// CalibrationBin is a point of a calibration curve.
type CalibrationBin struct {
	MeanScore, PositiveRate float64
	Interval                Interval // of the positive rate
}

// Calibration is undefined unless the ranking has probabilities.
func (r *Ranking) Calibration() Calibration {
	r.calibrationOnce.Do(func() { r.calibration = r.calibrate() })
	return r.calibration
}

// Brier is the Brier score of [Ranking.Calibration].
func (r *Ranking) Brier() float64 { return r.Calibration().Brier }

// calibrate takes one pass over the rows.
func (r *Ranking) calibrate() Calibration {
	if !r.HasProbabilities() {
		return Calibration{Brier: math.NaN(), LogLoss: math.NaN(), MeanScore: math.NaN(), Error: math.NaN()}
	}
	var c Calibration
	var all probabilitySums
	var top Cut
	for i, bottom := range r.calibrationCuts(make([]Cut, 0, maxCalibrationBins)) {
		bin := r.Positives.probabilitySums(top.Pos, bottom.Pos, 1)
		bin.add(r.Negatives.probabilitySums(top.Neg, bottom.Neg, 0), 1)
		all.add(bin, 1)
		c.sums[i] = bin.scores
		c.Error += math.Abs(bin.scores - r.Between(top, bottom).TP)
		top = bottom
	}
	total := r.TotalPositives() + r.TotalNegatives()
	c.Brier = all.squaredErrors / total
	c.LogLoss = all.logLosses / total
	c.MeanScore = all.scores / total
	c.Error /= total
	return c
}

// calibrationCuts divides the rows into bins of equal weight, as nearly as ties allow.
// It appends the cut at which each ends, from the highest scores down.
func (r *Ranking) calibrationCuts(cuts []Cut) []Cut {
	total := r.TotalPositives() + r.TotalNegatives()
	rows := total
	switch {
	case r.Positives.unit > 0:
		rows = r.Positives.count(r.Positives.Total()) + r.Negatives.count(r.Negatives.Total())
	case r.hasImportances():
		rows = float64(r.Len())
	}
	bins := max(1, math.Floor(min(rows/minRowsPerBin, maxCalibrationBins)))
	var previous Cut
	for i := 1.0; i < bins; i++ {
		if cut := r.NearestCut(total * i / bins); cut != previous && cut != r.FlagAll() {
			cuts = append(cuts, cut)
			previous = cut
		}
	}
	return append(cuts, r.FlagAll())
}

// CalibrationCurve has the bins from the highest scores down. It is nil unless the
// ranking has probabilities.
func (r *Ranking) CalibrationCurve() []CalibrationBin {
	if !r.HasProbabilities() {
		return nil
	}
	c := r.Calibration()
	var bins []CalibrationBin
	var top Cut
	for i, bottom := range r.calibrationCuts(nil) {
		if within := r.Between(top, bottom); within.Flagged() > 0 {
			rate := within.Precision()
			bins = append(bins, CalibrationBin{c.sums[i] / within.Flagged(), rate, Wilson(rate, r.sizeBetween(top, bottom))})
		}
		top = bottom
	}
	return bins
}

// probabilitySums are weighted sums over some rows.
type probabilitySums struct{ scores, squaredErrors, logLosses float64 }

func (p *probabilitySums) add(other probabilitySums, weight float64) {
	p.scores += weight * other.scores
	p.squaredErrors += weight * other.squaredErrors
	p.logLosses += weight * other.logLosses
}

// probabilitySums sums the rows from from to to-1, whose label is 0 or 1.
func (s *Side) probabilitySums(from, to int, label float64) (sums probabilitySums) {
	if to-from > spanRows {
		return s.probabilitySumsOfSpans(from, to, label)
	}
	if s.weights == nil {
		return sumProbabilities(s.scores[from:to], label)
	}
	for from < to {
		end := from + 1
		for end < to && s.weights[end] == s.weights[from] {
			end++
		}
		sums.add(sumProbabilities(s.scores[from:end], label), s.weights[from])
		from = end
	}
	return sums
}

// probabilitySumsOfSpans is probabilitySums on all cores. It is a function of its own because its
// closure moves variables to the heap, which each small group would otherwise pay for.
func (s *Side) probabilitySumsOfSpans(from, to int, label float64) (sums probabilitySums) {
	spans := make([]probabilitySums, parallel.SpanCount(to-from, spanRows))
	parallel.Spans(to-from, spanRows, func(span, first, end int) {
		spans[span] = s.probabilitySums(from+first, from+end, label)
	})
	for _, span := range spans {
		sums.add(span, 1)
	}
	return sums
}

// sumProbabilities sums rows of weight 1. Logarithms are slow, so it multiplies
// the probabilities together, and takes one only when their product nears underflow.
func sumProbabilities(scores []float64, label float64) probabilitySums {
	const leastProduct = 0x1p-800 // four more factors cannot take it below the normal floats
	otherLabel, sign := 1-label, 2*label-1
	probability := func(score float64) float64 {
		if p := otherLabel + sign*score; p > leastProbability {
			return p
		}
		return leastProbability
	}
	square := func(score float64) float64 { return (score - label) * (score - label) }
	var sum, squaredErrors, logLosses float64
	for len(scores) > 0 {
		product := 1.0
		for ; len(scores) >= 4 && product > leastProduct; scores = scores[4:] {
			a, b, c, d := scores[0], scores[1], scores[2], scores[3]
			sum += (a + b) + (c + d)
			squaredErrors += (square(a) + square(b)) + (square(c) + square(d))
			product *= (probability(a) * probability(b)) * (probability(c) * probability(d))
		}
		for ; len(scores) > 0 && product > leastProduct; scores = scores[1:] {
			sum += scores[0]
			squaredErrors += square(scores[0])
			product *= probability(scores[0])
		}
		logLosses -= math.Log(product)
	}
	return probabilitySums{sum, squaredErrors, logLosses}
}

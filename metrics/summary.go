package metrics

import (
	"math"

	"scorelens/metrics/parallel"
)

// Summary is the figures of a ranking that need no threshold.
type Summary struct {
	AveragePrecision float64
	ROCAUC           float64
	Brier            float64 // undefined unless every score is within 0 to 1
	Areas            Areas
}

// Areas are what other tools call the area under the precision-recall curve.
// The envelope at a recall is the highest precision at that recall or more.
type Areas struct {
	Trapezoid    float64 // straight lines between points, from (0, 1)
	Interpolated float64 // under the envelope (VOC 2010)
	VOC11        float64 // the envelope's mean at 11 recalls
	COCO101      float64 // and at 101
}

// NoSummary is the summary of answers that have no ranking: all undefined.
func NoSummary() Summary {
	nan := math.NaN()
	return Summary{nan, nan, nan, Areas{nan, nan, nan, nan}}
}

// Summary walks the ranking.
func (r *Ranking) Summary() Summary {
	var s Summary
	tasks := [...]func(){
		func() { s.AveragePrecision, s.ROCAUC = r.AveragePrecision(), r.ROCAUC() },
		func() { s.Areas = r.envelopeAreas() },
		func() { s.Brier = r.brier() },
	}
	// A small ranking is one span, and so starts no goroutines.
	parallel.Spans(len(tasks), 1+len(tasks)*one(r.Len() < spanRows), func(_, from, to int) {
		for _, task := range tasks[from:to] {
			task()
		}
	})
	s.Areas.Trapezoid = r.walk().trapezoid / r.walk().gained
	return s
}

func (r *Ranking) envelopeAreas() Areas {
	total := r.Positives.Total()
	if total == 0 {
		return NoSummary().Areas
	}
	var envelope, area, gained, voc, coco float64
	percent := 100
	for step := range r.stepsUpward() {
		if precision := r.precision(step.Through); precision > envelope {
			envelope = precision
		}
		gain := r.Gain(step)
		area, gained = area+gain*envelope, gained+gain
		// Products of whole numbers compare recalls exactly.
		above := r.Positives.sum(step.Above.Pos)
		for ; percent >= 0 && (float64(percent)*total > 100*above || step.Above.Pos == 0); percent-- {
			coco += envelope
			if percent%10 == 0 {
				voc += envelope
			}
		}
	}
	return Areas{Interpolated: area / gained, VOC11: voc / 11, COCO101: coco / 101}
}

func (r *Ranking) brier() float64 {
	if !r.Range().IsUnit() {
		return math.NaN()
	}
	return (r.Positives.squaredError(1) + r.Negatives.squaredError(0)) / (r.Positives.Total() + r.Negatives.Total())
}

func (s *Side) squaredError(truth float64) float64 {
	sums := make([]float64, parallel.SpanCount(s.Len(), spanRows))
	parallel.Spans(s.Len(), spanRows, func(span, from, to int) {
		sum := 0.0
		for i, score := range s.scores[from:to] {
			sum += s.Weight(from+i) * (score - truth) * (score - truth)
		}
		sums[span] = sum
	})
	total := 0.0
	for _, sum := range sums {
		total += sum
	}
	return total
}

// Mean averages the values that are defined. Its zero value is empty.
type Mean struct{ sum, weight float64 }

// Add counts a value with a weight, unless it is undefined.
func (m *Mean) Add(value, weight float64) {
	if !math.IsNaN(value) {
		m.sum += value * weight
		m.weight += weight
	}
}

// Value is the mean, undefined when nothing was counted.
func (m Mean) Value() float64 { return m.sum / m.weight }

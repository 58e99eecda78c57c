package simulation

import "math"

// TrueAP is the population's AP, which the APs of ever larger test sets approach.
// It is the mean precision at a positive, integrated by the midpoint rule.
func (s Settings) TrueAP() float64 {
	const reach, steps = 8.0, 800 // in standard deviations on each side of the positives' mean
	const step = 2 * reach / steps
	sum := 0.0
	for i := range steps {
		offset := -reach + (float64(i)+0.5)*step
		found := s.Prevalence * upperTail(offset)
		falseAlarms := (1 - s.Prevalence) * upperTail(offset+s.Separation)
		sum += found / (found + falseAlarms) * density(offset) * step
	}
	return sum
}

// upperTail is the share of the standard normal distribution that is above z.
func upperTail(z float64) float64 { return math.Erfc(z/math.Sqrt2) / 2 }

func density(z float64) float64 { return math.Exp(-z*z/2) / math.Sqrt(2*math.Pi) }

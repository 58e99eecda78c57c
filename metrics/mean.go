package metrics

import "math"

// Mean averages the values that are defined. Its zero value is empty.
type Mean struct{ sum, weight float64 }

// Add counts a value with a weight, unless it is undefined.
func (m *Mean) Add(value, weight float64) {
	if !math.IsNaN(value) {
		m.sum += value * weight
		m.weight += weight
	}
}

// AddOutcome counts a 1 for a success and a 0 for a failure.
func (m *Mean) AddOutcome(isSuccess bool, weight float64) {
	m.sum += float64(oneIf(isSuccess)) * weight
	m.weight += weight
}

// Value is the mean. It is undefined when nothing was counted.
func (m Mean) Value() float64 { return m.sum / m.weight }

package metrics

import "math"

// RangeOfNumbers is the range of some values, without any NaN.
func RangeOfNumbers(values []float64) Range {
	span := NoRange()
	for _, value := range values {
		if !math.IsNaN(value) {
			span = span.Join(Range{value, value})
		}
	}
	return span
}

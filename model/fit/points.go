package fit

import (
	"math"

	"scorelens/metrics/parallel"
)

// rowsPerSpan is how many rows make one parallel task.
const rowsPerSpan = 2048

// points holds rows of numbers end to end.
type points struct {
	values []float64
	width  int
}

func newPoints(rows, width int) points { return points{make([]float64, rows*width), width} }

func (p points) len() int { return len(p.values) / p.width }

func (p points) row(i int) []float64 { return p.values[i*p.width : (i+1)*p.width : (i+1)*p.width] }

// scaling maps a feature's value to (value − centre) / spread.
type scaling struct{ centre, spread float64 }

// learnScalings gives each feature the mean and the population deviation of
// the given rows when isOn, and otherwise a scaling that changes nothing.
func learnScalings(features [][]float64, rows []int, isOn bool) []scaling {
	scalings := make([]scaling, len(features))
	parallel.For(len(features), func(_, f int) {
		scalings[f] = scaling{0, 1}
		if isOn {
			scalings[f] = standardScaling(features[f], rows)
		}
	})
	return scalings
}

func standardScaling(values []float64, rows []int) scaling {
	// Measuring from one of the values leaves a constant feature exactly constant.
	origin, n := values[rows[0]], float64(len(rows))
	var sum, squares float64
	for _, row := range rows {
		sum += values[row] - origin
	}
	mean := origin + sum/n
	for _, row := range rows {
		squares += (values[row] - mean) * (values[row] - mean)
	}
	if deviation := math.Sqrt(squares / n); deviation > 0 {
		return scaling{mean, deviation}
	}
	return scaling{mean, 1}
}

// gather takes the given rows from columns of features, scaled.
func gather(features [][]float64, rows []int, scalings []scaling) points {
	gathered := newPoints(len(rows), len(features))
	parallel.Spans(len(rows), rowsPerSpan, func(_, from, to int) {
		for i := from; i < to; i++ {
			point := gathered.row(i)
			for f, scale := range scalings {
				point[f] = (features[f][rows[i]] - scale.centre) / scale.spread
			}
		}
	})
	return gathered
}

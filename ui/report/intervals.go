package report

import (
	"math"
	"slices"

	"scorelens/metrics"
)

// Estimate is a value with its interval. A value that is NaN is not drawn.
type Estimate struct {
	Value    float64
	Interval metrics.Interval
}

// axis maps the estimates of a column, and zero, to positions from 0 to 1.
type axis struct{ low, high float64 }

func newAxis(estimates []Estimate) axis {
	var a axis
	for _, estimate := range estimates {
		for _, x := range []float64{estimate.Value, estimate.Interval.Low, estimate.Interval.High} {
			if !math.IsNaN(x) {
				a.low, a.high = min(a.low, x), max(a.high, x)
			}
		}
	}
	if a.low == a.high {
		return axis{-1, 1}
	}
	return a
}

func (a axis) position(x float64) float64 { return (x - a.low) / (a.high - a.low) }

// axisWidth is how many characters wide an axis is in text.
const axisWidth = 17

// cell is the character that x falls in. Only zero itself falls in zero's, so
// that an interval that excludes zero is never drawn as touching it.
func (a axis) cell(x float64) int {
	at := func(x float64) int { return 1 + int(math.Round(a.position(x)*(axisWidth-3))) }
	switch {
	case x < 0:
		return min(at(x), at(0)-1)
	case x > 0:
		return max(at(x), at(0)+1)
	}
	return at(0)
}

// text draws an estimate as a point on a line, against a zero line.
func (a axis) text(estimate Estimate, isASCII bool) string {
	marks := []rune("│─┼●")
	if isASCII {
		marks = []rune("|-+o")
	}
	zero, line, crossing, point := marks[0], marks[1], marks[2], marks[3]
	cells := slices.Repeat([]rune{' '}, axisWidth)
	cells[a.cell(0)] = zero
	if math.IsNaN(estimate.Value) {
		return string(cells)
	}
	if ends := estimate.Interval; ends.IsDefined() {
		for i := a.cell(ends.Low); i <= a.cell(ends.High); i++ {
			cells[i] = line
			if i == a.cell(0) {
				cells[i] = crossing
			}
		}
	}
	cells[a.cell(estimate.Value)] = point
	return string(cells)
}

// textCells gives every cell of a table's column, with estimates drawn in characters.
func (t Table) textCells(column int, isASCII bool) []string {
	estimates := t.Columns[column].Estimates
	shared := newAxis(estimates)
	cells := make([]string, len(t.Rows))
	for i, row := range t.Rows {
		if i < len(estimates) {
			cells[i] = shared.text(estimates[i], isASCII)
		} else if column < len(row) {
			cells[i] = row[column]
		}
	}
	return cells
}

package detect

import (
	"math"
	"slices"
	"strings"

	"scorelens/model/table"
)

// shape is what most of a column's cells are.
type shape uint8

const (
	emptyShape shape = iota
	numberShape
	listShape
	textShape
)

// look sums up some of a column's cells.
type look struct {
	shape       shape
	hasFraction bool
}

func lookAt(cells []string) *look {
	const enough = 50
	var (
		found look
		votes [textShape + 1]int
	)
	for _, cell := range cells {
		if table.IsMissing(cell) {
			continue
		}
		numbers, shape := parseCell(cell)
		votes[shape]++
		found.hasFraction = found.hasFraction || slices.ContainsFunc(numbers, isFraction)
		if votes[shape] > votes[found.shape] {
			found.shape = shape
		}
		if votes[shape] >= enough && (found.hasFraction || shape == textShape) {
			break
		}
	}
	found.hasFraction = found.hasFraction && found.shape != textShape
	return &found
}

func isFraction(x float64) bool { return x-math.Trunc(x) != 0 && !math.IsNaN(x) }

// parseCell reads a preview's cell as a number or a list, well enough to tell its role.
func parseCell(cell string) ([]float64, shape) {
	if number, ok := table.ParseNumber(cell); ok {
		return []float64{number}, numberShape
	}
	if len(cell) < 2 || !strings.Contains("[(", cell[:1]) {
		return nil, textShape
	}
	var numbers []float64
	for _, item := range strings.FieldsFunc(cell, func(r rune) bool { return strings.ContainsRune("[](), \n", r) }) {
		number, ok := table.ParseNumber(item)
		if !ok {
			number, ok = table.ParseBoolean(item)
		}
		if !ok && !table.IsMissing(item) {
			return nil, textShape
		}
		numbers = append(numbers, number)
	}
	return numbers, listShape
}

// parseSeries stops one element past the most classes, which is enough to refuse a longer list.
func parseSeries(cells []string) [][]float64 {
	blank := slices.Repeat([]float64{math.NaN()}, len(cells))
	series := [][]float64{slices.Clone(blank)}
	for row, cell := range cells {
		numbers, _ := parseCell(cell)
		for k, number := range numbers[:min(len(numbers), MaxClasses+1)] {
			if k == len(series) {
				series = append(series, slices.Clone(blank))
			}
			series[k][row] = number
		}
	}
	return series
}

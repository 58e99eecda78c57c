package plot

import (
	"scorelens/model/session"
)

// ofBoxCounts describes one class's counts against the other classes and the background.
func ofBoxCounts(series session.Series) *Matrix {
	counts := series.Counts()
	names := []string{series.View.Class, "others"}
	return &Matrix{
		Actual: names, Predicted: names, Cells: [][]float64{{counts.TP, counts.FN}, {counts.FP, 0}},
		IsOfOutcomes: true, HasBackground: true,
	}
}

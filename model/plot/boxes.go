package plot

import (
	"scorelens/metrics/boxes"
	"scorelens/model/message"
	"scorelens/model/session"
)

// ofBoxCounts describes one class's counts against the background.
func ofBoxCounts(series session.Series) *Matrix {
	counts := series.Counts()
	names := []string{series.View.Class, message.BoxKind(boxes.Background)}
	return &Matrix{
		Actual: names, Predicted: names, Cells: [][]float64{{counts.TP, counts.FN}, {counts.FP, 0}},
		IsOfOutcomes: true, HasBackground: true,
	}
}

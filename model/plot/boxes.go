package plot

import (
	"scorelens/metrics/boxes"
	"scorelens/model/eval"
	"scorelens/model/message"
	"scorelens/model/session"
)

// OfBoxMatrixAt is [OfBoxMatrix] at another threshold for each class. It is slow.
func OfBoxMatrixAt(r *eval.Result, thresholds []float64) Plot {
	p := ofBoxCells(r, r.Data.Boxes.Matching.Confusion(thresholds))
	p.Subtitle += " · " + message.ConfidenceOfClasses(thresholds)
	return p
}

// ofBoxCounts describes one class's counts against the background.
func ofBoxCounts(series session.Series) *Matrix {
	counts := series.Counts()
	names := []string{series.View.Class, message.BoxKind(boxes.Background)}
	return &Matrix{
		Actual: names, Predicted: names, Cells: [][]float64{{counts.TP, counts.FN}, {counts.FP, 0}}, HasBackground: true,
	}
}

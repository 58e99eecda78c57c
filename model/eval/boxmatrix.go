package eval

import (
	"cmp"
	"slices"

	"scorelens/metrics/boxes"
	"scorelens/model"
	"scorelens/model/message"
)

// BoxMatrix is a detector's confusion matrix. The background is one more class, after the others.
type BoxMatrix struct {
	Data  *model.Dataset
	cells []boxes.Cell
}

// NewBoxMatrix counts a detector's boxes at a threshold for each class. It passes over the rows.
func NewBoxMatrix(data *model.Dataset, thresholds []float64) *BoxMatrix {
	return &BoxMatrix{data, data.Boxes.Matching.Confusion(thresholds)}
}

// Background is the number of the background's row and column.
func (m *BoxMatrix) Background() int { return len(m.Data.Classes) }

// Name names a class, or the background.
func (m *BoxMatrix) Name(class int) string {
	if class == m.Background() {
		return message.BoxKind(boxes.Background)
	}
	return m.Data.Classes[class].Name
}

// At is the count in one cell.
func (m *BoxMatrix) At(actual, predicted int) float64 {
	at, isFound := slices.BinarySearchFunc(m.cells, boxes.Cell{Actual: actual, Predicted: predicted},
		func(a, b boxes.Cell) int { return cmp.Or(a.Actual-b.Actual, a.Predicted-b.Predicted) })
	if !isFound {
		return 0
	}
	return float64(m.cells[at].Count)
}

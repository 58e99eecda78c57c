package eval

import (
	"cmp"
	"math"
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

// ConfusedWith returns a class and then, up to n in all, the others from the one that it is
// most often confused with in either direction. It leaves the background out.
func (m *BoxMatrix) ConfusedWith(class, n int) []int {
	order := Ascending(m.Background(), func(other int) float64 {
		if other == class {
			return math.Inf(-1)
		}
		return -m.At(class, other) - m.At(other, class)
	})
	return order[:min(n, len(order))]
}

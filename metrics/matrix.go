package metrics

import (
	"cmp"
	"slices"
)

// Matrix is a confusion matrix of many classes. It stores only the cells that
// have rows, since 25,000 classes would have 625 million.
type Matrix struct {
	cells     [][]cell // for each actual class, sorted by predicted class
	margins   []margin
	total     float64
	squares   float64 // of the weights, if there are any
	areCounts bool
}

// cell is the weight of the rows with one actual and one predicted class.
type cell struct {
	predicted int
	weight    float64
}

// margin sums the weights, and their squares, of a class's rows and of the
// rows that were predicted as it.
type margin struct{ actual, actualSquares, predicted, predictedSquares float64 }

// NewMatrix counts predictions against the actual classes. It takes the
// given rows, or all of them if rows is nil.
func NewMatrix(classes int, actual, predictions []uint16, weights []float64, areCounts bool, rows []uint32) *Matrix {
	m := &Matrix{
		cells:     make([][]cell, classes),
		margins:   make([]margin, classes),
		areCounts: areCounts || weights == nil,
	}
	n := len(actual)
	if rows != nil {
		n = len(rows)
	}
	// Few classes are counted in a whole square, which is quicker than a search.
	var square []float64
	if classes*classes <= n {
		square = make([]float64, classes*classes)
	}
	for i := range n {
		row, weight := i, 1.0
		if rows != nil {
			row = int(rows[i])
		}
		if weights != nil {
			weight = weights[row]
			m.squares += weight * weight
			m.margins[actual[row]].actualSquares += weight * weight
			m.margins[predictions[row]].predictedSquares += weight * weight
		}
		if square != nil {
			square[int(actual[row])*classes+int(predictions[row])] += weight
		} else {
			m.add(int(actual[row]), int(predictions[row]), weight)
		}
	}
	for at, weight := range square {
		if weight > 0 {
			m.add(at/classes, at%classes, weight)
		}
	}
	return m
}

func (m *Matrix) find(actual, predicted int) (int, bool) {
	return slices.BinarySearchFunc(m.cells[actual], predicted, func(c cell, predicted int) int {
		return c.predicted - predicted
	})
}

func (m *Matrix) add(actual, predicted int, weight float64) {
	at, found := m.find(actual, predicted)
	if !found {
		m.cells[actual] = slices.Insert(m.cells[actual], at, cell{predicted: predicted})
	}
	m.cells[actual][at].weight += weight
	m.margins[actual].actual += weight
	m.margins[predicted].predicted += weight
	m.total += weight
}

// At is the weight of the rows with one actual and one predicted class.
func (m *Matrix) At(actual, predicted int) float64 {
	if at, found := m.find(actual, predicted); found {
		return m.cells[actual][at].weight
	}
	return 0
}

// Row is the weight of a class's rows that were predicted as each class.
func (m *Matrix) Row(actual int) []float64 {
	row := make([]float64, len(m.cells))
	for _, cell := range m.cells[actual] {
		row[cell.predicted] = cell.weight
	}
	return row
}

// ConfusedPair is the rows of one class that were predicted as another.
type ConfusedPair struct {
	Actual, Predicted int
	Count             float64 // the weight of those rows
	Share             float64 // of the actual class
}

// ConfusedPairs lists every cell off the diagonal that has rows, from the largest
// count down. Equal counts go by their share, and then in the order of the classes.
func (m *Matrix) ConfusedPairs() []ConfusedPair {
	var pairs []ConfusedPair
	for actual, cells := range m.cells {
		for _, cell := range cells {
			if cell.predicted != actual {
				pairs = append(pairs, ConfusedPair{actual, cell.predicted, cell.weight, cell.weight / m.margins[actual].actual})
			}
		}
	}
	slices.SortFunc(pairs, func(a, b ConfusedPair) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(b.Share, a.Share),
			a.Actual-b.Actual, a.Predicted-b.Predicted)
	})
	return pairs
}

// Confusion is one class against the rest.
func (m *Matrix) Confusion(class int) Confusion {
	tp := m.At(class, class)
	margin := m.margins[class]
	fp := max(0, margin.predicted-tp)
	return Confusion{TP: tp, FP: fp, FN: max(0, margin.actual-tp), TN: max(0, m.total-margin.actual-fp)}
}

// SampleSizes are those of one class against the rest.
func (m *Matrix) SampleSizes(class int) SampleSizes {
	margin := m.margins[class]
	negatives := m.total - margin.actual
	if m.areCounts {
		return SampleSizes{Flagged: margin.predicted, Positives: margin.actual, Negatives: negatives, Rows: m.total}
	}
	return SampleSizes{
		Flagged:   margin.predicted * margin.predicted / margin.predictedSquares,
		Positives: margin.actual * margin.actual / margin.actualSquares,
		Negatives: negatives * negatives / (m.squares - margin.actualSquares),
		Rows:      m.total * m.total / m.squares,
	}
}

// Accuracy is the share of rows that are predicted correctly.
func (m *Matrix) Accuracy() float64 {
	correct := 0.0
	for class := range m.cells {
		correct += m.At(class, class)
	}
	return min(1, correct/m.total)
}

// MajorityClass is the class with the most rows, and its share of them.
func (m *Matrix) MajorityClass() (class int, share float64) {
	for other, margin := range m.margins {
		if margin.actual > m.margins[class].actual {
			class = other
		}
	}
	return class, m.margins[class].actual / m.total
}

// MCC is the Matthews correlation of many classes, as scikit-learn has it.
// It is undefined when the labels or the predictions hold one class only.
func (m *Matrix) MCC() float64 {
	var covariance, actualSpread, predictedSpread float64
	for class := range m.cells {
		c := m.Confusion(class)
		covariance += c.TP*c.TN - c.FP*c.FN
		actualSpread += c.Positives() * c.Negatives()
		predictedSpread += c.Flagged() * (c.FN + c.TN)
	}
	return covariance / geometricMean(actualSpread, predictedSpread)
}

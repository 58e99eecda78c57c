package metrics

import (
	"math"
	"slices"

	"scorelens/metrics/parallel"
)

// Highest returns, for each row, the first class with the highest score.
// scores holds a column for each class.
func Highest(scores [][]float64) []uint16 {
	const span = 1 << 11
	answers := make([]uint16, len(scores[0]))
	parallel.Spans(len(answers), span, func(_, from, to int) {
		var buffer [span]uint64
		best, chosen := buffer[:to-from], answers[from:to]
		for i := range best {
			best[i] = ^uint64(0)
		}
		for class, column := range scores {
			for i, score := range column[from:to] {
				key, answer := sortKey(score+0), chosen[i]
				if key < best[i] {
					answer = uint16(class)
				}
				best[i], chosen[i] = min(key, best[i]), answer
			}
		}
	})
	return answers
}

// Matrix is a confusion matrix of many classes. It stores only the cells that
// have rows, since 25,000 classes would have 625 million.
type Matrix struct {
	cells     [][]cell // by truth, in order of answer
	margins   []margin
	total     float64
	areCounts bool
}

// cell is the weight of the rows of one truth that got one answer.
type cell struct {
	answer int
	weight float64
}

// margin sums the weights, and their squares, of a class's rows and of the
// rows answered with it.
type margin struct{ truth, truthSquares, answered, answeredSquares float64 }

// NewMatrix counts answers against the truth. It takes the given rows, or
// all of them if rows is nil.
func NewMatrix(classes int, truth, answers []uint16, weights []float64, areCounts bool, rows []uint32) *Matrix {
	m := &Matrix{cells: make([][]cell, classes), margins: make([]margin, classes), areCounts: areCounts || weights == nil}
	n := len(truth)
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
			m.margins[truth[row]].truthSquares += weight * weight
			m.margins[answers[row]].answeredSquares += weight * weight
		}
		if square != nil {
			square[int(truth[row])*classes+int(answers[row])] += weight
		} else {
			m.add(int(truth[row]), int(answers[row]), weight)
		}
	}
	for at, weight := range square {
		if weight > 0 {
			m.add(at/classes, at%classes, weight)
		}
	}
	return m
}

func (m *Matrix) find(truth, answer int) (int, bool) {
	return slices.BinarySearchFunc(m.cells[truth], answer, func(c cell, answer int) int { return c.answer - answer })
}

func (m *Matrix) add(truth, answer int, weight float64) {
	at, found := m.find(truth, answer)
	if !found {
		m.cells[truth] = slices.Insert(m.cells[truth], at, cell{answer: answer})
	}
	m.cells[truth][at].weight += weight
	m.margins[truth].truth += weight
	m.margins[answer].answered += weight
	m.total += weight
}

// At is the weight of the rows of one truth that got one answer.
func (m *Matrix) At(truth, answer int) float64 {
	if at, found := m.find(truth, answer); found {
		return m.cells[truth][at].weight
	}
	return 0
}

// Row is the weight of a class's rows that got each answer.
func (m *Matrix) Row(truth int) []float64 {
	row := make([]float64, len(m.cells))
	for _, cell := range m.cells[truth] {
		row[cell.answer] = cell.weight
	}
	return row
}

// Confusion is one class against the rest.
func (m *Matrix) Confusion(class int) Confusion {
	tp, margin := m.At(class, class), m.margins[class]
	fp := max(0, margin.answered-tp)
	return Confusion{TP: tp, FP: fp, FN: max(0, margin.truth-tp), TN: max(0, m.total-margin.truth-fp)}
}

// Intervals are the Wilson intervals of a class's precision and recall.
func (m *Matrix) Intervals(class int) (precision, recall Interval) {
	counts, margin := m.Confusion(class), m.margins[class]
	answered, truth := margin.answered, margin.truth
	if !m.areCounts {
		answered, truth = answered*answered/margin.answeredSquares, truth*truth/margin.truthSquares
	}
	return Wilson(counts.Precision(), answered), Wilson(counts.Recall(), truth)
}

// Accuracy is the share of rows that are answered rightly.
func (m *Matrix) Accuracy() float64 {
	right := 0.0
	for class := range m.cells {
		right += m.At(class, class)
	}
	return min(1, right/m.total)
}

// Commonest is the class with the most rows, and its share of them.
func (m *Matrix) Commonest() (class int, share float64) {
	for other, margin := range m.margins {
		if margin.truth > m.margins[class].truth {
			class = other
		}
	}
	return class, m.margins[class].truth / m.total
}

// MCC is the Matthews correlation of many classes, as scikit-learn has it.
// It is undefined when the truth or the answers hold one class only.
func (m *Matrix) MCC() float64 {
	var covariance, truthSpread, answerSpread float64
	for class := range m.cells {
		c := m.Confusion(class)
		covariance += c.TP*c.TN - c.FP*c.FN
		truthSpread += c.Positives() * c.Negatives()
		answerSpread += c.Flagged() * (c.FN + c.TN)
	}
	return covariance / math.Sqrt(truthSpread*answerSpread)
}

package detect

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"scorelens/metrics/parallel"
)

// minRowsForPattern is how many rows it takes to rule out chance as the cause of a pattern.
const minRowsForPattern = 30

// minRowsForCut is how many rows it takes to believe that predictions are a cut of a score.
const minRowsForCut = 8

// scoreRanges holds the range of the negatives' scores (at index 0) and of the positives' (at index 1).
type scoreRanges struct {
	low, high [2]float64
	rows      int
}

func emptyRanges() scoreRanges {
	inf := math.Inf(1)
	return scoreRanges{low: [2]float64{inf, inf}, high: [2]float64{-inf, -inf}}
}

func (r scoreRanges) has(class int) bool { return r.low[class] <= r.high[class] }

// positivesAreHigher reports whether every positive scores higher than every negative.
func (r scoreRanges) positivesAreHigher() bool { return r.low[1] > r.high[0] }

func (r scoreRanges) positivesAreLower() bool { return r.low[0] > r.high[1] }

// measureRanges scans binary labels and their scores. It stops early once isEnough says
// that more rows cannot change the conclusion.
func measureRanges(marks RowClasses, scores []float64, isEnough func(scoreRanges) bool) scoreRanges {
	var lock sync.Mutex
	total := emptyRanges()
	isDone := false
	parallel.Spans(min(marks.Rows, len(scores)), 1<<14, func(_, from, to int) {
		lock.Lock()
		isNeeded := !isDone
		lock.Unlock()
		if !isNeeded {
			return
		}
		part := rangesOf(marks, scores, from, to)
		lock.Lock()
		defer lock.Unlock()
		for class := range 2 {
			total.low[class] = min(total.low[class], part.low[class])
			total.high[class] = max(total.high[class], part.high[class])
		}
		total.rows += part.rows
		isDone = isEnough(total)
	})
	return total
}

func rangesOf(marks RowClasses, scores []float64, from, to int) scoreRanges {
	r := emptyRanges()
	for row := from; row < to; row++ {
		class := marks.At(row)
		score := scores[row]
		if class == Missing || math.IsNaN(score) {
			continue
		}
		r.rows++
		if score < r.low[class] {
			r.low[class] = score
		}
		if score > r.high[class] {
			r.high[class] = score
		}
	}
	return r
}

// overlap reports whether no threshold separates the two classes, in either direction.
func (r scoreRanges) overlap() bool { return !r.positivesAreHigher() && !r.positivesAreLower() }

// gap is the range of scores that lies between two classes.
type gap struct {
	low, high float64
	higher    int // the class above it
	rows      int
	isNarrow  bool // it is a very small part of the range of the scores
}

// findGap reports false unless both classes occur and a threshold separates them.
func findGap(classes RowClasses, scores []float64) (gap, bool) {
	r := measureRanges(classes, scores, scoreRanges.overlap)
	higher := 1
	if r.positivesAreLower() {
		higher = 0
	}
	const narrowShare = 0.05
	g := gap{low: r.high[1-higher], high: r.low[higher], higher: higher, rows: r.rows}
	g.isNarrow = g.high-g.low < narrowShare*(r.high[higher]-r.low[1-higher])
	return g, r.has(0) && r.has(1) && !r.overlap()
}

func (g gap) touches(threshold float64) bool { return g.low <= threshold && threshold <= g.high }

// sharesAtLeast returns the share of each of two classes' rows that reach a score.
func sharesAtLeast(classes RowClasses, scores []float64, least float64) [2]float64 {
	var reached, rows [2]float64
	for row := range min(classes.Rows, len(scores)) {
		if class := classes.At(row); class != Missing && !math.IsNaN(scores[row]) {
			rows[class]++
			if scores[row] >= least {
				reached[class]++
			}
		}
	}
	return [2]float64{reached[0] / rows[0], reached[1] / rows[1]}
}

// countIfWithin returns the number of scores if they all lie in a range, and otherwise 0.
func countIfWithin(scores []float64, low, high float64) int {
	count := 0
	for _, score := range scores {
		if score < low || score > high {
			return 0
		}
		if !math.IsNaN(score) {
			count++
		}
	}
	return count
}

// countIfUpperHalf is countIfWithin for 0.5 to 1 or 50 to 100, where a binary
// prediction's confidence lies.
func countIfUpperHalf(scores []float64) int {
	return max(countIfWithin(scores, 0.5, 1), countIfWithin(scores, 50, 100))
}

func minLength(series [][]float64) int {
	return slices.Min(mapped(series, func(s []float64) int { return len(s) }))
}

// sampleRows returns evenly spaced rows that have no missing value, for tests of how columns relate.
func sampleRows(series [][]float64) [][]float64 {
	const cells = 1 << 11
	length, width := minLength(series), len(series)
	wanted := min(length, max(64, cells/width))
	rows, values := make([][]float64, 0, wanted), make([]float64, wanted*width)
	for i := range wanted {
		at := i * length / wanted
		row := values[i*width:][:width:width]
		for column, s := range series {
			row[column] = s[at]
		}
		if !slices.ContainsFunc(row, math.IsNaN) {
			rows = append(rows, row)
		}
	}
	return rows
}

func areProbabilities(series [][]float64) bool {
	return all(sampleRows(series), func(row []float64) bool { return countIfWithin(row, 0, 1) > 0 })
}

// sumToOne reports whether each row sums to 1, or each to 100, allowing for rounding.
func sumToOne(series [][]float64) bool {
	if len(series) < 2 {
		return false
	}
	rows := sampleRows(series)
	tolerance := min(0.05, 0.0051*float64(len(series)))
	sumTo := func(whole float64) bool {
		return all(rows, func(row []float64) bool {
			sum := 0.0
			for _, x := range row {
				sum += x
			}
			return math.Abs(sum/whole-1) <= tolerance && slices.Min(row) >= 0
		})
	}
	return len(rows) > 0 && (sumTo(1) || sumTo(100))
}

// rankAlike reports whether two sets of scores are equivalent: with up to two classes they
// put the rows in the same order, and with more they predict the same class.
func rankAlike(a, b [][]float64) bool {
	rows := sampleRows(slices.Concat(a, b))
	if len(a) > 2 || len(b) > 2 {
		return len(a) == len(b) && all(rows, func(row []float64) bool {
			return row[len(a)+argmax(row[:len(a)])] == slices.Max(row[len(a):])
		})
	}
	margin := func(scores []float64) float64 {
		if len(scores) == 2 {
			return scores[1] - scores[0]
		}
		return scores[0]
	}
	margins := mapped(rows, func(row []float64) []float64 {
		return []float64{margin(row[:len(a)]), margin(row[len(a):])}
	})
	slices.SortFunc(margins, slices.Compare)
	const rounding = 1e-6
	for i := 1; i < len(margins); i++ {
		if cmp.Less(margins[i][1]+rounding, margins[i-1][1]) {
			return false
		}
	}
	return true
}

func argmax(row []float64) int { return slices.Index(row, slices.Max(row)) }

// countIfArgmax returns the number of rows if each row's class has its highest score, and otherwise 0.
func countIfArgmax(marks RowClasses, series [][]float64) int {
	count := 0
	for row := range min(marks.Rows, minLength(series)) {
		class := marks.At(row)
		if class == Missing {
			continue
		}
		for _, scores := range series {
			if scores[row] > series[class][row] {
				return 0
			}
		}
		count++
	}
	return count
}

// topAndClass is the position of a row's highest score, and the row's class.
type topAndClass struct{ top, class int }

// sharesOfTopScores returns the share that each class has of the rows where a
// position has the highest score. It looks at a sample of a large table.
func sharesOfTopScores(classes RowClasses, series [][]float64) map[topAndClass]float64 {
	const maxCells = 1 << 20
	shares := map[topAndClass]float64{}
	totals := make([]float64, len(series))
	rows := min(classes.Rows, minLength(series))
	for row := 0; row < rows; row += 1 + rows*len(series)/maxCells {
		scores := mapped(series, func(s []float64) float64 { return s[row] })
		top := argmax(scores)
		if classes.At(row) != Missing && top >= 0 && !slices.Contains(scores[top+1:], scores[top]) {
			shares[topAndClass{top, int(classes.At(row))}]++
			totals[top]++
		}
	}
	for pair := range shares {
		shares[pair] /= totals[pair.top]
	}
	return shares
}

// areTopScores reports whether the scores descend within every row, as the top k scores of a model do.
func areTopScores(series [][]float64) bool {
	rows := sampleRows(series)
	return len(rows) >= minRowsForPattern && len(series) > 2 && all(rows, func(row []float64) bool {
		return slices.IsSortedFunc(row, func(a, b float64) int { return cmp.Compare(b, a) })
	})
}

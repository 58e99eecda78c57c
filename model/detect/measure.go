package detect

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"scorelens/metrics/parallel"
)

// extent is the range of the negatives' scores (at 0) and the positives' (at 1).
type extent struct {
	low, high [2]float64
	rows      int
}

func emptyExtent() extent {
	inf := math.Inf(1)
	return extent{low: [2]float64{inf, inf}, high: [2]float64{-inf, -inf}}
}

func (e extent) has(class int) bool { return e.low[class] <= e.high[class] }

// isCut says that every positive outscores every negative.
func (e extent) isCut() bool { return e.low[1] > e.high[0] }

func (e extent) isReversedCut() bool { return e.low[0] > e.high[1] }

// measureExtent scans two-class marks and their scores until isEnough says
// that more rows cannot change the verdict.
func measureExtent(marks Marks, scores []float64, isEnough func(extent) bool) extent {
	var lock sync.Mutex
	total, isDone := emptyExtent(), false
	parallel.Spans(min(marks.Rows, len(scores)), 1<<14, func(_, from, to int) {
		lock.Lock()
		isNeeded := !isDone
		lock.Unlock()
		if !isNeeded {
			return
		}
		part := extentOf(marks, scores, from, to)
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

func extentOf(marks Marks, scores []float64, from, to int) extent {
	e := emptyExtent()
	for row := from; row < to; row++ {
		class, score := marks.At(row), scores[row]
		if class == Missing || math.IsNaN(score) {
			continue
		}
		e.rows++
		if score < e.low[class] {
			e.low[class] = score
		}
		if score > e.high[class] {
			e.high[class] = score
		}
	}
	return e
}

// countSplit returns how many rows there are if both classes occur and one
// cut of the scores parts them, in either direction; otherwise 0.
func countSplit(marks Marks, scores []float64) int {
	overlaps := func(e extent) bool { return !e.isCut() && !e.isReversedCut() }
	if e := measureExtent(marks, scores, overlaps); e.has(0) && e.has(1) && !overlaps(e) {
		return e.rows
	}
	return 0
}

// countWithin returns how many scores there are if all lie in a range; otherwise 0.
func countWithin(scores []float64, low, high float64) int {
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

// countUpperHalf is countWithin for 0.5 to 1, where a two-class confidence lies, or 50 to 100.
func countUpperHalf(scores []float64) int {
	return max(countWithin(scores, 0.5, 1), countWithin(scores, 50, 100))
}

func shortest(series [][]float64) int {
	return slices.Min(mapped(series, func(s []float64) int { return len(s) }))
}

// sample returns complete rows from all over the series, for tests of how columns relate.
func sample(series [][]float64) [][]float64 {
	const cells = 1 << 14
	var rows [][]float64
	length := shortest(series)
	wanted := min(length, max(64, cells/len(series)))
	for i := range wanted {
		at := i * length / wanted
		if row := mapped(series, func(s []float64) float64 { return s[at] }); !slices.ContainsFunc(row, math.IsNaN) {
			rows = append(rows, row)
		}
	}
	return rows
}

func areProbabilities(series [][]float64) bool {
	return all(sample(series), func(row []float64) bool { return countWithin(row, 0, 1) > 0 })
}

// sumToOne says that each row shares out 1, or 100, give or take rounding.
func sumToOne(series [][]float64) bool {
	rows := sample(series)
	slack := min(0.05, 0.0051*float64(len(series)))
	sumTo := func(whole float64) bool {
		return all(rows, func(row []float64) bool {
			sum := 0.0
			for _, x := range row {
				sum += x
			}
			return math.Abs(sum/whole-1) <= slack && slices.Min(row) >= 0
		})
	}
	return len(series) > 1 && len(rows) > 0 && (sumTo(1) || sumTo(100))
}

// riseTogether says that two series have a positive covariance.
func riseTogether(a, b []float64) bool {
	rows := sample([][]float64{a, b})
	var sumA, sumB, sumProducts float64
	for _, row := range rows {
		sumA, sumB, sumProducts = sumA+row[0], sumB+row[1], sumProducts+row[0]*row[1]
	}
	return sumProducts*float64(len(rows)) > sumA*sumB*(1+1e-9)
}

// areInStep says that two sets of scores give the same answers: the same
// order of rows with up to two classes, the same top class with more.
func areInStep(a, b [][]float64) bool {
	rows := sample(slices.Concat(a, b))
	if len(a) > 2 || len(b) > 2 {
		return len(a) == len(b) && all(rows, func(row []float64) bool {
			return row[len(a)+highest(row[:len(a)])] == slices.Max(row[len(a):])
		})
	}
	margin := func(scores []float64) float64 {
		if len(scores) == 2 {
			return scores[1] - scores[0]
		}
		return scores[0]
	}
	margins := mapped(rows, func(row []float64) []float64 { return []float64{margin(row[:len(a)]), margin(row[len(a):])} })
	slices.SortFunc(margins, slices.Compare)
	const rounding = 1e-6
	for i := 1; i < len(margins); i++ {
		if cmp.Less(margins[i][1]+rounding, margins[i-1][1]) {
			return false
		}
	}
	return true
}

func highest(row []float64) int { return slices.Index(row, slices.Max(row)) }

// countTopped returns how many rows there are if each one's class has its
// highest score; otherwise 0.
func countTopped(marks Marks, series [][]float64) int {
	count := 0
	for row := range min(marks.Rows, shortest(series)) {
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

// fallInEveryRow spots the best, second-best and later scores of each row.
func fallInEveryRow(series [][]float64) bool {
	rows := sample(series)
	return len(rows) >= tellingRows && len(series) > 2 && all(rows, func(row []float64) bool {
		return slices.IsSortedFunc(row, func(a, b float64) int { return cmp.Compare(b, a) })
	})
}

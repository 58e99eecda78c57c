package metrics

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"scorelens/metrics/parallel"
)

// rowSpan is how many rows are taken at a time, so that their sums stay in cache from class to class.
const rowSpan = 1 << 11

// ArgMax returns, for each row, the first class with the highest score, and whether
// another class has that score too. scores holds a column for each class.
func ArgMax(scores [][]float64) (predictions []uint16, isTied []bool) {
	predictions = parallel.Uncleared[uint16](len(scores[0]))
	isTied = make([]bool, len(predictions))
	parallel.Spans(len(predictions), rowSpan, func(_, from, to int) {
		var buffer [rowSpan]leader
		leaders := buffer[:to-from]
		for i := range leaders {
			leaders[i].key = math.MinInt64
		}
		for class, column := range scores {
			challenge(leaders, column[from:to], uint32(class))
		}
		for i, l := range leaders {
			predictions[from+i], isTied[from+i] = uint16(l.first), l.first != l.last
		}
	})
	return predictions, isTied
}

// leader is the sort key of a row's highest score so far, and the first and the last class that have it.
type leader struct {
	key         int64
	first, last uint32
}

// challenge updates each row's leader with one class's score. It compares integer keys and
// always stores, which compiles without a branch.
//
//go:noinline
func challenge(leaders []leader, scores []float64, class uint32) {
	leaders = leaders[:len(scores)]
	for i, score := range scores {
		l := leaders[i]
		key := sortKey(unsignedZero(score))
		if key > l.key {
			l.first = class
		}
		if key >= l.key {
			l.last = class
		}
		leaders[i] = leader{max(key, l.key), l.first, l.last}
	}
}

// ClassesAhead counts, for each row, the classes that come before its actual class. Of classes with equal
// scores the first comes first. scores holds a column for each class. top is their [ArgMax], or nil.
func ClassesAhead(scores [][]float64, actual, top []uint16) []uint16 {
	ahead := make([]uint16, len(actual))
	parallel.Spans(len(actual), rowSpan, func(_, from, to int) {
		var buffer [rowSpan]contender
		count := 0
		for row := from; row < to; row++ {
			buffer[count] = contender{row: uint32(row), class: actual[row]}
			count += oneIf(top == nil || top[row] != actual[row])
		}
		rows := buffer[:count]
		for i, c := range rows {
			rows[i].score = scores[c.class][c.row]
		}
		for class, column := range scores {
			countAhead(rows, column, uint16(class))
		}
		for _, c := range rows {
			ahead[c.row] = c.ahead
		}
	})
	return ahead
}

// contender is the actual class of a row in which other classes may come before it.
type contender struct {
	score        float64
	row          uint32
	class, ahead uint16
}

//go:noinline
func countAhead(rows []contender, scores []float64, class uint16) {
	for i := range rows {
		c := &rows[i]
		score := scores[c.row]
		c.ahead += uint16(oneIf(score > c.score) | oneIf(score >= c.score)&oneIf(class < c.class))
	}
}

// AveragePrecisionByRow ranks each row's labels by their scores, and returns the AP of
// each row. It takes a sample for each label, and reads no weights. A label that a row
// leaves blank takes no part, and a positive without a score adds 0. The AP of a row
// without positives is undefined.
func AveragePrecisionByRow(labels []Sample, rows int) []float64 {
	values := make([]float64, rows)
	parallel.Spans(rows, rowSpan, func(_, from, to int) {
		rankings := make([]rowRanking, to-from)
		for _, label := range labels {
			label.eachScore(from, to, true, func(row int, score float64) {
				rankings[row-from].positives = append(rankings[row-from].positives, rowPositive{score: score})
			})
			first, end := indexesWithin(label.Unranked, from, to)
			for _, row := range label.Unranked[first:end] {
				rankings[int(row)-from].unranked++
			}
		}
		for i := range rankings {
			rankings[i].sortPositives()
		}
		for _, label := range labels {
			label.eachScore(from, to, false, func(row int, score float64) { rankings[row-from].addNegative(score) })
		}
		for i := range rankings {
			values[from+i] = rankings[i].averagePrecision()
		}
	})
	return values
}

// indexesWithin finds the part of some ascending rows that lies in [from, to).
func indexesWithin(rows []uint32, from, to int) (first, end int) {
	first, _ = slices.BinarySearch(rows, uint32(from))
	end, _ = slices.BinarySearch(rows, uint32(to))
	return first, end
}

// eachScore visits the ranked positives, or the ranked negatives, among the rows in [from, to).
func (s *Sample) eachScore(from, to int, isPositive bool, visit func(row int, score float64)) {
	if s.Rows != nil {
		from, to = indexesWithin(s.Rows, from, to)
	}
	for index := from; index < min(to, len(s.Scores)); index++ {
		if s.IsPositive[index] != isPositive {
			continue
		}
		row := index
		if s.Rows != nil {
			row = int(s.Rows[index])
		}
		visit(row, s.Scores[index])
	}
}

// rowRanking is as much of the order of one row's labels as AP needs.
type rowRanking struct {
	positives []rowPositive // from the highest score down, once sorted
	unranked  int           // positives without a score
}

type rowPositive struct {
	score     float64
	negatives int // that tie or outrank it, and no positive before it
}

func (r *rowRanking) sortPositives() {
	slices.SortFunc(r.positives, func(a, b rowPositive) int { return cmp.Compare(b.score, a.score) })
}

func (r *rowRanking) addNegative(score float64) {
	last := len(r.positives) - 1
	if last < 0 || r.positives[last].score > score {
		return
	}
	at := sort.Search(last, func(i int) bool { return r.positives[i].score <= score })
	r.positives[at].negatives++
}

func (r *rowRanking) averagePrecision() float64 {
	if len(r.positives)+r.unranked == 0 {
		return math.NaN()
	}
	sum := 0.0
	negatives, tied := 0, 0
	for i, positive := range r.positives {
		negatives += positive.negatives
		tied++
		if found := i + 1; found == len(r.positives) || r.positives[found].score < positive.score {
			sum += float64(tied*found) / float64(found+negatives)
			tied = 0
		}
	}
	return sum / float64(len(r.positives)+r.unranked)
}

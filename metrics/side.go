package metrics

import (
	"sort"
)

// Side is the positives or the negatives of a ranking, from the highest
// score down, with ties in row order.
type Side struct {
	scoredRows
	weights []float64 // nil when every row counts once
	running []float64 // running[n] sums the first n weights
	squares []float64 // likewise their squares; nil unless they are importances
	// unit, if above 0, says that the rows are counted, and that each one counted has this importance.
	unit float64
}

func newSide(sorted scoredRows, weights []float64, areCounts bool) Side {
	side := Side{scoredRows: sorted, weights: weights}
	if weights == nil {
		return side
	}
	side.running = runningSum(weights, false)
	if !areCounts {
		side.squares = runningSum(weights, true)
	}
	return side
}

func (s *Side) setUnit(unit float64) {
	s.unit = unit
	for i := range s.squares {
		s.squares[i] = unit * s.running[i]
	}
}

// count is how many independent rows one of this side's stands for, by its weight.
func (s *Side) count(weight float64) float64 {
	switch {
	case s.squares == nil:
		return weight
	case s.unit > 0:
		return weight / s.unit
	}
	return 1
}

func runningSum(weights []float64, ofSquares bool) []float64 {
	sums := make([]float64, len(weights)+1)
	sum := 0.0
	for i, weight := range weights {
		if ofSquares {
			weight *= weight
		}
		sum += weight
		sums[i+1] = sum
	}
	return sums
}

// Len is the number of rows.
func (s *Side) Len() int { return len(s.scores) }

// Score is the ith highest score.
func (s *Side) Score(i int) float64 { return s.scores[i] }

// Row is the ith row's number in the sample. It needs [Sample.KeepRows].
func (s *Side) Row(i int) int { return int(s.rows[i]) }

// Weight is the ith row's weight.
func (s *Side) Weight(i int) float64 {
	if s.weights == nil {
		return 1
	}
	return s.weights[i]
}

// Total is the weight of all the rows.
func (s *Side) Total() float64 { return s.sum(len(s.scores)) }

// sum is the weight of the first n rows.
func (s *Side) sum(n int) float64 {
	if s.running == nil {
		return float64(n)
	}
	return s.running[n]
}

// atLeast counts the rows that score at least score: none, if it is NaN.
func (s *Side) atLeast(score float64) int {
	return sort.Search(len(s.scores), func(i int) bool { return !(s.scores[i] >= score) })
}

// above counts the rows that score more than score.
func (s *Side) above(score float64) int {
	return sort.Search(len(s.scores), func(i int) bool { return s.scores[i] <= score })
}

// skipAbove is a galloping version of above, for a caller that knows that the
// count is at least from, and probably not much more.
func (s *Side) skipAbove(from int, score float64) int {
	const window = 32
	scores := s.scores
	for stride := window; from+window <= len(scores) && scores[from+window-1] > score; {
		if from+stride <= len(scores) && scores[from+stride-1] > score {
			from += stride
			stride *= 2
		} else {
			stride = max(window, stride/4)
		}
	}
	if from+window > len(scores) {
		for from < len(scores) && scores[from] > score {
			from++
		}
		return from
	}
	// Counting costs less than mispredicting where they end.
	near := (*[window]float64)(scores[from:])
	eighths := 8 * (oneIf(near[7] > score) + oneIf(near[15] > score) + oneIf(near[23] > score))
	last := (*[8]float64)(near[eighths&24:])
	return from + eighths + oneIf(last[0] > score) + oneIf(last[1] > score) + oneIf(last[2] > score) +
		oneIf(last[3] > score) + oneIf(last[4] > score) + oneIf(last[5] > score) + oneIf(last[6] > score)
}

// skipTies returns the first index from from on whose score is not score.
func (s *Side) skipTies(from int, score float64) int {
	if from == len(s.scores) || s.scores[from] != score {
		return from
	}
	return s.endOfTies(from)
}

// startOfTies returns the first row that ties with row i.
func (s *Side) startOfTies(i int) int {
	if i == 0 || s.scores[i-1] != s.scores[i] {
		return i
	}
	return s.searchStartOfTies(i)
}

//go:noinline
func (s *Side) searchStartOfTies(i int) int { return s.above(s.scores[i]) }

// endOfTies returns the index after the last row that ties with row i.
func (s *Side) endOfTies(i int) int {
	rest := s.scores[i:]
	stride := 1
	for stride < len(rest) && rest[stride] == rest[0] {
		stride *= 2
	}
	return i + sort.Search(min(stride, len(rest)), func(j int) bool { return rest[j] != rest[0] })
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

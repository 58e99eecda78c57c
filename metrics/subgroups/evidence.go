package subgroups

import (
	"math"
	"sort"
)

// The values of λ that are tried rise by a constant ratio. Leaving out those in
// between only understates the evidence, by 0.2% at most.
const (
	leastLambda = 1e-5
	lambdaRatio = 1.09
	lambdaCount = 190
)

// tail bounds the chance that the standardised losses z of m rows, drawn at random,
// sum to as much as S. By Chernoff's bound it is at most exp(−evidence), where the
// evidence is the largest λS − mK(λ), and K(λ) is the log of the mean of exp(λz).
type tail struct {
	lambdas, cumulants [lambdaCount]float64
}

// histogram holds the totals of standardised losses that agree in their first bits.
type histogram [1 << (32 - droppedBits)]total

// droppedBits leaves a 32-bit number its sign, its exponent and five bits of its fraction.
const droppedBits = 18

func (h *histogram) add(z, rows float64) {
	bin := &h[math.Float32bits(float32(z))>>droppedBits]
	*bin = bin.plus(total{rows, rows * z})
}

// newTail describes the upper tail for a sign of 1, and the lower one for -1.
func newTail(h *histogram, sign float64) *tail {
	var bins []total
	rows, highest := 0.0, math.Inf(-1)
	for _, bin := range h {
		if bin.rows > 0 {
			bins = append(bins, bin)
			rows += bin.rows
			highest = max(highest, sign*bin.sum/bin.rows)
		}
	}
	t := &tail{}
	for i := range lambdaCount {
		lambda := leastLambda * math.Pow(lambdaRatio, float64(i))
		sum := 0.0
		for _, bin := range bins {
			sum += bin.rows * math.Exp(lambda*(sign*bin.sum/bin.rows-highest))
		}
		t.lambdas[i] = lambda
		t.cumulants[i] = max(0, lambda*highest+math.Log(sum/rows))
	}
	return t
}

func (t *tail) evidence(of total) float64 {
	at := func(i int) float64 { return t.lambdas[i]*of.sum - of.rows*t.cumulants[i] }
	peak := sort.Search(lambdaCount-1, func(i int) bool { return at(i+1) <= at(i) })
	return max(0, at(peak))
}

// leastSums rules out most candidates in one comparison. For each range of row
// counts it holds the sum that the fewest of them need to reach some evidence.
type leastSums [sizeClasses]float64

// A count from 1 to 2^64 has the class of its exponent and the first three bits of its fraction.
const (
	sizeClasses = 64 << 3
	sizeShift   = 52 - 3    // drops the rest of a 64-bit number's fraction
	sizeOfOne   = 1023 << 3 // what is then left of the number 1
)

func sizeClass(rows float64) int {
	return int(math.Float64bits(rows)>>sizeShift-sizeOfOne) & (sizeClasses - 1)
}

func (t *tail) leastSums(evidence float64) *leastSums {
	var least leastSums
	for class := range least {
		rows := math.Float64frombits(uint64(class+sizeOfOne) << sizeShift)
		least[class] = math.Inf(1)
		for i, lambda := range t.lambdas {
			least[class] = min(least[class], (evidence+rows*t.cumulants[i])/lambda)
		}
	}
	return &least
}

func (l *leastSums) allows(of total) bool { return of.rows >= 1 && of.sum > l[sizeClass(of.rows)] }

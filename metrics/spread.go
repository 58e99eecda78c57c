package metrics

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// Alpha is how often a confidence interval may miss.
const Alpha = 0.05

// leastFreedom keeps an interval finite when one row or cluster makes all the error.
const leastFreedom = 2

// Clusters gathers the rows that are not independent, such as one patient's.
type Clusters struct {
	Of    []uint32 // each row's cluster, indexed by row number
	Count int      // the clusters are numbered from 0
}

// Design says how the rows were sampled. Its zero value is for independent rows that count once.
type Design struct {
	Weights   []float64 // indexed by row number, or nil
	AreCounts bool
	// Counts, unless nil, is how many rows each stands for where the weights are
	// not counts. A weight is then its count times one factor for the positives,
	// or another for the negatives.
	Counts   []float64
	Clusters *Clusters
}

// Spread is how much an estimate varies from sample to sample. Every interval of
// a ranking metric or of a difference comes from one.
type Spread struct {
	StandardError float64
	// Freedom is the degrees of freedom of Student's t. They are few when a few
	// rows or clusters make most of the error.
	Freedom float64
}

// SpreadOf takes each row's influence on an estimate: the derivative of the
// estimate with respect to that row's weight.
func SpreadOf(influence []float64, design Design) Spread {
	if design.Clusters == nil && design.Weights == nil {
		return spreadOfUnits(influence)
	}
	var sums powerSums
	if design.Clusters == nil {
		for row, u := range influence {
			sums.addRow(u, design.weight(row), design.Count(row))
		}
		return sums.spread()
	}
	totals := make([]float64, design.Clusters.Count)
	for row, u := range influence {
		totals[design.Clusters.Of[row]] += u * design.weight(row)
	}
	return spreadOfUnits(totals)
}

// spreadOfUnits takes the summed influence of each independent unit.
func spreadOfUnits(influences []float64) Spread {
	var squares, fourths float64 // unlike the fields of powerSums, these stay in registers
	for _, influence := range influences {
		square := influence * influence
		squares += square
		fourths += square * square
	}
	return powerSums{squares, fourths}.spread()
}

func (d Design) weight(row int) float64 {
	if d.Weights == nil {
		return 1
	}
	return d.Weights[row]
}

// Count is how many independent rows a row stands for.
func (d Design) Count(row int) float64 {
	switch {
	case d.Counts != nil:
		return d.Counts[row]
	case d.AreCounts:
		return d.weight(row)
	}
	return 1
}

// powerSums sums the second and fourth powers of the independent units' influences.
type powerSums struct{ squares, fourths float64 }

func (p *powerSums) add(influence, units float64) {
	square := influence * influence
	p.squares += units * square
	p.fourths += units * square * square
}

// addRow takes a row that stands for count units, which share its weight.
func (p *powerSums) addRow(influence, weight, count float64) { p.add(influence*(weight/count), count) }

func (p powerSums) spread() Spread {
	if p.fourths == 0 {
		return Spread{0, leastFreedom}
	}
	return Spread{math.Sqrt(p.squares), max(leastFreedom, 2*p.squares*p.squares/p.fourths)}
}

// HalfWidth is that of the interval which misses with probability alpha.
func (s Spread) HalfWidth(alpha float64) float64 {
	return studentQuantile(alpha, s.Freedom) * s.StandardError
}

// studentQuantile is the value that Student's t exceeds in size with probability alpha.
func studentQuantile(alpha, freedom float64) float64 {
	if alpha != Alpha {
		x := mathext.InvRegIncBeta(min(freedom, 1e6)/2, 0.5, alpha)
		return math.Sqrt(min(freedom, 1e6) * (1 - x) / x)
	}
	// The Cornish-Fisher series is many times quicker, and within 0.3% at 2 degrees of freedom.
	const (
		z, zz  = z95, z95 * z95
		first  = z * (zz + 1) / 4
		second = z * ((5*zz+16)*zz + 3) / 96
		third  = z * (((3*zz+19)*zz+17)*zz - 15) / 384
		fourth = z * ((((79*zz+776)*zz+1482)*zz-1920)*zz - 945) / 92160
		fifth  = z * (((((27*zz+339)*zz+930)*zz-1782)*zz-765)*zz + 17955) / 368640
	)
	x := 1 / freedom
	return z + x*(first+x*(second+x*(third+x*(fourth+x*fifth))))
}

// PValue is the two-sided chance of a difference at least this large, if the true one is 0.
func (s Spread) PValue(difference float64) float64 {
	if difference == 0 {
		return 1
	}
	t := difference / s.StandardError
	if math.IsNaN(t) {
		return math.NaN()
	}
	return mathext.RegIncBeta(s.Freedom/2, 0.5, s.Freedom/(s.Freedom+t*t))
}

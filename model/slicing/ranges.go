package slicing

import (
	"math"
	"slices"
	"sort"

	"scorelens/metrics"
	"scorelens/metrics/subgroups"
	"scorelens/model/where"
)

// A column with few distinct values gets a bin for each. Any other is cut near each percentile.
const maxDistinct, maxPairedDistinct = 100, 25

// pairShares are the shares of the rows below the bounds that are searched in pairs of columns.
var pairShares = []float64{
	0.01, 0.025, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 0.975, 0.99,
}

// scale says what a column's numbers are, and so how a bound on them is rounded and written.
type scale struct{ isTime, isFloat32, isLength bool }

func (s scale) round(low, high float64) float64 {
	switch {
	case s.isTime:
		return where.RoundTime(low, high)
	case s.isFloat32:
		return float64(float32(where.RoundNumber(low, high)))
	}
	return where.RoundNumber(low, high)
}

func (s scale) format(value float64) string {
	if s.isTime {
		return where.FormatTime(value)
	}
	return where.FormatNumber(value, s.isFloat32)
}

// boundsNear returns a round bound near each of some shares of sorted values. Each may
// stray towards its neighbours, by less than half the way.
func (s scale) boundsNear(sorted, shares []float64) []float64 {
	at := func(share float64) float64 { return sorted[int(share*float64(len(sorted)-1))] }
	shares = slices.Concat([]float64{0}, shares, []float64{1})
	var bounds []float64
	for i := 1; i < len(shares)-1; i++ {
		slack := 0.45 * min(shares[i]-shares[i-1], shares[i+1]-shares[i])
		low, high := at(shares[i]-slack), at(shares[i]+slack)
		first, _ := slices.BinarySearch(sorted, high)
		if low == high && first > 0 { // a common value gets a bin of its own
			bounds = append(bounds, high)
		}
		if end := sort.SearchFloat64s(sorted, math.Nextafter(high, math.Inf(1))); low == high && end < len(sorted) {
			high = sorted[end]
		}
		if low < high {
			bounds = append(bounds, s.round(low, high))
		}
	}
	slices.Sort(bounds)
	return slices.Compact(bounds)
}

// chooseBounds returns a column's bounds, and those among them for pairs of columns, which are nil if that is all.
func (s scale) chooseBounds(sorted []float64) (bounds, pairBounds []float64) {
	const rowsPerBin = 20
	distinct := slices.Compact(slices.Clone(sorted))
	if len(distinct) <= maxPairedDistinct {
		return distinct[min(1, len(distinct)):], nil
	}
	pairBounds = s.boundsNear(sorted, pairShares)
	if len(distinct) <= maxDistinct && rowsPerBin*len(distinct) <= len(sorted) {
		for i, bound := range pairBounds {
			pairBounds[i] = distinct[sort.SearchFloat64s(distinct, bound)]
		}
		return distinct[1:], slices.Compact(pairBounds)
	}
	var shares []float64
	for n, i := min(100, len(sorted)/rowsPerBin), 1; i < n; i++ {
		shares = append(shares, float64(i)/float64(n))
	}
	if len(sorted) == sampleSize {
		shares = slices.Concat([]float64{0.001, 0.003}, shares, []float64{0.997, 0.999})
	}
	bounds = slices.Concat(pairBounds, s.boundsNear(sorted, shares))
	slices.Sort(bounds)
	return slices.Compact(bounds), pairBounds
}

// ranges offers bounds on some numbers, and their being missing. indexOf gives each file row's index in them.
func (c cells) ranges(numbers []float64, indexOf func(row int) int, s scale) []attribute {
	var sorted []float64
	for _, row := range sampleRows(c.rows) {
		if inFile := c.file.row(row); inFile >= 0 {
			sorted = append(sorted, numbers[indexOf(inFile)])
		}
	}
	sorted = slices.DeleteFunc(sorted, func(value float64) bool { return math.IsNaN(value) || math.IsInf(value, 0) })
	slices.Sort(sorted)
	bounds, pairBounds := s.chooseBounds(sorted)
	r := &binnedRanges{name: c.name, scale: s, bounds: bounds}
	missing := len(bounds) + 1
	column := subgroups.Column{Kind: subgroups.Ranges, Bins: missing + 1}
	binOf := r.binFinder()
	inFile := c.binnedInFile(func(row int) uint8 { return binOf(numbers[indexOf(row)]) })
	column.Of = c.inDatasetOrder(inFile, uint8(missing))
	if pairBounds != nil {
		column.PairBins = []int{0}
		for _, bound := range pairBounds {
			column.PairBins = append(column.PairBins, int(binOf(bound)))
		}
		column.PairBins = append(column.PairBins, missing)
	}
	r.values = slices.Repeat([]metrics.Range{metrics.NoRange()}, missing)
	for row, isUsed := range c.file.order.isUsed {
		if bin := inFile[row]; isUsed && int(bin) != missing {
			r.include(bin, numbers[indexOf(row)])
		}
	}
	column.IsDiscrete = !slices.ContainsFunc(r.values, func(values metrics.Range) bool { return !r.isOneValue(values) })
	return []attribute{{column, c.name, r.tests}}
}

// binnedRanges describes the bins of a column of numbers or times. Each bound starts a bin.
type binnedRanges struct {
	name string
	scale
	bounds []float64
	values []metrics.Range // those that each bin holds
}

// binFinder returns a function that counts the bounds up to a value, and gives one more than all of them for NaN.
func (r *binnedRanges) binFinder() func(value float64) uint8 {
	var padded [256]float64
	for i := copy(padded[:], r.bounds); i < len(padded); i++ {
		padded[i] = math.NaN()
	}
	missing := uint8(len(r.bounds) + 1)
	return func(value float64) uint8 {
		if math.IsNaN(value) {
			return missing
		}
		var count uint8
		for step := uint8(128); step > 0; step /= 2 {
			var passed uint8 // this form compiles to no branch, which would often be mispredicted
			if padded[count+step-1] <= value {
				passed = 1
			}
			count += passed * step
		}
		return count
	}
}

func (r *binnedRanges) include(bin uint8, value float64) {
	if values := &r.values[bin]; value < values.Low || value > values.High {
		*values = values.Join(metrics.Range{Low: value, High: value})
	}
}

// isOneValue reports whether a test for equality keeps just those values. For a date it keeps the whole day.
func (r *binnedRanges) isOneValue(values metrics.Range) bool {
	hasTimeOfDay := func(of metrics.Range) bool { return of.Low < of.High || math.Mod(of.Low, 24*60*60) > 0 }
	return values.Low == values.High && (!r.isTime || !slices.ContainsFunc(r.values, hasTimeOfDay))
}

func (r *binnedRanges) tests(condition subgroups.Condition) []where.Condition {
	test := func(operator where.Operator, value float64) where.Condition {
		return where.Condition{Name: r.name, Operator: operator, Value: r.format(value), OfLength: r.isLength}
	}
	if condition.From == len(r.values) {
		return []where.Condition{{Name: r.name, Operator: where.Equal}}
	}
	values := metrics.NoRange()
	for _, ofBin := range r.values[condition.From:condition.To] {
		values = values.Join(ofBin)
	}
	if r.isOneValue(values) {
		return []where.Condition{test(where.Equal, values.Low)}
	}
	if condition.To-condition.From == len(r.values) {
		return []where.Condition{{Name: r.name, Operator: where.NotEqual}}
	}
	var tests []where.Condition
	if condition.From > 0 {
		tests = append(tests, test(where.AtLeast, r.bounds[condition.From-1]))
	}
	if condition.To < len(r.values) {
		tests = append(tests, test(where.Less, r.bounds[condition.To-1]))
	}
	return tests
}

package grouping

import (
	"math"
	"slices"
	"sort"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/message"
	"scorelens/model/where"
)

// Bounds returns the short numbers at which the second and later of n ranges start. The ranges
// hold equal numbers of the values as far as ties allow, so there may be fewer. To be short,
// a bound may stray by a thousandth of a range's values. NaN is left out.
func Bounds(values []float64, n int) []float64 {
	sorted := metrics.SortedNumbers(values)
	slack := len(sorted) / max(n, 1) / 1000
	var bounds []float64
	for start := 0; n > 1 && start < len(sorted); n-- {
		// A range ends before or after the run of ties in which its share of the remaining values ends.
		target := start + (len(sorted)-start+n/2)/n
		tied := sorted[min(target, len(sorted)-1)]
		end, _ := slices.BinarySearch(sorted, tied)
		after := sort.Search(len(sorted), func(i int) bool { return sorted[i] > tied })
		if end <= start || after < len(sorted) && after-target < target-end {
			end = after
		}
		if end == len(sorted) {
			break
		}
		bound := boundBetween(sorted[max(end-1-slack, start)], sorted[min(end+slack, len(sorted)-1)])
		bounds = append(bounds, bound)
		start, _ = slices.BinarySearch(sorted, bound)
	}
	return bounds
}

func boundBetween(low, high float64) float64 {
	if math.IsInf(low, 0) || math.IsInf(high, 0) {
		return high
	}
	return where.RoundNumber(low, high)
}

// ByRanges groups values by the bounds that they lie between. Missing values come last.
func ByRanges(values, bounds []float64) *model.Groups {
	ranges, of := indexKeys(len(values), func(row int) int64 {
		if math.IsNaN(values[row]) {
			return missing
		}
		return int64(sort.Search(len(bounds), func(i int) bool { return bounds[i] > values[row] }))
	})
	groups := &model.Groups{Of: of, IsOrdered: true}
	for _, index := range ranges {
		name := message.UnnamedGroup
		if index != missing {
			name = message.RangeGroup(bounds, int(index))
		}
		groups.Names = append(groups.Names, name)
	}
	return groups
}

// missing is the key of a row that has no value, which sorts last.
const missing = math.MaxInt64

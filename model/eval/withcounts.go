package eval

import (
	"slices"

	"scorelens/metrics"
)

// WithCounts returns a ranking's values with counts that come from no threshold.
// The metrics of those counts have no intervals.
func (v Values) WithCounts(counts metrics.Confusion) Values {
	v.numbers = slices.Clone(v.numbers)
	v.Counts = counts
	for _, m := range registry {
		if m.OfCounts != nil && m.HasMeaningFor(v.task) {
			v.numbers[m.offset] = m.OfCounts(counts)
		}
		if m.CountsInterval != nil {
			v.setInterval(m, metrics.NoInterval())
		}
	}
	return v
}

package subgroups

import "math/bits"

// Kind says which conditions a column offers.
type Kind uint8

// The kinds of column.
const (
	// In a Categories column each bin is a condition, except the last, which holds all other values.
	Categories Kind = iota
	// In a Ranges column the bins are in order, except the last, which holds the missing
	// values. The conditions are that bin, all the others, and all those before or after a bound.
	Ranges
	// In a Flags column each bit of a row's bin is a condition, such as that a text holds a word.
	Flags
)

// Column is a property of the rows, divided into at most 256 bins.
type Column struct {
	Kind Kind
	Bins int
	Of   []uint8 // each row's bin
	// PairBins are the bins, in ascending order from 0, that start the wider ones which pairs of columns
	// are searched in. The last bin is the last of them. It is nil if the bins need no widening.
	PairBins []int
	// IsDiscrete says that each bin of a Ranges column holds one value, and so is a condition too.
	IsDiscrete bool
	IsUnpaired bool // it is searched only by itself
}

// Condition keeps the rows whose bin in a column is at least From and below To.
// In a [Flags] column it keeps those whose bin has bit From set.
type Condition struct{ Column, From, To int }

// bins says of each of a column's bins whether the condition keeps it.
func (c Condition) bins(columns []Column) (keeps [256]bool) {
	for bin := range columns[c.Column].Bins {
		if columns[c.Column].Kind == Flags {
			keeps[bin] = bin>>c.From&1 == 1
		} else {
			keeps[bin] = bin >= c.From && bin < c.To
		}
	}
	return keeps
}

// Matcher returns a function that reports whether a row meets all of some conditions.
func Matcher(columns []Column, conditions []Condition) func(row int) bool {
	keeps := make([][256]bool, len(conditions))
	for i, condition := range conditions {
		keeps[i] = condition.bins(columns)
	}
	return func(row int) bool {
		for i, condition := range conditions {
			if !keeps[i][columns[condition.Column].Of[row]] {
				return false
			}
		}
		return true
	}
}

// widened is a column in its wider bins.
type widened struct {
	index      int // among the search's columns
	kind       Kind
	bins       int
	wider      [256]uint8  // for each of the column's own bins
	conditions []Condition // in the column's own bins
	spans      []span      // the same, in the wider bins
}

type span struct{ from, to int }

func widen(columns []Column, index int) *widened {
	column := &columns[index]
	starts := column.starts()
	w := &widened{index: index, kind: column.Kind, bins: len(starts) - 1}
	for bin := range w.bins {
		for own := starts[bin]; own < starts[bin+1]; own++ {
			w.wider[own] = uint8(bin)
		}
	}
	for _, s := range spansOf(column.Kind, w.bins, column.IsDiscrete && column.PairBins == nil) {
		condition := Condition{index, starts[s.from], starts[s.to]}
		// Neighbouring categories are not alike, so a wider bin of several is no condition.
		if column.Kind != Categories || condition.To == condition.From+1 {
			w.spans = append(w.spans, s)
			w.conditions = append(w.conditions, condition)
		}
	}
	return w
}

// starts lists where each wider bin starts, and where the last one ends.
func (c *Column) starts() []int {
	starts := make([]int, 0, c.Bins+1)
	starts = append(starts, c.PairBins...)
	for bin := 0; c.PairBins == nil && bin < c.Bins; bin++ {
		starts = append(starts, bin)
	}
	return append(starts, c.Bins)
}

// spansOf lists the single conditions on a column with some number of bins.
func spansOf(kind Kind, bins int, isDiscrete bool) []span {
	var spans []span
	last := bins - 1
	switch kind {
	case Flags:
		for bit := range bits.Len(uint(last)) {
			spans = append(spans, span{bit, bit + 1})
		}
	case Categories:
		for bin := range last {
			spans = append(spans, span{bin, bin + 1})
		}
	case Ranges:
		for bound := 1; bound < last; bound++ {
			spans = append(spans, span{0, bound}, span{bound, last})
			if isDiscrete && bound+1 < last {
				spans = append(spans, span{bound, bound + 1})
			}
		}
		spans = append(spans, span{0, last}, span{last, bins})
	}
	return spans
}

// total is the number of some rows, and the sum of their standardised losses.
type total struct{ rows, sum float64 }

func (t total) plus(other total) total  { return total{t.rows + other.rows, t.sum + other.sum} }
func (t total) minus(other total) total { return total{t.rows - other.rows, t.sum - other.sum} }

// sumSpans gives the total of each span, from the totals of the bins.
func sumSpans(kind Kind, spans []span, bins, sums []total) {
	if kind == Flags {
		for i, s := range spans {
			sums[i] = total{}
			for bin, t := range bins {
				if bin>>s.from&1 == 1 {
					sums[i] = sums[i].plus(t)
				}
			}
		}
		return
	}
	// Each bin is overwritten with the total of those up to it.
	for bin := 1; bin < len(bins); bin++ {
		bins[bin] = bins[bin].plus(bins[bin-1])
	}
	for i, s := range spans {
		sums[i] = bins[s.to-1]
		if s.from > 0 {
			sums[i] = sums[i].minus(bins[s.from-1])
		}
	}
}

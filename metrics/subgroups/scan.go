package subgroups

import (
	"cmp"
	"context"
)

// candidate is a subgroup of one condition or two. Its strength is 0 if there is none.
type candidate struct {
	first, second Condition // the second is empty if there is only one
	// isInterval says that the only condition has two bounds, and so counts as two.
	isInterval bool
	strength   float64
}

func (c candidate) conditions() []Condition {
	if c.second == (Condition{}) {
		return []Condition{c.first}
	}
	return []Condition{c.first, c.second}
}

func (c candidate) tests() int {
	if c.isInterval {
		return 2
	}
	return len(c.conditions())
}

// Pairs are scanned in batches that share few columns, and a batch takes the rows in
// runs, so that its bins and its tables stay in the processor's cache.
const (
	batchColumns = 8
	batchPairs   = batchColumns * batchColumns
	runRows      = 2048
)

// scanner finds the best candidates of pairs. It is for one goroutine.
type scanner struct {
	*search
	tables              [batchPairs][]total
	partial, line, sums []total
}

// cleared returns a buffer of n empty totals.
func cleared(buffer *[]total, n int) []total {
	if cap(*buffer) < n {
		*buffer = make([]total, n)
	}
	clear((*buffer)[:n])
	return (*buffer)[:n]
}

// scanBatch sets the best candidate of each of some pairs.
func (s *scanner) scanBatch(ctx context.Context, pairs []pair, j *judge, best []candidate) {
	type crossed struct {
		first, second *[runRows]uint8
		width         int
		cells         []total
	}
	runs := map[*widened]*[runRows]uint8{}
	runOf := func(w *widened) *[runRows]uint8 {
		runs[w] = cmp.Or(runs[w], new([runRows]uint8))
		return runs[w]
	}
	tables := make([]crossed, len(pairs))
	for i, p := range pairs {
		tables[i] = crossed{runOf(p.first), runOf(p.second), p.second.bins, cleared(&s.tables[i], p.first.bins*p.second.bins)}
	}
	var totals [runRows]total
	for from := 0; from < len(s.Rows) && ctx.Err() == nil; from += runRows {
		rows := s.Rows[from:min(from+runRows, len(s.Rows))]
		for i := range rows {
			totals[i] = s.totalOf(from+i, j)
		}
		for w, run := range runs {
			own := s.columns[w.index].Of
			for i, row := range rows {
				run[i] = w.wider[own[row]]
			}
		}
		for _, t := range tables {
			crossTabulate(t.cells, t.first[:], t.second[:], t.width, totals[:len(rows)])
		}
	}
	for i, p := range pairs {
		best[i] = s.bestOfTable(p.first, p.second, tables[i].cells, j)
	}
}

func (s *scanner) bestOfTable(a, b *widened, cells []total, j *judge) candidate {
	// partial has a line for each of a's bins, with the total of each of b's conditions.
	width := len(b.spans)
	partial := cleared(&s.partial, a.bins*width)
	for bin := range a.bins {
		sumSpans(b.kind, b.spans, cells[bin*b.bins:][:b.bins], partial[bin*width:])
	}
	var best candidate
	line, sums := cleared(&s.line, a.bins), cleared(&s.sums, len(a.spans))
	for second, condition := range b.conditions {
		for bin := range line {
			line[bin] = partial[bin*width+second]
		}
		sumSpans(a.kind, a.spans, line, sums)
		for first, sum := range sums {
			if j.leastSums[1].allows(sum) {
				j.consider(&best, candidate{first: a.conditions[first], second: condition}, sum)
			}
		}
	}
	return best
}

// crossTabulate adds each row to the cell of its two bins. Most of a search's time is
// spent here. It is not inlined, so that its loop has the registers to itself.
//
//go:noinline
func crossTabulate(cells []total, first, second []uint8, width int, rows []total) {
	first, second = first[:len(rows)], second[:len(rows)]
	for i, row := range rows {
		cell := &cells[int(first[i])*width+int(second[i])]
		*cell = cell.plus(row)
	}
}

// bestOfColumn tries a column's own conditions, and every interval of its wider bins.
func (s *scanner) bestOfColumn(index int, j *judge) candidate {
	column := &s.columns[index]
	spans := spansOf(column.Kind, column.Bins, column.IsDiscrete)
	singles := len(spans)
	spans = append(spans, intervalsOf(column)...)
	sums := cleared(&s.sums, len(spans))
	sumSpans(column.Kind, spans, s.tabulate(column, nil, j), sums)
	var best candidate
	for i, sum := range sums {
		j.consider(&best, candidate{first: Condition{index, spans[i].from, spans[i].to}, isInterval: i >= singles}, sum)
	}
	return best
}

// intervalsOf lists the runs of a column's wider bins that have a bound at each end.
func intervalsOf(column *Column) (intervals []span) {
	if column.Kind != Ranges {
		return nil
	}
	starts := column.starts()
	bounds := starts[min(1, len(starts)-2) : len(starts)-2]
	for i, from := range bounds {
		for _, to := range bounds[i+1:] {
			intervals = append(intervals, span{from, to})
		}
	}
	return intervals
}

// tabulate gives the total of each of a column's own bins, of the rows that meet some conditions.
func (s *search) tabulate(column *Column, within []Condition, j *judge) []total {
	totals := make([]total, column.Bins)
	isWithin := Matcher(s.columns, within)
	for i, row := range s.Rows {
		if within == nil || isWithin(int(row)) {
			totals[column.Of[row]] = totals[column.Of[row]].plus(s.totalOf(i, j))
		}
	}
	return totals
}

package subgroups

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

// pair is two columns whose conditions are searched together, or one that is searched by itself.
type pair struct{ first, second *widened }

// scanner finds the best candidate of a pair. It is for one goroutine.
type scanner struct {
	*search
	cells, partial, line, sums []total
}

// cleared returns a buffer of n empty totals.
func cleared(buffer *[]total, n int) []total {
	if cap(*buffer) < n {
		*buffer = make([]total, n)
	}
	clear((*buffer)[:n])
	return (*buffer)[:n]
}

func (s *scanner) best(p pair, j *judge) candidate {
	if p.second == nil {
		return s.bestOfColumn(p.first, j)
	}
	a, b := p.first, p.second
	cells := cleared(&s.cells, a.bins*b.bins)
	crossTabulate(cells, a.of, b.of, b.bins, s.observations)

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
				j.consider(&best, sum, a.conditions[first], condition)
			}
		}
	}
	return best
}

// crossTabulate adds each observation to the cell of its two bins. Nearly all of a search's time is spent here.
func crossTabulate(cells []total, first, second []uint8, width int, observations []observation) {
	first, second = first[:len(observations)], second[:len(observations)]
	for i, o := range observations {
		cell := &cells[int(first[i])*width+int(second[i])]
		cell.rows += float64(o.rows)
		cell.sum += float64(o.sum)
	}
}

// bestOfColumn tries a column's own conditions, and every interval of its wider bins.
func (s *scanner) bestOfColumn(w *widened, j *judge) candidate {
	column := &s.columns[w.index]
	spans := spansOf(column.Kind, column.Bins, column.IsDiscrete)
	singles := len(spans)
	spans = append(spans, intervalsOf(column)...)
	sums := cleared(&s.sums, len(spans))
	sumSpans(column.Kind, spans, s.tabulate(column, nil), sums)
	var best candidate
	for i, sum := range sums {
		next := candidate{first: Condition{w.index, spans[i].from, spans[i].to}, isInterval: i >= singles}
		next.strength = j.strength(sum, next.tests())
		if next.strength > best.strength {
			best = next
		}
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
func (s *search) tabulate(column *Column, within []Condition) []total {
	totals := make([]total, column.Bins)
	isWithin := Matcher(s.columns, within)
	for i, row := range s.Rows {
		if within == nil || isWithin(int(row)) {
			t := &totals[column.Of[row]]
			t.rows += float64(s.observations[i].rows)
			t.sum += float64(s.observations[i].sum)
		}
	}
	return totals
}

// refine moves each bound of a finding to the best place among its column's own bins.
// The finding is already established, so this tests nothing.
func (s *search) refine(c candidate, j *judge) candidate {
	if c.second == (Condition{}) {
		s.refineBounds(&c, &c.first, nil, j)
		return c
	}
	s.refineBounds(&c, &c.first, []Condition{c.second}, j)
	s.refineBounds(&c, &c.second, []Condition{c.first}, j)
	return c
}

func (s *search) refineBounds(c *candidate, condition *Condition, within []Condition, j *judge) {
	column := &s.columns[condition.Column]
	last := column.Bins - 1
	if column.Kind != Ranges || column.PairBins == nil || condition.From == last {
		return
	}
	var spans []span
	for from := range last {
		for to := from + 1; to <= last; to++ {
			if (from == 0) == (condition.From == 0) && (to == last) == (condition.To == last) {
				spans = append(spans, span{from, to})
			}
		}
	}
	sums := make([]total, len(spans))
	sumSpans(Ranges, spans, s.tabulate(column, within), sums)
	for i, sum := range sums {
		if strength := j.strength(sum, c.tests()); strength > c.strength {
			c.strength = strength
			condition.From, condition.To = spans[i].from, spans[i].to
		}
	}
}

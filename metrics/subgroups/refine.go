package subgroups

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
	sumSpans(Ranges, spans, s.tabulate(column, within, j), sums)
	for i, sum := range sums {
		if strength := j.strength(sum, c.tests()); strength > c.strength {
			c.strength = strength
			condition.From, condition.To = spans[i].from, spans[i].to
		}
	}
}

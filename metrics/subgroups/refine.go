package subgroups

// simplify drops one of a finding's two conditions if it only trims a few rows
// from the other, and the other is a finding by itself. Such a trim fits noise.
func (s *search) simplify(c candidate, j *judge) candidate {
	const maxTrimmed = 0.05
	if c.second == (Condition{}) {
		return c
	}
	both := s.totalWithin(c.conditions(), j)
	for _, condition := range c.conditions() {
		alone := s.totalWithin([]Condition{condition}, j)
		if strength := j.strength(alone, 1); strength > 0 && both.rows >= (1-maxTrimmed)*alone.rows {
			return candidate{first: condition, strength: strength}
		}
	}
	return c
}

func (s *search) totalWithin(conditions []Condition, j *judge) (sum total) {
	isWithin := Matcher(s.columns, conditions)
	for i, row := range s.Rows {
		if isWithin(int(row)) {
			sum = sum.plus(s.totalOf(i, j))
		}
	}
	return sum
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
	sumSpans(Ranges, spans, s.tabulate(column, within, j), sums)
	for i, sum := range sums {
		if strength := j.strength(sum, c.tests()); strength > c.strength {
			c.strength = strength
			condition.From, condition.To = spans[i].from, spans[i].to
		}
	}
}

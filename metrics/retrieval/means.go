package retrieval

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"scorelens/metrics"
	"scorelens/metrics/parallel"
)

// Means holds the mean over some queries of their metrics at every cut-off.
type Means struct {
	byCutoff []AtCutoff // from 0, up to the last cut-off at which more than the precision's divisor changes
	found    []float64  // the mean number of relevant items up to each
}

// NewMeans takes a pass over the queries' relevant items. It adds how each query's metrics
// change from one cut-off to the next, which they seldom do, and then sums those changes.
func NewMeans(queries []Query) *Means {
	span := 1 + len(queries)/8
	changes := make([]Means, parallel.SpanCount(len(queries), span))
	parallel.Spans(len(queries), span, func(index, from, to int) {
		for _, q := range queries[from:to] {
			changes[index].addChanges(q, 1/float64(len(queries)))
		}
	})
	m := &Means{}
	for _, part := range changes {
		for k := range part.byCutoff {
			m.add(k, part.byCutoff[k], part.found[k], 1)
		}
	}
	for k := 1; k < len(m.byCutoff); k++ {
		m.add(k, m.byCutoff[k-1], m.found[k-1], 1)
	}
	return m
}

// addChanges adds a share of how a query's metrics differ at each cut-off from the one before.
func (m *Means) addChanges(q Query, share float64) {
	var before AtCutoff
	var foundBefore float64
	q.eachChange(func(k int, cut metrics.Cut, ndcg float64) {
		now, found := q.at(k, cut, ndcg), float64(cut.Pos)
		m.add(k, now, found-foundBefore, share)
		m.add(k, before, 0, -share)
		before, foundBefore = now, found
	})
}

func (m *Means) add(k int, at AtCutoff, found, share float64) {
	for len(m.byCutoff) <= k {
		m.byCutoff = append(m.byCutoff, AtCutoff{})
		m.found = append(m.found, 0)
	}
	m.byCutoff[k].Add(at, share)
	m.found[k] += share * found
}

// eachChange visits the cut-offs at which a relevant item or a gain is met, or the ideal ranking still gains.
func (q Query) eachChange(visit func(k int, cut metrics.Cut, ndcg float64)) {
	var gained, ideal float64
	gains, positives := q.Gains, &q.Ranking.Positives
	found := 0
	for k := 1; ; k++ {
		if k > len(q.Ideal) && float64(k) > q.Relevant() {
			k = math.MaxInt
			if len(gains) > 0 {
				k = gains[0].Rank
			}
			if found < positives.Len() {
				k = min(k, Cutoff(positives.Score(found)))
			}
		}
		if k == math.MaxInt {
			return
		}
		if k <= len(q.Ideal) {
			ideal += q.Ideal[k-1] * discount(k)
		}
		if len(gains) > 0 && gains[0].Rank == k {
			gained += gains[0].Grade * discount(k)
			gains = gains[1:]
		}
		cut := q.Ranking.CutAt(Threshold(k))
		found = cut.Pos
		visit(k, cut, ratio(gained, ideal))
	}
}

// At gives the means at a cut-off, in constant time.
func (m *Means) At(k int) AtCutoff {
	if len(m.byCutoff) == 0 {
		return AtCutoff{}
	}
	last := min(k, len(m.byCutoff)-1)
	at := m.byCutoff[last]
	at.Precision = ratio(m.found[last], float64(k))
	return at
}

// Summary describes one value of each of some queries, or each one's difference between two runs.
type Summary struct {
	Mean   float64
	Spread metrics.Spread // Student's t, with the query as the unit
}

// Summarise leaves the spread undefined for a single query.
func Summarise(values []float64) Summary {
	mean, deviation := stat.MeanStdDev(values, nil)
	n := float64(len(values))
	return Summary{mean, metrics.Spread{StandardError: deviation / math.Sqrt(n), Freedom: max(n-1, 1)}}
}

// Interval is the 95% confidence interval of a mean of values from 0 to 1.
func (s Summary) Interval() metrics.Interval {
	if math.IsNaN(s.Spread.StandardError) {
		return metrics.NoInterval()
	}
	half := s.Spread.HalfWidth(metrics.Alpha)
	return metrics.Interval{Low: max(0, s.Mean-half), High: min(1, s.Mean+half)}
}

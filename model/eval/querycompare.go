package eval

import (
	"cmp"
	"math"
	"slices"

	"scorelens/metrics"
	"scorelens/metrics/retrieval"
	"scorelens/model"
	"scorelens/model/message"
)

// QueryChange is how a query's AP differs between two runs.
type QueryChange struct {
	Before, After *Result // the query in the baseline, and in the later run
}

// Difference is the later AP minus the baseline's.
func (q QueryChange) Difference() float64 {
	return q.After.Of(AveragePrecision) - q.Before.Of(AveragePrecision)
}

// compareRuns compares each later run with the first, by a paired t-test over the queries that both have.
func compareRuns(models []*Result) []Comparison {
	inBaseline := map[string]*Result{}
	for _, query := range models[0].Groups {
		inBaseline[query.Name] = query
	}
	var comparisons []Comparison
	for _, later := range models[1:] {
		c := Comparison{Baseline: models[0], Model: later}
		for _, query := range later.Groups {
			// Runs that bring their own grades may disagree on what there is to find.
			if before := inBaseline[query.Name]; before != nil && before.Of(Positives) == query.Of(Positives) {
				c.Queries = append(c.Queries, QueryChange{before, query})
			}
		}
		slices.SortStableFunc(c.Queries, func(a, b QueryChange) int {
			return cmp.Compare(math.Abs(b.Difference()), math.Abs(a.Difference()))
		})
		c.Rows = len(c.Queries)
		c.IsPartial = c.Rows < len(later.Groups) || c.Rows < len(inBaseline)
		if c.Rows > 0 {
			comparisons = append(comparisons, c)
		}
	}
	for i := range comparisons {
		comparisons[i].count = len(comparisons)
	}
	for _, m := range registry {
		if m.OfQuery != nil {
			addDifferences(comparisons, m, func() []Difference { return queryDifferences(m, comparisons) })
		}
	}
	return comparisons
}

func queryDifferences(m *Metric, comparisons []Comparison) []Difference {
	differences := make([]Difference, len(comparisons))
	for i, c := range comparisons {
		differences[i] = c.subtractQueries(m)
	}
	setOutcomes(differences, len(comparisons))
	return differences
}

// uncomparedRuns has a note if any run shares no query with the first.
func (e *Evaluation) uncomparedRuns() []model.Note {
	var names []string
	for _, result := range e.Models[1:] {
		isCompared := slices.ContainsFunc(e.Comparisons, func(c Comparison) bool { return c.Model == result })
		if result.Data.Task == model.Retrieval && !isCompared {
			names = append(names, result.Name)
		}
	}
	if names == nil {
		return nil
	}
	return []model.Note{message.RunsDiffer(names, e.Models[0].Name)}
}

func (c Comparison) subtractQueries(m *Metric) Difference {
	changes := make([]float64, len(c.Queries))
	for i, query := range c.Queries {
		changes[i] = query.After.Of(m) - query.Before.Of(m)
	}
	summary := retrieval.Summarise(changes)
	d := Difference{Metric: m, Value: summary.Mean, spread: summary.Spread}
	d.setInterval(1, float64(len(changes)))
	return d
}

// Record counts the queries whose AP is higher in the later run, lower, and the same.
func (c Comparison) Record() (wins, losses, ties int) {
	for _, query := range c.Queries {
		switch difference := query.Difference(); {
		case difference > metrics.Rounding:
			wins++
		case difference < -metrics.Rounding:
			losses++
		}
	}
	return wins, losses, len(c.Queries) - wins - losses
}

// queryRemarks follow the verdict on two runs.
func (c Comparison) queryRemarks() string {
	wins, losses, ties := c.Record()
	text := " " + message.QueryRecord(wins, losses, ties, c.Of(AveragePrecision).pValue())
	if c.IsPartial {
		text += " " + message.OnSharedQueries(c.Rows)
	}
	return text
}

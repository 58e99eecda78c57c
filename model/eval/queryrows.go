package eval

import (
	"context"
	"math"
	"slices"

	"scorelens/metrics"
	"scorelens/metrics/parallel"
	"scorelens/metrics/retrieval"
	"scorelens/model"
)

// Queries are all those of a run, or a query by itself.
func (r *Result) Queries() []*Result {
	if r.Groups == nil {
		return []*Result{r}
	}
	return r.Groups
}

// QueryIndex is a query's place among its run's groups.
func (r *Result) QueryIndex() int { return r.part }

// Retrieved lists the dataset's rows that are a query's results, best first.
func (r *Result) Retrieved() []uint32 { return r.Data.Run.ByRank[r.part] }

// QueryLen counts a query's results, and its relevant items that were never retrieved.
func (r *Result) QueryLen() int { return len(r.Retrieved()) + r.Classes[0].Ranking.UnrankedLen(true) }

// QueryRow is the dataset's row at an index below [Result.QueryLen]. The results come first, by rank.
func (r *Result) QueryRow(index int) int {
	retrieved := r.Retrieved()
	if index < len(retrieved) {
		return int(retrieved[index])
	}
	return r.Classes[0].Ranking.UnrankedEntry(true, index-len(retrieved)).Row
}

// Depth is the last rank at which a run or a query has a result.
func (r *Result) Depth() int {
	ranking := r.Classes[0].Ranking
	return retrieval.Cutoff(ranking.LowestFlagged(ranking.FlagAll()))
}

// CostsInQueries gives what each of a run's rows takes from its own query's AP. It is slow.
func (r *Result) CostsInQueries() []float64 {
	byRow := make([]float64, r.Data.Rows)
	queries := r.Queries()
	parallel.Spans(len(queries), 1+len(queries)/64, func(_, from, to int) {
		for _, query := range queries[from:to] {
			query.putCosts(byRow)
		}
	})
	return byRow
}

func (r *Result) putCosts(byRow []float64) {
	ranking := r.Classes[0].Ranking
	if ranking.TotalPositives() == 0 {
		return // its AP is 0 whatever is retrieved
	}
	costs := ranking.Costs()
	found := 0
	for i, row := range r.Retrieved() {
		if r.Data.Classes[0].IsPositive[row] {
			byRow[row] = costs.Of(metrics.Place{IsPositive: true, Index: found})
			found++
		} else {
			byRow[row] = costs.OfNegative(i-found, found)
		}
	}
	for index := len(r.Retrieved()); index < r.QueryLen(); index++ {
		byRow[r.QueryRow(index)] = 1 / ranking.TotalPositives()
	}
}

// AtCutoff evaluates the runs again, with one cut-off to report and no threshold on their scores.
func (e *Evaluation) AtCutoff(ctx context.Context, k int) (*Evaluation, error) {
	study := &model.Study{Notes: e.ReadingNotes}
	for _, result := range e.Models {
		data, run := *result.Data, *result.Data.Run
		run.Cutoffs, run.Threshold = []int{k}, nil
		data.Run, data.DefaultThreshold = &run, new(float64(k))
		data.Classes = slices.Clone(data.Classes)
		data.Classes[0].Predicted = nil
		study.Models = append(study.Models, &data)
	}
	return Evaluate(ctx, study, OperatingPoint{}, true)
}

// MeanCurve is the mean of the queries' step curves, each as far as its cut-off, in equal spans of recall.
func (r *Result) MeanCurve(cutoffOf func(query *Result) int) []float64 {
	var curve retrieval.MeanCurve
	for _, query := range r.Queries() {
		curve.Add(query.Classes[0].Ranking, cutoffOf(query))
	}
	return curve.Heights()
}

// WholeQuery is the cut-off that leaves out no result.
func WholeQuery(*Result) int { return math.MaxInt }

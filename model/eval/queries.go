package eval

import (
	"context"
	"math"
	"slices"

	"scorelens/metrics"
	"scorelens/metrics/parallel"
	"scorelens/metrics/retrieval"
	"scorelens/model"
	"scorelens/model/message"
)

// A dataset of search results is first evaluated as any other with groups, which ranks each
// query and counts its outcomes at the cut-off. The metrics here are then computed for
// each query, and the model's are their means. The pooled ranking gives only counts.

// AtCutoff gives the metrics of the first k results, for one query or as the mean over them all.
func (v Values) AtCutoff(k int) retrieval.AtCutoff { return v.atCutoff(k) }

// QueryMetrics lists the metrics that each query has, and whose means are its run's.
func QueryMetrics() []*Metric {
	return slices.DeleteFunc(slices.Clone(registry), func(m *Metric) bool { return m.OfQuery == nil })
}

// CutoffMetric is a metric of the first k results.
type CutoffMetric struct {
	Key, Name string // a name is followed by @k
	Of        func(retrieval.AtCutoff) float64
}

// CappedAPKey is the key of the AP at a cut-off that Kaggle uses.
const CappedAPKey = "capped_average_precision"

// CutoffMetrics lists them in the order in which they are shown.
var CutoffMetrics = []CutoffMetric{
	{Precision.Key, "P", func(at retrieval.AtCutoff) float64 { return at.Precision }},
	{Recall.Key, "Recall", func(at retrieval.AtCutoff) float64 { return at.Recall }},
	{NDCG.Key, "nDCG", func(at retrieval.AtCutoff) float64 { return at.NDCG }},
	{AveragePrecision.Key, "AP", func(at retrieval.AtCutoff) float64 { return at.AveragePrecision }},
	{CappedAPKey, "Kaggle AP", func(at retrieval.AtCutoff) float64 { return at.CappedAveragePrecision }},
}

// Losses divides the lost AP of a query, or the lost MAP of a model, by its cause.
func (r *Result) Losses() retrieval.Losses { return r.losses }

// WorstQueries lists the indexes of the queries from the lowest AP. Those with nothing to find come last.
func (r *Result) WorstQueries() []int {
	return Ascending(len(r.Groups), func(i int) float64 {
		if r.Groups[i].Of(Positives) == 0 {
			return math.NaN()
		}
		return r.Groups[i].Of(AveragePrecision)
	})
}

// evaluateAtScore evaluates search results of which those from a score upward are flagged, whatever their ranks.
func evaluateAtScore(ctx context.Context, data *model.Dataset, point OperatingPoint, keepRows bool) (*Result, error) {
	switch {
	case point.Threshold == nil:
		return nil, message.RuleDoesNotSuitResults(data.Origin.File)
	case data.Run.Scores == nil:
		return nil, message.ResultsHaveOnlyRanks(data.Origin.File)
	}
	run := *data.Run
	run.Threshold = point.Threshold
	units := model.Dataset{LowerIsPositive: run.LowerIsBetter, HasFloat32Scores: run.IsFloat32}
	threshold := units.ParsedThreshold(*point.Threshold)
	flagged := *data
	flagged.Run = &run
	flagged.Classes = slices.Clone(data.Classes)
	flagged.Classes[0].Predicted = make([]bool, len(run.Scores))
	for row, score := range run.Scores {
		flagged.Classes[0].Predicted[row] = score >= threshold
	}
	return evaluateModel(ctx, &flagged, OperatingPoint{}, keepRows)
}

// measureQueries completes the values of each query, and sets the model's to their means.
func (r *Result) measureQueries() {
	all := make([]retrieval.Query, len(r.Groups))
	parallel.Spans(len(all), 1+len(all)/64, func(_, from, to int) {
		for i := from; i < to; i++ {
			all[i] = r.Groups[i].measureQuery()
		}
	})
	class := &r.Classes[0]
	values := make([]float64, len(all))
	summaryOf := func(m *Metric) retrieval.Summary {
		for i, group := range r.Groups {
			values[i] = group.Of(m)
		}
		return retrieval.Summarise(values)
	}
	for _, m := range registry {
		if m.OfQuery != nil {
			summary := summaryOf(m)
			class.numbers[m.offset] = summary.Mean
			class.setInterval(m, summary.Interval())
		}
	}
	for _, m := range []*Metric{LowestAP, HighestAP, Precision, Recall} {
		summary := summaryOf(m)
		class.numbers[m.offset] = summary.Mean
		if m.HasInterval() {
			class.setInterval(m, summary.Interval())
		}
	}
	class.atCutoff = retrieval.NewMeans(all).At
	class.setScoreThreshold(r.Data.Run)
	for _, group := range r.Groups {
		r.losses.Add(group.losses, 1/float64(len(all)))
	}
}

func (r *Result) measureQuery() retrieval.Query {
	run, class := r.Data.Run, &r.Classes[0]
	query := retrieval.Query{Ranking: class.Ranking, Ideal: run.Ideal[r.part]}
	for i, row := range run.ByRank[r.part] {
		if run.Grades[row] > 0 {
			query.Gains = append(query.Gains, retrieval.Gain{Rank: i + 1, Grade: run.Grades[row]})
		}
	}
	for _, m := range registry {
		if m.OfQuery != nil {
			class.numbers[m.offset] = m.OfQuery(query)
		}
	}
	class.numbers[LowestAP.offset], class.numbers[HighestAP.offset] = r.rangeWithinTies(query)
	class.atCutoff = query.At
	if run.Threshold == nil {
		at := query.At(retrieval.Cutoff(class.Threshold))
		class.setRates(at.Precision, at.Recall)
	} else {
		found := class.Counts.TP
		class.setRates(found/max(class.Counts.Flagged(), 1), found/max(query.Relevant(), 1))
	}
	class.setScoreThreshold(run)
	r.Values = class.Values
	r.losses = query.Losses()
	return query
}

// setScoreThreshold says where a threshold on the results' own scores came from, if there is one.
func (v *Values) setScoreThreshold(run *model.Run) {
	if run.Threshold != nil {
		v.ThresholdSource = SourceGiven
	}
}

// setRates replaces the precision and recall that come from the counts, and drops their intervals.
func (v *Values) setRates(precision, recall float64) {
	v.numbers[Precision.offset], v.numbers[Recall.offset] = precision, recall
	v.setInterval(Precision, metrics.NoInterval())
	v.setInterval(Recall, metrics.NoInterval())
}

// rangeWithinTies is the lowest and the highest AP that any order of a query's tied scores gives.
func (r *Result) rangeWithinTies(query retrieval.Query) (lowest, highest float64) {
	run, labels := r.Data.Run, r.Data.Classes[0].IsPositive
	rows := run.ByRank[r.part]
	hasMixedTie := false
	for i := 1; i < len(rows) && run.Scores != nil && !hasMixedTie; i++ {
		hasMixedTie = run.Scores[rows[i]] == run.Scores[rows[i-1]] && labels[rows[i]] != labels[rows[i-1]]
	}
	if !hasMixedTie {
		return query.AveragePrecision(), query.AveragePrecision()
	}
	sample := metrics.Sample{Unranked: make([]uint32, query.Ranking.UnrankedLen(true))}
	for _, row := range rows {
		sample.Scores = append(sample.Scores, run.Scores[row])
		sample.IsPositive = append(sample.IsPositive, labels[row])
	}
	byScore := metrics.Rank(sample)
	return byScore.LowestAveragePrecision(), byScore.HighestAveragePrecision()
}

func (r *Result) queryNotes() (notes []model.Note) {
	if r.TiesMatter() {
		notes = append(notes, message.QueryTiesMatter(r.Of(LowestAP), r.Of(HighestAP), r.Data.Run.Item != ""))
	}
	if empty := int(math.Round(r.losses.NothingRelevant * float64(len(r.Groups)))); empty > 0 {
		notes = append(notes, message.NothingRelevant(empty, len(r.Groups)))
	}
	return notes
}

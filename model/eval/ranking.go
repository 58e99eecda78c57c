package eval

import (
	"context"

	"scorelens/metrics"
	"scorelens/metrics/parallel"
	"scorelens/model"
)

// hasRankings is false for a multiclass task without scores, whose counts need
// none, unless they are needed for the design effects of clusters.
func hasRankings(data *model.Dataset) bool {
	return data.HasScores || data.Task != model.Multiclass || data.Clusters != nil
}

func rankClasses(ctx context.Context, data *model.Dataset, keepRows bool) []ClassResult {
	classes := make([]ClassResult, len(data.Classes))
	buffers := make([][]bool, parallel.Workers())
	parallel.For(len(classes), func(worker, class int) {
		classes[class].Name = data.Classes[class].Name
		if hasRankings(data) && ctx.Err() == nil {
			classes[class].Ranking = rank(data, class, keepRows, &buffers[worker])
		}
	})
	return classes
}

// rank sorts one class against the rest. It may reuse the buffer for labels.
func rank(data *model.Dataset, index int, keepRows bool, buffer *[]bool) *metrics.Ranking {
	class := &data.Classes[index]
	sample := metrics.Sample{
		Scores: class.Scores, IsPositive: class.IsPositive, Rows: class.Rows,
		Unranked: class.Unranked, UnrankedNegatives: class.UnrankedNegatives,
		Weights: data.Weights, AreCounts: data.AreCounts, Counts: data.Design().Counts,
		Clusters: data.Clusters, KeepRows: keepRows,
	}
	if data.Truth != nil {
		if *buffer == nil {
			*buffer = make([]bool, data.Rows)
		}
		isPositive := (*buffer)[:len(data.Truth)]
		for row, actual := range data.Truth {
			isPositive[row] = int(actual) == index
		}
		sample.IsPositive = isPositive
	}
	if !data.HasScores && data.Task == model.Multiclass {
		sample.Scores = make([]float64, data.Rows)
		for row, predicted := range data.Predictions {
			if int(predicted) == index {
				sample.Scores[row] = 1
			}
		}
	}
	return metrics.Rank(sample)
}

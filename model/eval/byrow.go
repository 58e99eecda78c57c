package eval

import (
	"math"
	"slices"

	"scorelens/metrics"
	"scorelens/model"
)

// maxTopK is the largest k for which top-k accuracy is reported.
const maxTopK = 5

// rowMeans are the metrics that rank the classes within each row, averaged over some rows.
// They are undefined where the task has no such metric, or there are no scores.
type rowMeans struct {
	// weightAt[i] weighs the rows in which i classes come before the actual one, or at least i for the last.
	weightAt  [maxTopK + 1]float64
	samplesAP metrics.Mean
}

// meansByRow gives the means of each of some groups or, if groups is nil, of all rows.
func (r *Result) meansByRow(groups *model.Groups) []rowMeans {
	data := r.Data
	means := make([]rowMeans, 1)
	if groups != nil {
		means = make([]rowMeans, len(groups.Names))
	}
	locate := func(row int) (part *rowMeans, weight float64) {
		part, weight = &means[0], 1
		if groups != nil {
			part = &means[groups.Of[row]]
		}
		if data.Weights != nil {
			weight = data.Weights[row]
		}
		return part, weight
	}
	switch {
	case !data.HasScores:
	case data.Task == model.Multiclass:
		top := r.Predictions
		if data.Predictions != nil { // the file's own need not have the highest scores
			top = nil
		}
		for row, ahead := range metrics.ClassesAhead(scoreColumns(data), data.Truth, top) {
			part, weight := locate(row)
			part.weightAt[min(ahead, maxTopK)] += weight
		}
	case data.Task == model.Multilabel:
		labels := make([]metrics.Sample, len(data.Classes))
		for i, c := range data.Classes {
			labels[i] = metrics.Sample{Scores: c.Scores, IsPositive: c.IsPositive, Rows: c.Rows, Unranked: c.Unranked}
		}
		for row, value := range metrics.AveragePrecisionByRow(labels, data.Rows) {
			part, weight := locate(row)
			part.samplesAP.Add(value, weight)
		}
	}
	return means
}

func topKAccuracy(k int) func(*Result) float64 {
	return func(r *Result) float64 {
		var accuracy metrics.Mean
		for ahead, weight := range r.byRow.weightAt {
			accuracy.AddOutcome(ahead < k, weight)
		}
		return accuracy.Value()
	}
}

// InformativeOverClasses lists the metrics over all the classes that tell a reader
// something: not an undefined one, a top-k accuracy that must be 1, or a micro F1
// that must equal the accuracy.
func (r *Result) InformativeOverClasses() []*Metric {
	kOf := map[*Metric]int{Top2Accuracy: 2, Top3Accuracy: 3, Top5Accuracy: 5}
	return slices.DeleteFunc(Metrics(KindOverClasses), func(m *Metric) bool {
		return math.IsNaN(r.Of(m)) || kOf[m] >= len(r.Classes) || m == MicroF1 && r.CountsComeFromMatrix()
	})
}

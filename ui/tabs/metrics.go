package tabs

import (
	"scorelens/model/eval"
)

// MetricSelector is a tab whose cursor or sort order is on a metric.
type MetricSelector interface {
	// SelectedMetric is nil when it is on none.
	SelectedMetric() *eval.Metric
}

// MetricsOn lists the main metrics that a tab shows for any task, for the glossary to start with.
func MetricsOn(tab Tab) []*eval.Metric {
	ap, precision, recall := eval.AveragePrecision, eval.Precision, eval.Recall
	counts := eval.Metrics(eval.KindCount)
	switch tab.Name() {
	case ThresholdName:
		return append([]*eval.Metric{ap, eval.Chance, precision, recall, eval.F1}, counts...)
	case PredictionsName:
		return append([]*eval.Metric{eval.Accuracy, precision, recall, eval.F1}, counts...)
	case RanksName:
		return []*eval.Metric{ap, precision, recall}
	case RowsName:
		return counts
	case CurvesName:
		return eval.Metrics(eval.KindRanking, eval.KindArea)
	case GroupsName:
		return []*eval.Metric{ap, recall, eval.FalsePositiveRate, eval.FlagRate, precision, eval.Prevalence}
	case SlicesName:
		return []*eval.Metric{ap, recall, eval.FalsePositiveRate}
	case CutoffName, QueriesName:
		return append(eval.QueryMetrics(), precision, recall)
	}
	return []*eval.Metric{eval.MeanAP, eval.MeanAP50, ap, precision, recall, eval.F1}
}

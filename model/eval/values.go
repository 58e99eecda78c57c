package eval

import (
	"math"
	"slices"

	"scorelens/metrics"
	"scorelens/metrics/parallel"
	"scorelens/metrics/retrieval"
	"scorelens/model"
)

// Values holds the value of every metric, for one class against the rest or
// for a model's averages over its classes. A metric that is undefined, or has
// no meaning there, is NaN.
type Values struct {
	// Threshold is in the dataset's units. It is NaN when nothing is flagged, or
	// when the predictions come from no threshold.
	Threshold float64
	// RoundedThreshold gives the same counts with fewer digits.
	RoundedThreshold float64
	ThresholdSource  ThresholdSource
	Counts           metrics.Confusion
	// Bill is what the mistakes cost. It is nil without a cost rule.
	Bill *metrics.Bill
	// PickedOn is nil unless the threshold was picked on another file. Confirmation then says
	// whether it held, for one class on all its rows.
	PickedOn     *Promise
	Confirmation *Confirmation

	sizes    metrics.SampleSizes
	numbers  []float64 // indexed by each metric's offset
	task     model.Task
	atCutoff func(k int) retrieval.AtCutoff // set for search results
}

// Of returns a metric's value.
func (v Values) Of(m *Metric) float64 { return v.numbers[m.offset] }

// Interval returns a metric's 95% confidence interval, which is undefined if it has none.
func (v Values) Interval(m *Metric) metrics.Interval {
	if !m.HasInterval() {
		return metrics.NoInterval()
	}
	return metrics.Interval{Low: v.numbers[m.offset+1], High: v.numbers[m.offset+2]}
}

// HeadlineMetric is the AP by which a task's models are compared: COCO's for detectors.
func HeadlineMetric(task model.Task) *Metric {
	if task == model.Detection {
		return MeanAP
	}
	return AveragePrecision
}

// PrimaryMetric is the metric to judge by: AP, or F1 where there are no scores.
func PrimaryMetric(data *model.Dataset) *Metric {
	if data.HasScores {
		return AveragePrecision
	}
	return F1
}

// Primary is the value of [PrimaryMetric]: AP, or F1 where there are no scores.
// It is undefined with no positives.
func (v Values) Primary() float64 {
	if math.IsNaN(v.Of(AveragePrecision)) && v.Counts.Positives() != 0 {
		return v.Of(F1)
	}
	return v.Of(AveragePrecision)
}

func undefinedValues() Values { return undefinedIn(make([]float64, valueCount)) }

// undefinedIn keeps the numbers in the given memory.
func undefinedIn(numbers []float64) Values {
	nan := math.NaN()
	for i := range numbers {
		numbers[i] = nan
	}
	return Values{
		Threshold:        nan,
		RoundedThreshold: nan,
		Counts:           metrics.Confusion{TP: nan, FP: nan, FN: nan, TN: nan},
		numbers:          numbers,
	}
}

// OfRanking computes the metrics that need no threshold. It may be slow.
func OfRanking(data *model.Dataset, ranking *metrics.Ranking) Values {
	v := undefinedValues()
	v.setRanking(data, ranking)
	return v
}

func (v *Values) setRanking(data *model.Dataset, ranking *metrics.Ranking) {
	const rowsWorthGoroutines = 1 << 18
	v.task = data.Task
	if !data.HasScores || data.Task == model.Retrieval { // those of search results are computed query by query
		return
	}
	hasProbabilities := !data.LowerIsPositive && ranking.HasProbabilities()
	if ranking.Len() >= rowsWorthGoroutines {
		parallel.AllAtOnce(len(registry), func(i int) { v.setRankingMetric(registry[i], ranking, hasProbabilities) })
		return
	}
	for _, m := range registry {
		v.setRankingMetric(m, ranking, hasProbabilities)
	}
}

func (v *Values) setRankingMetric(m *Metric, ranking *metrics.Ranking, hasProbabilities bool) {
	if m.OfRanking == nil || !m.HasMeaningFor(v.task) || m.NeedsProbabilities && !hasProbabilities {
		return
	}
	v.numbers[m.offset] = m.OfRanking(ranking)
	if m.RankingInterval != nil {
		v.setInterval(m, m.RankingInterval(ranking))
	}
}

// At returns a ranking's values at another threshold, in O(log n).
func (v Values) At(ranking *metrics.Ranking, threshold float64) Values {
	v.numbers = slices.Clone(v.numbers)
	v.Bill, v.PickedOn, v.Confirmation = nil, nil, nil
	v.setThreshold(ranking, threshold)
	return v
}

func (v *Values) setThreshold(ranking *metrics.Ranking, threshold float64) {
	cut := ranking.CutAt(threshold)
	v.Threshold, v.RoundedThreshold = threshold, threshold
	v.setCounts(ranking.Confusion(cut), ranking.SampleSizes(cut))
	if v.atCutoff != nil {
		at := v.atCutoff(retrieval.Cutoff(threshold))
		v.setRates(at.Precision, at.Recall)
	}
}

func (v *Values) setCounts(counts metrics.Confusion, sizes metrics.SampleSizes) {
	v.Counts = counts
	v.sizes = sizes
	for _, m := range registry {
		if m.OfCounts == nil && m.CountsInterval == nil || !m.HasMeaningFor(v.task) {
			continue
		}
		if m.OfCounts != nil {
			v.numbers[m.offset] = m.OfCounts(counts)
		}
		if m.CountsInterval != nil {
			v.setInterval(m, m.CountsInterval(counts, sizes))
		}
	}
}

func (v *Values) setInterval(m *Metric, interval metrics.Interval) {
	v.numbers[m.offset+1] = interval.Low
	v.numbers[m.offset+2] = interval.High
}

package eval

import (
	"slices"

	"scorelens/metrics"
	"scorelens/metrics/parallel"
	"scorelens/model"
	"scorelens/model/message"
)

// Rates are some rows' counts, with what is needed for their intervals.
type Rates struct {
	Counts metrics.Confusion
	Sizes  metrics.SampleSizes
}

// GroupRates are each group's for a class, as evaluated.
func (r *Result) GroupRates(class int) []Rates {
	rates := make([]Rates, len(r.Groups))
	for i, group := range r.Groups {
		rates[i] = Rates{group.Classes[class].Counts, group.Classes[class].sizes}
	}
	return rates
}

// GroupRatesAt is [Result.GroupRates] at another threshold. It needs scores, and may be slow.
func (r *Result) GroupRatesAt(class int, threshold float64) []Rates {
	rates := make([]Rates, len(r.Groups))
	parallel.Spans(len(rates), 1+len(rates)/64, func(_, from, to int) {
		for i := from; i < to; i++ {
			ranking := r.Groups[i].Classes[class].Ranking
			cut := ranking.CutAt(threshold)
			rates[i] = Rates{ranking.Confusion(cut), ranking.SampleSizes(cut)}
		}
	})
	return rates
}

// GroupGap is the widest gap between two groups in one rate.
type GroupGap struct {
	metrics.Gap
	Metric *Metric
	// Between names the two groups, each with its rate.
	Between string
}

// GroupGaps returns the widest gaps in recall, FPR and flag rate, where two groups have
// the rate. Their intervals hold together. Folds and splits have none.
func (r *Result) GroupGaps(rates []Rates) []GroupGap { return r.groupGaps(rates, metrics.Alpha) }

// GroupGapsOfAnyClass gives for each rate the gap of the class whose interval starts highest.
// The intervals allow for that choice.
func (r *Result) GroupGapsOfAnyClass() []GroupGap {
	var widest []GroupGap
	for class := range r.Classes {
		for _, gap := range r.groupGaps(r.GroupRates(class), metrics.Alpha/float64(len(r.Classes))) {
			gap.Between = message.GapInClass(r.Classes[class].Name, gap.Between)
			at := slices.IndexFunc(widest, func(other GroupGap) bool { return other.Metric == gap.Metric })
			if at < 0 {
				widest = append(widest, gap)
			} else if gap.Interval.Low > widest[at].Interval.Low {
				widest[at] = gap
			}
		}
	}
	return widest
}

func (r *Result) groupGaps(rates []Rates, alpha float64) []GroupGap {
	if r.Data.Groups.Kind != model.PlainGroups {
		return nil
	}
	compared := []struct {
		metric *Metric
		trials func(*metrics.SampleSizes) float64
	}{
		{Recall, func(n *metrics.SampleSizes) float64 { return n.Positives }},
		{FalsePositiveRate, func(n *metrics.SampleSizes) float64 { return n.Negatives }},
		{FlagRate, func(n *metrics.SampleSizes) float64 { return n.Rows }},
	}
	var gaps []GroupGap
	for _, c := range compared {
		at := func(i int) metrics.Proportion {
			return metrics.Proportion{Value: c.metric.OfCounts(rates[i].Counts), Trials: c.trials(&rates[i].Sizes)}
		}
		if gap, isDefined := metrics.WidestGap(len(rates), at, alpha/float64(len(compared))); isDefined {
			between := message.GapBetween(r.Groups[gap.High].Name, at(gap.High).Value, r.Groups[gap.Low].Name, at(gap.Low).Value)
			gaps = append(gaps, GroupGap{gap, c.metric, between})
		}
	}
	return gaps
}

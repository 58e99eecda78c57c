package tabs

import (
	"math"
	"slices"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/eval"
)

// comparedGroups is what holds of a class's groups at any threshold.
type comparedGroups struct {
	classOfResult
	eval.GroupComparison
	summary   string
	nameWidth int // of the longest name
}

func compareGroups(of classOfResult) *comparedGroups {
	return &comparedGroups{of, of.result.CompareGroups(of.class), of.result.GroupsSummary(of.class), widestName(of.result)}
}

// groupOrder is a column to sort by. Its zero value puts the weakest first, or keeps the order of ranges and periods.
type groupOrder struct {
	by         groupSort
	isReversed bool
}

// groupSort is a metric, or else one of the other ways to sort.
type groupSort struct {
	metric         *eval.Metric
	byName, bySize bool
}

func (o groupOrder) next(data *model.Dataset) groupOrder {
	sorts := []groupSort{{}, {metric: eval.PrimaryMetric(data)}, {metric: eval.Recall}, {metric: eval.FalsePositiveRate},
		{metric: eval.FlagRate}, {metric: eval.Precision}, {metric: eval.Prevalence}, {bySize: true}, {byName: true}}
	return groupOrder{by: sorts[(slices.Index(sorts, o.by)+1)%len(sorts)]}
}

// isDescending reports whether the highest come first. Unless reversed, the worst or the largest do.
func (o groupOrder) isDescending() bool {
	return o.isReversed != (o.by.bySize || o.by.metric != nil && o.by.metric.Better != eval.Higher)
}

type groupListKey struct {
	compared      *comparedGroups
	order         groupOrder
	isAtThreshold bool   // the counts do not come from predictions
	thresholdBits uint64 // unlike NaN, its bits equal themselves
}

// groupList is the groups at one threshold, in order.
type groupList struct {
	*comparedGroups
	order     groupOrder
	standings []eval.GroupStanding
	placeOf   []int        // for each group
	rates     []eval.Rates // for each group
	gaps      []eval.GroupGap
	plotted   *eval.Metric // the sorted metric if it has intervals, or else the usual one
	axis      intervalAxis
	periods   *periodSeries // nil unless the groups are periods
}

// listGroups passes over all the groups, and so is for a job. It takes
// the order from an earlier list, which may be nil, if the threshold cannot change it.
func listGroups(key groupListKey, earlier *groupList) *groupList {
	l := &groupList{comparedGroups: key.compared, order: key.order}
	whole := l.result.Classes[l.class].Values
	if key.isAtThreshold {
		threshold := math.Float64frombits(key.thresholdBits)
		l.rates = l.result.GroupRatesAt(l.class, threshold)
		whole.Counts = l.result.Classes[l.class].Ranking.ConfusionAt(threshold)
	} else {
		l.rates = l.result.GroupRates(l.class)
	}
	l.gaps = l.result.GroupGaps(l.rates)
	followsThreshold := key.order.by.metric != nil && key.order.by.metric.OfCounts != nil
	if earlier != nil && earlier.comparedGroups == key.compared && earlier.order == key.order && !followsThreshold {
		l.standings, l.placeOf = earlier.standings, earlier.placeOf
	} else {
		l.sort()
	}

	l.plotted = eval.IntervalMetric(l.result.Data)
	if m := key.order.by.metric; m != nil && m.HasInterval() {
		l.plotted = m
	}
	span := metrics.NoRange()
	for group := range l.rates {
		if interval := l.intervalOf(l.plotted, group); interval.IsDefined() {
			span = span.Join(metrics.Range(interval))
		}
	}
	l.axis = newIntervalAxis(span, liveValue(l.plotted, whole, whole.Counts))
	l.periods = l.seriesOverTime()
	return l
}

func (l *groupList) sort() {
	by := l.order.by
	if by == (groupSort{}) && !l.result.Data.Groups.IsOrdered {
		l.standings = l.Standings
	} else {
		l.standings = l.InOrder()
	}
	sign := 1.0
	if l.order.isDescending() {
		sign = -1
	}
	sorted := make([]eval.GroupStanding, len(l.standings))
	l.placeOf = make([]int, len(sorted))
	for place, i := range eval.Ascending(len(sorted), func(i int) float64 {
		switch {
		case by.metric != nil:
			return sign * l.valueOf(by.metric, i)
		case by.bySize:
			return sign * l.result.Groups[i].Size()
		}
		return sign * float64(i)
	}) {
		sorted[place] = l.standings[i]
		l.placeOf[sorted[place].Group] = place
	}
	l.standings = sorted
}

func liveValue(m *eval.Metric, values eval.Values, counts metrics.Confusion) float64 {
	if m.OfCounts != nil {
		return m.OfCounts(counts)
	}
	return values.Of(m)
}

func (l *groupList) valuesOf(group int) eval.Values {
	return l.result.Groups[group].Classes[l.class].Values
}

func (l *groupList) valueOf(m *eval.Metric, group int) float64 {
	if m.OfCounts != nil {
		return m.OfCounts(l.rates[group].Counts)
	}
	return l.valuesOf(group).Of(m)
}

func (l *groupList) intervalOf(m *eval.Metric, group int) metrics.Interval {
	if m.CountsInterval != nil {
		return m.CountsInterval(l.rates[group].Counts, l.rates[group].Sizes)
	}
	return l.valuesOf(group).Interval(m)
}

package eval

import (
	"math"

	"scorelens/metrics"
	"scorelens/metrics/parallel"
	"scorelens/model"
	"scorelens/model/message"
)

// AllClasses stands for every class, where one may be chosen.
const AllClasses = -1

// GroupStanding is how a group compares with the other groups, for one class.
//
// The test is of ROC AUC within each group, which for predictions alone is
// balanced accuracy. AP would not do: under one model it is lower in a group
// with fewer positives, and higher in a small group.
type GroupStanding struct {
	Group, Class int
	metrics.Shortfall
	// IsWorse says that the shortfall holds after allowing for the number of
	// groups and classes, by Bonferroni's correction.
	IsWorse bool

	sortKey float64
}

// GroupComparison is the standing of every group.
type GroupComparison struct {
	// Standings begin with the groups that are shown to be worse. The others follow
	// by the upper ends of their intervals, so that a small group does not lead by
	// luck. Folds and splits keep their own order, and are not tested. See also [GroupComparison.InOrder].
	Standings []GroupStanding
	Verdict   string // what the data shows, in a sentence; empty for folds and splits
}

// IntervalMetric is the metric whose interval stands for a group: AP, or recall
// where there are no scores.
func IntervalMetric(data *model.Dataset) *Metric {
	if data.HasScores {
		return AveragePrecision
	}
	return Recall
}

// CompareGroups tests each group against the rest, for one class or for
// [AllClasses], which gives each group's standing in the class that sorts first.
// It may be slow.
func (r *Result) CompareGroups(class int) GroupComparison {
	standings := r.standingsIn(max(class, 0))
	for other := 1; class == AllClasses && other < len(r.Classes); other++ {
		for group, standing := range r.standingsIn(other) {
			if first := standings[group].sortKey; standing.sortKey < first || math.IsNaN(first) {
				standings[group] = standing
			}
		}
	}
	if r.Data.Groups.Kind != model.PlainGroups {
		return GroupComparison{Standings: standings}
	}
	sorted := make([]GroupStanding, len(standings))
	var worse []string
	tested := 0
	for place, group := range Ascending(len(standings), func(i int) float64 { return standings[i].sortKey }) {
		sorted[place] = standings[group]
		if standings[group].IsWorse {
			worse = append(worse, r.Groups[group].Name)
		}
		if !math.IsNaN(standings[group].Deviate) {
			tested++
		}
	}
	className := ""
	if class != AllClasses && r.HasSeveralClasses() {
		className = r.Classes[class].Name
	}
	return GroupComparison{sorted, message.GroupsVerdict(r.Data, className, worse, tested)}
}

func (r *Result) standingsIn(class int) []GroupStanding {
	standings := make([]GroupStanding, len(r.Groups))
	for index, group := range r.Groups {
		upperEnd := group.Classes[class].Interval(IntervalMetric(r.Data)).High
		standings[index] = GroupStanding{Group: index, Class: class, sortKey: upperEnd}
	}
	if r.Data.Groups.Kind != model.PlainGroups {
		return standings
	}
	tests := 0
	for index, shortfall := range metrics.Shortfalls(r.groupAUCs(class)) {
		standings[index].Shortfall = shortfall
		if !math.IsNaN(shortfall.Deviate) {
			tests += len(r.Classes)
		}
	}
	for index := range standings {
		if standing := &standings[index]; standing.PValue() < metrics.Alpha/float64(tests) {
			standing.IsWorse = true
			standing.sortKey = -standing.Deviate
		}
	}
	return standings
}

func (r *Result) groupAUCs(class int) []metrics.Proportion {
	data := r.Data
	aucs := make([]metrics.Proportion, len(r.Groups))
	if !data.HasScores && data.Clusters == nil && (data.Weights == nil || data.AreCounts) {
		for i, group := range r.Groups {
			aucs[i] = group.Classes[class].Counts.BalancedAccuracy()
		}
		return aucs
	}
	rankings := r.groupRankings(class)
	parallel.Spans(len(aucs), 1+len(aucs)/64, func(_, from, to int) {
		for i := from; i < to; i++ {
			aucs[i] = rankings[i].ROCAUCProportion()
		}
	})
	return aucs
}

func (r *Result) groupRankings(class int) []*metrics.Ranking {
	if !hasRankings(r.Data) {
		return r.RankingOf(class).Split(r.Data.Groups.Of, len(r.Groups), false)
	}
	rankings := make([]*metrics.Ranking, len(r.Groups))
	for i, group := range r.Groups {
		rankings[i] = group.Classes[class].Ranking
	}
	return rankings
}

// GroupsSummary sets the primary metric of the pooled rows beside its mean over
// the groups, for one class or for [AllClasses]. Folds also get its standard
// deviation, and splits get nothing, since a mean over them means nothing.
func (r *Result) GroupsSummary(class int) string {
	if r.Data.Groups.Kind == model.Splits {
		return ""
	}
	primary := func(result *Result) float64 {
		if class == AllClasses {
			return result.Primary()
		}
		return result.Classes[class].Primary()
	}
	mean := r.MeanOverGroups(primary)
	var squares, count float64
	for _, group := range r.Groups {
		if deviation := primary(group) - mean; !math.IsNaN(deviation) {
			squares += deviation * deviation
			count++
		}
	}
	name := PrimaryMetric(r.Data).ShortName
	if class == AllClasses && r.HasSeveralClasses() {
		name = "macro " + name
	}
	if r.Data.Groups.Kind == model.Folds {
		return message.PooledBesideFolds(name, primary(r), mean, math.Sqrt(squares/(count-1)))
	}
	return message.PooledBesideGroups(name, primary(r), mean)
}

// InOrder returns the standings in the order of the groups themselves.
func (c GroupComparison) InOrder() []GroupStanding {
	ordered := make([]GroupStanding, len(c.Standings))
	for _, standing := range c.Standings {
		ordered[standing.Group] = standing
	}
	return ordered
}

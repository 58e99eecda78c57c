package eval

import (
	"math"
	"slices"

	"scorelens/metrics"
	"scorelens/model/message"
)

// MaxDetailedModels is the most models whose reports and notes are each given unasked.
const MaxDetailedModels = 3

// Leaderboard sets models beside their baseline in one metric.
type Leaderboard struct {
	Metric  *Metric // AP, or accuracy where no two models' APs can be compared
	Name    string  // of the metric, as the task's field writes it
	IsMacro bool
	Entries []LeaderboardEntry // in the order of the models, so the baseline's is first

	comparisons int
}

// LeaderboardEntry is one model's place on a leaderboard.
type LeaderboardEntry struct {
	Name   string
	Result *Result // nil if the model lacks the group
	// Difference is from the baseline. It is undefined for the baseline
	// itself, and for a model that cannot be compared with it.
	Difference Difference
	IsPartial  bool // the difference is on some of the rows only
	// IsBest marks the highest value, among the models that have just the baseline's rows.
	IsBest bool
}

// Leaderboard compares the models on all their rows.
func (e *Evaluation) Leaderboard() Leaderboard { return e.leaderboard(e.Models, e.Comparisons) }

// LeaderboardWithin compares the models on one group. It is slow.
func (e *Evaluation) LeaderboardWithin(group string) Leaderboard {
	results := make([]*Result, len(e.Models))
	for i, result := range e.Models {
		if at := slices.IndexFunc(result.Groups, func(g *Result) bool { return g.Name == group }); at >= 0 {
			results[i] = result.Groups[at]
		}
	}
	var comparisons []Comparison
	for _, c := range e.Comparisons {
		if within, isPaired := c.Within(group); isPaired {
			comparisons = append(comparisons, within)
		}
	}
	return e.leaderboard(results, comparisons)
}

func (e *Evaluation) leaderboard(results []*Result, comparisons []Comparison) Leaderboard {
	l := Leaderboard{Metric: Accuracy, comparisons: len(e.Comparisons)}
	hasScores := func(r *Result) bool { return r.Data.HasScores }
	if hasScores(e.Models[0]) && slices.ContainsFunc(e.Models[1:], hasScores) {
		l.Metric = HeadlineMetric(e.Models[0].Data.Task)
	}
	l.Name = l.Metric.NameIn(e.Models[0])
	l.IsMacro = e.Models[0].isMacro(l.Metric)
	for i, result := range results {
		entry := LeaderboardEntry{Name: e.Models[i].Name, Result: result}
		entry.Difference = Difference{Metric: l.Metric, Value: math.NaN(), Interval: metrics.NoInterval()}
		if at := slices.IndexFunc(comparisons, func(c Comparison) bool { return c.Model == result }); at >= 0 {
			entry.Difference, entry.IsPartial = comparisons[at].Of(l.Metric), comparisons[at].IsPartial
		}
		l.Entries = append(l.Entries, entry)
	}
	l.markBest()
	return l
}

// markBest marks no model unless some other is behind it.
func (l Leaderboard) markBest() {
	gains := map[int]float64{0: 0}
	var lowest, highest float64
	for i, entry := range l.Entries {
		if gain := entry.Difference.Value; !math.IsNaN(gain) && !entry.IsPartial {
			gains[i] = gain
			lowest, highest = min(lowest, gain), max(highest, gain)
		}
	}
	for i, gain := range gains {
		l.Entries[i].IsBest = lowest < highest && highest-gain < metrics.Rounding
	}
}

// Summary says in a few sentences which model is best, and how the others compare with the baseline.
func (l Leaderboard) Summary() string {
	s := message.Standings{
		Baseline: l.Entries[0].Name, Metric: message.MetricInSentence(l.Name, l.IsMacro), Comparisons: l.comparisons,
	}
	byOutcome := map[Outcome]*[]string{Better: &s.Better, Unclear: &s.Unclear, Worse: &s.Worse, "": &s.NotCompared}
	for i, entry := range l.Entries {
		if entry.IsBest {
			s.Best = append(s.Best, entry.Name)
			s.BestValue = entry.Result.Of(l.Metric)
		}
		if names := byOutcome[entry.Difference.Outcome]; i > 0 {
			*names = append(*names, entry.Name)
		}
		if entry.IsPartial {
			s.Partial = append(s.Partial, entry.Name)
		}
	}
	if l.Entries[0].Result.Data.IsTypedRanking() { // no paired test is expected of those
		s.NotCompared = nil
	}
	return s.String()
}

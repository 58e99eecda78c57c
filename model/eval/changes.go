package eval

import (
	"cmp"
	"slices"

	"scorelens/metrics"
	"scorelens/metrics/parallel"
	"scorelens/model"
	"scorelens/model/message"
)

// Change is a lasting change over time that is beyond chance.
type Change struct {
	Group    int // the first period after it
	Class    int
	Sentence string
}

// Changes looks for a step in the scores of the positives or the negatives, and for one in prevalence,
// in one class or in [AllClasses]. Each test is within a class, so prevalence and volume cannot pass
// for a change in the scores. Groups that are not periods have none. It is slow.
func (r *Result) Changes(class int) []Change {
	const testsOfAClass = 3
	groups := r.Data.Groups
	if groups.Timeline == nil {
		return nil
	}
	timeline := metrics.Timeline{PeriodOf: groups.Of, Periods: len(groups.Timeline.Starts), Design: r.Data.Design()}
	alpha := metrics.Alpha / float64(testsOfAClass*len(r.Classes))
	var changes []Change
	for c := range r.Classes {
		if class != AllClasses && c != class {
			continue
		}
		ranking := r.RankingOf(c)
		tested := [testsOfAClass]metrics.Observations{ranking.RanksWithin(true), ranking.RanksWithin(false), ranking.Labels()}
		var found [testsOfAClass]metrics.Change
		parallel.For(testsOfAClass, func(_, i int) { found[i] = timeline.FindChange(tested[i]) })
		positives, negatives, prevalence := found[0], found[1], found[2]
		strongest := slices.MaxFunc([]metrics.Change{positives, negatives}, func(a, b metrics.Change) int {
			return cmp.Compare(a.Deviate, b.Deviate)
		})
		if strongest.PValue < alpha {
			var moves []string
			for side, change := range []metrics.Change{positives, negatives} {
				if change.PValue < alpha && change.At == strongest.At {
					moves = append(moves, message.ScoresMove(r.Data, side == 0, change.IsRise))
				}
			}
			shown := []*Metric{AveragePrecision, ROCAUC}
			if !r.Data.HasScores {
				shown = []*Metric{Recall, FalsePositiveRate}
			}
			changes = append(changes, r.describeChange(ranking, c, strongest.At, moves, shown...))
		}
		if prevalence.PValue < alpha {
			moves := []string{message.PrevalenceMoves(prevalence.IsRise)}
			changes = append(changes, r.describeChange(ranking, c, prevalence.At, moves, Prevalence))
		}
	}
	return changes
}

// describeChange gives some metrics of the rows before a period and from it on.
func (r *Result) describeChange(ranking *metrics.Ranking, class, at int, moves []string, shown ...*Metric) Change {
	const before, after, timeless = 0, 1, 2
	groups := r.Data.Groups
	sideOf := make([]uint32, len(groups.Of))
	for row, period := range groups.Of {
		switch {
		case int(period) >= len(groups.Timeline.Starts):
			sideOf[row] = timeless
		case int(period) >= at:
			sideOf[row] = after
		}
	}
	sides := ranking.Split(sideOf, timeless+1, false)
	var steps []message.MetricStep
	for _, m := range shown {
		valueOf := m.OfRanking
		if valueOf == nil {
			valueOf = func(side *metrics.Ranking) float64 { return m.OfCounts(side.ConfusionAt(predictionThreshold)) }
		}
		steps = append(steps, message.MetricStep{Name: m.Name, Before: valueOf(sides[before]), After: valueOf(sides[after])})
		if m == AveragePrecision {
			steps[len(steps)-1].Name = m.ShortName
		}
	}
	className := ""
	if r.Data.Task != model.Binary {
		className = r.Classes[class].Name
	}
	return Change{at, class, message.ChangeOverTime(groups.Names[at], className, moves, steps)}
}

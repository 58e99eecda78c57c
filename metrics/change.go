package metrics

import (
	"math"

	"scorelens/metrics/parallel"
)

// Observations visits some rows, each with a value from 0 to 1. It may be called more than once.
type Observations func(visit func(row int, value float64))

// RanksWithin gives each positive, or each negative, the share of its own class that it
// outscores, with ties as a half. Prevalence has no effect on these. It needs [Sample.KeepRows].
func (r *Ranking) RanksWithin(isPositive bool) Observations {
	side, unranked := r.Side(isPositive), &r.unranked.negatives
	if isPositive {
		unranked = &r.unranked.positives
	}
	total := side.Total() + unranked.total
	return func(visit func(int, float64)) {
		for from := 0; from < side.Len(); {
			to := side.endOfTies(from)
			rank := 1 - (side.sum(from)+side.sum(to))/2/total
			for _, row := range side.rows[from:to] {
				visit(int(row), rank)
			}
			from = to
		}
		for _, row := range unranked.rows {
			visit(int(row), unranked.total/2/total)
		}
	}
}

// Labels gives each positive 1 and each negative 0. It needs [Sample.KeepRows].
func (r *Ranking) Labels() Observations {
	return func(visit func(int, float64)) {
		for label, lists := range [][2][]uint32{
			{r.Negatives.rows, r.unranked.negatives.rows}, {r.Positives.rows, r.unranked.positives.rows},
		} {
			for _, rows := range lists {
				for _, row := range rows {
					visit(int(row), float64(label))
				}
			}
		}
	}
}

// Change is a step in the mean of some values over time.
type Change struct {
	At     int // the first period after it
	IsRise bool
	// PValue is two-sided, and allows for every place where it might have been. From [Alpha] up it is a lower bound.
	PValue  float64
	Deviate float64
}

// moments sums weights w and values x, with s for w² over the rows that a row stands for.
type moments struct{ w, wx, wxx, s float64 }

func (m moments) plus(o moments, sign float64) moments {
	return moments{m.w + sign*o.w, m.wx + sign*o.wx, m.wxx + sign*o.wxx, m.s + sign*o.s}
}

func (m moments) mean() float64 { return m.wx / m.w }

// size is how many rows of equal weight the rows are worth.
func (m moments) size() float64 { return m.w * m.w / m.s }

// Timeline puts rows in periods, which are numbered in order from 0. A row with a later number takes no part.
type Timeline struct {
	PeriodOf []uint32
	Periods  int
	Design   Design
}

// FindChange finds the likeliest step in the mean, and tests it.
func (t Timeline) FindChange(observe Observations) Change {
	periods := make([]moments, t.Periods)
	observe(func(row int, x float64) {
		if period := int(t.PeriodOf[row]); period < t.Periods {
			w := t.Design.weight(row)
			periods[period] = periods[period].plus(moments{w, w * x, w * x * x, w * w / t.Design.Count(row)}, 1)
		}
	})
	var all moments
	var used []int
	for period, m := range periods {
		if m.w > 0 {
			all = all.plus(m, 1)
			used = append(used, period)
		}
	}
	variance := all.wxx/all.w - all.mean()*all.mean()
	change := Change{PValue: 1}
	if len(used) < 2 || !(variance > 1e-12) {
		return change
	}
	var running, before, after moments
	best := -1.0
	for i, period := range used[1:] {
		running = running.plus(periods[used[i]], 1)
		rest := all.plus(running, -1)
		step := rest.mean() - running.mean()
		if fit := step * step / (1/running.size() + 1/rest.size()); fit > best {
			best, change.At, before, after = fit, period, running, rest
		}
	}

	// Periods may differ by more than their rows explain, as weekdays do from weekends.
	dispersion := 0.0
	for _, period := range used {
		side := after
		if period < change.At {
			side = before
		}
		residual := periods[period].mean() - side.mean()
		dispersion += residual * residual * periods[period].size() / variance / float64(max(len(used)-2, 1))
	}
	perVariance := 1/before.size() + 1/after.size()
	change.IsRise = after.mean() > before.mean()
	test := func(ofStep float64) {
		trialsPerRow := all.mean() * (1 - all.mean()) * perVariance / ofStep
		earlier := Proportion{Value: before.mean(), Trials: before.size() * trialsPerRow}
		later := Proportion{Value: after.mean(), Trials: after.size() * trialsPerRow}
		change.Deviate = max(earlier.deviateBelow(later), later.deviateBelow(earlier))
		change.PValue = min(1, float64(len(used)-1)*math.Erfc(change.Deviate/math.Sqrt2))
	}
	ofPeriods := dispersion * variance * perVariance
	test(ofPeriods)
	if !(change.PValue >= Alpha) { // or else the rows need no second pass, since it can only raise the variance
		test(max(t.varianceOfStep(observe, change.At, before, after, variance), ofPeriods))
	}
	return change
}

// varianceOfStep is that of the later mean less the earlier, if nothing changed. It is the larger of
// two estimates. One sums the units' own residuals, and is too small where a few units happen to agree.
// The other gives every row the same variance, and every cluster the same correlation.
func (t Timeline) varianceOfStep(observe Observations, at int, before, after moments, variance float64) float64 {
	type cluster struct{ weight, residual, share, effect float64 }
	var clusters []cluster
	if t.Design.Clusters != nil {
		clusters = parallel.Zeroed[cluster](t.Design.Clusters.Count)
	}
	all := before.plus(after, 1)
	mean := all.mean()
	var ofRows, squaredResiduals float64
	observe(func(row int, x float64) {
		period := int(t.PeriodOf[row])
		if period >= t.Periods {
			return
		}
		w, count := t.Design.weight(row), t.Design.Count(row)
		share := w / after.w
		if period < at {
			share = -w / before.w
		}
		x -= mean
		ofRows += share * x * share * x / count
		squaredResiduals += w * x * w * x / count
		if clusters != nil {
			c := &clusters[t.Design.Clusters.Of[row]]
			*c = cluster{c.weight + w, c.residual + w*x, c.share + share, c.effect + share*x}
		}
	})
	independent := variance * (1/before.size() + 1/after.size())
	if clusters == nil {
		return max(ofRows, independent)
	}
	var squares cluster
	for _, c := range clusters {
		squares.weight += c.weight * c.weight
		squares.residual += c.residual * c.residual
		squares.share += c.share * c.share
		squares.effect += c.effect * c.effect
	}
	correlation := 0.0
	if pairs := squares.weight - all.s; pairs > 0 {
		correlation = min(max((squares.residual-squaredResiduals)/(variance*pairs), 0), 1)
	}
	return max(squares.effect, (1-correlation)*independent+correlation*variance*squares.share)
}

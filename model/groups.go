package model

import (
	"cmp"
	"math"
	"slices"

	"scorelens/metrics"
	"scorelens/metrics/parallel"
)

// divide gives each group the figures of its own rows, at the thresholds of
// the whole.
func (r *Result) divide(operating Operating, keepRows bool) {
	data, groups, answers := r.Data, r.Data.Groups, r.answers
	split := make([][]*metrics.Ranking, len(r.Classes))
	var members [][]uint32
	if answers != nil {
		members = make([][]uint32, len(groups.Names))
		for row, group := range groups.Of {
			members[group] = append(members[group], uint32(row))
		}
	}
	if data.Answers == nil {
		parallel.For(len(split), func(_, class int) {
			split[class] = r.Classes[class].Ranking.Split(groups.Of, len(groups.Names), keepRows)
		})
	}

	r.Groups = make([]*Result, len(groups.Names))
	parallel.Spans(len(r.Groups), 1+len(r.Groups)/64, func(_, from, to int) {
		for index := from; index < to; index++ {
			group := &Result{Name: groups.Names[index], Data: data, Classes: make([]ClassResult, len(r.Classes))}
			if answers != nil {
				group.Matrix, group.Rows = data.matrix(answers, members[index]), len(members[index])
			}
			for class, whole := range r.Classes {
				group.Classes[class].Name = whole.Name
				threshold := whole.Threshold
				if data.IsHard {
					threshold = hardThreshold
				}
				if data.Answers == nil {
					group.Classes[class].Ranking, group.Rows = split[class][index], split[class][index].Len()
				}
				group.fill(class, operating, threshold, whole.Start)
			}
			group.average()
			r.Groups[index] = group
		}
	})
	r.MeanGroupAP = r.meanOverGroups(func(group *Result) float64 { return group.AveragePrecision })
}

func (r *Result) meanOverGroups(figure func(*Result) float64) float64 {
	var mean metrics.Mean
	for _, group := range r.Groups {
		mean.Add(figure(group), 1)
	}
	return mean.Value()
}

// ClassGroupAP is the mean over the groups of one class's AP.
func (r *Result) ClassGroupAP(class int) float64 {
	return r.meanOverGroups(func(group *Result) float64 { return group.Classes[class].AveragePrecision })
}

// Size is how many rows the result stands for.
func (r *Result) Size() float64 {
	if r.Data.AreCounts {
		return math.Round(r.Classes[0].Counts.Total())
	}
	return float64(r.Rows)
}

// Merit is the figure to judge by: AP, or F1 where there are no scores.
func (f *Figures) Merit() float64 {
	if math.IsNaN(f.AveragePrecision) && f.Counts.Positives() != 0 {
		return f.F1
	}
	return f.AveragePrecision
}

// Ascending returns 0 to n-1 from the lowest value to the highest, with ties
// in order and undefined values last.
func Ascending(n int, value func(i int) float64) []int {
	type keyed struct {
		value float64
		index int
	}
	items := make([]keyed, n)
	for i := range items {
		if items[i] = (keyed{value(i), i}); math.IsNaN(items[i].value) {
			items[i].value = math.Inf(1)
		}
	}
	slices.SortFunc(items, func(a, b keyed) int { return cmp.Or(cmp.Compare(a.value, b.value), a.index-b.index) })
	order := make([]int, n)
	for i, item := range items {
		order[i] = item.index
	}
	return order
}

package eval

import (
	"context"
	"slices"

	"scorelens/metrics"
	"scorelens/metrics/parallel"
	"scorelens/model"
)

// Divide evaluates each of some groups on its own rows, at the thresholds of
// the whole, without sorting again. The result must be of a whole dataset and
// have kept its rows. The groups keep theirs if keepRows is set.
func (r *Result) Divide(groups *model.Groups, keepRows bool) []*Result {
	return r.divide(groups, keepRows, AllClasses)
}

// divide leaves out the other classes, and the averages over them, if it is given one class.
func (r *Result) divide(groups *model.Groups, keepRows bool, only int) []*Result {
	n := len(groups.Names)
	first, end := 0, len(r.Classes)
	if only != AllClasses {
		first, end = only, only+1
	}
	rankings := make([][]*metrics.Ranking, len(r.Classes))
	tallies := make([][]tally, len(r.Classes))
	if hasRankings(r.Data) {
		parallel.For(end-first, func(_, i int) {
			class := first + i
			rankings[class] = r.Classes[class].Ranking.Split(groups.Of, n, keepRows || r.point.CostColumns() != nil)
			tallies[class] = r.tallyPredictions(class, groups)
		})
	}
	sizes := make([]uint32, n)
	for _, group := range groups.Of {
		sizes[group]++
	}
	weights := make([]float64, n)
	for row, weight := range r.Data.AsRead().Weights {
		weights[groups.Of[row]] += weight
	}
	members := r.membersOf(groups, sizes)
	var byRow []rowMeans
	if only == AllClasses {
		byRow = r.meansByRow(groups)
	}

	parts := make([]*Result, n)
	// One allocation of each kind serves all the groups, of which there may be very many.
	results := parallel.Zeroed[Result](n)
	classes := parallel.Zeroed[ClassResult](n * len(r.Classes))
	numbers := parallel.Uncleared[float64](n * (end - first) * valueCount)
	parallel.Spans(n, 1+n/64, func(_, from, to int) {
		for index := from; index < to; index++ {
			part := &results[index]
			*part = Result{
				Name: groups.Names[index], Data: r.Data, Rows: int(sizes[index]), Predictions: r.Predictions,
				Classes: slices.Clip(classes[index*len(r.Classes):][:len(r.Classes)]),
				point:   r.point, division: groups, part: index, weight: weights[index],
			}
			if members != nil {
				part.Matrix = part.confusionMatrix(members[index])
			}
			for class := first; class < end; class++ {
				whole := &r.Classes[class]
				part.Classes[class] = ClassResult{Name: whole.Name, InitialThreshold: whole.InitialThreshold}
				if rankings[class] != nil {
					part.Classes[class].Ranking = rankings[class][index]
				}
				own := numbers[(index*(end-first)+class-first)*valueCount:][:valueCount]
				part.measureClassInto(own, class, whole.Threshold, tallies[class])
			}
			if only == AllClasses {
				part.byRow = byRow[index]
				part.summarise()
			}
			parts[index] = part
		}
	})
	return parts
}

// evaluateSplits evaluates every split at the thresholds of the held-out rows.
// The results are of the dataset's AllSplits, whose row numbers they use.
func (r *Result) evaluateSplits(ctx context.Context, keepRows bool) []*Result {
	data := r.Data.AllSplits
	all := &Result{Data: data, Classes: rankClasses(ctx, data, true), point: r.point}
	if ctx.Err() != nil {
		return nil
	}
	all.predictClasses()
	for class, heldOut := range r.Classes {
		heldOut.Ranking = all.Classes[class].Ranking
		all.Classes[class] = heldOut
	}
	return all.Divide(data.Groups, keepRows)
}

// membersOf lists each group's rows, if they are needed for confusion matrices.
func (r *Result) membersOf(groups *model.Groups, sizes []uint32) [][]uint32 {
	if r.Matrix == nil {
		return nil
	}
	members := make([][]uint32, len(sizes))
	for group, size := range sizes {
		members[group] = make([]uint32, 0, size)
	}
	for row, group := range groups.Of {
		members[group] = append(members[group], uint32(row))
	}
	return members
}

// The parts that [Result.Subset] divides the rows into.
const (
	InSubset uint32 = iota
	InRest
	InNeither
)

// Subset evaluates one class on some rows and on the rest, at the threshold of the whole.
// partOf has an entry for each of the dataset's rows. Of the subset's classes only that one is set.
func (r *Result) Subset(name string, class int, partOf []uint32) (subset *Result, rest Values) {
	parts := r.divide(&model.Groups{Names: []string{name, "", ""}, Of: partOf}, false, class)
	// Several subsets may be kept, and none should hold on to the memory of all the rows.
	subset = new(*parts[InSubset])
	subset.Classes = slices.Clone(subset.Classes)
	if ranking := subset.Classes[class].Ranking; ranking != nil {
		subset.Classes[class].Ranking = ranking.Clone()
		subset.division = nil
	}
	return subset, parts[InRest].Classes[class].Values
}

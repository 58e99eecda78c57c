package slicing

import (
	"cmp"
	"math"
	"slices"

	"scorelens/metrics"
	"scorelens/metrics/parallel"
	"scorelens/metrics/subgroups"
	"scorelens/model"
	"scorelens/model/eval"
)

// A column that follows from the score, the prediction or the label would always be found, and
// would explain nothing. Such a column hardly changes from one row to the next once the rows are
// sorted by what it follows from, whatever it is called.

// maxOrderedClasses limits how many classes' scores are tried.
const maxOrderedClasses = 20

// sortKey is a row's stratum, such as its label, and a score to sort by within that.
type sortKey struct {
	stratum int
	score   float64
}

// ordering is some rows in the order of their keys.
type ordering []keyedRow

type keyedRow struct {
	sortKey
	row int
}

// orderingsOf sorts a sample of a dataset's rows in each way that a column might follow from a model's output.
func orderingsOf(e *eval.Evaluation, data *model.Dataset) []ordering {
	sample := sampleRows(data.Rows)
	related := relatedModels(e, data)
	var orderings []ordering
	for _, result := range e.Models {
		if !slices.Contains(related, result.Data) {
			continue
		}
		for _, keyOf := range sortKeysOf(result) {
			var rows ordering
			for _, row := range sample {
				if result.Data == data {
					rows = append(rows, keyedRow{keyOf(row), row})
				} else if partner := data.BaselineRow(row); partner >= 0 {
					rows = append(rows, keyedRow{keyOf(partner), row})
				}
			}
			orderings = append(orderings, rows)
		}
	}
	// The sample is in no order, so neither are the rows that tie.
	parallel.For(len(orderings), func(_, i int) {
		slices.SortFunc(orderings[i], func(a, b keyedRow) int {
			return cmp.Or(a.stratum-b.stratum, cmp.Compare(a.score, b.score))
		})
	})
	return orderings
}

func sortKeysOf(result *eval.Result) []func(row int) sortKey {
	data := result.Data
	var keys []func(row int) sortKey
	for class := range min(len(data.Classes), maxOrderedClasses) {
		if data.Classes[class].Scores == nil {
			continue
		}
		keys = append(keys, func(row int) sortKey {
			score, isPositive := data.ScoreAndLabel(class, row)
			isPredicted := data.Classes[class].Predicted != nil && !math.IsNaN(score) && result.IsPredicted(class, row)
			return sortKey{int(metrics.OutcomeOf(isPositive, isPredicted)), score}
		})
	}
	if data.Task != model.Multiclass {
		return keys
	}
	scoreOf := func(class uint16, row int) float64 {
		if !data.HasScores {
			return 0
		}
		return data.Classes[class].Scores[row]
	}
	correctness := func(row int) int { return int(metrics.CorrectnessOf(result.Predictions[row] == data.Truth[row])) }
	return append(keys,
		func(row int) sortKey { return sortKey{correctness(row), scoreOf(result.Predictions[row], row)} },
		func(row int) sortKey { return sortKey{0, scoreOf(data.Truth[row], row)} },
		func(row int) sortKey { return sortKey{stratum: int(data.Truth[row])} },
		func(row int) sortKey { return sortKey{stratum: int(result.Predictions[row])} })
}

// explains reports whether a column follows from the ordering. It may rise and then
// fall in each of two strata, as an entropy does, and rounding may blur it a little.
func (o ordering) explains(column subgroups.Column) bool {
	var counts [256]float64
	changes, blur := 0.0, 0
	if column.Kind == subgroups.Ranges {
		blur = column.Bins / 25
	}
	for i, at := range o {
		counts[column.Of[at.row]]++
		previous := o[max(i-1, 0)]
		step := int(column.Of[at.row]) - int(column.Of[previous.row])
		if at.stratum == previous.stratum && max(step, -step) > blur {
			changes++
		}
	}
	rows := float64(len(o))
	bins, byChance := 0.0, rows
	for _, count := range counts {
		bins += min(count, 1)
		byChance -= count * count / rows
	}
	return changes < min(byChance/4, 4*(bins-1)+byChance/100+1)
}

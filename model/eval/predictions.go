package eval

import (
	"slices"

	"scorelens/metrics"
	"scorelens/model"
)

// UsesFilePredictions reports whether a class's counts are those of predictions
// that the file holds beside its scores, and so come from no threshold.
func (r *Result) UsesFilePredictions(class int) bool {
	data := r.Data
	return data.HasScores && r.point.IsDefault() && (data.Predictions != nil || data.Classes[class].Predicted != nil)
}

// IsPredicted reports whether one of the rows that a class ranks is predicted
// to be of that class. The task must be multiclass, or the class must have the
// file's predictions.
func (r *Result) IsPredicted(class, row int) bool {
	if r.Predictions != nil {
		return int(r.Predictions[row]) == class
	}
	c := &r.Data.Classes[class]
	if c.Rows != nil {
		row, _ = slices.BinarySearch(c.Rows, uint32(row))
	}
	return c.Predicted[row]
}

// predictClasses finds each row's class and the confusion matrix, in a multiclass task.
func (r *Result) predictClasses() {
	data := r.Data
	if data.Task != model.Multiclass {
		return
	}
	r.Predictions = data.Predictions
	if r.Predictions == nil {
		var isTied []bool
		r.Predictions, isTied = metrics.ArgMax(scoreColumns(data))
		design := data.Design()
		for row, isTied := range isTied {
			if isTied {
				r.tiedTops += design.Count(row)
			}
		}
	}
	r.Matrix = r.confusionMatrix(nil)
}

func scoreColumns(data *model.Dataset) [][]float64 {
	columns := make([][]float64, len(data.Classes))
	for i, class := range data.Classes {
		columns[i] = class.Scores
	}
	return columns
}

// tally sums the weights of some rows by their outcomes.
type tally struct {
	weights        [4]float64 // indexed by outcome
	flaggedSquares float64
}

// tallyPredictions counts the file's predictions of one class in a binary or
// multilabel task, for each of some groups or, if groups is nil, for all rows.
// It returns nil if the class's counts come from elsewhere.
func (r *Result) tallyPredictions(class int, groups *model.Groups) []tally {
	if r.Matrix != nil || !r.UsesFilePredictions(class) {
		return nil
	}
	tallies := make([]tally, 1)
	if groups != nil {
		tallies = make([]tally, len(groups.Names))
	}
	design := r.Data.Design()
	add := func(row int, isPositive, isFlagged bool) {
		t := &tallies[0]
		if groups != nil {
			t = &tallies[groups.Of[row]]
		}
		weight := 1.0
		if r.Data.Weights != nil {
			weight = r.Data.Weights[row]
		}
		t.weights[metrics.OutcomeOf(isPositive, isFlagged)] += weight
		if isFlagged {
			t.flaggedSquares += weight * weight / design.Count(row)
		}
	}
	c := &r.Data.Classes[class]
	for i, isFlagged := range c.Predicted {
		row := i
		if c.Rows != nil {
			row = int(c.Rows[i])
		}
		add(row, c.IsPositive[i], isFlagged)
	}
	for _, row := range c.Unranked {
		add(int(row), true, false)
	}
	for _, row := range c.UnrankedNegatives {
		add(int(row), false, false)
	}
	return tallies
}

// setTally takes the class's counts from a tally of the rows that it covers.
func (c *ClassResult) setTally(t tally, areCounts bool) {
	w := t.weights
	counts := metrics.Confusion{TP: w[metrics.TP], FP: w[metrics.FP], FN: w[metrics.FN], TN: w[metrics.TN]}
	sizes := c.Ranking.ClassSizes()
	sizes.Flagged = counts.Flagged()
	if !areCounts && sizes.Flagged > 0 {
		sizes.Flagged *= sizes.Flagged / t.flaggedSquares
	}
	c.setPredictedCounts(counts, sizes)
}

// setPredictedCounts takes counts that come from no threshold, and the sizes that they would
// have without clusters. The design effects are those of the cut that flags about as many rows.
func (c *ClassResult) setPredictedCounts(counts metrics.Confusion, sizes metrics.SampleSizes) {
	if c.Ranking != nil {
		sizes = c.Ranking.AllowForDesign(sizes, c.Ranking.NearestCut(counts.Flagged()))
	}
	c.setCounts(counts, sizes)
}

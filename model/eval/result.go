package eval

import (
	"math"

	"scorelens/metrics"
	"scorelens/metrics/retrieval"
	"scorelens/model"
)

// Result is one model's metrics, on all its rows or on a subset such as a group.
type Result struct {
	Name    string
	Data    *model.Dataset
	Rows    int
	Values  // the positive class's, or the averages over the classes
	Classes []ClassResult

	Matrix *metrics.Matrix // of a multiclass task; nil for any other
	// Predictions is the predicted class of each of the dataset's rows, in a
	// multiclass task.
	Predictions []uint16

	Groups []*Result    // nil when there are none
	Notes  []model.Note // on these metrics; none for a subset

	weight float64 // of all its rows, whichever classes count them; 0 without weights
	point  OperatingPoint
	byRow  rowMeans
	// tiedTops counts the rows whose predicted class only ties for the top score. It is 0 for a subset.
	tiedTops float64
	losses   retrieval.Losses // of search results
	// For a subset: how the dataset was divided, and which part this is.
	division *model.Groups
	part     int
}

// ClassResult is one class against the rest.
type ClassResult struct {
	Name    string
	Ranking *metrics.Ranking // nil for a multiclass task without scores
	Values
	// InitialThreshold is the one that was given, picked or taken by default. Where
	// the counts come from predictions instead, it flags about as many rows as those do.
	InitialThreshold float64
	// Unmet says why the rule that picks thresholds is out of reach for this class.
	// It is nil if there is no rule, or the class meets it.
	Unmet error
}

// HasSeveralClasses reports whether the task has a ranking for each of its classes.
func (r *Result) HasSeveralClasses() bool { return r.Data.Task.HasSeveralClasses() }

// CountsComeFromMatrix reports whether each class's counts come from the rows'
// predicted classes, and not from a threshold for that class.
func (r *Result) CountsComeFromMatrix() bool { return r.Matrix != nil && r.point.IsDefault() }

// UsesPredictions reports whether the counts of every class come from the rows'
// predictions, which are the file's own or the highest-scoring classes. Otherwise
// each class has a threshold.
func (r *Result) UsesPredictions() bool { return r.CountsComeFromMatrix() || r.UsesFilePredictions(0) }

// Size is how many rows the result stands for.
func (r *Result) Size() float64 {
	if r.Data.AsRead().AreCounts {
		return r.weight
	}
	return float64(r.Rows)
}

// RankingOf returns a class's ranking. A multiclass task without scores gets
// one made, slowly, with the rows predicted as that class at the top.
func (r *Result) RankingOf(class int) *metrics.Ranking {
	if ranking := r.Classes[class].Ranking; ranking != nil {
		return ranking
	}
	ranking := rank(r.Data, class, true, new([]bool))
	if r.division == nil {
		return ranking
	}
	return ranking.Split(r.division.Of, len(r.division.Names), true)[r.part]
}

// Ascending returns 0 to n-1 from the lowest value to the highest, with ties
// in order and undefined values last.
func Ascending(n int, value func(i int) float64) []int {
	negated := make([]float64, n)
	for i := range negated {
		negated[i] = -value(i)
		if math.IsNaN(negated[i]) {
			negated[i] = math.Inf(-1)
		}
	}
	order := make([]int, n)
	for i, index := range metrics.Descending(negated) {
		order[i] = int(index)
	}
	return order
}

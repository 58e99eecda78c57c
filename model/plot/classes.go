package plot

import (
	"slices"

	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/session"
)

// maxWorstCurves is how many curves stand for a task with many classes.
const maxWorstCurves = 6

// ofWorstClasses plots the first model's worst classes, for every model. Of a few
// classes, those are simply the ones with the lowest AP.
func ofWorstClasses(kind Kind, e *eval.Evaluation, count int) (Plot, error) {
	first := e.Models[0]
	worst := eval.Ascending(len(first.Classes), func(class int) float64 { return first.Classes[class].Primary() })
	if first.HasManyClasses() {
		worst = first.WorstClasses()
	}
	worst = worst[:count]
	all := session.AllSeries(e)
	var shown []session.Series
	for _, class := range worst {
		for _, series := range all {
			if series.View.Class == first.Classes[class].Name {
				series.Number = len(shown)
				shown = append(shown, series)
			}
		}
	}
	p, err := OfSeries(kind, shown)
	p.Title += ": " + message.WorstOfClasses(len(worst), len(first.Classes))
	if first.HasManyClasses() {
		p.Subtitle += " · " + message.WorstByInterval
	}
	return p, err
}

// OfClassMatrix describes the confusion matrix of a multiclass task. Of many classes it
// shows the most confused, with one column for the rest so that each row stays whole.
func OfClassMatrix(r *eval.Result) Plot {
	shown := matrixClasses(r)
	matrix := &Matrix{CorrectCells: len(shown)}
	for _, actual := range shown {
		row := r.Matrix.Row(actual)
		var cells []float64
		for _, predicted := range shown {
			cells = append(cells, row[predicted])
			row[predicted] = 0
		}
		if r.HasManyClasses() {
			rest := 0.0
			for _, count := range row {
				rest += count
			}
			cells = append(cells, rest)
		}
		matrix.Actual = append(matrix.Actual, r.Classes[actual].Name)
		matrix.Cells = append(matrix.Cells, cells)
	}
	matrix.Predicted = slices.Clone(matrix.Actual)
	p := Plot{
		Title: "Confusion matrix",
		Subtitle: r.Data.Origin.File + " · " + format.Plural(r.Size(), "row") + message.Weighting(r.Data) +
			message.Tested(r.Data),
		Matrix: matrix,
	}
	switch leftOut := len(r.Classes) - len(shown); {
	case leftOut > 0:
		matrix.Predicted = append(matrix.Predicted, format.Plural(leftOut, "other"))
		p.Title += ": " + message.MostConfusedOfClasses(len(shown), len(r.Classes))
	case r.Data.HasScores:
		p.Title += ": " + message.Predictions(r.Data)
	}
	return p
}

// matrixClasses are all the classes in order or, of many, those of the commonest
// mistakes, so that the two classes of a pair tend to be neighbours.
func matrixClasses(r *eval.Result) []int {
	var shown []int
	add := func(class int) {
		if len(shown) < eval.MaxListedClasses && !slices.Contains(shown, class) {
			shown = append(shown, class)
		}
	}
	if r.HasManyClasses() {
		pairs, _ := r.ConfusedPairs()
		for _, pair := range pairs {
			add(pair.Actual)
			add(pair.Predicted)
		}
	}
	for class := range r.Classes {
		add(class)
	}
	return shown
}

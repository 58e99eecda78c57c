package model

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"scorelens/metrics"
	"scorelens/model/words"
)

// maxMatrixClasses is the most classes that a confusion figure shows legibly.
const maxMatrixClasses = 100

// HasAnswersOnly reports whether some model has no scores, and so no curve.
func (e *Evaluation) HasAnswersOnly() bool {
	return slices.ContainsFunc(e.Models, func(r *Result) bool { return r.Data.IsHard })
}

// Series lists every model and class, at the thresholds of the evaluation.
// A series is named for what sets it apart from the others.
func (e *Evaluation) Series() []Series {
	var series []Series
	for m, result := range e.Models {
		for c, class := range result.Classes {
			s := Series{View: e.View(Focus{m, c, AllRows}), Threshold: class.Start, Hue: Hue(len(series))}
			if e.Operating.IsDefault() {
				s.Answers = result.answers
			}
			switch manyModels, manyClasses := len(e.Models) > 1, len(result.Classes) > 1; {
			case manyModels && manyClasses:
				s.Name = result.Name + ": " + class.Name
			case manyModels:
				s.Name = result.Name
			case manyClasses:
				s.Name = class.Name
			}
			series = append(series, s)
		}
	}
	return series
}

// Picture describes a whole figure of the evaluation. A confusion matrix is of
// the first model.
func (e *Evaluation) Picture(kind PlotKind) (Plot, error) {
	if kind == ConfusionPlot && e.Models[0].Matrix != nil {
		return e.Models[0].MatrixPicture()
	}
	if kind != ConfusionPlot && e.HasAnswersOnly() {
		return Plot{}, fmt.Errorf("drawing a curve: %w", ErrNeedsScores)
	}
	return Picture(kind, e.Series())
}

// MatrixPicture describes the confusion matrix of a multiclass task.
func (r *Result) MatrixPicture() (Plot, error) {
	if len(r.Classes) > maxMatrixClasses {
		return Plot{}, fmt.Errorf("%s would not fit in a figure; draw one with --positive, or take the matrix from report --json",
			words.Counted(len(r.Classes), "class"))
	}
	matrix := &MatrixPlot{}
	for truth, class := range r.Classes {
		matrix.Truths, matrix.Cells = append(matrix.Truths, class.Name), append(matrix.Cells, r.Matrix.Row(truth))
	}
	matrix.Answers = matrix.Truths
	return Plot{Title: "Confusion matrix", Subtitle: r.Data.Origin.File + " · " + words.Counted(r.Size(), "row") + r.Data.Weighting(), Matrix: matrix}, nil
}

// Picture describes a figure of some series. A confusion matrix is of the first.
func Picture(kind PlotKind, series []Series) (Plot, error) {
	view := series[0].View
	var plot Plot
	switch {
	case kind == ConfusionPlot:
		c := view.Ranking.ConfusionAt(series[0].Threshold)
		plot = Plot{Title: "Confusion matrix: " + view.Data.Condition(series[0].Threshold), Matrix: &MatrixPlot{
			Truths: []string{"positive", "negative"}, Answers: []string{"flagged", "not flagged"},
			Cells: [][]float64{{c.TP, c.FN}, {c.FP, c.TN}},
		}}
		series = series[:1]
	case kind == CalibrationPlot && slices.ContainsFunc(series, func(s Series) bool { return math.IsNaN(s.View.Summary().Brier) }):
		return Plot{}, errors.New("calibration needs probabilities: scores within 0 to 1 with higher for positive")
	default:
		plot = Curves(kind, series)
		plot.Markers = Markers(kind, series)
	}
	plot.Subtitle = subtitle(series)
	return plot, nil
}

func subtitle(series []Series) string {
	view, last := series[0].View, series[len(series)-1].View
	text := words.Counted(view.Rows, "row")
	if view.Data.AreCounts {
		text = words.Counted(view.Ranking.Confusion(metrics.Cut{}).Total(), "row")
	}
	if view.Rows != last.Rows {
		text = "different rows"
	}
	text += view.Data.Weighting()
	if len(series) == 1 && series[0].Name != "" {
		text = series[0].Name + " · " + text
	}
	if view.Data.Origin.File == last.Data.Origin.File {
		text = view.Data.Origin.File + " · " + text
	}
	if view.Class == last.Class {
		text += " · positive class " + view.Class
	}
	return text + view.Qualifiers()
}

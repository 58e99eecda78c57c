package plot

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/session"
)

// OfEvaluation describes a complete plot of every model and class or, of many classes,
// the worst. A confusion matrix is of the first model, and strips are of its worst class.
func OfEvaluation(kind Kind, e *eval.Evaluation) (Plot, error) {
	if first := e.Models[0]; kind == Confusion && first.Data.Task == model.Detection {
		return OfBoxMatrix(first), nil
	}
	if kind == Confusion && e.Models[0].Matrix != nil {
		if !e.OperatingPoint.IsDefault() {
			return Plot{}, message.ErrMatrixHasNoThreshold
		}
		return OfClassMatrix(e.Models[0]), nil
	}
	if kind != Confusion && !e.HasScores() {
		return Plot{}, message.ErrCurveNeedsScores
	}
	if kind == Strips && e.Models[0].HasSeveralClasses() {
		return ofWorstClasses(kind, e, 1)
	}
	if kind != Confusion && e.Models[0].HasManyClasses() {
		return ofWorstClasses(kind, e, max(maxWorstCurves/len(e.Models), 1))
	}
	return OfSeries(kind, session.AllSeries(e))
}

// OfSeries describes a complete plot of some series. A confusion matrix and strips are of the first.
func OfSeries(kind Kind, series []session.Series) (Plot, error) {
	lacksProbabilities := func(s session.Series) bool { return !HasProbabilities(s.View) }
	switch task := series[0].View.Data.Task; {
	case task == model.Retrieval:
		return ofRuns(kind, series)
	case !kind.AppliesTo(task):
		return Plot{}, message.PlotDoesNotApply(series[0].View.Data.Origin.File, string(kind), task, kindsOf(task))
	case kind == Confusion:
		first, counts := series[0], series[0].Counts()
		return Plot{
			Title:    "Confusion matrix: " + first.CriterionWithSource(),
			Subtitle: subtitle(series[:1]),
			Caption:  message.PrecisionAndRecallOf(counts.TP, counts.FP, counts.FN),
			Matrix:   binaryMatrix(first),
		}, nil
	case kind == Strips && series[0].View.Ranking.TotalPositives() == 0:
		return Plot{}, message.StripsNeedPositives(series[0].View.Data.Origin.File)
	case kind == Strips:
		return ofStrips(series[0]), nil
	case kind == Cost && series[0].CostRule == nil:
		return Plot{}, message.ErrCostCurveNeedsRule
	case kind == Calibration && slices.ContainsFunc(series, lacksProbabilities):
		return Plot{}, message.ErrNeedsProbabilities
	case kind == Scores:
		return ofScores(series), nil
	}
	p := Curves(kind, series)
	p.addMarkers(kind, series)
	if kind == ROC {
		p.Y.Label = "true positive rate (recall)"
	}
	if at := pointOf(kind, series[0].Counts()); kind == PrecisionRecall && len(series) == 1 && at.isFinite() {
		p.Caption = message.AtTheDot(at.Y, at.X)
	}
	p.Subtitle = subtitle(series)
	return p, nil
}

// kindsOf lists the kinds of plot that a task has, as alternatives.
func kindsOf(task model.Task) string {
	var names []string
	for _, kind := range Kinds {
		if kind.AppliesTo(task) {
			names = append(names, string(kind))
		}
	}
	return format.Alternatives(names)
}

// HasProbabilities reports whether a view has a calibration curve.
func HasProbabilities(view *session.View) bool { return !math.IsNaN(view.Of(eval.Brier)) }

func binaryMatrix(series session.Series) *Matrix {
	if series.View.Data.Task == model.Detection {
		return ofBoxCounts(series)
	}
	c := series.Counts()
	names := []string{series.View.Class, "others"}
	if data := series.View.Data; data.Task == model.Binary {
		names[1] = cmp.Or(data.Origin.Negative, names[1])
	}
	// A bare number would read as a count.
	if _, err := strconv.ParseFloat(names[0], 64); err == nil || names[0] == "" || series.View.Data.Run != nil {
		names = []string{"positive", "negative"}
	}
	return &Matrix{
		Actual:       names,
		Predicted:    names,
		Cells:        [][]float64{{c.TP, c.FN}, {c.FP, c.TN}},
		IsOfOutcomes: true,
	}
}

// subtitle names the data, as far as all the series have it in common.
func subtitle(series []session.Series) string {
	first, last := series[0].View, series[len(series)-1].View
	text := format.Plural(first.Size(), "row")
	if first.Rows != last.Rows {
		text = "different rows"
	}
	text += message.Weighting(first.Data)
	if first.Data.Task == model.Detection {
		text = message.ImagesAtIoU(first.Data.Boxes)
	}
	if len(series) == 1 && series[0].Name != "" && series[0].Name != first.Class {
		text = series[0].Name + " · " + text
	}
	if first.Data.Origin.File == last.Data.Origin.File {
		text = first.Data.Origin.File + " · " + text
	}
	if first.Class == last.Class {
		text += " · " + message.TermsOf(first.Data.Task).Class + " " + first.Class
	}
	return text + first.Qualifiers()
}

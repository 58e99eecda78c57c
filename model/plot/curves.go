package plot

import (
	"math"
	"slices"

	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/session"
)

// maxNamedMarkers is the most markers that the legend names.
const maxNamedMarkers = 6

// Curves describes one kind of curve for each series, without the thresholds' markers. It
// may be slow, but does not depend on the thresholds.
func Curves(kind Kind, series []session.Series) Plot {
	switch kind {
	case Calibration:
		return calibrationPlot(series)
	case Cost:
		return costPlotOf(series)
	}
	p := emptyPlot(kind, series)
	for _, s := range series {
		p.Lines = append(p.Lines, linesOf(s, kind, p.X, len(series) == 1)...)
	}
	for _, line := range p.Lines {
		for _, point := range line.Points {
			roundedUp := math.Ceil(point.Y*20-1e-9) / 20
			p.Y.Max = max(p.Y.Max, roundedUp)
		}
	}
	return p
}

// emptyPlot has a kind's title, axes and guide lines.
func emptyPlot(kind Kind, series []session.Series) Plot {
	unit := func(label string) Axis { return Axis{Label: label, Max: 1} }
	diagonal := func(name string) []Line { return []Line{{Name: name, Points: []Point{{0, 0}, {1, 1}}, Style: Guide}} }
	name := ThresholdName(series[0].View)
	switch {
	case kind == ROC:
		return Plot{Title: "ROC curve", X: unit("false positive rate"), Y: unit("recall"), Lines: diagonal("chance")}
	case kind == Gain:
		return Plot{Title: "Gain", X: unit("share of rows flagged"), Y: unit("recall"), Lines: diagonal("chance")}
	case kind == ByThreshold && len(series) > 1:
		return Plot{Title: "F1 by " + name, X: scoreAxis(name, series), Y: unit("F1")}
	case kind == ByThreshold:
		return Plot{Title: "Precision, recall and F1 by " + name, X: scoreAxis(name, series), Y: unit("value")}
	case kind == Scores:
		y := Axis{Label: "share of the class", Max: 0.05}
		x := scoreAxis(message.TermsOf(series[0].View.Data.Task).Score, series)
		return Plot{Title: "Scores of each class", X: x, Y: y}
	}
	return Plot{Title: "Precision vs recall", X: unit("recall"), Y: unit("precision"), Lines: precisionGuides(series)}
}

// precisionGuides are the prevalence, where all the series share one, and the
// curve of an edited view before its edits.
func precisionGuides(series []session.Series) []Line {
	var lines []Line
	first := series[0].View
	prevalence := first.Ranking.Prevalence()
	differs := func(s session.Series) bool { return math.Abs(s.View.Ranking.Prevalence()-prevalence) > 1e-12 }
	if first.Data.Task.HasTrueNegatives() && !slices.ContainsFunc(series, differs) {
		points := []Point{{0, prevalence}, {1, prevalence}}
		lines = append(lines, Line{Name: "prevalence " + format.Metric(prevalence), Points: points, Style: Guide})
	}
	if len(series) == 1 && first.IsEdited() {
		lines = append(lines, Line{Name: "before the edits", Points: StepCurve(first.Original), Style: Guide})
	}
	return lines
}

func linesOf(s session.Series, kind Kind, x Axis, isAlone bool) []Line {
	view, colour := s.View, Colour(s.Number)
	switch kind {
	case ROC:
		return []Line{{Name: nameWith(s, eval.ROCAUC), Points: trace(view, kind), Colour: colour}}
	case Gain:
		return []Line{{Name: s.Name, Points: trace(view, kind), Colour: colour}}
	case ByThreshold:
		if !isAlone {
			return []Line{{Name: s.Name, Points: byThreshold(view, x, eval.F1), Colour: colour}}
		}
		return []Line{
			{Name: "precision", Points: byThreshold(view, x, eval.Precision), Colour: 0},
			{Name: "recall", Points: byThreshold(view, x, eval.Recall), Colour: 1},
			{Name: "F1", Points: byThreshold(view, x, eval.F1), Colour: 2},
		}
	case Scores:
		positives, negatives := histogramOutlines(view, x)
		above, below := message.SidesOf(view.Data.Task)
		if !isAlone {
			return []Line{
				{Name: s.Name + " " + above, Points: positives, Colour: colour},
				{Name: s.Name + " " + below, Points: negatives, Style: Whisker, Colour: colour},
			}
		}
		return []Line{{below, negatives, Filled, 1}, {above, positives, Filled, 0}}
	}
	line := Line{Name: nameWith(s, eval.AveragePrecision), Points: StepCurve(view), Colour: colour}
	if isAlone {
		line.Style = Filled
	}
	return []Line{line}
}

// nameWith is a series' name for the legend, with a metric's value.
func nameWith(s session.Series, m *eval.Metric) string {
	value := m.ShortName + " " + format.Metric(s.View.Of(m))
	if s.Name == "" {
		return value
	}
	return s.Name + " (" + value + ")"
}

// Markers shows where each series' threshold falls on a kind of curve. The file's
// own predictions are a point, often off the curve, with no place on a score axis.
// Calibration has no markers, since its axis holds the means of bins, and no threshold changes it.
func Markers(kind Kind, series []session.Series) []Marker {
	if kind == Calibration {
		return nil
	}
	var markers []Marker
	for _, s := range series {
		marker := markerOf(s, kind, len(series))
		hasPlace := !s.UsesPredictions || !marker.IsVerticalLine // predictions are a point, but have no threshold
		if promise := s.Promise(); promise != nil && !marker.IsVerticalLine {
			promised := Marker{At: pointOf(kind, promise.Counts), IsReference: true, Colour: marker.Colour}
			if s.Number == series[0].Number {
				promised.Name = "as promised on " + format.ShortPath(promise.File)
			}
			if promised.At.isFinite() {
				markers = append(markers, promised)
			}
		}
		if hasPlace && marker.At.isFinite() {
			markers = append(markers, marker)
		}
	}
	return markers
}

// markerOf is the marker of one of n series.
func markerOf(s session.Series, kind Kind, n int) Marker {
	hasScoreAxis := kind == ByThreshold || kind == Scores || kind == Cost
	marker := Marker{Colour: Colour(s.Number), IsVerticalLine: hasScoreAxis}
	if marker.IsVerticalLine {
		marker.At.X = s.View.Data.FileScore(s.Threshold)
	} else {
		marker.At = pointOf(kind, s.Counts())
	}
	switch {
	case n == 1:
		marker.Name = s.CriterionWithSource()
	case n <= maxNamedMarkers:
		marker.Name = s.Name + ": " + s.CriterionWithSource()
	}
	if marker.IsVerticalLine && n == 1 {
		marker.Colour = NeutralColour
	}
	return marker
}

// savedMarkers are [Markers] with one line of the legend for a threshold that all the series share.
func savedMarkers(kind Kind, series []session.Series) []Marker {
	markers := Markers(kind, series)
	name := series[0].CriterionWithSource()
	differs := func(s session.Series) bool { return s.CriterionWithSource() != name }
	if len(series) == 1 || len(markers) == 0 || slices.ContainsFunc(series, differs) {
		return markers
	}
	if first := markers[0]; first.IsVerticalLine {
		return []Marker{{Name: name, At: first.At, IsVerticalLine: true, Colour: NeutralColour}}
	}
	for i := range markers {
		if !markers[i].IsReference {
			markers[i].Name = ""
		}
	}
	offTheAxes := Point{-1, -1}
	return append(markers, Marker{Name: "each curve at " + name, At: offTheAxes, Colour: NeutralColour})
}

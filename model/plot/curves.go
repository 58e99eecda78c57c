package plot

import (
	"math"
	"slices"
	"strings"

	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/session"
)

// maxNamedMarkers is the most markers that the legend names.
const maxNamedMarkers = 6

// Curves describes one kind of curve for each series, without the thresholds' markers. It
// may be slow, but does not depend on the thresholds. Histograms of scores do, and come from [OfSeries].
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

// offTheAxes is the place of a marker that appears only in the legend.
var offTheAxes = Point{-1, -1}

// isShared reports whether all the series have the same text.
func isShared(series []session.Series, text func(session.Series) string) bool {
	return !slices.ContainsFunc(series, func(s session.Series) bool { return text(s) != text(series[0]) })
}

// addMarkers adds [Markers], and names once a threshold, or a source of thresholds, that all the series share.
func (p *Plot) addMarkers(kind Kind, series []session.Series) {
	markers := Markers(kind, series)
	sourceOf := func(s session.Series) string { return s.Source(true) }
	name, source := series[0].CriterionWithSource(), sourceOf(series[0])
	switch {
	case len(series) == 1 || len(markers) == 0:
	case !isShared(series, session.Series.CriterionWithSource):
		if source != "" && isShared(series, sourceOf) {
			p.Caption = message.EachThreshold(source)
			for i := range markers {
				markers[i].Name = strings.TrimSuffix(markers[i].Name, " ("+source+")")
			}
		}
	case markers[0].IsVerticalLine:
		markers = []Marker{{Name: name, At: markers[0].At, IsVerticalLine: true, Colour: NeutralColour}}
	default:
		for i := range markers {
			if !markers[i].IsReference {
				markers[i].Name = ""
			}
		}
		markers = append(markers, Marker{Name: message.EachDot(name), At: offTheAxes, Colour: NeutralColour})
	}
	p.Markers = append(p.Markers, markers...)
}

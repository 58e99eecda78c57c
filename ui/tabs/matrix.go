package tabs

import (
	"slices"
	"strings"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// matrixMetrics are the metrics under the confusion matrix. They are kept few on
// purpose: the Curves tab lists every metric. Each must have a Fraction.
var matrixMetrics = []*eval.Metric{eval.Precision, eval.Recall, eval.F1, eval.Accuracy}

// drawMatrix draws the two-class confusion matrix and the metrics that come from
// it. In a short area it leaves out the gaps, then the baseline, then the header.
func (t *threshold) drawMatrix(area canvas.Area) {
	const countsHeight = 3
	fullHeight := countsHeight + len(matrixMetrics) + 1
	if area.H > fullHeight {
		panel := widget.Panel{Title: "Confusion matrix", IsHighlighted: t.host.IsHighlighted(MatrixPart)}
		switch data := t.session.View.Data; {
		case data.Task == model.Detection:
			panel.Aside = "detected as →"
		case !t.session.Series().UsesPredictions:
		case data.Origin.Prediction != "":
			panel.Aside = "by " + data.Origin.Prediction
		case data.HasScores:
			panel.Aside = "by " + strings.TrimPrefix(message.PredictedBy(data), "the ")
		}
		area = panel.Draw(area)
	}
	values := t.session.Values()
	spare := area.H - fullHeight
	y := max(spare-2, 0) / 2
	if spare < -1 {
		y = -1 // the header is clipped
	}
	view := t.session.View
	if view.Data.Task == model.Detection {
		drawBoxCounts(area, y, view.Class, values.Counts)
	} else {
		drawCounts(area, y, values.Counts)
	}
	y += countsHeight
	if spare >= 2 {
		y++
	}
	shown := slices.DeleteFunc(slices.Clone(matrixMetrics), func(m *eval.Metric) bool {
		return !m.HasMeaningFor(view.Data.Task)
	})
	drawMatrixMetrics(area.Sub(0, y, area.W, len(shown)), shown, values, !t.host.IsAlone(MatrixPart))
	remarks := area.Sub(0, y+len(shown), area.W, 2)
	if view.Data.Task.HasTrueNegatives() {
		drawBaseline(remarks, values)
	} else {
		drawMisses(remarks, view, values.Counts)
	}
}

func drawCounts(area canvas.Area, y int, counts metrics.Confusion) {
	const labelWidth, outcomeWidth = 8, 2
	width := min((area.W-labelWidth)/2, 18)
	largest := max(counts.Positives(), counts.Negatives())
	formatCount := format.Count[float64]
	if len(formatCount(largest))+outcomeWidth+2 > width {
		formatCount = format.ShortCount
	}
	digits := max(len(formatCount(largest)), 5)

	area.Text(0, y, "actual", theme.Muted.Style())
	for column, title := range []string{"flagged", "not flagged"} {
		area.Right(labelWidth+(column+1)*width, y, title, theme.Muted.Style())
	}
	for row, outcomes := range [][]metrics.Outcome{{metrics.TP, metrics.FN}, {metrics.FP, metrics.TN}} {
		line := area.Line(y + 1 + row)
		line.Text(0, 0, message.Label(outcomes[0].IsPositive()), theme.Muted.Style())
		for column, outcome := range outcomes {
			drawOutcome(line, labelWidth+(column+1)*width, digits, outcome, formatCount(outcome.Of(counts)))
		}
	}
}

// drawOutcome ends a count at a column, and names its outcome before the room for some digits.
func drawOutcome(line canvas.Area, end, digits int, outcome metrics.Outcome, count string) {
	colour := theme.OfOutcome(outcome)
	start := line.Right(end, 0, count, colour.Bold())
	line.Right(min(start, end-digits)-1, 0, outcome.String(), colour.Style())
}

// drawMatrixMetrics gives each metric a line with its name and value and, as far
// as they fit, its fraction, a bar and its interval.
func drawMatrixMetrics(area canvas.Area, shown []*eval.Metric, values eval.Values, showsIntervals bool) {
	const nameWidth, valueWidth, minBarWidth, intervalWidth = 10, 6, 4, 19
	// Widths come from the total, so that nothing shifts as the threshold moves.
	endOfFractions := func(formatCount func(float64) string) int {
		return nameWidth + valueWidth + max(2*len(formatCount(values.Counts.Total()))+2, 7)
	}
	formatCount := format.Count[float64]
	if endOfFractions(formatCount) > area.W {
		formatCount = format.ShortCount
	}
	fractionEnd := endOfFractions(formatCount)
	_, bars := area.SplitLeft(fractionEnd + 1)
	hasRoomForIntervals := bars.W >= minBarWidth+intervalWidth
	if hasRoomForIntervals {
		bars, _ = bars.SplitRight(intervalWidth)
	}

	for y, m := range shown {
		area.Text(0, y, m.Name, theme.Plain.Style())
		valueEnd := area.Text(nameWidth, y, format.Metric(values.Of(m)), theme.Plain.Bold())
		part, whole := m.Fraction(values.Counts)
		fraction := formatCount(part) + "/" + formatCount(whole)
		if valueEnd+len(fraction) < fractionEnd && fractionEnd <= area.W {
			area.Right(fractionEnd, y, fraction, theme.Muted.Style())
		}
		if bars.W >= minBarWidth {
			widget.Bar(bars.Line(y), values.Of(m), theme.Accent)
		}
		if interval := values.Interval(m); showsIntervals && hasRoomForIntervals && interval.IsDefined() {
			text := format.Interval(interval)
			if labelled := intervalLabel + " " + text; area.Width(labelled) < intervalWidth {
				text = labelled
			}
			area.Right(area.W, y, text, theme.Muted.Style())
		}
	}
}

// drawBaseline shows the accuracy of always predicting the majority class, as a
// warning if the model's accuracy is no higher.
func drawBaseline(area canvas.Area, values eval.Values) {
	style := theme.Muted.Style()
	if values.AccuracyMisleads() {
		style = theme.Warning.Style()
		area.Text(0, 0, "!", style)
		area.Text(2, 1, "so accuracy misleads here", style)
	}
	area.Text(2, 0, "majority-class baseline "+format.Metric(values.Counts.MajorityBaseline()), style)
}

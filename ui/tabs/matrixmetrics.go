package tabs

import (
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// matrixMetrics are the metrics under the confusion matrix. They are kept few on purpose: the
// Curves tab lists every metric. Each must be in [cellFormulas], and precision and recall come first.
var matrixMetrics = []*eval.Metric{eval.Precision, eval.Recall, eval.F1, eval.Accuracy}

// drawMetric draws a metric's name and value and, as far as they fit, its fraction,
// a bar and its interval. It returns the column after them, whatever the threshold.
func (m outcomeMatrix) drawMetric(line canvas.Area, metric *eval.Metric) (end int) {
	const valueWidth, minBarWidth, intervalWidth = 6, 5, 19
	nameWidth, value := m.nameWidth(), m.values.Of(metric)
	line.Text(0, 0, metric.Name, theme.Plain.Style())
	valueEnd := line.Text(nameWidth, 0, m.visible.format(metric, value), theme.Plain.Bold())
	if !m.visible.shows(metric) {
		return valueEnd
	}

	formatCount, digits := m.countFormat((line.W - nameWidth - valueWidth - 2) / 2)
	end = nameWidth + valueWidth + max(2*digits+2, 7)
	if end > line.W {
		return nameWidth + len(format.Undefined)
	}
	formula, counts := cellFormulas[metric], m.values.Counts
	fraction := formatCount(sumOfCells(formula.above, counts)) + "/" + formatCount(sumOfCells(formula.below, counts))
	if valueEnd+len(fraction) < end && m.visible.ofCounts(formula.below...) == Shown {
		line.Right(end, 0, fraction, theme.Muted.Style())
	}

	_, bar := line.Sub(0, 0, line.W-1, 1).SplitLeft(end + 1)
	if m.showsIntervals && bar.W >= intervalWidth {
		var room canvas.Area
		bar, room = bar.SplitRight(intervalWidth)
		drawMatrixInterval(room, m.values, metric)
		end = line.W - 1
	}
	if bar.W >= minBarWidth {
		widget.Bar(bar, value, theme.Accent)
		end = line.W - 1
	}
	return end
}

// nameWidth is the room for the name of any listed metric, and a space.
func (m outcomeMatrix) nameWidth() int {
	width := len(eval.Precision.Name)
	for _, metric := range m.taught {
		width = max(width, len(metric.Name))
	}
	return width + 1
}

func drawMatrixInterval(line canvas.Area, values eval.Values, metric *eval.Metric) {
	interval := values.Interval(metric)
	if !interval.IsDefined() {
		return
	}
	text := format.Interval(interval)
	if labelled := intervalLabel + " " + text; line.Width(labelled) < line.W {
		text = labelled
	}
	line.Right(line.W, 0, text, theme.Muted.Style())
}

// matrixRemark follows the metrics, in two lines or briefly in one.
type matrixRemark struct {
	lines     [remarkHeight]string
	brief     string
	isWarning bool
}

// remark gives the accuracy of always predicting the majority class, as a warning if the model's is no
// higher. For a detector it divides the misses into those that a lower threshold would find, and the rest.
func (m outcomeMatrix) remark() matrixRemark {
	counts := m.values.Counts
	if !m.data.Task.HasTrueNegatives() {
		never := float64(m.ranking.UnrankedLen(true))
		misses := m.visible.of(eval.FalseNegatives)
		below, lost := "FN: "+misses.Text(format.Count(counts.FN-never)), misses.Text(format.Count(never))+" never found"
		return matrixRemark{
			lines: [...]string{below + " below the threshold", "    " + lost},
			brief: below + " below threshold, " + lost,
		}
	}
	value := m.visible.format(eval.Accuracy, counts.MajorityBaseline())
	baseline := "majority-class baseline " + value
	if m.values.AccuracyMisleads() && m.visible.shows(eval.Accuracy) {
		return matrixRemark{
			lines: [...]string{baseline, "so accuracy misleads here"},
			brief: "! accuracy misleads: baseline " + value, isWarning: true,
		}
	}
	return matrixRemark{lines: [remarkHeight]string{baseline}, brief: baseline}
}

func (r matrixRemark) style() theme.Style {
	if r.isWarning {
		return theme.Warning.Style()
	}
	return theme.Muted.Style()
}

func (r matrixRemark) draw(area canvas.Area) {
	if r.isWarning {
		area.Text(0, 0, "!", r.style())
	}
	for y, line := range r.lines {
		area.Text(leaderWidth, y, line, r.style())
	}
}

// drawBriefly writes the remark on a panel's bottom border.
func (r matrixRemark) drawBriefly(border canvas.Area) {
	text := " " + r.brief + " "
	border.Text(max(min(leaderWidth, border.W-border.Width(text)), 0), 0, text, r.style())
}

package tabs

import (
	"fmt"
	"slices"

	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/ui/canvas"
	"scorelens/ui/dialog"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// drawMetricList draws a panel of a task's every metric of a ranking or a
// threshold, each with its interval. If they do not all fit, it says how many do.
func drawMetricList(area canvas.Area, panel widget.Panel, task model.Task, values eval.Values) {
	all := listedMetrics(task)
	_, height := widget.PanelInside(area.W, area.H)
	shown := fitMetrics(all, height)
	if len(shown) < len(all) {
		panel.Aside = fmt.Sprintf("%d of %d", len(shown), len(all))
	}
	inside := panel.Draw(area)

	spare := height - linesFor(shown)
	y := 0
	for i, m := range shown {
		if i > 0 && m.Kind != shown[i-1].Kind && spare > 0 {
			y++
			spare--
		}
		drawLabelledValue(inside.Line(y), labelOf(m), format.Metric(values.Of(m)))
		y++
		if m.HasInterval() {
			drawLabelledValue(inside.Line(y), "  "+intervalLabel, format.Interval(values.Interval(m)))
			y++
		}
	}
}

func listedMetrics(task model.Task) []*eval.Metric {
	return eval.MetricsOf(task, eval.KindRanking, eval.KindArea, eval.KindThreshold)
}

// metricEntries is the whole list, for a page.
func metricEntries(task model.Task, values eval.Values) []dialog.Entry {
	var entries []dialog.Entry
	for _, m := range listedMetrics(task) {
		text := format.Metric(values.Of(m))
		if m.HasInterval() {
			text += "   " + intervalLabel + " " + format.Interval(values.Interval(m))
		}
		entries = append(entries, dialog.Entry{Term: labelOf(m), Text: text})
	}
	return entries
}

// fitMetrics leaves out metrics until the rest fit in some lines: first those that
// the first tab shows or implies, then the other versions of AP, then any, each from
// the last.
func fitMetrics(all []*eval.Metric, lines int) []*eval.Metric {
	shown := slices.Clone(all)
	byImportance := slices.Concat(all, eval.Metrics(eval.KindArea), matrixMetrics, []*eval.Metric{eval.FlagRate})
	for _, dropped := range slices.Backward(byImportance) {
		if linesFor(shown) <= lines {
			break
		}
		shown = slices.DeleteFunc(shown, func(m *eval.Metric) bool { return m == dropped })
	}
	return shown
}

func linesFor(listed []*eval.Metric) int {
	lines := len(listed)
	for _, m := range listed {
		if m.HasInterval() {
			lines++
		}
	}
	return lines
}

func labelOf(m *eval.Metric) string {
	switch m.Kind {
	case eval.KindArea:
		return "AP (" + m.Name + ")"
	case eval.KindThreshold:
		return titleOf(m) + " here" // at this threshold
	}
	return titleOf(m)
}

// drawLabelledValue draws a label at the left of a line, and a value at the right.
func drawLabelledValue(line canvas.Area, label, value string) {
	start := line.Right(line.W, 0, value, theme.Plain.Style())
	line.Sub(0, 0, start-1, 1).Text(0, 0, label, theme.Muted.Style())
}

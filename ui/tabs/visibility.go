package tabs

import (
	"math"
	"slices"

	"scorelens/metrics"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/ui/canvas"
	"scorelens/ui/chart"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// Visibility says how much of a metric is on screen.
type Visibility uint8

// The visibilities, from the most shown to the least.
const (
	Shown Visibility = iota
	// Masked keeps the name and writes [MaskedValue] for the value. Whatever gives the value away is left out.
	Masked
	// Absent is for a metric that has not been taught. Neither its name nor its value appears.
	Absent
)

// MaskedValue stands for a value that is masked.
const MaskedValue = "?"

// visibilities gives each metric's visibility. If it is nil, all are shown.
type visibilities func(*eval.Metric) Visibility

// visible is what the host now lets a tab show.
func (b base) visible() visibilities { return b.host.Visibility }

// of is the visibility of something that reveals all of some metrics, which is that of the least shown.
func (v visibilities) of(revealed ...*eval.Metric) Visibility {
	least := Shown
	for _, metric := range revealed {
		if v != nil {
			least = max(least, v(metric))
		}
	}
	return least
}

// shows reports whether all of some metrics are shown.
func (v visibilities) shows(revealed ...*eval.Metric) bool { return v.of(revealed...) == Shown }

// masks reports whether any of some metrics is masked.
func (v visibilities) masks(revealed ...*eval.Metric) bool {
	return slices.ContainsFunc(revealed, func(metric *eval.Metric) bool { return v.of(metric) == Masked })
}

// format writes a metric's value if it is shown.
func (v visibilities) format(metric *eval.Metric, value float64) string {
	return v.of(metric).Text(format.Metric(value))
}

// Text is a value's text if it is shown, and otherwise [MaskedValue].
func (v Visibility) Text(value string) string {
	if v != Shown {
		return MaskedValue
	}
	return value
}

var countMetrics = [...]*eval.Metric{
	metrics.TP: eval.TruePositives, metrics.FP: eval.FalsePositives,
	metrics.FN: eval.FalseNegatives, metrics.TN: eval.TrueNegatives,
}

// ofCounts is the visibility of a sum of the counts of some outcomes.
func (v visibilities) ofCounts(outcomes ...metrics.Outcome) Visibility {
	least := Shown
	for _, outcome := range outcomes {
		least = max(least, v.of(countMetrics[outcome]))
	}
	return least
}

// drawMaskedChart draws only the axes of a chart, whose scales must not depend on the results.
func drawMaskedChart(area canvas.Area, c *chart.Chart) {
	plotted := c.DrawAxes(area)
	plotted.Centre((plotted.H-1)/2, MaskedValue, theme.Plain.Bold())
}

// concealColumns takes the visibility of each column of a table. It masks cells in place, emptying
// any bars, and returns the columns that are not absent, to which it also cuts the rows.
func concealColumns(columns []widget.Column, rows []widget.Row, visibility []Visibility) []widget.Column {
	columns = slices.Clone(columns)
	for i, column := range slices.Backward(columns) {
		if visibility[i] == Absent {
			columns = slices.Delete(columns, i, i+1)
		}
		for r := range rows {
			cells := rows[r].Cells
			switch {
			case i >= len(cells) || visibility[i] == Shown:
			case visibility[i] == Absent:
				rows[r].Cells = slices.Delete(cells, i, i+1)
			case column.Kind == widget.BarColumn:
				cells[i] = widget.Cell{Share: math.NaN()}
			case cells[i].Text != "":
				cells[i] = widget.Cell{Text: MaskedValue, Colour: cells[i].Colour}
			}
		}
	}
	return columns
}

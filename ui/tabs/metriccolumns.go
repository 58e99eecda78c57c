package tabs

import (
	"math"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

const intervalLabel = "95% CI"

// metricColumn is a column of a table of classes, groups or models. A cell is
// made from the row's values and its counts at the current threshold, which may
// have moved since the values were computed.
type metricColumn struct {
	widget.Column
	cell func(eval.Values, metrics.Confusion) widget.Cell
}

// titleOf is a metric's name, or its short name if the name is long.
func titleOf(m *eval.Metric) string {
	const maxTitle = 11
	if len(m.Name) > maxTitle {
		return m.ShortName
	}
	return m.Name
}

// sortArrow follows the title of the column that a table is sorted by.
func sortArrow(isDescending bool) string {
	if isDescending {
		return "↓"
	}
	return "↑"
}

func valueColumn(m *eval.Metric, dropOrder int) metricColumn {
	cell := func(values eval.Values, counts metrics.Confusion) widget.Cell {
		switch {
		case m == eval.Positives:
			return countCell(m.OfCounts(counts))
		case m.Kind == eval.KindLabels:
			return mutedCell(format.Metric(m.OfCounts(counts)))
		case m.OfCounts != nil:
			return metricCell(m.OfCounts(counts))
		}
		return metricCell(values.Of(m))
	}
	return metricColumn{widget.Column{Title: titleOf(m), DropOrder: dropOrder}, cell}
}

func intervalColumn(m *eval.Metric, dropOrder int) metricColumn {
	cell := func(values eval.Values, _ metrics.Confusion) widget.Cell {
		if interval := values.Interval(m); interval.IsDefined() {
			return mutedCell(format.Interval(interval))
		}
		return widget.Cell{}
	}
	return metricColumn{widget.Column{Title: intervalLabel, DropOrder: dropOrder}, cell}
}

// primaryColumns show the primary metric as a number, and on a scale from 0 to 1:
// as a dot on its interval if it has one, or else as a bar.
func primaryColumns(data *model.Dataset, barDropOrder, intervalDropOrder int) []metricColumn {
	primary := eval.PrimaryMetric(data)
	number := func(values eval.Values, _ metrics.Confusion) widget.Cell { return metricCell(values.Primary()) }
	bar := func(values eval.Values, _ metrics.Confusion) widget.Cell {
		interval := values.Interval(primary)
		if !interval.IsDefined() {
			return widget.Cell{Share: values.Primary(), Colour: theme.Accent}
		}
		return widget.Cell{Draw: func(line canvas.Area) {
			line.Repeat(0, 0, line.W, '·', theme.Faint.Style())
			axis := intervalAxis{Range: metrics.Range{Low: 0, High: 1}, reference: math.NaN()}
			axis.drawInterval(line, values.Primary(), interval, theme.Accent)
		}}
	}
	columns := []metricColumn{
		{widget.Column{Title: titleOf(primary)}, number},
		{widget.Column{Kind: widget.BarColumn, DropOrder: barDropOrder}, bar},
	}
	if primary.HasInterval() {
		ends := intervalColumn(primary, intervalDropOrder)
		columns[1].Title, ends.Title = ends.Title, "" // one title serves the picture and the numbers after it
		columns = append(columns, ends)
	}
	return columns
}

// metricHeader returns a table's first columns, followed by those of the metrics.
func metricHeader(columns []metricColumn, first ...widget.Column) []widget.Column {
	for _, column := range columns {
		first = append(first, column.Column)
	}
	return first
}

// metricCells returns a row's first cells, followed by those of the metrics.
func metricCells(
	columns []metricColumn, values eval.Values, counts metrics.Confusion, first ...widget.Cell,
) []widget.Cell {
	for _, column := range columns {
		first = append(first, column.cell(values, counts))
	}
	return first
}

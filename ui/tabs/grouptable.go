package tabs

import (
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

const worseMark = "▼"

type groupColumn struct {
	widget.Column
	cell func(eval.GroupStanding) widget.Cell
}

func (t *groups) drawList(area canvas.Area) {
	data := t.list.result.Data
	panel := widget.Panel{Title: message.GroupsTitle(data, len(t.list.standings)), Aside: t.list.summary}
	if !t.layout.timeline.isEmpty() {
		panel.Title = "Each period"
	}
	inside := panel.Draw(area)
	columns := t.columns(inside.W)
	header := make([]widget.Column, len(columns))
	axis := widget.Row{Cells: make([]widget.Cell, len(columns))}
	for i, column := range columns {
		header[i] = column.Column
		if column.Kind == widget.BarColumn {
			header[i].Title = "vs " + wholeName(data)
			axis.Cells[i].Draw = func(line canvas.Area) { t.list.axis.drawLabels(line, wholeName(data)) }
		}
	}
	var rows []widget.Row
	from, to := t.cursor.Visible()
	for index := from; index < to; index++ {
		row := widget.Row{IsSelected: index == t.cursor.At, OnClick: func() { t.cursor.At = index }}
		for _, column := range columns {
			row.Cells = append(row.Cells, column.cell(t.list.standings[index]))
		}
		rows = append(rows, row)
	}
	widget.Table(inside, header, append(rows, axis))
	if total := len(t.list.standings); to-from < total && inside.H < area.H {
		area.Right(area.W-2, area.H-1, " "+formatPosition(t.cursor, total)+" ", theme.Muted.Style())
	}
}

func (t *groups) columns(width int) []groupColumn {
	// A narrow table drops these columns from the last.
	const (
		always = iota
		interval
		rowCount
		rate
		precision
		plot
		flagRate
		rateInterval
		prevalence
		tested
		positives
	)
	minPlotWidth := max(10, width/5-5)
	l := t.list
	data := l.result.Data
	titled := func(title string, by groupSort, dropOrder int) widget.Column {
		if by != l.order.by {
			return widget.Column{Title: title, DropOrder: dropOrder}
		}
		return widget.Column{Title: title + sortArrow(l.order.isDescending())}
	}
	name := titled("Group", groupSort{byName: true}, always)
	name.Kind = widget.NameColumn
	if data.Groups.IsCrossed || data.Groups.IsOrdered {
		nameWidth := l.nameWidth
		if l.Standings[0].IsWorse {
			nameWidth += format.Width(worseMark + " ")
		}
		name = wholeNames(name, nameWidth, width)
	}
	size := func(s eval.GroupStanding) widget.Cell { return countCell(l.result.Groups[s.Group].Size()) }
	columns := []groupColumn{{name, t.nameCell}, {titled("Rows", groupSort{bySize: true}, rowCount), size}}
	add := func(m *eval.Metric, dropOrder, intervalDropOrder int) {
		if m == l.plotted {
			dropOrder, intervalDropOrder = always, interval
		}
		column := valueColumn(m, dropOrder)
		value := func(s eval.GroupStanding) widget.Cell {
			return column.cell(l.valuesOf(s.Group), l.rates[s.Group].Counts)
		}
		columns = append(columns, groupColumn{titled(m.ShortName, groupSort{metric: m}, dropOrder), value})
		if m.HasInterval() {
			ends := func(s eval.GroupStanding) widget.Cell { return mutedCell(format.Interval(l.intervalOf(m, s.Group))) }
			columns = append(columns, groupColumn{widget.Column{Title: intervalLabel, DropOrder: intervalDropOrder}, ends})
		}
		if m == l.plotted {
			bar := widget.Column{Kind: widget.BarColumn, MinWidth: minPlotWidth, DropOrder: plot}
			columns = append(columns, groupColumn{bar, t.plotCell})
		}
	}
	add(eval.Positives, positives, always)
	add(eval.Prevalence, prevalence, always)
	add(eval.PrimaryMetric(data), always, tested)
	add(eval.Precision, precision, positives)
	add(eval.Recall, rate, prevalence)
	add(eval.FalsePositiveRate, rate, rateInterval)
	add(eval.FlagRate, flagRate, rateInterval)
	if l.Verdict != "" {
		_, title := message.GroupTestMetric(data)
		value := func(s eval.GroupStanding) widget.Cell { return metricCell(s.Value) }
		columns = append(columns, groupColumn{widget.Column{Title: title, DropOrder: tested}, value})
	}
	return columns
}

// wholeNames makes all but one column of numbers give way to a column of names. It is for ranges
// and crossed groups, which cannot be told apart without the middles of their names.
func wholeNames(column widget.Column, nameWidth, tableWidth int) widget.Column {
	const numberWidth = len("0.0000")
	column.Kind = widget.TextColumn
	column.MinWidth = min(nameWidth, tableWidth-tableMargin-tableGap-numberWidth)
	return column
}

func (t *groups) nameCell(standing eval.GroupStanding) widget.Cell {
	cell := textCell(t.list.result.Groups[standing.Group].Name)
	if standing.IsWorse {
		cell = widget.Cell{Text: worseMark + " " + cell.Text, Colour: theme.Warning}
	}
	if standing.Group == t.session.View.Focus.Group {
		cell.Colour = theme.Highlight
	}
	return cell
}

func (t *groups) plotCell(standing eval.GroupStanding) widget.Cell {
	l := t.list
	colour := theme.Accent
	if standing.IsWorse {
		colour = theme.Warning
	}
	return widget.Cell{Draw: func(area canvas.Area) {
		l.axis.drawInterval(area, l.valueOf(l.plotted, standing.Group), l.intervalOf(l.plotted, standing.Group), colour)
	}}
}

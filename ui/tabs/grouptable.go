package tabs

import (
	"slices"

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
	columns := t.columns()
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

func (t *groups) columns() []groupColumn {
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
	const minPlotWidth = 10
	l := t.list
	data := l.result.Data
	titled := func(title string, by groupSort, dropOrder int) widget.Column {
		switch {
		case by != l.order.by:
			return widget.Column{Title: title, DropOrder: dropOrder}
		case l.order.isDescending():
			return widget.Column{Title: title + "↓"}
		}
		return widget.Column{Title: title + "↑"}
	}
	name := titled("Group", groupSort{byName: true}, always)
	name.Kind = widget.NameColumn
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

// describeGap words a gap so that it is not taken for the rate itself.
func describeGap(gap eval.GroupGap, isShort bool) string {
	name := gap.Metric.Name + " gap "
	if isShort {
		name = "Δ" + gap.Metric.Name + " "
	}
	return name + message.GapWithInterval(gap.Gap, isShort)
}

// drawFindings gives the widest gaps and what the test of the groups shows or, for folds, their mean.
func (t *groups) drawFindings(area canvas.Area) {
	l := t.list
	data := l.result.Data
	selected := t.selected()
	name := l.result.Groups[selected.Group].Name
	if l.Verdict == "" {
		inside := widget.Panel{Title: name}.Draw(area)
		y := 0
		for _, m := range []*eval.Metric{eval.Precision, eval.Recall, eval.FalsePositiveRate, eval.FlagRate} {
			text := format.Metric(l.valueOf(m, selected.Group)) + "  " + format.Interval(l.intervalOf(m, selected.Group))
			drawLabelledValue(inside.Line(y), m.Name, text)
			y++
		}
		inside.Paragraph(y+1, l.summary, theme.Plain.Style())
		return
	}
	inside := widget.Panel{Title: "Widest gaps", Aside: intervalLabel + "s allow for all pairs"}.Draw(area)
	y := 0
	isShort := slices.ContainsFunc(l.gaps, func(gap eval.GroupGap) bool {
		return inside.Width(describeGap(gap, false)) > inside.W
	})
	for _, gap := range l.gaps {
		style := theme.Muted.Style()
		if gap.IsShown() {
			style = theme.Plain.Bold()
		}
		inside.Text(0, y, describeGap(gap, isShort), style)
		between := gap.Between
		if inside.Width(between)+2 > inside.W {
			short := func(group int) string { return format.TruncateMiddle(l.result.Groups[group].Name, inside.W/2-4) }
			between = short(gap.High) + " over " + short(gap.Low)
		}
		inside.Text(2, y+1, between, theme.Muted.Style())
		y += 2
	}
	_, below := inside.SplitTop(y)
	verdict, style := l.Verdict, theme.Plain.Style()
	if l.Standings[0].IsWorse {
		verdict, style = worseMark+" "+verdict, theme.Warning.Style()
	}
	y = 0
	if below.H > 4 {
		y++
	}
	y = below.Paragraph(y, verdict, style)
	for _, text := range []string{
		message.GroupAgainstRest(data, name, selected.Value, selected.Rest),
		message.WhyGroupsAreNotTestedBy(eval.PrimaryMetric(data).ShortName),
	} {
		if y+len(below.Wrap(text)) <= below.H {
			y = below.Paragraph(y, text, theme.Muted.Style())
		}
	}
}

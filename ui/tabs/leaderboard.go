package tabs

import (
	"math"
	"slices"

	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// bestMark follows the best value on the leaderboard.
const bestMark = "▲"

// modelColumn is a column of the leaderboard. Its functions take a model's index.
type modelColumn struct {
	widget.Column
	cell func(model int) widget.Cell
	// badness sorts the models, the best first. It is nil if the column cannot be sorted by.
	badness func(model int) float64
	metric  *eval.Metric // nil if it shows none
}

// The leaderboard drops its columns from the last of these, when it is narrow.
const (
	keptColumn = iota
	drawnDifferenceColumn
	primaryIntervalColumn
	firstOtherColumn
)

// columns are the name, the leaderboard's metric and its difference from the
// baseline, and then every other metric of a ranking or a threshold.
func (t *compare) columns(width int) []modelColumn {
	board := t.overlay.board
	name := modelColumn{Column: widget.Column{Title: "Model", Kind: widget.NameColumn}, cell: t.nameCell}
	for _, entry := range board.Entries { // the columns stay still while the list scrolls
		name.MinWidth = max(name.MinWidth, format.Width(entry.Name))
	}
	return slices.Concat([]modelColumn{name}, t.primaryColumns(), t.differenceColumns(width), t.otherColumns())
}

func (t *compare) nameCell(model int) widget.Cell {
	cell := textCell(t.session.Models[model].Name)
	switch model {
	case 0:
		cell.Colour = theme.OfPlotColour(baselineColour)
	case comparedModel(t.session):
		cell.Colour = theme.OfPlotColour(comparedColour)
	}
	return cell
}

// primaryTitle names the metric that the models are compared by.
func (t *compare) primaryTitle() string {
	board := t.overlay.board
	if board.IsMacro {
		return "Macro " + titleOf(board.Metric)
	}
	return titleOf(board.Metric)
}

func (t *compare) primaryColumns() []modelColumn {
	board := t.overlay.board
	value := func(model int) float64 {
		if result := board.Entries[model].Result; result != nil {
			return result.Of(board.Metric)
		}
		return math.NaN()
	}
	cell := func(model int) widget.Cell {
		if board.Entries[model].IsBest {
			return textCell(bestMark + " " + format.Metric(value(model)))
		}
		return metricCell(value(model))
	}
	header := widget.Column{Title: t.primaryTitle(), MinWidth: format.Width(bestMark + " 0.000")}
	columns := []modelColumn{{header, cell, func(model int) float64 { return -value(model) }, board.Metric}}
	hasInterval := func(e eval.LeaderboardEntry) bool {
		return e.Result != nil && e.Result.Interval(board.Metric).IsDefined()
	}
	if slices.ContainsFunc(board.Entries, hasInterval) {
		ends := intervalColumn(board.Metric, primaryIntervalColumn)
		columns = append(columns, modelColumn{Column: ends.Column, cell: func(model int) widget.Cell {
			result := board.Entries[model].Result
			return ends.cell(result.Values, result.Counts)
		}})
	}
	return columns
}

func (t *compare) differenceColumns(width int) []modelColumn {
	minDrawnWidth := max(11, width/3-15) // a third of any width beyond 80 columns
	entries := t.overlay.board.Entries
	var defined []eval.Difference
	for _, entry := range entries {
		if entry.Difference.Outcome != "" {
			defined = append(defined, entry.Difference)
		}
	}
	if defined == nil {
		return nil
	}
	value := func(model int) widget.Cell {
		if d := entries[model].Difference; d.Outcome != "" {
			return widget.Cell{Text: format.Signed(d.Value), Colour: outcomeColour(d)}
		}
		return widget.Cell{}
	}
	outcome := func(model int) widget.Cell {
		switch d := entries[model].Difference; {
		case model == 0:
			return widget.Cell{Text: "baseline", Colour: theme.OfPlotColour(baselineColour)}
		case d.Outcome == "":
			return mutedCell("not compared")
		case d.Outcome == eval.Worse:
			return textCell(worseMark + " " + string(d.Outcome))
		default:
			return widget.Cell{Text: string(d.Outcome), Colour: outcomeColour(d)}
		}
	}
	reach := reachOf(defined)
	drawn := func(model int) widget.Cell {
		d := entries[model].Difference
		return widget.Cell{Draw: func(line canvas.Area) { drawAroundZero(line, d, reach, outcomeColour(d)) }}
	}
	axis := widget.Column{Kind: widget.BarColumn, MinWidth: minDrawnWidth, DropOrder: drawnDifferenceColumn}
	return []modelColumn{
		{Column: widget.Column{Title: "Diff."}, cell: value},
		{Column: axis, cell: drawn},
		{Column: widget.Column{Kind: widget.TextColumn, MinWidth: len("baseline")}, cell: outcome},
	}
}

// outcomeColour mutes what could be chance.
func outcomeColour(d eval.Difference) theme.Role {
	if d.Outcome == eval.Unclear {
		return theme.Muted
	}
	return theme.Plain
}

// otherColumns are of the class in view, and follow its thresholds.
func (t *compare) otherColumns() []modelColumn {
	const maxClassWidth = 8
	view := t.session.View
	isBinary := view.Data.Task == model.Binary
	var columns []modelColumn
	preferred := []*eval.Metric{eval.AveragePrecision, eval.F1, eval.ROCAUC, eval.Precision, eval.Recall}
	isPreferred := func(m *eval.Metric) bool { return slices.Contains(preferred, m) }
	rest := slices.DeleteFunc(slices.Clone(eval.Metrics(eval.KindRanking, eval.KindThreshold)), isPreferred)
	for _, m := range slices.Concat(preferred, rest) {
		if isBinary && m == t.overlay.board.Metric || m.Kind == eval.KindRanking && t.overlay.curves.Lines == nil {
			continue
		}
		if !m.HasMeaningFor(view.Data.Task) {
			continue
		}
		header := widget.Column{Title: titleOf(m), DropOrder: firstOtherColumn + len(columns)}
		if !isBinary {
			header.Title = format.Snippet(view.Class, maxClassWidth) + " " + m.ShortName
		}
		column := modelColumn{Column: header, cell: func(model int) widget.Cell { return metricCell(t.valueOf(m, model)) }}
		if isPreferred(m) {
			column.metric = m
			column.badness = func(model int) float64 { return -t.valueOf(m, model) }
		}
		columns = append(columns, column)
	}
	return columns
}

// valueOf is a model's metric for the class and group in view, at its threshold.
func (t *compare) valueOf(m *eval.Metric, model int) float64 {
	switch view := t.overlay.views[model]; {
	case view == nil:
		return math.NaN()
	case m.OfCounts != nil:
		return m.OfCounts(t.session.SeriesOf(view).Counts())
	default:
		return view.Of(m)
	}
}

// sortModels sets the columns, and the order of the models by the chosen one.
func (t *compare) sortModels(width int) {
	t.shown = t.columns(width)
	t.sortedBy = min(t.sortedBy, len(t.shown)-1)
	badness := func(model int) float64 { return float64(model) }
	if column := &t.shown[t.sortedBy]; column.badness != nil {
		badness = column.badness
		column.Title += sortArrow(true) // the highest is the best
		column.DropOrder = keptColumn
	}
	t.order = eval.Ascending(len(t.session.Models), badness)
}

// SelectedMetric is the one that the glossary opens on.
func (t *compare) SelectedMetric() *eval.Metric {
	if t.shown == nil {
		return nil
	}
	return t.shown[t.sortedBy].metric
}

// sortByNext goes on to the next metric's column and, after the last, back to the models' own order.
func (t *compare) sortByNext() {
	for t.sortedBy++; t.sortedBy < len(t.shown); t.sortedBy++ {
		if t.shown[t.sortedBy].badness != nil {
			return
		}
	}
	t.sortedBy = 0
}

func (t *compare) drawLeaderboard(area canvas.Area) {
	var rows []widget.Row
	var usesPredictions []bool
	from, to := t.cursor.Visible()
	for _, index := range t.order[from:to] {
		rows = append(rows, t.modelRow(index))
		usesPredictions = append(usesPredictions, t.overlay.views[index] != nil && t.session.UsesPredictions(index))
	}
	const maxNameWidth = 24
	baseline := format.TruncateMiddle(format.Clean(t.session.Models[0].Name), maxNameWidth)
	title := format.Plural(len(t.order), "model") + ", baseline " + baseline
	inside := widget.Panel{Title: title, Aside: labelCounts(rows, usesPredictions)}.Draw(area)
	header := make([]widget.Column, len(t.shown))
	for i, column := range t.shown {
		header[i] = column.Column
	}
	widget.Table(inside, header, rows)
	if inside.H == area.H {
		return
	}
	border := area.Inset(2, 0).Line(area.H - 1)
	end := border.W
	if to-from < len(t.order) {
		end = border.Right(border.W, 0, " "+formatPosition(t.cursor, len(t.order))+" ", theme.Muted.Style())
	}
	entries := t.overlay.board.Entries
	if best := slices.IndexFunc(entries, func(e eval.LeaderboardEntry) bool { return e.IsBest }); best >= 0 {
		legend := bestMark + " highest " + t.primaryTitle() + ": " + entries[best].Name
		border.Sub(0, 0, end, 1).Text(0, 0, " "+legend+" ", theme.Muted.Style())
	}
}

func (t *compare) modelRow(index int) widget.Row {
	row := widget.Row{IsSelected: index == t.session.View.Focus.Model}
	view := t.overlay.views[index]
	if view == nil {
		row.Cells = []widget.Cell{t.nameCell(index), mutedCell("no such rows")}
		return row
	}
	for _, column := range t.shown {
		row.Cells = append(row.Cells, column.cell(index))
	}
	row.OnClick = func() { t.host.Refocus(func(session.Focus) session.Focus { return view.Focus }) }
	return row
}

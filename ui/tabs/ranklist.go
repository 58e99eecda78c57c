package tabs

import (
	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

func (t *ranks) drawList(area canvas.Area) {
	panel := widget.Panel{
		Title: "Every positive", Aside: formatPosition(t.cursor, t.listed()),
	}
	if t.listsAll() {
		panel.Title = "Every " + t.terms().Row
	} else if t.session.View.Data.Task == model.Detection {
		panel.Title = "Every object that a detection matches"
	}
	var rows []widget.Row
	from, to := t.cursor.Visible()
	decimals := shareFormatOf(t.sharesOf(from, to))
	for index := from; index < to; index++ {
		row := widget.Row{
			Cells: t.cellsOf(t.placeAt(index), decimals), IsSelected: index == t.cursor.At,
			OnClick: func() { t.cursor.At = index },
		}
		if row.IsSelected {
			row.Colour = theme.Highlight
		}
		rows = append(rows, row)
	}
	totals := t.totalRows(decimals)
	precision, shares := t.visible().of(eval.Precision), t.visible().of(eval.AveragePrecision, eval.Precision)
	visibility := []Visibility{Shown, Shown, Shown, Shown, precision, precision, shares, shares, shares}
	columns := concealColumns([]widget.Column{
		{Title: "Rank"},
		{MinWidth: 2}, // the outcome
		{Title: "Line", DropOrder: 2},
		{Title: capitalised(t.terms().Score), Kind: widget.ScoreColumn},
		{Title: "Fraction", DropOrder: 4},
		{Title: eval.Precision.Name},
		{Title: "Adds", MinWidth: 6, DropOrder: 1},
		{Title: "Loses", DropOrder: 3},
		{Title: precisionBarTitle, Kind: widget.BarColumn, DropOrder: 5},
	}, rows, visibility)
	widget.Table(panel.Draw(area), columns, append(rows, totals...))
	const legend = " in total, added = AP and lost = 1 − AP "
	if border := area.Inset(2, 0); totals != nil && area.H > 3 && border.Width(legend) <= border.W {
		border.Right(border.W, area.H-1, legend, theme.Muted.Style())
	}
}

// sharesOf are those of the positives in a part of the list, and their total.
func (t *ranks) sharesOf(from, to int) []metrics.Share {
	ranking := t.ranking()
	shares := []metrics.Share{t.totalShare(), {Loses: ranking.LostToUnranked()}}
	for index := from; index < to; index++ {
		if place := t.placeAt(index); place.IsPositive {
			shares = append(shares, ranking.ShareOf(ranking.StepOf(place.Index), ranking.Entry(place).Weight))
		}
	}
	return shares
}

func (t *ranks) cellsOf(place metrics.Place, decimals shareFormat) []widget.Cell {
	view := t.session.View
	entry := view.Ranking.Entry(place)
	tie := view.Ranking.Tie(entry.Score)
	counts := view.Ranking.Confusion(tie.Through)
	outcome := t.session.Series().Flagged().Outcome(place)
	name := widget.Cell{Text: outcome.String(), Colour: theme.OfOutcome(outcome)}
	if outcome == metrics.TN && !view.Data.Task.HasTrueNegatives() {
		name = widget.Cell{}
	}
	if t.visible().ofCounts(outcome) != Shown {
		name = textCell(string(rowGlyph(place)))
	}
	cells := []widget.Cell{
		t.rankCell(tie),
		name,
		mutedCell(formatLine(view.Data, entry.Row)),
		textCell(view.FormatScore(entry.Score)),
	}
	if !place.IsPositive {
		return cells
	}
	share := view.Ranking.ShareOf(tie, entry.Weight)
	return append(cells,
		mutedCell(format.Fraction(counts.TP, counts.Flagged())),
		metricCell(counts.Precision()),
		textCell(decimals.adds(share)),
		textCell(decimals.loses(share)),
		widget.Cell{Share: counts.Precision(), Colour: addedColour(outcome.IsFlagged())})
}

// rankCell has the rank of a row, given the rows that tie with it.
func (t *ranks) rankCell(tie metrics.Step) widget.Cell {
	cell := countCell(t.ranking().Confusion(tie.Through).Flagged())
	if tie.Rows() > 1 {
		cell.Text = "=" + cell.Text
	}
	return cell
}

// totalShare is AP, and 1 − AP.
func (t *ranks) totalShare() metrics.Share {
	ap := t.session.View.Of(eval.AveragePrecision)
	return metrics.Share{Adds: ap, Loses: max(1-ap, 0)}
}

// totalRows end the list wherever it is scrolled to: a line for any positives that
// have no rank, and one with the sums over all the positives.
func (t *ranks) totalRows(decimals shareFormat) []widget.Row {
	ranking := t.ranking()
	if ranking.TotalPositives() == 0 {
		return nil
	}
	visibility := t.visible().of(eval.AveragePrecision)
	cells := func(title string, share metrics.Share, remark string, style theme.Style) []widget.Cell {
		cell := func(text string) widget.Cell {
			return widget.Cell{Text: text, Draw: func(box canvas.Area) { box.Right(box.W, 0, text, style) }}
		}
		adds, loses := visibility.Text("+"+decimals.total(share.Adds)), visibility.Text(decimals.total(share.Loses))
		return []widget.Cell{
			{}, {}, {}, {}, {}, cell(title), cell(adds), cell(loses),
			{Draw: func(box canvas.Area) { box.Text(0, 0, remark, theme.Muted.Style()) }},
		}
	}
	var rows []widget.Row
	if unranked := ranking.UnrankedLen(true); unranked > 0 {
		share := metrics.Share{Loses: ranking.LostToUnranked()}
		remark := visibility.Text(format.Plural(unranked, t.terms().Positive))
		rows = append(rows, widget.Row{Cells: cells(t.unrankedLabel(), share, remark, theme.FN.Style())})
	}
	return append(rows, widget.Row{Cells: cells("Total", t.totalShare(), "", theme.Plain.Bold())})
}

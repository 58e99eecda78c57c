package tabs

import (
	"scorelens/metrics"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/ui/canvas"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// ranksPanel lists every row for moving up and down the ranking, with AP above it and the curve beside it.
type ranksPanel struct{ ranks }

func newRanksPanel(b base) panel {
	return &ranksPanel{ranks{base: b, isWhatIf: true, curve: prCurve{base: b}}}
}

func (*ranksPanel) room(_, _ int) room { return room{width: 44, height: 10} }

func (p *ranksPanel) Actions() []keys.Action {
	if !p.hasList() {
		return nil
	}
	return []keys.Action{p.cursor.Actions("choose")[0], p.moveAction(), p.undoAction(p.undoOrRedo)}
}

func (p *ranksPanel) Update(width, height int) {
	const minWidthForCurve, minListWidth = 72, 38
	if !p.hasList() {
		return
	}
	p.layout = ranksLayout{list: region{width: width, height: height}}
	if width >= minWidthForCurve {
		p.layout.list, p.layout.curve = p.layout.list.splitLeft(max(width*2/5, minListWidth))
	}
	p.updateList(p.layout.list.tableRows())
}

func (p *ranksPanel) Draw(area canvas.Area) {
	if !p.hasList() {
		drawPlaceholder(area, p.noRanking())
		return
	}
	p.layout.list.draw(area, p.drawRows)
	p.layout.curve.draw(area, p.curve.draw)
	p.layout.curve.in(area).OnClick(func() {})
}

func (p *ranksPanel) drawRows(area canvas.Area) {
	view, visible := p.session.View, p.visible()
	panel := widget.Panel{Title: "The ranking", Aside: formatPosition(p.cursor, p.listed())}
	if ap := eval.AveragePrecision; visible.of(ap) != Absent {
		panel.Title = "AP " + visible.format(ap, view.Of(ap))
		if view.IsEdited() {
			panel.Title += ", from " + visible.format(ap, view.Original.Of(ap))
		}
	}
	var rows []widget.Row
	from, to := p.cursor.Visible()
	for index := from; index < to; index++ {
		row := widget.Row{
			Cells: p.cellsAt(p.placeAt(index)), IsSelected: index == p.cursor.At, OnClick: func() { p.cursor.At = index },
		}
		if row.IsSelected {
			row.Colour = theme.Highlight
		}
		rows = append(rows, row)
	}
	precision := visible.of(eval.Precision)
	if visible.masks(eval.AveragePrecision) {
		precision = max(precision, Masked)
	}
	widget.Table(panel.Draw(area), concealColumns([]widget.Column{
		{Title: "Rank"},
		{Title: "Actual", Kind: widget.TextColumn, MinWidth: len("+ positive")},
		{Title: eval.Precision.Name, MinWidth: len("10/20 = 0.500")},
		{Kind: widget.BarColumn, DropOrder: 1},
	}, rows, []Visibility{Shown, Shown, precision, precision}), rows)
}

func (p *ranksPanel) cellsAt(place metrics.Place) []widget.Cell {
	tie := p.ranking().Tie(p.ranking().Entry(place).Score)
	if !place.IsPositive {
		return []widget.Cell{p.rankCell(tie), mutedCell("− negative")}
	}
	counts := p.ranking().Confusion(tie.Through)
	return []widget.Cell{
		p.rankCell(tie),
		{Text: "+ positive", Colour: theme.Accent},
		textCell(format.Fraction(counts.TP, counts.Flagged()) + " = " + format.Metric(counts.Precision())),
		{Share: counts.Precision(), Colour: addedColour(true)},
	}
}

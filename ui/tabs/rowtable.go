package tabs

import (
	"cmp"
	"slices"
	"strings"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

var outcomeTitles = [...]struct{ term, inPlainWords string }{
	metrics.TP: {"True positives", " (found)"},
	metrics.FP: {"False positives", " (false alarms)"},
	metrics.FN: {"False negatives", " (missed)"},
	metrics.TN: {"True negatives", ""},
}

// rowTableKey is all that the Rows tab's table depends on, which the cursor is not.
type rowTableKey struct {
	page                         *rowPage
	from, to, firstColumn, width int
}

type rowTable struct {
	fileTable
	from    int  // the index in the list of its first row
	hasMore bool // there are columns beyond its right edge
}

func (k rowTableKey) build() rowTable {
	page := k.page
	view := page.view
	data := view.Data
	if data.Task == model.Detection {
		return k.buildOfBoxes()
	}
	table := rowTable{from: k.from}
	table.columns = []widget.Column{{Title: "Line"}, {Title: "Actual", Kind: widget.TextColumn}}
	if data.Task != model.Binary {
		table.columns = append(table.columns, widget.Column{Title: page.predictedTitle(), Kind: widget.TextColumn})
	}
	if data.HasScores {
		table.columns = append(table.columns,
			widget.Column{Title: page.scoreTitle(), Kind: widget.ScoreColumn, MinWidth: len("0.0000")},
			widget.Column{Title: "AP cost", DropOrder: 1})
	}
	if data.Run != nil {
		table.columns = resultColumns()
	}
	var cells [][][]string
	for index := k.from; index < k.to && page.at(index) != nil; index++ {
		table.rows = append(table.rows, widget.Row{Cells: k.ownCells(page.at(index))})
		cells = append(cells, page.at(index).cells)
	}
	table.hasMore = !table.add(page.columns[k.firstColumn:], cells, k.width)
	return table
}

// predictedTitle tells the highest score from a prediction, once thresholds decide the outcomes.
func (p *rowPage) predictedTitle() string {
	data := p.view.Data
	if data.Task == model.Multiclass && data.Predictions == nil && !p.usesPredictions {
		return "Top class"
	}
	return "Predicted"
}

func (k rowTableKey) ownCells(row *pageRow) []widget.Cell {
	const minNameWidth = 10
	view := k.page.view
	if view.Data.Run != nil {
		return k.resultCells(row)
	}
	nameWidth := max(k.width/6, minNameWidth)
	short := func(names []string) string { return format.TruncateMiddle(format.Clean(joinClasses(names)), nameWidth) }
	actual := textCell(short(row.actual))
	if isFlipped(view, row) {
		actual = widget.Cell{Text: actual.Text + "*", Colour: theme.Warning}
	}
	cells := []widget.Cell{mutedCell(formatLine(view.Data, row.Row)), actual}
	if view.Data.Task != model.Binary {
		cells = append(cells, textCell(short(row.predicted)))
	}
	if !view.Data.HasScores {
		return cells
	}
	score := "none"
	if row.IsRanked() {
		score = view.FormatScore(row.Score)
	}
	colour := theme.OfOutcome(k.page.outcome)
	return append(cells,
		widget.Cell{Text: score, Colour: colour},
		widget.Cell{Text: format.Metric(row.Cost), Colour: colour})
}

func joinClasses(names []string) string { return cmp.Or(strings.Join(names, ", "), "none") }

func isFlipped(view *session.View, row *pageRow) bool {
	inFile, now := view.Labels(row.Entry)
	return inFile != now
}

func (t *rowList) Draw(area canvas.Area) {
	t.drawChooser(t.layout.chooser.in(area))
	t.drawOverview(area)
	if t.selected() != nil {
		t.layout.picture.draw(area, t.picture.draw)
	}
	if t.isOpen && t.selected() != nil {
		t.reader.draw(t.layout.row.in(area), t.outcome.String()+" "+formatPosition(t.cursor, t.page.total))
		return
	}
	t.drawList(t.layout.list.in(area))
	if t.selected() != nil && !t.layout.row.isEmpty() {
		t.reader.draw(t.layout.row.in(area), "")
		t.layout.row.in(area).OnClick(func() { t.isOpen = true })
	}
}

// drawOverview takes the tab's whole area.
func (t *rowList) drawOverview(area canvas.Area) {
	switch {
	case t.showsScores():
		t.layout.overview.draw(area, t.drawScores)
	case t.showsQuery():
		t.query.draw(area, "")
	case t.session.View.Data.Run == nil:
		t.layout.overview.draw(area, t.drawMatrix)
	}
}

func (t *rowList) drawMatrix(area canvas.Area) {
	view := t.session.View
	panel := widget.Panel{Title: "Confusion matrix"}
	if t.selected() != nil {
		panel.Aside = "this row: " + t.outcome.String()
	}
	outcomeMatrix{panel: panel, data: view.Data, class: view.Class, values: t.session.Values()}.draw(area)
}

// drawScores shows where the selected row stands.
func (t *rowList) drawScores(area canvas.Area) {
	panel := scoresPanel{series: t.session.Series(), slideTo: t.session.SlideTo}
	if row := t.selected(); row != nil && row.IsRanked() {
		isPositive := t.outcome == metrics.TP || t.outcome == metrics.FN
		panel.marked = &markedScore{score: row.Score, isPositive: isPositive}
	}
	panel.draw(area)
}

func (t *rowList) drawList(area canvas.Area) {
	fits := func(panel widget.Panel) bool {
		const frame = 9
		return area.Width(panel.Title+panel.Aside)+frame <= area.W
	}
	panel := t.panel(false)
	if !fits(panel) {
		panel = t.panel(true)
	}
	inside := panel.Draw(area)
	if !fits(panel) && panel.Aside != "" && inside.H < area.H {
		area.Right(area.W-2, area.H-1, " "+panel.Aside+" ", theme.Muted.Style())
	}
	switch {
	case t.isLoading || t.isOpen && t.err == nil:
		drawPlaceholder(inside, "Reading the rows…")
	case t.err != nil:
		inside.Paragraph(0, t.err.Error(), theme.Warning.Style())
	case t.page.total > 0:
		rows := slices.Clone(t.table.rows)
		for i := range rows {
			index := t.table.from + i
			rows[i].IsSelected = index == t.cursor.At
			rows[i].OnClick = func() { t.cursor.At = index }
		}
		showsAll := widget.Table(inside, t.table.columns, rows)
		if (!showsAll || t.table.hasMore) && !t.hasBoxes() {
			area.Set(area.W-1, 1, '▸', theme.Accent.Bold())
		}
	case t.search != "":
		drawPlaceholder(inside, "None of these rows matches. Press esc to clear the search.")
	default:
		drawPlaceholder(inside, "There are none. Press f for another outcome.")
	}
}

func (t *rowList) panel(isBrief bool) widget.Panel {
	panel := widget.Panel{Title: outcomeTitles[t.outcome].term}
	if !isBrief {
		panel.Title += outcomeTitles[t.outcome].inPlainWords
	}
	if t.hasBoxes() {
		panel.Title = boxOutcomeTitles[t.outcome]
	}
	if cell := t.Cell(); cell != nil {
		panel.Title = cell.Name(t.session.View.Data)
	}
	switch {
	case !t.session.View.Data.HasScores:
	case t.byCost:
		panel.Title += ", by cost in AP"
	case t.hasBoxes() && t.outcome == metrics.FN: // most of them have no confidence
	case t.session.View.Data.Run != nil:
		panel.Title += ", by rank"
	default:
		panel.Title += ", by " + t.terms().Score
	}
	if t.search != "" {
		panel.Title += `, matching "` + t.search + `"`
	}
	if !t.isLoading && t.page.total > 0 {
		panel.Aside = formatPosition(t.cursor, t.page.total)
	}
	return panel
}

// drawChooser draws a button for each outcome, with its count, and explains the mark of a flipped label.
func (t *rowList) drawChooser(line canvas.Area) {
	counts := t.session.Values().Counts
	x := 1
	for _, outcome := range eval.OutcomesOf(t.session.View.Data.Task) {
		style := theme.OfOutcome(outcome).Style()
		if outcome == t.outcome {
			style = theme.OfOutcome(outcome).Badge()
		}
		end := line.Text(x, 0, " "+outcome.String()+" "+format.CompactCount(outcome.Of(counts))+" ", style)
		line.Sub(x, 0, end-x, 1).OnClick(func() { t.setOutcome(outcome) })
		x = end + 1
	}
	if flips := t.session.View.FlipCount(); flips > 0 {
		remark := "* " + format.Plural(flips, "flipped label") + ", e exports"
		if x+line.Width(remark) < line.W {
			line.Right(line.W-1, 0, remark, theme.Warning.Style())
		}
	}
}

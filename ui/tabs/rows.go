package tabs

import (
	"context"
	"fmt"
	"slices"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/dialog"
	"scorelens/ui/jobs"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// RowsName is the name of the tab that lists the file's rows.
const RowsName = "Rows"

var outcomeTitles = [...]string{
	metrics.TP: "True positives (found)",
	metrics.FP: "False positives (false alarms)",
	metrics.FN: "False negatives (missed)",
	metrics.TN: "True negatives",
}

// rowList is the tab of the file's rows that have one outcome. One job searches and
// sorts them, and another reads the visible page from the file.
type rowList struct {
	base
	outcome     metrics.Outcome
	byCost      bool
	search      string
	firstColumn int
	cursor      widget.Cursor

	chooser, list region
	listings      jobs.Slot[listingKey, listingResult]
	pages         jobs.Slot[pageKey, rowPage]
	// page is the latest that was read. It stays on screen while the threshold or
	// the cursor moves, until the next one is ready.
	page      rowPage
	isLoading bool // the page is of another listing or outcome, and is not shown
}

type listingKey struct {
	view   *session.View
	search string
	byCost bool
}

type listingResult struct {
	listing *session.Listing
	err     error
}

type pageKey struct {
	listing      *session.Listing
	outcome      metrics.Outcome
	flagged      session.Flagged
	offset, size int
}

// rowPage is one screenful of rows.
type rowPage struct {
	pageKey
	total  int // rows with the outcome, on all pages
	places []metrics.Place
	cells  [][]string
	err    error
}

func newRows(b base) Tab { return &rowList{base: b, outcome: metrics.FP} }

func (*rowList) Name() string { return RowsName }

func (t *rowList) Selection() (outcome metrics.Outcome, search string) { return t.outcome, t.search }

func (t *rowList) Actions() []keys.Action {
	actions := append(t.cursor.Actions(""),
		keys.Pair("f", "show the next of TP, FP, FN and TN (F: the previous)", t.shiftOutcome,
			[]string{"F"}, []string{"f", " "}).Hinted("outcome"),
		keys.On("ctrl+f", "find text in any cell", t.askSearch, "ctrl+f").Hinted("find"))
	if t.session.View.Data.HasScores {
		actions = append(actions, keys.On("s", "sort by score, or by cost in AP", t.toggleOrder, "s").Hinted("sort"))
	}
	if t.search != "" {
		actions = append(actions, keys.On("esc", "clear the search", func() { t.search = "" }, "esc"))
	}
	scroll := func(direction int) { t.firstColumn += direction }
	return append(actions,
		keys.On("enter", "show the row in full", t.showRow, "enter").Hinted("row"),
		keys.Pair("< >", "scroll the columns", scroll, []string{"<"}, []string{">"}).Hinted("columns"))
}

func (t *rowList) setOutcome(outcome metrics.Outcome) {
	t.outcome = outcome
	t.cursor.At = 0
}

func (t *rowList) shiftOutcome(direction int) {
	n := len(metrics.Outcomes)
	t.setOutcome(metrics.Outcomes[(int(t.outcome)+direction+n)%n])
}

func (t *rowList) toggleOrder() {
	t.byCost = !t.byCost
	t.cursor.At = 0
}

func (t *rowList) askSearch() {
	const help = "List only the rows that have this text in a cell. The metrics stay as they are."
	t.host.Ask("Find text", help, t.search, func(text string) error {
		t.search = text
		t.cursor.At = 0
		return nil
	})
}

func (t *rowList) showRow() {
	page := t.page
	index := t.cursor.At - page.offset
	if t.isLoading || index < 0 || index >= len(page.cells) {
		return
	}
	view := page.listing.View
	place := page.places[index]
	entry := view.Ranking.Entry(place)
	summary := fmt.Sprintf("%s: a %s", page.outcome, message.Label(place.IsPositive))
	if view.Data.HasScores {
		summary += fmt.Sprintf(" with score %s, at rank %s. It costs %s of AP.",
			format.Exact(view.Data.DisplayScore(entry.Score)),
			format.Count(view.Ranking.ConfusionAt(entry.Score).Flagged()),
			format.Metric(page.listing.Costs.Of(place)))
	}
	entries := []dialog.Entry{{Text: summary}, {}}
	for column, cell := range page.cells[index] {
		entries = append(entries, dialog.Entry{Term: model.ColumnName(view.Data.Source.Columns(), column), Text: cell})
	}
	t.host.ShowPage(view.Data.Origin.File+", line "+formatLine(view.Data, entry.Row), entries)
}

func (t *rowList) Update(width, height int) {
	view := t.session.View
	t.chooser, t.list = region{width: width, height: height}.splitTop(1)
	t.firstColumn = max(min(t.firstColumn, len(view.Data.Source.Columns())-1), 0)

	key := listingKey{view, t.search, t.byCost}
	result, isReady := t.listings.Get(t.host.Jobs(), key, key.list)
	if !isReady || result.err != nil {
		t.page = rowPage{err: result.err}
		t.isLoading = !isReady
		return
	}
	total := t.page.total
	t.requestPage(result.listing)
	if t.page.total != total { // the cursor may now be past the end
		t.requestPage(result.listing)
	}
	t.isLoading = t.page.listing != result.listing || t.page.outcome != t.outcome
}

// requestPage asks for the page that the cursor is on, and keeps the latest that is ready.
func (t *rowList) requestPage(listing *session.Listing) {
	size := max(t.list.tableRows(), 1)
	offset, _ := t.cursor.Window(t.page.total, size)
	key := pageKey{listing, t.outcome, t.session.Series().Flagged(), offset, size}
	t.page, _ = t.pages.GetWithoutCancelling(t.host.Jobs(), key, key.read)
}

func (k listingKey) list(ctx context.Context) listingResult {
	listing, err := k.view.List(ctx, session.Search(k.search), k.byCost)
	return listingResult{listing, err}
}

func (k pageKey) read(ctx context.Context) rowPage {
	view := k.listing.View
	page := rowPage{pageKey: k}
	page.places, page.total = k.listing.Page(k.outcome, k.flagged, k.offset, k.size)
	rows := make([]int, len(page.places))
	for i, place := range page.places {
		rows[i] = view.Ranking.Entry(place).Row
	}
	page.cells, page.err = view.Data.Cells(ctx, rows)
	return page
}

func (t *rowList) Draw(area canvas.Area) {
	t.drawChooser(t.chooser.in(area))
	list := t.list.in(area)
	inside := t.panel().Draw(list)
	switch {
	case t.isLoading:
		drawPlaceholder(inside, "Reading the rows…")
	case t.page.err != nil:
		inside.Paragraph(0, t.page.err.Error(), theme.Warning.Style())
	case t.page.total > 0:
		showsLastColumn := t.drawPage(inside)
		if !showsLastColumn {
			list.Set(list.W-1, 1, '▸', theme.Accent.Bold())
		}
	case t.search != "":
		drawPlaceholder(inside, "None of these rows matches. Press esc to clear the search.")
	case t.outcome.Of(t.unrankedCounts()) > 0:
		drawPlaceholder(inside, "These "+message.Label(t.outcome.IsPositive())+"s have no score, so they are not listed.")
	default:
		drawPlaceholder(inside, "There are none. Press f for another outcome.")
	}
}

// unrankedCounts has the rows without a score as its FN and TN.
func (t *rowList) unrankedCounts() metrics.Confusion {
	ranking := t.page.listing.View.Ranking
	all := ranking.Confusion(ranking.FlagAll())
	return metrics.Confusion{FN: all.FN, TN: all.TN}
}

func (t *rowList) panel() widget.Panel {
	panel := widget.Panel{Title: outcomeTitles[t.outcome], IsHighlighted: t.host.IsHighlighted(TablePart)}
	switch {
	case !t.session.View.Data.HasScores:
	case t.byCost:
		panel.Title += ", by cost in AP"
	default:
		panel.Title += ", by score"
	}
	if t.search != "" {
		panel.Title += `, matching "` + t.search + `"`
	}
	if !t.isLoading && t.page.total > 0 {
		panel.Aside = formatPosition(t.cursor, t.page.total)
	}
	return panel
}

// drawChooser draws a button for each outcome, with its count.
func (t *rowList) drawChooser(line canvas.Area) {
	counts := t.session.Values().Counts
	x := 1
	for _, outcome := range metrics.Outcomes {
		style := theme.OfOutcome(outcome).Style()
		if outcome == t.outcome {
			style = theme.OfOutcome(outcome).Badge()
		}
		end := line.Text(x, 0, " "+outcome.String()+" "+format.CompactCount(outcome.Of(counts))+" ", style)
		line.Sub(x, 0, end-x, 1).OnClick(func() { t.setOutcome(outcome) })
		x = end + 1
	}
}

func (t *rowList) drawPage(area canvas.Area) (showsLastColumn bool) {
	page := t.page
	view := page.listing.View
	file := fileColumnsFrom(view.Data, t.firstColumn, area)
	hasLastColumn := t.firstColumn+len(file.shown) == len(file.names)
	columns := []widget.Column{{Title: "Line"}}
	if view.Data.HasScores {
		columns = append(columns, widget.Column{Title: "Score", Kind: widget.ScoreColumn}, widget.Column{Title: "AP cost"})
		// The file's own column of that name would repeat ours.
		if slices.Equal(view.Data.Origin.Scores, []string{"score"}) && !view.IsEdited() {
			file.shown = slices.DeleteFunc(file.shown, func(column int) bool { return file.names[column] == "score" })
		}
	}

	colour := theme.OfOutcome(page.outcome)
	var rows []widget.Row
	for i, place := range page.places {
		entry := view.Ranking.Entry(place)
		cells := []widget.Cell{mutedCell(formatLine(view.Data, entry.Row))}
		if view.Data.HasScores {
			cells = append(cells,
				widget.Cell{Text: view.FormatScore(entry.Score), Colour: colour},
				widget.Cell{Text: format.Metric(page.listing.Costs.Of(place)), Colour: colour})
		}
		index := page.offset + i
		rows = append(rows, widget.Row{
			Cells:      append(cells, file.cells(page.cells[i])...),
			IsSelected: index == t.cursor.At,
			OnClick:    func() { t.cursor.At = index },
		})
	}
	return widget.Table(area, append(columns, file.columns()...), rows) && hasLastColumn
}

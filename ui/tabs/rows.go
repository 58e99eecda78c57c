package tabs

import (
	"context"
	"fmt"
	"slices"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/session"
	"scorelens/ui/jobs"
	"scorelens/ui/keys"
	"scorelens/ui/widget"
)

// RowsName is the name of the tab that lists the file's rows.
const RowsName = "Rows"

// noRow stands where no row is meant.
const noRow = -1

// rowList is the tab of the file's rows that have one outcome. One job searches
// them, one sorts them, and one reads a page of them from the file.
type rowList struct {
	base
	outcome     metrics.Outcome
	hasOpened   bool // the first outcome has been chosen
	byCost      bool
	search      string
	pair        Pair // narrows the false negatives; the zero value does not
	firstColumn int
	cursor      widget.Cursor
	isOpen      bool // the selected row has the whole tab
	restored    int  // the row of an edit that was just undone, for the cursor to go to

	layout   rowsLayout
	searches jobs.Slot[searchKey, *searchResult]
	listings jobs.Slot[listingKey, *session.Listing]
	pages    jobs.Slot[pageKey, *rowPage]
	// page is the latest that was read. It stays on screen while the threshold or
	// the cursor moves or an edit is made, until the next one is ready.
	page      *rowPage
	isLoading bool // the page is of another list, and is not shown
	err       error

	tables  jobs.Memo[rowTableKey, rowTable]
	table   rowTable
	reader  rowReader
	picture boxPicture
	query   queryPage // of the selected result of a run
}

func newRows(b base) Tab {
	return &rowList{base: b, outcome: metrics.FP, restored: noRow, page: &rowPage{}, query: newQueryPage(b)}
}

func (*rowList) Name() string { return RowsName }

func (t *rowList) Selection() (outcome metrics.Outcome, search string) { return t.outcome, t.search }

func (t *rowList) Actions() []keys.Action {
	help := "show the next of TP, FP, FN and TN (F: the previous)"
	if !t.session.View.Data.Task.HasTrueNegatives() {
		help = "show the next of TP, FP and FN (F: the previous)"
	}
	next := []string{"f"}
	if !t.isOpen { // on an open row, space goes to the next row
		next = append(next, " ")
	}
	outcome := keys.Pair("f", help, t.shiftOutcome, []string{"F"}, next).Hinted("outcome").
		Each("show the previous outcome", "show the next outcome")
	if t.isOpen {
		step := keys.Pair("< >", "go to the previous or the next row (also space)", t.cursor.Move,
			[]string{"<"}, []string{">", " "}).Each("go to the previous row", "go to the next row")
		if t.page.total > 1 {
			step = step.Hinted("row")
		}
		return slices.Concat([]keys.Action{
			step,
			keys.On("esc", "go back to the list", func() { t.isOpen = false }, "esc", "enter").Hinted("list"),
		}, t.flipActions(), t.pictureActions(), t.reader.actions(), []keys.Action{outcome})
	}
	actions := append(t.cursor.Actions(""), outcome)
	if t.selected() != nil {
		actions = append(actions, keys.On("enter", "open the row", func() { t.isOpen = true }, "enter").Hinted("open"))
	}
	actions = slices.Concat(actions, t.flipActions(), t.pictureActions())
	if t.session.View.Data.HasScores {
		help := "sort by " + t.terms().Score + ", or by cost in AP"
		actions = append(actions, keys.On("s", help, t.toggleOrder, "s").Hinted("sort"))
	}
	if t.firstColumn > 0 || t.table.hasMore {
		actions = append(actions,
			keys.Pair("< >", "scroll the columns", t.scrollColumns, []string{"<"}, []string{">"}).Hinted("columns").
				Each("scroll the columns left", "scroll the columns right"))
	}
	if t.search != "" {
		actions = append(actions, keys.On("esc", "clear the search", func() { t.search = "" }, "esc"))
	} else if t.predictedAs() != anyClass {
		back := keys.On("esc", "go back to the classes", t.leavePair, "esc").Hinted("back")
		actions = slices.Insert(actions, 0, back)
	}
	return append(actions, keys.On("ctrl+f", "find text in any cell", t.askSearch, "ctrl+f").Hinted("find"))
}

func (t *rowList) hasBoxes() bool { return t.session.View.Data.Task == model.Detection }

func (t *rowList) pictureActions() []keys.Action {
	if t.layout.picture.isEmpty() {
		return nil
	}
	return []keys.Action{t.picture.action()}
}

// selected is the row under the cursor, or nil if there is none or it has not been read.
func (t *rowList) selected() *pageRow {
	if t.isLoading || t.err != nil {
		return nil
	}
	return t.page.at(t.cursor.At)
}

func (t *rowList) setOutcome(outcome metrics.Outcome) {
	t.outcome = outcome
	t.hasOpened = true
	t.pair = Pair{}
	t.cursor.At = 0
}

func (t *rowList) shiftOutcome(direction int) {
	outcomes := eval.OutcomesOf(t.session.View.Data.Task)
	n := len(outcomes)
	t.setOutcome(outcomes[(int(t.outcome)+direction+n)%n])
}

func (t *rowList) toggleOrder() {
	t.byCost = !t.byCost
	t.cursor.At = 0
}

func (t *rowList) scrollColumns(direction int) {
	if direction < 0 || t.table.hasMore {
		t.firstColumn += direction
	}
}

func (t *rowList) askSearch() {
	const help = "List only the rows that have this text in a cell. The metrics stay as they are."
	t.host.Ask("Find text", help, t.search, func(text string) error {
		t.search = text
		t.cursor.At = 0
		return nil
	})
}

// firstOutcome is the one that the tab opens on: a kind of mistake, unless there are none.
func firstOutcome(counts metrics.Confusion) metrics.Outcome {
	for _, outcome := range []metrics.Outcome{metrics.FP, metrics.FN, metrics.TP} {
		if outcome.Of(counts) > 0 {
			return outcome
		}
	}
	return metrics.FP
}

func (t *rowList) Update(width, height int) {
	if !t.hasOpened {
		t.setOutcome(firstOutcome(t.session.Values().Counts))
	}
	tab := region{width: width, height: height}
	t.layout = t.layOut(tab)
	t.load()
	requested := t.visibleRows()
	t.layout = t.layOut(tab) // the list may have another length now
	if t.visibleRows() > requested {
		t.load()
	}
	t.cursor.Window(t.page.total, t.visibleRows())
	if t.isLoading || t.err != nil {
		return
	}
	t.isOpen = t.isOpen && t.page.total > 0
	t.firstColumn = max(min(t.firstColumn, len(t.page.columns)-1), 0)
	key := rowTableKey{page: t.page, firstColumn: t.firstColumn}
	key.from, key.to = t.cursor.Visible()
	key.width, _ = widget.PanelInside(t.layout.list.width, t.layout.list.height)
	if !t.isOpen {
		t.table = t.tables.Get(key, key.build)
	}
	if row := t.selected(); row != nil && !t.layout.row.isEmpty() {
		t.reader.update(t.host, t.page, row, t.layout.row, t.isOpen)
	}
	if row := t.selected(); row != nil && !t.layout.picture.isEmpty() {
		t.picture.update(t.base, t.page.view.Data, row.Row, t.page.outcome, t.layout.picture)
	}
	t.previewQuery()
}

func (t *rowList) visibleRows() int { return max(t.layout.list.tableRows(), 1) }

// load asks each job for its part, and keeps the latest page that is ready.
func (t *rowList) load() {
	view := t.session.View
	search := searchKey{view.Data, session.Search(t.search)}
	found, isReady := t.searches.Get(t.host.Jobs(), search, search.find)
	t.err = nil
	t.isLoading = !isReady
	if !isReady {
		return
	}
	if found.err != nil {
		t.err = found.err
		return
	}
	key := listingKey{view: view, found: found, byCost: t.byCost, predictedAs: t.predictedAs()}
	cell := t.Cell()
	if cell != nil {
		key.thresholds = fmt.Sprint(cell.Thresholds)
	}
	list := func(context.Context) *session.Listing { return key.list(cell) }
	if listing, isListed := t.listings.Get(t.host.Jobs(), key, list); isListed {
		before := t.page
		t.requestPage(key, listing)
		if t.page != before { // the cursor may have moved, or be past the end
			t.requestPage(key, listing)
		}
	}
	t.isLoading = !t.isOfThisList(t.page, key)
	t.err = t.page.err
}

// isOfThisList reports whether a page is of the list that is asked for, with or without its latest edits.
func (t *rowList) isOfThisList(page *rowPage, key listingKey) bool {
	return page.found == key.found && page.byCost == key.byCost && page.outcome == t.outcome &&
		page.predictedAs == key.predictedAs && page.view.Focus == key.view.Focus
}

// requestPage asks for the rows around the cursor.
func (t *rowList) requestPage(list listingKey, listing *session.Listing) {
	size := t.visibleRows()
	from, _ := t.cursor.Window(t.page.total, size)
	series := t.session.Series()
	thresholds := t.boxThresholds()
	key := pageKey{
		listingKey: list, listing: listing, outcome: t.outcome, flagged: series.Flagged(),
		usesPredictions: series.UsesPredictions, offset: max(from-size, 0), size: 3 * size,
		boxThresholds: fmt.Sprint(thresholds),
	}
	previous := t.page
	models := t.session.Models
	classes := t.session.RowClasses()
	page, _ := t.pages.GetWithoutCancelling(t.host.Jobs(), key, func(ctx context.Context) *rowPage {
		page := key.read(ctx, models, classes, previous)
		page.pairBoxes(thresholds, previous)
		return page
	})
	if page == nil {
		return
	}
	t.page = page
	if t.isOfThisList(previous, list) && page.view != previous.view {
		t.followEdit(previous)
	}
}

// followEdit keeps the cursor on its row as others leave the list or join it. After an
// undo it goes to the row that came back.
func (t *rowList) followEdit(previous *rowPage) {
	index := t.page.indexOf(t.restored)
	t.restored = noRow
	if row := previous.at(t.cursor.At); index < 0 && row != nil {
		index = t.page.indexOf(row.Row)
	}
	if index >= 0 {
		t.cursor.At = index
	}
}

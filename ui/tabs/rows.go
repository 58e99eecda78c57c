package tabs

import (
	"context"
	"fmt"
	"slices"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/filter"
	"scorelens/model/table"
	"scorelens/model/words"
	"scorelens/ui/canvas"
	"scorelens/ui/dialog"
	"scorelens/ui/jobs"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// Rows shows the file's own rows behind one cell of the confusion matrix.
type Rows struct {
	base
	outcome     model.Outcome
	byCost      bool
	filter      string
	firstColumn int
	cursor      widget.Cursor

	listing jobs.Slot[listingKey, listed]
	page    jobs.Slot[pageKey, rowPage]
	shown   rowPage
}

type listingKey struct {
	view   *model.View
	filter string
	byCost bool
}

type listed struct {
	*model.Listing
	err error
}

type pageKey struct {
	listing   *model.Listing
	outcome   model.Outcome
	cut       metrics.Cut
	offset, n int
}

// rowPage is one screenful, read again from the source.
type rowPage struct {
	pageKey
	total  int
	places []metrics.Place
	cells  [][]string
	err    error
}

var outcomeNames = [...]string{model.TP: "Found", model.FP: "False alarms", model.FN: "Missed", model.TN: "Rightly passed"}

// Name is the tab's name.
func (*Rows) Name() string { return RowsName }

// Selection is the outcome whose rows are shown, and the filter on them.
func (t *Rows) Selection() (outcome model.Outcome, filter string) { return t.outcome, t.filter }

// Actions are the tab's keys.
func (t *Rows) Actions() []keys.Action {
	actions := append(t.cursor.Actions(""),
		keys.Pair("f", "show the next of TP, FP, FN and TN (F: the previous)", func(direction int) {
			t.show(model.Outcomes[(int(t.outcome)+direction+len(model.Outcomes))%len(model.Outcomes)])
		}, []string{"F"}, []string{"f", " "}).Hinted("outcome"),
		keys.On("/", "filter the rows", t.askFilter, "/").Hinted("filter"))
	if !t.View.Data.IsHard {
		actions = append(actions, keys.On("s", "sort by score, or by cost in AP", func() { t.byCost, t.cursor.At = !t.byCost, 0 }, "s").Hinted("sort"))
	}
	if t.filter != "" {
		actions = append(actions, keys.On("esc", "drop the filter", func() { t.filter = "" }, "esc"))
	}
	return append(actions,
		keys.On("enter", "show the row in full", t.showRow, "enter").Hinted("row"),
		keys.Pair("< >", "scroll the columns", func(direction int) { t.firstColumn += direction }, []string{"<"}, []string{">"}).Hinted("columns"))
}

func (t *Rows) show(outcome model.Outcome) { t.outcome, t.cursor.At = outcome, 0 }

func (t *Rows) askFilter() {
	t.host.Open(&dialog.Prompt{
		Title: "Filter the rows", Field: dialog.NewField(t.filter),
		Help: "Text to find in any cell, or COLUMN=TEXT, COLUMN>NUMBER or COLUMN<NUMBER. Leave it empty to see every row.",
		Submit: func(text string) error {
			t.filter, t.cursor.At = text, 0
			t.host.Close()
			return nil
		},
	})
}

func (t *Rows) showRow() {
	page, at := t.shown, t.cursor.At-t.shown.offset
	if page.outcome != t.outcome || at < 0 || at >= len(page.cells) {
		return
	}
	view, place := page.listing.View, page.places[at]
	entry := view.Ranking.Entry(place)
	summary := fmt.Sprintf("%s: a %s", page.outcome, model.SideName(place.IsPositive))
	if !view.Data.IsHard {
		summary += fmt.Sprintf(" with score %s, at rank %s. It costs %s of AP.", words.Exact(view.Data.FileScore(entry.Score)),
			words.Count(view.Ranking.ConfusionAt(entry.Score).Flagged()), words.Ratio(page.listing.Costs.Of(place)))
	}
	entries := []dialog.Entry{{Text: summary}, {}}
	for column, cell := range page.cells[at] {
		entries = append(entries, dialog.Entry{Term: table.ColumnName(view.Data.Source.Columns(), column), Text: cell})
	}
	t.host.Open(&dialog.Page{Title: view.Data.Origin.File + ", line " + t.line(entry.Row), Entries: entries})
}

// Draw draws the tab. Until a page for the present threshold has been read,
// the last one stays.
func (t *Rows) Draw(area canvas.Area) {
	chooser, area := area.SplitTop(1)
	t.drawChooser(chooser)
	order := "by score"
	if t.byCost {
		order = "by cost in AP"
	}
	panel := widget.Panel{Title: outcomeNames[t.outcome], IsLit: t.host.IsPointedAt(LedgerPart)}
	if !t.View.Data.IsHard {
		panel.Title += ", " + order
	}
	if t.filter != "" {
		panel.Title += ", matching \"" + t.filter + "\""
	}

	isCurrent := t.read(max(area.H-3, 1))
	if isCurrent && t.shown.total > 0 {
		panel.Aside = words.Count(t.cursor.At+1) + " of " + words.Count(t.shown.total)
	}
	switch inside := panel.Draw(area); {
	case !isCurrent:
		say(inside, "Reading the rows…")
	case t.shown.err != nil:
		inside.Paragraph(0, t.shown.err.Error(), theme.Warning.Style())
	case t.shown.total == 0 && t.filter != "":
		say(inside, "None of these rows matches. esc drops the filter.")
	case t.shown.total == 0:
		say(inside, "There are none. f shows another outcome.")
	default:
		if !t.drawPage(inside) {
			area.Set(area.W-1, 1, '▸', theme.Accent.Bold())
		}
	}
}

// read asks for the page that should be showing, and reports whether the one
// at hand is at least of the same list.
func (t *Rows) read(height int) bool {
	key := listingKey{t.View, t.filter, t.byCost}
	list, isFresh := t.listing.Get(t.host.Jobs(), key, func(ctx context.Context) listed {
		listing, err := key.view.List(ctx, filter.Parse(key.filter, key.view.Data.Source.Columns()), key.byCost)
		return listed{listing, err}
	})
	if !isFresh || list.err != nil {
		t.shown = rowPage{err: list.err}
		return isFresh
	}
	offset, _ := t.cursor.Window(t.shown.total, height)
	wanted := pageKey{list.Listing, t.outcome, t.Cut(), offset, height}
	page, _ := t.page.GetEach(t.host.Jobs(), wanted, func(ctx context.Context) rowPage {
		page := rowPage{pageKey: wanted}
		page.places, page.total = wanted.listing.Page(wanted.outcome, wanted.cut, wanted.offset, wanted.n)
		rows := make([]int, len(page.places))
		for i, place := range page.places {
			rows[i] = key.view.Ranking.Entry(place).Row
		}
		page.cells, page.err = key.view.Data.Cells(ctx, rows)
		return page
	})
	hasResized := page.total != t.shown.total
	if t.shown = page; hasResized { // the window may now lie past the end
		return t.read(height)
	}
	return page.listing == list.Listing && page.outcome == t.outcome
}

func (t *Rows) drawChooser(line canvas.Area) {
	counts, x := t.Figures().Counts, 1
	for _, outcome := range model.Outcomes {
		style := theme.OfOutcome(outcome).Style()
		if outcome == t.outcome {
			style = theme.OfOutcome(outcome).Badge()
		}
		end := line.Text(x, 0, " "+outcome.String()+" "+words.Compact(outcome.Of(counts))+" ", style)
		line.Sub(x, 0, end-x, 1).OnClick(func() { t.show(outcome) })
		x = end + 1
	}
}

// drawPage reports whether the last column is in sight.
func (t *Rows) drawPage(area canvas.Area) bool {
	page, view := t.shown, t.shown.listing.View
	t.firstColumn = max(min(t.firstColumn, len(view.Data.Source.Columns())-1), 0)
	own := columnsFrom(view.Data, t.firstColumn, area)
	reachesEnd := t.firstColumn+len(own.shown) == len(own.names)
	if slices.Equal(view.Data.Origin.Scores, []string{"score"}) && !view.Data.IsHard && !view.IsEdited() { // it would show twice
		own.shown = slices.DeleteFunc(own.shown, func(column int) bool { return own.names[column] == "score" })
	}

	columns := []widget.Column{{Title: "line"}, {Title: "score", IsScore: true}, {Title: "AP cost"}}
	if view.Data.IsHard {
		columns = columns[:1]
	}
	fixed := len(columns)
	var rows []widget.Row
	for i, place := range page.places {
		entry, colour := view.Ranking.Entry(place), theme.OfOutcome(page.outcome)
		cells := slices.Clip([]widget.Cell{muted(t.line(entry.Row)), {Text: t.View.SpellScore(entry.Score), Colour: colour}, {Text: words.Ratio(page.listing.Costs.Of(place)), Colour: colour}}[:fixed])
		rows = append(rows, widget.Row{Cells: append(cells, own.cells(page.cells[i])...), IsSelected: page.offset+i == t.cursor.At, OnClick: func() { t.cursor.At = page.offset + i }})
	}
	return widget.Table(area, append(columns, own.columns()...), rows) && reachesEnd
}

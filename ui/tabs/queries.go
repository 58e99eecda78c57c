package tabs

import (
	"context"

	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/plot"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/jobs"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// QueriesName is the name of the tab that lists the queries of a run.
const QueriesName = "Queries"

// queryColumn is a number of each query, by which they can be sorted.
type queryColumn struct {
	title, order string
	of           func(query *eval.Result) float64
	isLoss       bool // the highest is the worst
	dropOrder    int
	metric       *eval.Metric
}

func queryMetric(m *eval.Metric, title string, dropOrder int) queryColumn {
	of := func(query *eval.Result) float64 { return query.Of(m) }
	return queryColumn{title: title, order: "lowest " + title + " first", of: of, dropOrder: dropOrder, metric: m}
}

func rankedLow(query *eval.Result) float64    { return query.Losses().RankedLow }
func notRetrieved(query *eval.Result) float64 { return query.Losses().NotRetrieved }

var queryColumns = []queryColumn{
	queryMetric(eval.AveragePrecision, "AP", 0),
	{"Ranked low", "most AP lost to low ranks first", rankedLow, true, 1, eval.AveragePrecision},
	{"Not found", "most AP lost to items not found first", notRetrieved, true, 1, eval.AveragePrecision},
	queryMetric(eval.NDCG, "nDCG", 3),
	queryMetric(eval.ReciprocalRank, "RR", 4),
}

// queryList is the tab of a run's queries, each with a strip of its first results.
// With one query in view, that query's page takes its place.
type queryList struct {
	base
	sortedBy int // an index into queryColumns; one past them is the order of the names
	orders   jobs.Slot[queryOrderKey, queryOrder]
	order    queryOrder // empty until it is ready
	cursor   widget.Cursor
	list     region
	preview  region // for the selected query's page, where there is room
	page     queryPage
	standIn  queriesPanel // shown while the results are hidden
}

type queryOrderKey struct {
	run      *eval.Result
	sortedBy int
}

// queryOrder lists the indexes of a run's queries, and gives each one's place in that list.
type queryOrder struct {
	queries, places []int
	nameWidth       int
}

func newQueryOrder(run *eval.Result, queries []int) queryOrder {
	places := make([]int, len(queries))
	for place, query := range queries {
		places[query] = place
	}
	return queryOrder{queries, places, widestName(run)}
}

// widestName takes a pass over the groups or the queries. Its width keeps a table's columns still while it scrolls.
func widestName(run *eval.Result) int {
	width := 0
	for _, query := range run.Groups {
		width = max(width, format.Width(query.Name))
	}
	return width
}

func (k queryOrderKey) sort(context.Context) queryOrder {
	queries := k.run.Groups
	if k.sortedBy == 0 {
		return newQueryOrder(k.run, k.run.WorstQueries())
	}
	return newQueryOrder(k.run, eval.Ascending(len(queries), func(i int) float64 {
		switch {
		case k.sortedBy == len(queryColumns):
			return float64(i)
		case queryColumns[k.sortedBy].isLoss:
			return -queryColumns[k.sortedBy].of(queries[i])
		}
		return queryColumns[k.sortedBy].of(queries[i])
	}))
}

func newQueries(b base) Tab {
	return &queryList{base: b, page: newQueryPage(b), standIn: queriesPanel{base: b}}
}

func (*queryList) Name() string { return QueriesName }

// SelectedMetric is the one that the glossary opens on.
func (t *queryList) SelectedMetric() *eval.Metric {
	if t.sortedBy == len(queryColumns) {
		return nil
	}
	return queryColumns[t.sortedBy].metric
}

func (t *queryList) isOpen() bool { return t.session.View.Group != "" }

func (t *queryList) Plot() (plot.Kind, []session.Series) { return plot.PrecisionRecall, t.series() }

func (t *queryList) Actions() []keys.Action {
	if t.isOpen() {
		return t.page.actions(func(direction int) {
			t.cursor.Move(direction)
			t.openSelected()
		}, t.page.close)
	}
	sort := func() {
		t.sortedBy = (t.sortedBy + 1) % (len(queryColumns) + 1)
		t.cursor.At = 0
	}
	return append(t.cursor.Actions("query"),
		keys.On("enter", "show the query's ranking", t.openSelected, "enter").Hinted("open"),
		keys.On("s", "sort by the next column, the worst first, or by name", sort, "s").Hinted("sort"))
}

func (t *queryList) openSelected() {
	if t.order.queries != nil {
		t.openQuery(t.session.View.Focus.Model, t.order.queries[t.cursor.At])
	}
}

func (t *queryList) Update(width, height int) {
	const minHeightForPreview = 28
	key := queryOrderKey{t.session.Result(), t.sortedBy}
	order, isReady := t.orders.Get(t.host.Jobs(), key, key.sort)
	t.order = queryOrder{}
	if isReady {
		t.order = order
	}
	all := region{width: width, height: height}
	t.list, t.preview = all, region{}
	if needed := len(key.run.Groups) + 3; height >= minHeightForPreview || height-needed >= minQueryPageHeight {
		t.list, t.preview = all.splitTop(min(needed, height/2))
	}
	if t.isOpen() {
		// The cursor follows a query that was opened elsewhere, and is left alone while the next one is on its way.
		if view := t.session.View; isReady && view != t.page.view {
			t.cursor.At = order.places[view.Focus.Group]
		}
		t.cursor.Window(len(key.run.Groups), t.list.tableRows())
		t.page.update(t.session.View, all)
		return
	}
	t.cursor.Window(len(key.run.Groups), t.list.tableRows())
	if isReady && !t.preview.isEmpty() {
		t.page.preview(order.queries[t.cursor.At], t.preview)
	}
}

func (t *queryList) Draw(area canvas.Area) {
	total := len(t.session.Result().Groups)
	if t.isOpen() {
		t.page.draw(area, formatPosition(t.cursor, total))
		return
	}
	t.list.draw(area, t.drawList)
	if t.order.queries != nil && !t.preview.isEmpty() {
		t.page.draw(area, "")
		t.preview.in(area).OnClick(t.openSelected)
	}
}

func (t *queryList) drawList(area canvas.Area) {
	run, series := t.session.Result(), t.session.Series()
	order := "by name"
	if t.sortedBy < len(queryColumns) {
		order = queryColumns[t.sortedBy].order
	}
	title := message.Queries(len(run.Groups)) + ", " + order
	const losses, frameWidth = "ranked low + not found = 1 − AP · ", 10
	panel := widget.Panel{Title: title, Aside: formatPosition(t.cursor, len(run.Groups))}
	if area.Width(title+losses+panel.Aside)+frameWidth <= area.W {
		panel.Aside = losses + panel.Aside
	}
	inside := panel.Draw(area)
	drawStripLegend(area)
	if t.order.queries == nil {
		return
	}
	name := queryNameColumn(t.order.nameWidth, inside.W)
	columns := []widget.Column{name, {Title: "Relevant", DropOrder: 2}}
	for i, column := range queryColumns {
		header := widget.Column{Title: column.title, DropOrder: column.dropOrder}
		if i == t.sortedBy {
			header.Title, header.DropOrder = header.Title+sortArrow(column.isLoss), 0
		}
		columns = append(columns, header)
	}
	columns = append(columns, widget.Column{Title: "Top results", Kind: widget.BarColumn, MinWidth: min(21, inside.W/4+2)})
	var rows []widget.Row
	from, to := t.cursor.Visible()
	for place := from; place < to; place++ {
		query := run.Groups[t.order.queries[place]]
		cells := []widget.Cell{queryNameCell(query, name), mutedCell(format.Count(query.Of(eval.Positives)))}
		for _, column := range queryColumns {
			cells = append(cells, zeroMutedCell(column.of(query)))
		}
		rows = append(rows, widget.Row{
			Cells:      append(cells, stripCell(query, series.CutoffOf(query), run.Depth())),
			IsSelected: place == t.cursor.At, OnClick: func() { t.cursor.At = place },
		})
	}
	widget.Table(inside, columns, rows)
}

// queryNameColumn leaves most of a table's width to the numbers and the strips.
func queryNameColumn(nameWidth, tableWidth int) widget.Column {
	const title = "Query"
	width := max(min(nameWidth, tableWidth*2/7-1), len(title))
	return widget.Column{Title: title, Kind: widget.NameColumn, MinWidth: width}
}

func queryNameCell(query *eval.Result, column widget.Column) widget.Cell {
	return textCell(format.TruncateMiddle(format.Clean(query.Name), column.MinWidth))
}

func zeroMutedCell(value float64) widget.Cell {
	cell := metricCell(value)
	if cell.Text == format.Metric(0) {
		cell.Colour = theme.Muted
	}
	return cell
}

// openQuery puts a query of a run in view, or all of them for [session.AllRows].
func (b base) openQuery(run, query int) {
	b.host.Refocus(func(session.Focus) session.Focus { return session.Focus{Model: run, Group: query} })
}

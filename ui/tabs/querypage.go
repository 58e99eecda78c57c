package tabs

import (
	"context"

	"scorelens/metrics/retrieval"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/jobs"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// minQueryPageHeight is enough for a ranking beside its curve.
const minQueryPageHeight = 10

// queryPage shows one query's ranking, with the curve and the ledger that any ranking has.
type queryPage struct {
	base
	view *session.View // the query that is open; nil during a preview
	// shown draws the curve and the ledger. During a preview its session is a copy that has the query in view.
	shown    threshold
	previews jobs.Memo[previewKey, *session.View]
	layout   struct{ list, curve, ledger region }
	top      int // the first line of the list that is shown
	cutoff   int // at the last update
	// marked is a result to point at and keep in sight, or nil. With one, a narrow page has only the ranking.
	marked *pageRow

	items jobs.Slot[itemsKey, itemNames]
	names itemNames
}

type previewKey struct {
	run   *eval.Result
	query int
}

type itemsKey struct {
	query    *eval.Result
	from, to int
}

// itemNames holds the names of some of a query's rows.
type itemNames struct {
	itemsKey
	names []string
	err   error
}

func (k itemsKey) read(ctx context.Context) itemNames {
	var rows []int
	for index := k.from; index < k.to; index++ {
		rows = append(rows, k.query.QueryRow(index))
	}
	names, err := k.query.Data.Items(ctx, rows)
	return itemNames{k, names, err}
}

func (n itemNames) of(query *eval.Result, index int) string {
	if n.query != query || n.err != nil || index < n.from || index >= n.to {
		return ""
	}
	return n.names[index-n.from]
}

func newQueryPage(b base) queryPage { return queryPage{base: b} }

// close puts all the queries of the run in view.
func (p *queryPage) close() { p.openQuery(p.session.View.Focus.Model, session.AllRows) }

// actions take what goes to the previous or the next query of a list, and what goes back to that list.
func (p *queryPage) actions(shift func(direction int), back func()) []keys.Action {
	actions := []keys.Action{
		keys.Pair("< >", "go to the previous or the next query (also space)", shift,
			[]string{"<"}, []string{">", " "}).Each("go to the previous query", "go to the next query").Hinted("query"),
		keys.On("esc", "go back to the list", back, "esc", "enter").Hinted("list"),
	}
	if p.view == nil || p.lines() <= p.layout.list.tableRows() {
		return actions
	}
	scroll := func(by int) { p.top += by }
	return append(actions, keys.Scroll("scroll the ranking", "scroll", p.layout.list.tableRows()-1, p.lines(), scroll)...)
}

func (p *queryPage) query() *eval.Result { return p.shown.session.View.Result() }

// lines counts the results, the line for the cut-off, and any that were never retrieved with a line above them.
func (p *queryPage) lines() int {
	query := p.query()
	return query.QueryLen() + 1 + min(query.QueryLen()-len(query.Retrieved()), 1)
}

// update shows the query in view.
func (p *queryPage) update(view *session.View, all region) {
	isNew := view != p.view
	p.view = view
	p.show(p.session, isNew, all)
}

// preview shows a query of the run in view, without putting it in view.
func (p *queryPage) preview(query int, all region) {
	view := p.previews.Get(previewKey{p.session.Result(), query}, func() *session.View {
		return session.NewView(p.session.Evaluation, session.Focus{Model: p.session.View.Focus.Model, Group: query})
	})
	isNew := p.shown.session == nil || p.shown.session.View != view
	p.view = nil
	p.show(p.session.Showing(view), isNew, all)
}

func (p *queryPage) show(s *session.Session, isNew bool, all region) {
	p.shown.base = base{session: s, host: p.host}
	p.shown.curve.base = p.shown.base
	p.shown.curve.update(p.shown.lastFlaggedStep())
	p.layOut(all)

	query, height := p.query(), max(p.layout.list.tableRows(), 1)
	cutoff := min(s.Series().CutoffOf(query), len(query.Retrieved()))
	switch {
	case p.marked != nil && p.marked.IsRanked():
		p.top = retrieval.Cutoff(p.marked.Score) + 2 - height
	case p.marked != nil:
		p.top = p.lines()
	case isNew:
		p.top = 0
	case cutoff != p.cutoff: // keep its line in sight
		p.top = max(min(p.top, cutoff-1), cutoff+2-height)
	}
	p.cutoff = cutoff
	p.top = max(min(p.top, p.lines()-height), 0)
	// The names are read in overlapping blocks, so that scrolling seldom waits for the file.
	block := p.top / height * height
	key := itemsKey{query, max(block-height-2, 0), min(block+3*height, query.QueryLen())}
	p.names, _ = p.items.GetWithoutCancelling(p.host.Jobs(), key, key.read)
}

func (p *queryPage) layOut(all region) {
	const ledgerHeight, minWidthBesideMark = 8, 80
	l := &p.layout
	l.list, l.curve, l.ledger = all, region{}, region{}
	switch {
	case p.marked != nil && all.width < minWidthBesideMark:
		return
	case all.width >= 110 && all.height >= minQueryPageHeight+ledgerHeight:
		l.list, l.curve = all.splitLeft(all.width * 2 / 5)
		l.curve, l.ledger = l.curve.splitBottom(p.shown.ledgerHeight(max(all.height*2/5, ledgerHeight)))
		return
	case all.height >= minQueryPageHeight+ledgerHeight:
		l.list, l.ledger = all.splitBottom(p.shown.ledgerHeight(max(all.height/3, ledgerHeight)))
	}
	if all.width >= 72 {
		l.list, l.curve = l.list.splitRight(all.width * 2 / 5)
	}
}

// draw takes the tab's whole area, and the query's place in its list.
func (p *queryPage) draw(area canvas.Area, position string) {
	p.layout.list.draw(area, func(area canvas.Area) { p.drawRanking(area, position) })
	query := p.query()
	if query.Of(eval.Positives) == 0 {
		p.layout.curve.draw(area, func(area canvas.Area) {
			drawPlaceholder(widget.Panel{Title: prCurveTitle}.Draw(area), "Nothing is relevant, so there is no curve.")
		})
		p.layout.ledger.draw(area, func(area canvas.Area) {
			drawPlaceholder(widget.Panel{Title: "AP"}.Draw(area), "Such a query scores 0, whatever is retrieved.")
		})
		return
	}
	p.layout.curve.draw(area, p.shown.curve.draw)
	p.layout.ledger.draw(area, p.shown.drawLedger)
}

func (p *queryPage) drawRanking(area canvas.Area, position string) {
	query := p.query()
	title := format.TruncateMiddle(format.Clean(query.Name), max(area.W-len(position)-10, 8))
	inside := widget.Panel{Title: title, Aside: position}.Draw(area)
	if p.names.query == query && p.names.err != nil {
		inside.Paragraph(0, p.names.err.Error(), theme.Warning.Style())
		return
	}
	var rows []widget.Row
	for line := p.top; line < min(p.top+inside.H-1, p.lines()); line++ {
		rows = append(rows, p.rowAt(line))
	}
	widget.Table(inside, []widget.Column{
		{Title: "Rank", MinWidth: len(format.Count(len(query.Retrieved())))},
		{Title: "Grade", Kind: widget.TextColumn, MinWidth: len("o unjudged")},
		{Title: "Score", Kind: widget.ScoreColumn, DropOrder: 1},
		{Title: "Item", Kind: widget.NameColumn},
	}, rows)
	if inside.H < area.H {
		summary := " AP " + format.Metric(query.Of(eval.AveragePrecision)) + " · nDCG " + format.Metric(query.Of(eval.NDCG))
		border := area.Inset(2, 0)
		missing := query.QueryLen() - len(query.Retrieved())
		longer := summary + " · " + format.Count(missing) + " not retrieved"
		if missing > 0 && border.Width(longer) < border.W {
			summary = longer
		}
		border.Text(0, area.H-1, summary+" ", theme.Muted.Style())
	}
}

func (p *queryPage) rowAt(line int) widget.Row {
	query := p.query()
	retrieved := query.Retrieved()
	index := line
	switch {
	case line == p.cutoff:
		return widget.Row{Divider: "↑ flagged: " + p.shown.session.Series().Criterion()}
	case line == len(retrieved)+1:
		return widget.Row{Divider: "↓ relevant, and never retrieved"}
	case line > len(retrieved):
		index -= 2
	case line > p.cutoff:
		index--
	}
	row, run := query.QueryRow(index), query.Data.Run
	judged := judgementOf(query.Data, row)
	grade := widget.Cell{Draw: func(box canvas.Area) {
		style := judged.colour(index < p.cutoff).Style()
		box.Set(0, 0, judged.glyph, style)
		box.Text(2, 0, formatGrade(query.Data, row), style)
	}}
	item := itemOrLine(query.Data, row, p.names.of(query, index))
	listed := widget.Row{IsSelected: p.marked != nil && row == p.marked.Row, Cells: []widget.Cell{
		{}, grade, textCell(session.FormatResultScore(run, row)), textCell(item),
	}}
	if index < len(retrieved) {
		listed.Cells[0].Text = format.Count(index + 1)
		listed.OnClick = func() { p.session.SetCutoff(index + 1) }
		tiesWith := func(other int) bool {
			return run.Scores != nil && other >= 0 && other < len(retrieved) && run.Scores[retrieved[other]] == run.Scores[row]
		}
		if tiesWith(index-1) || tiesWith(index+1) {
			listed.Cells[0].Text = "=" + listed.Cells[0].Text
		}
	}
	return listed
}

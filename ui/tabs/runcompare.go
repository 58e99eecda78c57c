package tabs

import (
	"context"
	"slices"

	"scorelens/metrics"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/plot"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/chart"
	"scorelens/ui/jobs"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// runCompare sets a run against the baseline: the paired differences over the queries, both mean
// curves, and the queries that moved most. With one query in view, that query's page takes its place.
type runCompare struct {
	base
	pairs  jobs.Slot[*eval.Result, *runPair]
	pair   *runPair // nil until it is ready
	cursor widget.Cursor
	layout struct{ runs, differences, curves, movers region }
	page   queryPage
	// leftBaseline is set while the query is one that took the view from the baseline to the later run.
	leftBaseline bool
}

// runPair is a later run beside the baseline.
type runPair struct {
	later       int
	series      []session.Series // the baseline's, and the later run's
	differences differencesPanel
	chart       *chart.Chart
	movers      []eval.QueryChange // the queries whose AP differs, from the one that moved most
	record      string
	nameWidth   int
}

// newRunPair is slow.
func newRunPair(e *eval.Evaluation, later int) *runPair {
	p := &runPair{later: later, nameWidth: widestName(e.Models[later])}
	for number, run := range []int{0, later} {
		view := session.NewView(e, session.Focus{Model: run, Group: session.AllRows})
		p.series = append(p.series, session.Series{Name: view.Data.Name, View: view, Number: number})
	}
	curves := plot.MeanCurves(p.series)
	curves.Lines[0].Style = plot.Filled // the baseline shows even where the other curve covers it
	p.chart = chart.New(curves)
	at := slices.IndexFunc(e.Comparisons, func(c eval.Comparison) bool { return c.Model == e.Models[later] })
	if at < 0 {
		p.differences.verdict = "No paired comparison. It needs queries with the same judgements in both runs."
		return p
	}
	c := &e.Comparisons[at]
	p.differences = differencesPanel{comparison: c, differences: c.Defined(), verdict: c.Verdict()}
	wins, losses, ties := c.Record()
	p.movers = c.Queries[:wins+losses]
	p.record = format.Count(wins) + " won · " + format.Count(losses) + " lost · " + format.Count(ties) + " tied"
	return p
}

func newRunCompare(b base) Tab {
	if len(b.session.Models) < 2 {
		return nil
	}
	return &runCompare{base: b, page: newQueryPage(b)}
}

func (*runCompare) Name() string { return CompareName }

func (t *runCompare) isOpen() bool { return t.session.View.Group != "" }

func (t *runCompare) Plot() (plot.Kind, []session.Series) {
	if t.pair == nil || t.isOpen() {
		return plot.PrecisionRecall, t.series()
	}
	return plot.PrecisionRecall, t.pair.series
}

func (t *runCompare) Actions() []keys.Action {
	if t.isOpen() {
		return t.page.actions(func(direction int) {
			t.cursor.Move(direction)
			t.openSelected()
		}, t.closeQuery)
	}
	if t.pair == nil || len(t.pair.movers) == 0 {
		return nil
	}
	return append(t.cursor.Actions("query"),
		keys.On("enter", "show the query's ranking", t.openSelected, "enter").Hinted("open"))
}

// openSelected shows the query in the later run, or goes on showing the baseline's.
func (t *runCompare) openSelected() {
	if t.pair == nil || len(t.pair.movers) == 0 {
		return
	}
	mover := t.pair.movers[t.cursor.At]
	isOnBaseline := t.session.View.Focus.Model == 0
	if !t.isOpen() {
		t.leftBaseline = isOnBaseline
	}
	if t.isOpen() && isOnBaseline {
		t.openQuery(0, mover.Before.QueryIndex())
	} else {
		t.openQuery(t.pair.later, mover.After.QueryIndex())
	}
}

// closeQuery goes back to the list, and to the baseline if opening the query left it.
func (t *runCompare) closeQuery() {
	if t.leftBaseline {
		t.openQuery(0, session.AllRows)
	} else {
		t.page.close()
	}
	t.leftBaseline = false
}

func (t *runCompare) Update(width, height int) {
	evaluation, later := t.session.Evaluation, comparedModel(t.session)
	pair, isReady := t.pairs.Get(t.host.Jobs(), evaluation.Models[later], func(context.Context) *runPair {
		return newRunPair(evaluation, later)
	})
	all := region{width: width, height: height}
	if t.isOpen() {
		t.page.update(t.session.View, all)
	}
	t.pair = nil
	if !isReady {
		return
	}
	t.pair = pair
	t.layOut(all)
	t.cursor.Window(len(pair.movers), t.layout.movers.tableRows())
}

// layOut puts the movers under the rest. The table of runs and the curves are shown where there is room.
func (t *runCompare) layOut(all region) {
	const widthForCurves, minMoversHeight, maxRuns, frame = 110, 6, 6, 3
	l := &t.layout
	curvesWidth := 0
	if all.width >= widthForCurves {
		curvesWidth = all.width * 2 / 5
	}
	needed := t.pair.differences.height(all.width - curvesWidth)
	runs := min(len(t.session.Models), maxRuns) + frame
	if all.height < needed+runs+minMoversHeight+frame {
		runs = 0
	}
	var top region
	top, l.movers = all.splitTop(min(runs+needed, max(all.height-minMoversHeight, all.height/2)))
	top, l.curves = top.splitRight(curvesWidth)
	l.runs, l.differences = top.splitTop(runs)
}

// drawRuns lists the runs' means, as far as the one that is compared.
func (t *runCompare) drawRuns(area canvas.Area) {
	runs := t.session.Models
	inside := widget.Panel{Title: format.Plural(len(runs), "run"), Aside: "the first is the baseline"}.Draw(area)
	means := eval.QueryMetrics()
	columns := []widget.Column{{Title: "Run", Kind: widget.NameColumn}}
	for i, m := range means {
		columns = append(columns, widget.Column{Title: m.NameIn(runs[0]), DropOrder: i})
	}
	var rows []widget.Row
	for index := max(t.pair.later+2-inside.H, 0); index < len(runs) && len(rows) < inside.H; index++ {
		row := widget.Row{Cells: []widget.Cell{textCell(runs[index].Name)}}
		switch index {
		case 0:
			row.Cells[0].Colour = theme.OfPlotColour(baselineColour)
		case t.pair.later:
			row.Cells[0].Colour = theme.OfPlotColour(comparedColour)
		}
		for _, m := range means {
			row.Cells = append(row.Cells, metricCell(runs[index].Of(m)))
		}
		row.OnClick = func() { t.openQuery(index, session.AllRows) }
		rows = append(rows, row)
	}
	widget.Table(inside, columns, rows)
}

func (t *runCompare) Draw(area canvas.Area) {
	switch {
	case t.isOpen():
		t.page.draw(area, format.TruncateMiddle(format.Clean(t.session.View.Data.Name), 16))
	case t.pair != nil:
		t.layout.runs.draw(area, t.drawRuns)
		t.layout.differences.draw(area, t.drawDifferences)
		t.layout.curves.draw(area, func(area canvas.Area) {
			inside := widget.Panel{Title: "Mean of the queries' curves", Aside: "area = MAP"}.Draw(area)
			below := chart.LegendWithShade(inside, t.pair.chart.Plot(), theme.AccentShade)
			t.pair.chart.Draw(below, nil, chart.Band{To: 1, Shade: theme.AccentShade})
		})
		t.layout.movers.draw(area, t.drawMovers)
	}
}

// drawDifferences also gives both runs' MAP, where there is no room for the table of runs.
func (t *runCompare) drawDifferences(area canvas.Area) {
	t.pair.differences.draw(area)
	if _, inside := widget.PanelInside(area.W, area.H); t.layout.runs.isEmpty() && inside < area.H {
		before, after := t.session.Models[0], t.session.Models[t.pair.later]
		means := " MAP " + format.Metric(before.Primary()) + " → " + format.Metric(after.Primary()) + " "
		area.Inset(2, 0).Text(0, area.H-1, means, theme.Plain.Bold())
	}
}

func (t *runCompare) drawMovers(area canvas.Area) {
	p := t.pair
	inside := widget.Panel{Title: "Queries that moved most", Aside: p.record}.Draw(area)
	switch {
	case p.differences.comparison == nil:
		return
	case len(p.movers) == 0:
		drawPlaceholder(inside, "Every query has the same AP in both runs.")
		return
	}
	drawStripLegend(area)
	before, after := t.session.SeriesOf(p.series[0].View), t.session.SeriesOf(p.series[1].View)
	name := queryNameColumn(p.nameWidth, inside.W)
	depth := max(before.View.Result().Depth(), after.View.Result().Depth())
	var rows []widget.Row
	from, to := t.cursor.Visible()
	for place := from; place < to; place++ {
		mover := p.movers[place]
		rows = append(rows, widget.Row{
			IsSelected: place == t.cursor.At, OnClick: func() { t.cursor.At = place },
			Cells: []widget.Cell{
				queryNameCell(mover.After, name),
				textCell(format.Signed(mover.Difference())),
				{Text: format.Metric(mover.Before.Primary()) + " → " + format.Metric(mover.After.Primary()), Colour: theme.Muted},
				stripCell(mover.Before, before.CutoffOf(mover.Before), depth),
				stripCell(mover.After, after.CutoffOf(mover.After), depth),
				changeCell(mover.Difference()),
			},
		})
	}
	stripWidth := max((inside.W-name.MinWidth-len("  -0.000  0.000 > 0.000    "))/2-1, 8)
	stripWidth = min(stripWidth, max(t.session.Depth()+2, 16))
	strip := func(s session.Series) widget.Column {
		title := format.TruncateMiddle(format.Clean(s.Name), stripWidth)
		return widget.Column{Title: title, Kind: widget.TextColumn, MinWidth: stripWidth, DropOrder: 1}
	}
	widget.Table(inside, []widget.Column{
		name, {Title: "ΔAP"}, {Title: "AP", DropOrder: 2}, strip(p.series[0]), strip(p.series[1]),
		{Title: "ΔAP, -1 to +1", Kind: widget.BarColumn, DropOrder: 3},
	}, rows)
}

// changeCell draws a change in AP as a dot at the end of a line from 0.
func changeCell(change float64) widget.Cell {
	axis := intervalAxis{Range: metrics.Range{Low: -1, High: 1}}
	return widget.Cell{Draw: func(line canvas.Area) {
		axis.drawInterval(line, change, metrics.Interval{Low: min(change, 0), High: max(change, 0)}, theme.Plain)
	}}
}

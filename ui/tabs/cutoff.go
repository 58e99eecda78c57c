package tabs

import (
	"context"
	"math"

	"scorelens/metrics"
	"scorelens/metrics/retrieval"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/plot"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/chart"
	"scorelens/ui/jobs"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// CutoffName is the name of the first tab of search results.
const CutoffName = "Cut-off"

// cutoff is the first tab of search results. It shows the mean curve, the metrics at
// the cut-off, and what each rank adds to MAP, for all the queries or for the one in view.
type cutoff struct {
	base
	layout cutoffLayout

	curves   jobs.Slot[*session.View, *chart.Chart]
	curve    *chart.Chart // nil until it is ready
	earnings jobs.Slot[earnedKey, earnedCurve]
	earned   earnedCurve
	byKs     jobs.Memo[*session.View, *chart.Chart]
	byK      *chart.Chart
}

type cutoffLayout struct{ curve, metrics, byK, ledger region }

type earnedKey struct {
	view    *session.View
	flagged session.Flagged
}

// earnedCurve bounds the part of a view's mean curve that its flagged results earn.
type earnedCurve struct {
	view    *session.View
	heights []float64
}

func newCutoff(b base) Tab { return &cutoff{base: b} }

func (*cutoff) Name() string { return CutoffName }

func (*cutoff) masksResults() {}

// visibility is that of every value on the tab, since each tells of the queries' APs.
func (t *cutoff) visibility() Visibility { return t.visible().of(eval.AveragePrecision) }

func (t *cutoff) Plot() (plot.Kind, []session.Series) { return plot.PrecisionRecall, t.series() }

// Actions go down the list of ranks, which is the same as moving k.
func (t *cutoff) Actions() []keys.Action {
	const page = 10
	return keys.Scroll("move the cut-off up or down the ranks", "", page, t.session.Depth(), t.session.StepCutoff)
}

func (t *cutoff) Update(width, height int) {
	t.layout = layOutCutoff(region{width: width, height: height}, t.session.View.Result().Depth())
	series := t.session.Series()
	view := series.View
	if !t.layout.byK.isEmpty() {
		t.byK = t.byKs.Get(view, func() *chart.Chart { return chart.New(plot.ByCutoff(t.series())) })
	}
	if t.layout.curve.isEmpty() {
		return
	}
	curve, isReady := t.curves.Get(t.host.Jobs(), view, func(context.Context) *chart.Chart {
		return chart.New(plot.MeanCurves([]session.Series{series}))
	})
	t.curve = nil
	if isReady {
		t.curve = curve
	}
	key := earnedKey{view, series.Flagged()}
	t.earned, _ = t.earnings.GetWithoutCancelling(t.host.Jobs(), key, func(context.Context) earnedCurve {
		return earnedCurve{view, view.Result().MeanCurve(series.CutoffOf)}
	})
}

func layOutCutoff(all region, depth int) (l cutoffLayout) {
	const metricsWidth, metricsHeight, minCurveHeight, minLedgerHeight = 38, 9, 9, 8
	const ledgerFrame = 5 // two borders, the header, and the two lines of losses
	top := all
	if spare := all.height - minCurveHeight; spare >= minLedgerHeight {
		top, l.ledger = all.splitBottom(min(spare, depth+ledgerFrame, max(all.height*2/5, minLedgerHeight+1)))
	}
	switch {
	case all.width >= 110 && top.height >= metricsHeight+10:
		l.curve, l.metrics = top.splitRight(all.width * 2 / 5)
		l.metrics, l.byK = l.metrics.splitTop(metricsHeight)
	case all.width >= 64:
		l.curve, l.metrics = top.splitRight(max(metricsWidth, all.width*2/5))
	default:
		l.metrics = top
	}
	return l
}

func (t *cutoff) Draw(area canvas.Area) {
	t.layout.curve.draw(area, t.drawCurve)
	t.layout.metrics.draw(area, t.drawMetrics)
	t.layout.byK.draw(area, func(area canvas.Area) {
		inside := widget.Panel{Title: "At each cut-off"}.Draw(area)
		if t.visibility() != Shown {
			drawMaskedChart(inside, t.byK)
			return
		}
		t.byK.Draw(chart.Legend(inside, t.byK.Plot()), plot.CutoffMarkers(t.session.Series()))
	})
	t.layout.ledger.draw(area, t.drawLedger)
}

// apName is MAP, or AP with one query in view.
func (t *cutoff) apName() string {
	if t.session.View.Group != "" {
		return "AP"
	}
	return "MAP"
}

func (t *cutoff) drawCurve(area canvas.Area) {
	panel := widget.Panel{Title: prCurveTitle, Aside: "area = " + t.apName()}
	if t.session.View.Group == "" {
		panel.Title = "Mean of queries' curves"
	}
	inside := panel.Draw(area)
	if t.curve == nil {
		return
	}
	if t.visibility() != Shown {
		drawMaskedChart(inside, t.curve)
		return
	}
	bands := []chart.Band{{To: 1, Shade: theme.RestShade}}
	if width := chart.InsideWidth(inside); t.earned.view == t.session.View {
		for x := range width {
			if height := t.earned.heights[int(shareAt(x, width)*retrieval.CurveBins)]; height > 0 {
				from, to := float64(x)/float64(width), float64(x+1)/float64(width)
				bands = append(bands, chart.Band{From: from, To: to, Height: height, Shade: theme.Shade})
			}
		}
	}
	t.curve.Draw(inside, nil, bands...)
	if inside.H < area.H {
		key, style := chart.AreaKey(area.Theme(), theme.Shade)
		area.Inset(2, 0).Spans(0, area.H-1,
			canvas.Span{Text: " " + key, Style: style},
			canvas.Span{Text: " earned by " + t.session.Series().Criterion() + " ", Style: theme.Muted.Style()})
	}
}

func (t *cutoff) drawMetrics(area canvas.Area) {
	series := t.session.Series()
	values := series.Values()
	panel := widget.Panel{Title: capitalised(series.Criterion())}
	if series.View.Group == "" {
		panel.Aside = "mean of queries"
	}
	inside := panel.Draw(area)
	y := 0
	const nameWidth = len("Kaggle AP@1000 ")
	draw := func(name string, value float64) {
		end := inside.Text(0, y, name, theme.Plain.Style())
		end = inside.Text(max(end+1, nameWidth), y, t.visibility().Text(format.Metric(value)), theme.Plain.Bold())
		if t.visibility() == Shown {
			widget.Bar(inside.Sub(end+2, y, inside.W, 1), value, theme.Accent)
		}
		y++
	}
	remark := "Kaggle AP divides by the relevant items, or by k if that is less."
	if series.UsesPredictions {
		draw(eval.Precision.Name, values.Of(eval.Precision))
		draw(eval.Recall.Name, values.Of(eval.Recall))
		remark = "Each query has its own number of results. AP and nDCG at k need a cut-off: press an arrow key."
	} else {
		k := retrieval.Cutoff(series.Threshold)
		at := values.AtCutoff(k)
		for _, m := range eval.CutoffMetrics {
			draw(m.Name+"@"+format.Count(k), m.Of(at))
		}
	}
	lines := len(inside.Wrap(remark))
	if y+lines <= inside.H {
		inside.Paragraph(min(y+1, inside.H-lines), remark, theme.Muted.Style())
	}
}

// drawLedger lists the ranks on either side of the cut-off, and under them where the rest of MAP goes.
func (t *cutoff) drawLedger(area canvas.Area) {
	series := t.session.Series()
	result := series.View.Result()
	visibility := t.visibility()
	k, total := retrieval.Cutoff(series.Threshold), visibility.Text(format.Metric(result.Of(eval.AveragePrecision)))
	panel := widget.Panel{Title: "What each rank adds to " + t.apName(), Aside: total + " in all"}
	if !series.UsesPredictions {
		panel.Aside = visibility.Text(format.Metric(result.AtCutoff(k).AveragePrecision)) + " of " + total + " so far"
	}
	list, losses := panel.Draw(area).SplitBottom(2)
	drawLosses(losses, result, visibility)

	shown := max(list.H-1, 0)
	last := min(max(k+(shown-1)/2, shown), result.Depth())
	first := max(last-shown+1, 1)
	var shares []metrics.Share
	for rank := first; rank <= last; rank++ {
		added := result.AtCutoff(rank).AveragePrecision - result.AtCutoff(rank-1).AveragePrecision
		shares = append(shares, metrics.Share{Adds: math.Abs(added)})
	}
	decimals := shareFormatOf(shares)
	var rows []widget.Row
	for i, share := range shares {
		rows = append(rows, t.rankRow(series, first+i, decimals.adds(share)))
	}
	relevant := widget.Column{Title: "Relevant", DropOrder: 2}
	if queries := float64(len(result.Queries())); series.View.Group == "" {
		relevant.Title, relevant.MinWidth = "Relevant in", len(formatRelevant(series.View, queries, queries))
	}
	widget.Table(list, concealColumns([]widget.Column{
		{Title: "Rank", MinWidth: len(format.Count(result.Depth()))},
		relevant,
		{Title: "P@k", DropOrder: 3},
		{Title: "Adds", MinWidth: len("+0.000")},
		{Title: t.apName() + " so far"},
		{Title: "Share of " + t.apName(), Kind: widget.BarColumn, DropOrder: 1},
	}, rows, []Visibility{Shown, Shown, visibility, visibility, visibility, visibility}), rows)
}

// formatRelevant says how many of the results at a rank are relevant. Each query has one there at most.
func formatRelevant(view *session.View, relevant, results float64) string {
	if view.Group != "" {
		return format.Count(relevant) + " of " + format.Count(results)
	}
	return format.Count(relevant) + " of " + message.Queries(int(results))
}

func (t *cutoff) rankRow(series session.Series, rank int, adds string) widget.Row {
	result, ranking := series.View.Result(), series.View.Ranking
	at, before := result.AtCutoff(rank), result.AtCutoff(rank-1)
	here := ranking.Between(ranking.CutAt(retrieval.Threshold(rank-1)), ranking.CutAt(retrieval.Threshold(rank)))
	k := retrieval.Cutoff(series.Threshold)
	isSelected := rank == k && !series.UsesPredictions
	colour := addedColour(rank <= k && !series.UsesPredictions)
	if isSelected {
		colour = theme.Highlight
	}
	drawShare := func(line canvas.Area) {
		line.Repeat(0, 0, line.W, '·', theme.Faint.Style())
		fillShare(line, 0, before.AveragePrecision, '─', colour)
		fillShare(line, before.AveragePrecision, at.AveragePrecision, addedGlyph, colour)
	}
	row := widget.Row{
		IsSelected: isSelected,
		OnClick:    func() { t.session.SetCutoff(rank) },
		Cells: []widget.Cell{
			textCell(format.Count(rank)),
			textCell(formatRelevant(series.View, here.TP, here.Flagged())),
			metricCell(at.Precision),
			textCell(adds),
			metricCell(at.AveragePrecision),
			{Draw: drawShare},
		},
	}
	if row.IsSelected {
		row.Colour = theme.Highlight
	}
	return row
}

// drawLosses divides the AP that a run or a query loses, under a rule.
func drawLosses(area canvas.Area, result *eval.Result, visibility Visibility) {
	area.Repeat(0, 0, area.W, '┄', theme.Faint.Style())
	losses := result.Losses()
	number := func(value float64) canvas.Span {
		return canvas.Span{Text: visibility.Text(format.Metric(value)), Style: theme.Plain.Bold()}
	}
	words := func(text string) canvas.Span { return canvas.Span{Text: text, Style: theme.Muted.Style()} }
	spans := []canvas.Span{
		words("Lost: "), number(losses.RankedLow), words(" ranked low + "),
		number(losses.NotRetrieved), words(" never retrieved"),
	}
	if losses.NothingRelevant > 0 {
		spans = append(spans, words(" + "), number(losses.NothingRelevant), words(" nothing relevant"))
	}
	area.Spans(0, 1, spans...)
}

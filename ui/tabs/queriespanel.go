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

// queriesPanel has a box for each query, with its results, what it never retrieved and its AP. It has no mean.
type queriesPanel struct {
	base
	first, shown int // the queries that fit
}

func newQueriesPanel(b base) panel { return &queriesPanel{base: b} }

// minQueryHeight has the borders, the cut-off, the ranks and the marks.
const minQueryHeight = 5

func (p *queriesPanel) queries() []*eval.Result { return p.session.ResultInView().Queries() }

func (p *queriesPanel) room(_, _ int) room {
	const maxQueryHeight = 9
	n := len(p.queries())
	return room{width: 60, height: min(n, 2) * minQueryHeight, maxHeight: n * maxQueryHeight}
}

// Name lets the panel stand in for the Queries tab while the results are hidden.
func (*queriesPanel) Name() string { return QueriesName }

func (p *queriesPanel) Actions() []keys.Action {
	if p.shown >= len(p.queries()) {
		return nil
	}
	return []keys.Action{keys.Vertical("scroll the queries", func(direction int) { p.first += direction }).
		Each("scroll up the queries", "scroll down the queries").Hinted("scroll")}
}

func (p *queriesPanel) Update(_, height int) {
	total := len(p.queries())
	p.shown = min(max(height/minQueryHeight, 1), total)
	p.first = min(max(p.first, 0), total-p.shown)
}

func (p *queriesPanel) Draw(area canvas.Area) {
	queries := p.queries()
	for i, query := range queries[p.first : p.first+p.shown] {
		top, bottom := i*area.H/p.shown, (i+1)*area.H/p.shown
		panel := widget.Panel{Title: `Query "` + format.Snippet(query.Name, max(area.W/2, 8)) + `"`}
		if p.shown < len(queries) {
			panel.Aside = format.Count(p.first+i+1) + " of " + format.Count(len(queries))
		}
		p.drawQuery(area.Sub(0, top, area.W, bottom-top), panel, query)
	}
}

func (p *queriesPanel) drawQuery(area canvas.Area, panel widget.Panel, query *eval.Result) {
	const factsWidth, minWidth, widthOfAResult = 21, 76, 10
	inside := panel.Draw(area)
	inside = inside.Centred(max(minWidth, factsWidth+(p.session.Depth()+1)*widthOfAResult))
	strip, facts := inside.SplitRight(min(factsWidth, inside.W/2))
	p.drawFacts(facts, query)
	strip, _ = strip.SplitRight(2)

	results := query.Retrieved()
	if len(results) == 0 {
		drawPlaceholder(strip, "no results")
		return
	}
	var marks widget.Ranking
	for i, row := range results[:min(len(results), strip.W/3)] {
		// A run's order is strict, so the ranks stand in for its scores.
		isRelevant := judgementOf(query.Data, int(row)) == relevant
		marks.Rows = append(marks.Rows, metrics.Entry{Score: -float64(i), IsPositive: isRelevant})
	}
	if !p.hidesThreshold {
		marks.Prefix, marks.PrefixLabel = min(p.session.Series().CutoffOf(query), len(marks.Rows)), "flagged"
	}
	_, strip = strip.SplitTop(max(strip.H-marks.Height(strip.W, strip.H), 0) / 2)
	marks.Draw(strip)
	legend := " + relevant  − not relevant "
	if len(marks.Rows) < len(results) {
		legend += "· the first " + format.Count(len(marks.Rows)) + " of " + format.Plural(len(results), "result") + " "
	}
	if inside.H < area.H {
		area.Inset(2, 0).Text(0, area.H-1, legend, theme.Muted.Style())
	}
}

func (p *queriesPanel) drawFacts(area canvas.Area, query *eval.Result) {
	lines := []canvas.Span{{Text: format.Plural(query.Of(eval.Positives), "relevant item")}}
	if missing := query.RankingOf(0).UnrankedLen(true); missing > 0 {
		lines = append(lines, canvas.Span{Text: format.Count(missing) + " never retrieved", Style: theme.FN.Style()})
	}
	if ap := eval.AveragePrecision; p.visible().of(ap) != Absent {
		lines = append(lines, canvas.Span{Text: "AP " + p.visible().format(ap, query.Of(ap)), Style: theme.Plain.Bold()})
	}
	for i, line := range lines {
		area.Spans(0, max(area.H-len(lines), 0)/2+i, line)
	}
}

package tabs

import (
	"scorelens/metrics"
	"scorelens/model"
	"scorelens/ui/canvas"
	"scorelens/ui/chart"
	"scorelens/ui/jobs"
	"scorelens/ui/widget"
)

// chartKey is all that a rasterised chart of one view depends on.
type chartKey struct {
	view          *model.View
	width, height int
}

// prPanel is the precision-recall curve, with the AP earned so far shaded and
// one step's strip lit.
type prPanel struct {
	chart jobs.Memo[chartKey, *chart.Chart]
}

func (p *prPanel) draw(area canvas.Area, b base, lit metrics.Step) {
	r := b.View.Ranking
	panel := widget.Panel{Title: "Precision vs recall", Aside: "area = AP", IsLit: b.host.IsPointedAt(CurvePart)}
	if b.View.IsEdited() {
		panel.Title, panel.Aside = "Curve", "dotted: before"
	}
	inside := panel.Draw(area)
	if r.Positives.Len() == 0 {
		say(inside, "With no positives, recall is undefined and there is no curve.")
		return
	}
	drawn := p.chart.Get(chartKey{b.View, inside.W, inside.H}, func() *chart.Chart {
		return chart.New(model.Curves(model.PRPlot, b.series()), inside.W, inside.H)
	})
	markers, strip := model.Markers(model.PRPlot, b.series()), r.Confusion(lit.Through)
	plotted := drawn.Draw(inside, markers,
		chart.Band{To: r.Confusion(b.Cut()).Recall()},
		chart.Band{From: r.Confusion(lit.Above).Recall(), To: strip.Recall(), Height: strip.Precision(), IsLit: true})
	drawn.Label(plotted, "chance", r.Prevalence(), markers)
	plotted.OnDrag(func(x, _ int) { b.SetRecall((float64(x) + 0.5) / float64(plotted.W)) })
}

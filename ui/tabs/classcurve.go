package tabs

import (
	"context"

	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/plot"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/chart"
	"scorelens/ui/jobs"
	"scorelens/ui/widget"
)

// classCurve is a panel with the precision-recall curve of a class that need not be in view.
type classCurve struct {
	charts jobs.Slot[classCurveKey, classChart]
	shown  classChart // stays on screen until the next is ready
	series session.Series
}

type classCurveKey struct {
	evaluation *eval.Evaluation
	focus      session.Focus
}

type classChart struct {
	classCurveKey
	view  *session.View
	chart *chart.Chart
}

func (k classCurveKey) build(context.Context) classChart {
	view := session.NewView(k.evaluation, k.focus)
	return classChart{k, view, chart.New(plot.Curves(plot.PrecisionRecall, []session.Series{{View: view}}))}
}

func (c *classCurve) update(b base, focus session.Focus) {
	key := classCurveKey{b.session.Evaluation, focus}
	c.shown, _ = c.charts.GetWithoutCancelling(b.host.Jobs(), key, key.build)
	c.series = session.Series{}
	if c.shown.evaluation == key.evaluation {
		c.series = session.Series{
			View:            c.shown.view,
			Threshold:       b.session.ThresholdOf(c.shown.focus),
			UsesPredictions: b.session.UsesPredictions(c.shown.focus.Model),
		}
	}
}

func (c *classCurve) draw(area canvas.Area) {
	view := c.series.View
	if view == nil {
		widget.Panel{Title: prCurveTitle}.Draw(area)
		return
	}
	const frameWidth, minNameWidth = 20, 8
	name := format.Clean(view.Class)
	title := prCurveTitle + ": "
	for _, shorter := range []string{"Curve: ", "PR: "} {
		if area.W < len(title)+frameWidth+format.Width(name) {
			title = shorter
		}
	}
	title += format.TruncateMiddle(name, max(area.W-len(title)-frameWidth, minNameWidth))
	inside := widget.Panel{Title: title, Aside: "AP " + format.Metric(view.Of(eval.AveragePrecision))}.Draw(area)
	if view.Ranking.Positives.Len() == 0 {
		drawPlaceholder(inside, noPositiveIsRanked(view)+", so this class has no curve.")
		return
	}
	markers := plot.Markers(plot.PrecisionRecall, []session.Series{c.series})
	plotted := c.shown.chart.Draw(inside, markers, apBands(c.series, chart.InsideWidth(inside))...)
	labelCurve(c.shown.chart, c.series, plotted.W)
}

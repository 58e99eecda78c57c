package tabs

import (
	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/plot"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/chart"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

const prCurveTitle = "Precision vs recall"

// prCurve is a panel with the precision-recall curve. It shades the part of AP
// that the flagged positives add, and highlights one step's part.
type prCurve struct {
	base
	view        *session.View // that the chart is of
	chart       *chart.Chart
	highlighted metrics.Step
}

// update takes the step to highlight, or the zero step for none.
func (c *prCurve) update(highlighted metrics.Step) {
	c.highlighted = highlighted
	if c.view != c.session.View {
		c.view = c.session.View
		c.chart = chart.New(plot.Curves(plot.PrecisionRecall, c.series()))
	}
}

func (c *prCurve) draw(area canvas.Area) {
	ranking := c.view.Ranking
	inside := c.panel(area.W).Draw(area)
	switch {
	case ranking.TotalPositives() == 0:
		drawPlaceholder(inside, "With no "+c.terms().Positive+"s, recall is undefined and there is no curve.")
		return
	case ranking.Positives.Len() == 0:
		drawPlaceholder(inside, noPositiveIsRanked(c.view)+", so recall is 0 at every threshold.")
		return
	}
	markers := plot.Markers(plot.PrecisionRecall, c.series())
	bands := apBands(c.session.Series(), chart.InsideWidth(inside))
	bands = append(bands, stepBand(ranking, c.highlighted, theme.HighlightShade))
	plotted := c.chart.Draw(inside, markers, bands...)
	labelCurve(c.chart, c.session.Series(), plotted.W)
	plotted.OnDrag(func(x, _ int) { c.session.SetRecall(shareAt(x, plotted.W)) })
	if inside.H < area.H && !c.session.Series().UsesPredictions && c.view.Data.Task != model.Retrieval {
		c.labelThresholdEnds(area.Inset(1, 0).Line(area.H - 1))
	}
}

// labelThresholdEnds says where each end of the threshold lies, since the dot moves against the slider.
func (c *prCurve) labelThresholdEnds(border canvas.Area) {
	left, right := " high threshold ", " low threshold "
	if c.view.Data.LowerIsPositive {
		left, right = right, left
	}
	if len(left)+len(right)+2 < border.W {
		border.Text(1, 0, left, theme.Muted.Style())
		border.Right(border.W-1, 0, right, theme.Muted.Style())
	}
}

// labelCurve writes on a series' precision-recall curve, just drawn at some width, as much as has room:
// the precision of each step as a fraction, the name of the guide, and the values at the dot.
func labelCurve(c *chart.Chart, series session.Series, width int) {
	view := series.View
	if hasStrips(view, width) {
		var fractions []chart.Fraction
		for _, step := range view.Outline() {
			band := stepBand(view.Ranking, step, theme.Shade)
			counts := view.Ranking.Confusion(step.Through)
			fractions = append(fractions, chart.Fraction{
				From: band.From, To: band.To,
				Part: format.CompactCount(counts.TP), Whole: format.CompactCount(counts.Flagged()),
			})
		}
		c.LabelFractions(fractions)
	}
	if counts := series.Counts(); counts.Flagged() > 0 {
		precision, recall := format.Metric(counts.Precision()), format.Metric(counts.Recall())
		c.LabelPoint(plot.Point{X: counts.Recall(), Y: counts.Precision()},
			[]string{"precision " + precision, "recall    " + recall},
			[]string{"P " + precision + "  R " + recall},
			[]string{"P " + precision, "R " + recall})
	}
	if view.Data.Task.HasTrueNegatives() {
		prevalence := view.Ranking.Prevalence()
		c.LabelGuide(prevalence, "prevalence "+format.Metric(prevalence), "prevalence")
	}
}

// hasStrips reports whether a chart of some width has room to tell a view's steps apart.
func hasStrips(view *session.View, width int) bool { return 2*len(view.Outline()) <= width }

func (c *prCurve) panel(width int) widget.Panel {
	panel := widget.Panel{Title: prCurveTitle, IsHighlighted: c.host.IsHighlighted(CurvePart)}
	switch {
	case c.view.IsEdited():
		panel.Title = "Curve"
		panel.Aside = "dotted: before"
	case c.session.Series().Promise() != nil:
		const legend = "○ promised ● here"
		panel.Aside = legend
		if c.view.Data.Task != model.Binary {
			panel.Title = format.TruncateMiddle(format.Clean(c.view.Class), max(width-len(legend)-6, 8))
		} else if width < len(prCurveTitle)+len(legend)+4 {
			panel.Title = "PR curve"
		}
	case c.view.Data.Task.HasSeveralClasses():
		room := max(width-len(prCurveTitle)-8, 8)
		panel.Title += ": " + format.TruncateMiddle(format.Clean(c.view.Class), room)
	case c.session.Series().UsesPredictions:
		panel.Aside = "● predicted"
		if width >= 56 {
			panel.Aside = "● " + message.FilePredictions
		}
	case width < 38:
		panel.Aside = "area=AP"
	case width < 46:
		panel.Aside = "area = AP"
	default:
		panel.Aside = "whole area = AP"
	}
	return panel
}

// apBands shade the area under the curve: all of it in grey, and the flagged
// positives' part in their colour. If a chart of that width has room to tell the steps
// apart, every other one gets a different shade.
func apBands(s session.Series, width int) []chart.Band {
	ranking := s.View.Ranking
	cut := ranking.CutAt(s.Threshold)
	if s.UsesPredictions { // no threshold divides the area
		cut = ranking.FlagAll()
	}
	bands := []chart.Band{
		{To: ranking.Confusion(ranking.FlagAll()).Recall(), Shade: theme.RestShade},
		{To: ranking.Confusion(cut).Recall(), Shade: theme.Shade},
	}
	if !hasStrips(s.View, width) {
		return bands
	}
	steps := s.View.Outline()
	for i := 1; i < len(steps); i += 2 {
		shade := theme.OddRestShade
		if steps[i].Through.Pos <= cut.Pos {
			shade = theme.OddShade
		}
		bands = append(bands, stepBand(ranking, steps[i], shade))
	}
	return bands
}

// stepBand is one step's part of the area under the curve.
func stepBand(ranking *metrics.Ranking, step metrics.Step, shade theme.Role) chart.Band {
	above := ranking.Confusion(step.Above)
	through := ranking.Confusion(step.Through)
	return chart.Band{From: above.Recall(), To: through.Recall(), Shade: shade}
}

// noPositiveIsRanked starts the sentence that explains an empty curve.
func noPositiveIsRanked(view *session.View) string {
	if view.Data.Task == model.Detection {
		return "No detection matches an object"
	}
	if view.Data.Task == model.Retrieval {
		return "Nothing relevant was retrieved"
	}
	return "No positive has a score"
}

package tabs

import (
	"slices"
	"strings"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/eval"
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
	view          *session.View // that the chart is of
	hasPrevalence bool          // whether the chart has its line
	chart         *chart.Chart
	highlighted   metrics.Step
	statesAP      bool // in its border, where no headline does
}

// update takes the step to highlight, or the zero step for none.
func (c *prCurve) update(highlighted metrics.Step) {
	c.highlighted = highlighted
	hasPrevalence := c.visible().shows(eval.Prevalence)
	if c.view != c.session.View || c.hasPrevalence != hasPrevalence {
		c.view, c.hasPrevalence = c.session.View, hasPrevalence
		described := plot.Curves(plot.PrecisionRecall, c.series())
		described.Lines = slices.DeleteFunc(described.Lines, func(line plot.Line) bool {
			return !hasPrevalence && strings.HasPrefix(line.Name, "prevalence")
		})
		c.chart = chart.New(described)
	}
}

// isMasked reports whether only the axes may be drawn, since the curve gives away every precision and recall.
func (c *prCurve) isMasked() bool { return c.visible().masks(eval.Precision, eval.Recall) }

func (c *prCurve) draw(area canvas.Area) {
	ranking := c.view.Ranking
	inside := c.panel(area.W).Draw(area)
	switch {
	case ranking.TotalPositives() == 0:
		drawPlaceholder(inside, "With no "+c.terms().Positive+"s, recall is undefined and there is no curve.")
		return
	case c.isMasked():
		drawMaskedChart(inside, c.chart)
		return
	case ranking.Positives.Len() == 0:
		drawPlaceholder(inside, noPositiveIsRanked(c.view)+", so recall is 0 at every threshold.")
		return
	}
	var bands []chart.Band
	if c.visible().of(eval.AveragePrecision) == Absent {
		bands = flaggedBands(c.dividedSeries())
	} else {
		bands = apBands(c.dividedSeries(), chart.InsideWidth(inside))
		bands = append(bands, stepBand(ranking, c.highlighted, theme.HighlightShade))
	}
	plotted := c.chart.Draw(inside, c.markers(plot.PrecisionRecall), bands...)
	curveLabels{visible: c.visible(), hasPoint: !c.hidesThreshold}.write(c.chart, c.session.Series(), plotted.W)
	if c.hidesThreshold {
		return
	}
	plotted.OnDrag(func(x, _ int) { c.session.SetRecall(shareAt(x, plotted.W)) })
	if inside.H < area.H && !c.session.Series().UsesPredictions && c.view.Data.Task != model.Retrieval {
		c.labelThresholdEnds(area.Inset(1, 0).Line(area.H - 1))
	}
}

// labelThresholdEnds says where each end of the threshold lies, since the dot moves against the slider.
func (c *prCurve) labelThresholdEnds(border canvas.Area) {
	left, right := " high threshold ", " low threshold "
	if c.view.Data.IsTypedRanking() {
		left, right = " top ranks ", " all ranks "
	} else if c.view.Data.LowerIsPositive {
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
	curveLabels{hasPoint: true}.write(c, series, width)
}

// curveLabels limits what [labelCurve] writes.
type curveLabels struct {
	visible  visibilities
	hasPoint bool
}

func (l curveLabels) write(c *chart.Chart, series session.Series, width int) {
	view := series.View
	if hasStrips(view, width) && l.visible.shows(eval.AveragePrecision) {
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
	if counts := series.Counts(); counts.Flagged() > 0 && l.hasPoint && l.visible.shows(eval.Precision, eval.Recall) {
		precision, recall := format.Metric(counts.Precision()), format.Metric(counts.Recall())
		c.LabelPoint(plot.Point{X: counts.Recall(), Y: counts.Precision()},
			[]string{"precision " + precision, "recall    " + recall},
			[]string{"P " + precision + "  R " + recall},
			[]string{"P " + precision, "R " + recall})
	}
	if view.Data.Task.HasTrueNegatives() && l.visible.shows(eval.Prevalence) {
		prevalence := view.Ranking.Prevalence()
		c.LabelGuide(prevalence, "prevalence "+format.Metric(prevalence), "prevalence")
	}
}

// hasStrips reports whether a chart of some width has room to tell a view's steps apart.
func hasStrips(view *session.View, width int) bool { return 2*len(view.Outline()) <= width }

func (c *prCurve) panel(width int) widget.Panel {
	panel := widget.Panel{Title: prCurveTitle}
	switch {
	case c.isMasked():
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
	case c.session.Series().UsesPredictions && !c.hidesThreshold:
		panel.Aside = "● predicted"
		if width >= 56 {
			panel.Aside = "● " + message.FilePredictions
		}
	case c.visible().of(eval.AveragePrecision) == Absent:
	case width < 38:
		panel.Aside = "area=AP"
	case width < 46:
		panel.Aside = "area = AP"
	default:
		panel.Aside = "whole area = AP"
	}
	if ap := eval.AveragePrecision; c.statesAP && c.visible().of(ap) != Absent {
		const frameWidth = 9
		panel.Aside = "AP " + c.visible().format(ap, c.view.Of(ap))
		if longer := "whole area = " + panel.Aside; format.Width(panel.Title+longer)+frameWidth <= width {
			panel.Aside = longer
		}
	}
	return panel
}

// shadedCut is the rows whose part of the area has their colour. It is all of them if no threshold divides it.
func shadedCut(s session.Series) metrics.Cut {
	if s.UsesPredictions {
		return s.View.Ranking.FlagAll()
	}
	return s.View.Ranking.CutAt(s.Threshold)
}

// flaggedBands shade the area under the curve: all of it in grey, and the flagged positives' part in their colour.
func flaggedBands(s session.Series) []chart.Band {
	ranking := s.View.Ranking
	return []chart.Band{
		{To: ranking.Confusion(ranking.FlagAll()).Recall(), Shade: theme.RestShade},
		{To: ranking.Confusion(shadedCut(s)).Recall(), Shade: theme.Shade},
	}
}

// apBands are [flaggedBands] in which every other step has a different
// shade, if a chart of that width has room to tell the steps apart.
func apBands(s session.Series, width int) []chart.Band {
	ranking, cut, bands := s.View.Ranking, shadedCut(s), flaggedBands(s)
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

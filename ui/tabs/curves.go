package tabs

import (
	"context"
	"math"
	"slices"

	"scorelens/model"
	"scorelens/model/words"
	"scorelens/ui/canvas"
	"scorelens/ui/chart"
	"scorelens/ui/jobs"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// curveKinds are the tab's curves, with their names in its list.
var curveKinds = [...]struct {
	kind          model.PlotKind
	name, caption string
}{
	{model.ROCPlot, "ROC", "Found against false alarms; top left is best."},
	{model.ThresholdPlot, "By threshold", "What each threshold gives."},
	{model.ScoresPlot, "Scores", ""},
	{model.CalibrationPlot, "Calibration", "On the diagonal, scores are true chances."},
	{model.GainPlot, "Gain", "What reading that share of the rows finds."},
	{model.PRPlot, "Precision vs recall", "AP is the area under the steps."},
}

// fewSteps is the most steps at which the trapezoid's line is far enough from
// them to be worth drawing.
const fewSteps = 12

// curves shows the other curves: one at a time, or all on a large terminal.
type curves struct {
	base
	chosen int
	plots  jobs.Slot[*model.View, [len(curveKinds)]model.Plot]
	charts [len(curveKinds)]jobs.Memo[chartKey, *chart.Chart]
}

func (*curves) Name() string { return CurvesName }

func (t *curves) Plot() (model.PlotKind, []model.Series) {
	return curveKinds[t.chosen].kind, t.series()
}

func (t *curves) Actions() []keys.Action {
	return []keys.Action{keys.Vertical("choose a curve", func(direction int) {
		t.chosen = (t.chosen + direction + len(curveKinds)) % len(curveKinds)
	}).Hinted("curve")}
}

func (t *curves) Draw(area canvas.Area) {
	const sideWidth, across, down = 29, 2, 3
	showsAll := area.W >= 120 && area.H >= 36
	if t.host.IsAlone(CurvePart) {
		t.drawCurve(area, t.chosen, true)
		return
	}
	if area.W >= 2*sideWidth+8 {
		var side canvas.Area
		area, side = area.SplitRight(sideWidth)
		if side.H >= 16 {
			var list canvas.Area
			list, side = side.SplitTop(len(curveKinds) + 2)
			t.drawList(widget.Panel{Title: "Curves"}.Draw(list))
		}
		t.drawFigures(widget.Panel{Title: "Figures", IsLit: t.host.IsPointedAt(LedgerPart)}.Draw(side))
	}
	if !showsAll {
		t.drawCurve(area, t.chosen, t.host.IsPointedAt(CurvePart))
		return
	}
	for i := range curveKinds {
		x, y := i%across, i/across
		left, top := x*area.W/across, y*area.H/down
		tile := area.Sub(left, top, (x+1)*area.W/across-left, (y+1)*area.H/down-top)
		tile.OnClick(func() { t.chosen = i })
		t.drawCurve(tile, i, i == t.chosen)
	}
}

func (t *curves) drawList(area canvas.Area) {
	for i, curve := range curveKinds {
		line := area.Line(i)
		widget.Select(line, i == t.chosen, theme.Accent)
		line.Text(2, 0, curve.name, theme.Style{IsBold: i == t.chosen})
		line.OnClick(func() { t.chosen = i })
	}
}

func (t *curves) drawFigures(area canvas.Area) {
	f := t.Figures()
	facts := [][2]string{
		{"AP", words.Ratio(f.AveragePrecision)},
		{"  95%", words.Span(f.APInterval.Low, f.APInterval.High)},
		{"  as trapezoid", words.Ratio(f.Areas.Trapezoid)},
		{"  interpolated", words.Ratio(f.Areas.Interpolated)},
		{"  VOC 11", words.Ratio(f.Areas.VOC11)},
		{"  COCO 101", words.Ratio(f.Areas.COCO101)},
		{"ROC AUC", words.Ratio(f.ROCAUC)},
		{"Brier score", words.Ratio(f.Brier)},
		{"MCC here", words.Ratio(f.MCC)},
		{},
		{"Precision here", words.Ratio(f.Precision)},
		{"  95%", words.Span(f.PrecisionInterval.Low, f.PrecisionInterval.High)},
		{"Recall here", words.Ratio(f.Recall)},
		{"  95%", words.Span(f.RecallInterval.Low, f.RecallInterval.High)},
		{"FPR here", words.Ratio(f.Counts.FalsePositiveRate())},
	}
	for y, pair := range facts {
		fact(area.Line(y), pair[0], pair[1])
	}
}

func (t *curves) drawCurve(area canvas.Area, index int, isLit bool) {
	series, kind := t.series(), curveKinds[index].kind
	if kind == model.ScoresPlot {
		t.drawHistograms(area, isLit)
		return
	}
	plots, isFresh := t.plots.Get(t.host.Jobs(), t.View, func(context.Context) (plots [len(curveKinds)]model.Plot) {
		for i, curve := range curveKinds {
			if curve.kind == model.ScoresPlot { // drawn as bars
				continue
			}
			plots[i] = model.Curves(curve.kind, series)
			if view := series[0].View; curve.kind == model.PRPlot && len(view.Outline()) <= fewSteps {
				plots[i].Lines = slices.Insert(plots[i].Lines, 1, model.Line{Name: "trapezoid", Points: view.StraightCurve(), Hue: 1})
			}
		}
		return plots
	})
	plot := plots[index]
	panel := widget.Panel{Title: curveKinds[index].name, IsLit: isLit}
	if !isFresh {
		panel.Draw(area)
		return
	}
	if kind != model.ThresholdPlot {
		panel.Aside = "↑ " + plot.Y.Label
	}
	inside := panel.Draw(area)
	if kind == model.CalibrationPlot && math.IsNaN(t.View.Summary().Brier) {
		say(inside, "Calibration needs probabilities: scores within 0 to 1, with higher for positive.")
		return
	}
	inside, caption := inside.SplitBottom(min(inside.H/10, 1))
	caption.Centre(0, curveKinds[index].caption, theme.Muted.Style())
	inside = chart.Legend(inside, plot)
	drawn := t.charts[index].Get(chartKey{t.View, inside.W, inside.H}, func() *chart.Chart { return chart.New(plot, inside.W, inside.H) })
	var earned []chart.Band
	if kind == model.PRPlot {
		earned = t.earnedBands(drawn.Columns())
	}
	plotted := drawn.Draw(inside, model.Markers(kind, series), earned...)
	plotted.OnDrag(func(x, y int) {
		t.chosen = index
		switch along := (float64(x) + 0.5) / float64(plotted.W); kind {
		case model.PRPlot:
			t.SetRecall(along)
		case model.ROCPlot, model.GainPlot:
			t.SetRecall(1 - (float64(y)+0.5)/float64(plotted.H))
		default:
			t.SlideTo(plot.X.At(along))
		}
	})
}

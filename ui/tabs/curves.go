package tabs

import (
	"context"
	"slices"
	"strings"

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

// CurvesName is the name of the tab that has every kind of curve.
const CurvesName = "Curves"

// curveKinds are the tab's plots, in the order of its list.
var curveKinds = [...]struct {
	kind          plot.Kind
	name, caption string
	metric        *eval.Metric
}{
	{plot.ROC, "ROC", "Recall against FPR; the top left is best.", eval.ROCAUC},
	{plot.ByThreshold, "By threshold", "Precision, recall and F1 at each threshold.", eval.F1},
	{plot.Scores, "Scores", "", eval.ROCAUC},
	{plot.Calibration, "Calibration", "On the diagonal, scores match observed rates.", eval.CalibrationError},
	{plot.Gain, "Gain", "Recall against the share of rows flagged.", eval.FlagRate},
	{plot.PrecisionRecall, prCurveTitle, "AP is the whole area under the steps.", eval.AveragePrecision},
}

// curves shows one plot at a time, or all of them on a large terminal, beside a
// list of every metric.
type curves struct {
	base
	offered  []int // those of curveKinds that the task has
	selected int   // an index into curveKinds

	layout   curvesLayout
	plotting jobs.Slot[*session.View, curveCharts]
	charts   curveCharts // all nil while the job runs
}

// curveCharts has a chart for each of curveKinds but the histograms.
type curveCharts [len(curveKinds)]*chart.Chart

type curvesLayout struct {
	plots         [len(curveKinds)]region
	showsAllPlots bool
	scores        region // under the one plot, on a tall terminal
	list, metrics region
}

func newCurves(b base) Tab {
	if !b.session.View.Data.HasScores {
		return nil
	}
	t := &curves{base: b}
	for i, curve := range curveKinds {
		if curve.kind.AppliesTo(b.session.View.Data.Task) {
			t.offered = append(t.offered, i)
		}
	}
	t.selected = t.offered[0]
	return t
}

func (*curves) Name() string { return CurvesName }

func (t *curves) Plot() (plot.Kind, []session.Series) { return curveKinds[t.selected].kind, t.series() }

// SelectedMetric is the one that the glossary opens on.
func (t *curves) SelectedMetric() *eval.Metric { return curveKinds[t.selected].metric }

func (t *curves) Actions() []keys.Action {
	move := func(direction int) {
		n := len(t.offered)
		t.selected = t.offered[(slices.Index(t.offered, t.selected)+direction+n)%n]
	}
	return []keys.Action{
		keys.Vertical("choose a curve", move).Hinted("curve").Each("show the previous curve", "show the next curve"),
		keys.On("x", "list every metric, with its interval", t.showMetrics, "x").Hinted("metrics"),
	}
}

func (t *curves) showMetrics() {
	t.host.ShowPage("Every metric", metricEntries(t.session.View.Data.Task, t.session.Values()))
}

func (t *curves) Update(width, height int) {
	t.layout = t.layOut(region{width: width, height: height})
	series := t.series()
	charts, isReady := t.plotting.Get(t.host.Jobs(), t.session.View, func(context.Context) curveCharts {
		return chartsOf(series)
	})
	t.charts = curveCharts{}
	if isReady {
		t.charts = charts
	}
}

func (t *curves) layOut(all region) (l curvesLayout) {
	const sideWidth, across, heightForScores = 29, 2, 27
	down := (len(t.offered) + across - 1) / across
	plots := all
	if all.width >= 2*sideWidth+8 {
		plots, l.metrics = all.splitRight(sideWidth)
		if all.height >= 16 { // the two panels share a border
			l.list, _ = l.metrics.splitTop(len(t.offered) + 2)
			_, l.metrics = l.metrics.splitTop(l.list.height - 1)
		}
	}
	l.showsAllPlots = all.width >= 120 && all.height >= 36
	if !l.showsAllPlots {
		if plots.height >= heightForScores && curveKinds[t.selected].kind != plot.Scores {
			plots, l.scores = plots.splitBottom(plots.height / 3)
		}
		l.plots[t.selected] = plots
		return l
	}
	for i, index := range t.offered {
		column, row := i%across, i/across
		left, right := column*plots.width/across, (column+1)*plots.width/across
		if i == len(t.offered)-1 {
			right = plots.width
		}
		top, bottom := row*plots.height/down, (row+1)*plots.height/down
		l.plots[index] = region{left, top, right - left, bottom - top}
	}
	return l
}

// chartsOf describes the plots of one series. It may be slow.
func chartsOf(series []session.Series) (charts curveCharts) {
	// With more steps than this, the trapezoid's line would only hide the curve.
	const maxStepsForTrapezoid = 12
	view := series[0].View
	for i, curve := range curveKinds {
		if curve.kind == plot.Scores || !curve.kind.AppliesTo(view.Data.Task) {
			continue
		}
		p := plot.Curves(curve.kind, series)
		if curve.kind == plot.PrecisionRecall && len(view.Outline()) <= maxStepsForTrapezoid {
			trapezoid := plot.Line{Name: "trapezoid", Points: plot.TrapezoidCurve(view), Colour: 1, IsBehindArea: true}
			p.Lines = slices.Insert(p.Lines, 1, trapezoid)
		}
		charts[i] = chart.New(p)
	}
	return charts
}

func (t *curves) Draw(area canvas.Area) {
	t.layout.list.draw(area, t.drawList)
	t.layout.metrics.draw(area, func(area canvas.Area) {
		panel := widget.Panel{Title: "Metrics",
			JoinsAbove: !t.layout.list.isEmpty()}
		drawMetricList(area, panel, t.session.View.Data.Task, t.session.Values())
	})
	t.layout.scores.draw(area, func(area canvas.Area) { t.drawHistograms(area, false) })
	for i, tile := range t.layout.plots {
		tile.draw(area, func(area canvas.Area) { t.drawPlot(area, i) })
	}
}

func (t *curves) drawList(area canvas.Area) {
	inside := widget.Panel{Title: "Curves"}.Draw(area)
	for y, i := range t.offered {
		line := inside.Line(y)
		widget.Select(line, i == t.selected, theme.Accent)
		name := curveKinds[i].name
		if curveKinds[i].kind == plot.Scores {
			name = capitalised(t.terms().Score) + "s"
		}
		line.Text(2, 0, name, theme.Style{IsBold: i == t.selected})
		line.OnClick(func() { t.selected = i })
	}
}

func (t *curves) drawPlot(area canvas.Area, index int) {
	curve := curveKinds[index]
	isHighlighted := t.layout.showsAllPlots && index == t.selected
	area.OnClick(func() { t.selected = index })
	if curve.kind == plot.Scores {
		t.drawHistograms(area, isHighlighted)
		return
	}
	panel := widget.Panel{Title: curve.name, IsHighlighted: isHighlighted}
	if t.charts[index] == nil {
		panel.Draw(area)
		return
	}
	if t.charts[index].Plot().X.IsLog {
		panel.Title += " (log)"
	}
	if curve.kind == plot.PrecisionRecall {
		panel.Aside = "whole area = AP " + format.Metric(t.session.View.Of(eval.AveragePrecision))
	}
	inside := panel.Draw(area)
	if curve.kind == plot.Calibration && !plot.HasProbabilities(t.session.View) {
		drawPlaceholder(inside, "Calibration needs probabilities: scores within 0 to 1, with higher scores for positives.")
		return
	}
	var lines []string
	if inside.H >= minHeightForCaption {
		lines = []string{curve.caption}
	}
	if curve.kind == plot.Calibration {
		lines = calibrationCaption(inside, t.charts[index].Plot(), lines)
	}
	inside, caption := inside.SplitBottom(len(lines))
	for y, line := range lines {
		caption.Centre(y, line, theme.Muted.Style())
	}
	t.drawChart(inside, index)
}

// minHeightForCaption is the least height at which a plot gives a line to saying how to read it.
const minHeightForCaption = 10

// calibrationCaption says what the saved plot says of its bars, its rings and any bins
// that it leaves out. The usual caption stays if that takes only one line.
func calibrationCaption(area canvas.Area, p plot.Plot, usual []string) []string {
	text := p.Caption
	if len(p.Markers) > 0 {
		text = "○ = no positives. " + text
	}
	var lines []string
	for _, sentence := range strings.SplitAfter(text, ". ") {
		if last := len(lines) - 1; last >= 0 && area.Width(lines[last]+" "+sentence) <= area.W {
			lines[last] += " " + strings.TrimSpace(sentence)
		} else {
			lines = append(lines, area.Wrap(strings.TrimSpace(sentence))...)
		}
	}
	if len(lines) > 1 {
		return lines
	}
	return append(usual, lines...)
}

// withAreaNamed names a filled line for the part of its area that has the key's shade.
func (t *curves) withAreaNamed(p plot.Plot) plot.Plot {
	p.Lines = slices.Clone(p.Lines)
	for i, line := range p.Lines {
		if line.Style == plot.Filled && !t.session.Series().UsesPredictions {
			p.Lines[i].Name = "AP so far"
		}
	}
	return p
}

// drawChart draws a chart and its legend. Dragging on it moves the threshold.
func (t *curves) drawChart(area canvas.Area, index int) {
	kind := curveKinds[index].kind
	c := t.charts[index]
	area = chart.Legend(area, t.withAreaNamed(c.Plot()))
	var bands []chart.Band
	if kind == plot.PrecisionRecall {
		bands = apBands(t.session.Series(), chart.InsideWidth(area))
	}
	markers := plot.Markers(kind, t.series())
	if kind == plot.Calibration {
		markers = ringsOf(c)
	}
	plotted := c.Draw(area, markers, bands...)
	switch kind {
	case plot.PrecisionRecall:
		labelCurve(c, t.session.Series(), plotted.W)
	case plot.Calibration: // it shows no threshold
		return
	}
	plotted.OnDrag(func(x, y int) {
		t.selected = index
		switch kind {
		case plot.PrecisionRecall:
			t.session.SetRecall(shareAt(x, plotted.W))
		case plot.ROC, plot.Gain:
			t.session.SetRecall(1 - shareAt(y, plotted.H))
		default:
			t.session.SlideTo(c.Plot().X.At(shareAt(x, plotted.W)))
		}
	})
}

package tabs

import (
	"context"
	"slices"

	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/plot"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/chart"
	"scorelens/ui/jobs"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// plotPanel holds the chart of one of the Curves tab's plots. It has no legend, which would name metrics.
type plotPanel struct {
	plainPanel
	base
	kind     plot.Kind
	plotting jobs.Slot[plotKey, *chart.Chart]
	quick    jobs.Memo[plotKey, *chart.Chart]
	chart    *chart.Chart // nil until it is ready
}

type plotKey struct {
	view     *session.View
	hasGuide bool
}

func (*plotPanel) room(_, _ int) room { return curveRoom }

// update leaves out the confidence intervals, and the diagonal unless it is wanted.
func (p *plotPanel) update(hasGuide bool) {
	const maxRowsAtOnce = 100_000
	kind, series := p.kind, p.series()
	key := plotKey{p.session.View, hasGuide}
	newChart := func() *chart.Chart {
		described := plot.Curves(kind, series)
		described.Lines = slices.DeleteFunc(described.Lines, func(line plot.Line) bool {
			return line.Style == plot.Whisker || line.Style == plot.Guide && !hasGuide
		})
		return chart.New(described)
	}
	if p.session.View.Rows <= maxRowsAtOnce { // waiting for a job would make it blink as the view changes
		p.chart = p.quick.Get(key, newChart)
		return
	}
	drawn, isReady := p.plotting.Get(p.host.Jobs(), key, func(context.Context) *chart.Chart { return newChart() })
	p.chart = nil
	if isReady {
		p.chart = drawn
	}
}

// drawFrame draws the box, with the metric that sums the plot up and the meaning of any diagonal.
func (p *plotPanel) drawFrame(area canvas.Area, title string, metric *eval.Metric, diagonal string) canvas.Area {
	panel := widget.Panel{Title: title}
	if p.visible().of(metric) != Absent {
		panel.Aside = metric.Name + " " + p.visible().format(metric, p.session.View.Of(metric))
	}
	inside := panel.Draw(area)
	if diagonal != "" && inside.H < area.H {
		key := string(area.Theme().Glyph('┄'))
		area.Inset(2, 0).Text(0, area.H-1, " "+key+" "+diagonal+" ", theme.Muted.Style())
	}
	return inside
}

type rocPanel struct{ plotPanel }

func newROCPanel(b base) panel { return &rocPanel{plotPanel{base: b, kind: plot.ROC}} }

// hasDiagonal waits for ROC AUC to be taught, since the diagonal is what that is read against.
func (p *rocPanel) hasDiagonal() bool { return p.visible().of(eval.ROCAUC) != Absent }

func (p *rocPanel) Update(_, _ int) { p.update(p.hasDiagonal()) }

func (p *rocPanel) Draw(area canvas.Area) {
	diagonal := ""
	if p.hasDiagonal() {
		diagonal = "random scores"
	}
	inside := p.drawFrame(area, "ROC curve", eval.ROCAUC, diagonal)
	counts := p.session.Series().Counts()
	switch {
	case p.chart == nil:
	case counts.Positives() == 0 || counts.Negatives() == 0:
		drawPlaceholder(inside, "A ROC curve needs both positives and negatives.")
	case p.visible().masks(eval.Recall, eval.FalsePositiveRate):
		drawMaskedChart(inside, p.chart)
	default:
		plotted := p.chart.Draw(inside, p.markers(plot.ROC))
		plotted.OnDrag(func(_, y int) { p.session.SetRecall(1 - shareAt(y, plotted.H)) })
		if !p.hidesThreshold && p.visible().shows(eval.Recall, eval.FalsePositiveRate) {
			recall, rate := format.Metric(counts.Recall()), format.Metric(counts.FalsePositiveRate())
			p.chart.LabelPoint(plot.Point{X: counts.FalsePositiveRate(), Y: counts.Recall()},
				[]string{"recall " + recall, "FPR    " + rate}, []string{"R " + recall + "  FPR " + rate})
		}
	}
}

type calibrationPanel struct{ plotPanel }

func newCalibrationPanel(b base) panel {
	return &calibrationPanel{plotPanel{base: b, kind: plot.Calibration}}
}

func (p *calibrationPanel) Update(_, _ int) { p.update(true) }

func (p *calibrationPanel) Draw(area canvas.Area) {
	title := "Calibration"
	if p.chart != nil {
		title = p.chart.Plot().Title
	}
	inside := p.drawFrame(area, title, eval.CalibrationError, "well calibrated")
	switch {
	case p.chart == nil:
	case p.visible().masks(eval.CalibrationError):
		drawPlaceholder(inside, MaskedValue)
	default:
		p.chart.Draw(inside, ringsOf(p.chart))
	}
}

// ringsOf marks the bins of a calibration chart that have no positive, without the ring that is only their key.
func ringsOf(c *chart.Chart) []plot.Marker {
	return slices.DeleteFunc(slices.Clone(c.Plot().Markers), func(m plot.Marker) bool { return m.Name != "" })
}

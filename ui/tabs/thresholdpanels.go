package tabs

import (
	"slices"

	"scorelens/metrics"
	"scorelens/model/eval"
	"scorelens/ui/canvas"
)

// The panels in this file are the parts of the first tab.

// curveRoom is what any panel with one chart wants.
var curveRoom = room{width: 36, height: 11}

type matrixPanel struct {
	plainPanel
	base
}

func newMatrixPanel(b base) panel { return matrixPanel{base: b} }

// room has lines for the grid, and for the working of each metric.
func (p matrixPanel) room(_, _ int) room {
	const gridHeight, metricHeight = 19, 7
	return room{width: outcomesWidth + 1, height: 12, maxHeight: gridHeight + len(p.taught())*metricHeight}
}

// teachableMetrics are those that a matrix can work out from its cells, in the order that it lists them.
var teachableMetrics = []*eval.Metric{
	eval.Precision, eval.Recall, eval.F1, eval.FalsePositiveRate, eval.Accuracy, eval.Prevalence,
}

func (p matrixPanel) taught() []*eval.Metric {
	return slices.DeleteFunc(slices.Clone(teachableMetrics), func(metric *eval.Metric) bool {
		return p.visible().of(metric) == Absent
	})
}

func (p matrixPanel) Draw(area canvas.Area) {
	matrix := p.matrixInView()
	matrix.showsIntervals = false
	matrix.taught = p.taught()
	if series := p.session.Series(); p.hidesThreshold && series.View.Data.HasScores && !series.UsesPredictions {
		matrix.panel.Aside = "flag " + series.Criterion()
	}
	matrix.draw(area)
}

type curvePanel struct {
	plainPanel
	curve prCurve
}

func newCurvePanel(b base) panel { return &curvePanel{curve: prCurve{base: b, statesAP: true}} }

func (*curvePanel) room(_, _ int) room { return curveRoom }

func (p *curvePanel) Update(_, _ int) {
	var highlighted metrics.Step
	if !p.curve.hidesThreshold {
		highlighted = p.curve.lastFlaggedStep()
	}
	p.curve.update(highlighted)
}

func (p *curvePanel) Draw(area canvas.Area) { p.curve.draw(area) }

type ledgerPanel struct {
	plainPanel
	tab threshold
}

func newLedgerPanel(b base) panel { return &ledgerPanel{tab: threshold{base: b}} }

func (p *ledgerPanel) room(_, height int) room {
	const width, minHeight = 44, 7
	return room{width: width, height: p.tab.linesOfLedger(max(height*2/5, minHeight)), isFlat: true}
}

// Draw gives any lines that a short ledger leaves to its ranking.
func (p *ledgerPanel) Draw(area canvas.Area) {
	const minRankingHeight = 5
	if ledger, spare := area.SplitTop(p.tab.linesOfLedger(area.H)); spare.H >= minRankingHeight &&
		p.tab.drawRankingIfItFits(spare) {
		area = ledger
	}
	p.tab.drawLedger(area)
}

type histogramsPanel struct {
	plainPanel
	base
}

func newHistogramsPanel(b base) panel { return histogramsPanel{base: b} }

func (histogramsPanel) room(_, _ int) room { return room{width: 36, height: 8} }

func (p histogramsPanel) Draw(area canvas.Area) { p.drawHistograms(area, false) }

type costCurvePanel struct {
	plainPanel
	cost costPanel
}

func newCostCurvePanel(b base) panel {
	return &costCurvePanel{cost: costPanel{base: b, hidesCheapest: true}}
}

func (*costCurvePanel) room(_, _ int) room { return room{width: 70, height: 9} }

func (p *costCurvePanel) Update(_, _ int) { p.cost.update() }

func (p *costCurvePanel) Draw(area canvas.Area) { p.cost.draw(area) }

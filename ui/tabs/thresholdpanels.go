package tabs

import (
	"scorelens/metrics"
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

func (p matrixPanel) room(_, _ int) room { return room{width: outcomesWidth + 1, height: 12} }

func (p matrixPanel) Draw(area canvas.Area) { (&threshold{base: p.base}).drawMatrix(area) }

type curvePanel struct {
	plainPanel
	curve prCurve
}

func newCurvePanel(b base) panel { return &curvePanel{curve: prCurve{base: b}} }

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

func (p *ledgerPanel) Draw(area canvas.Area) { p.tab.drawLedger(area) }

package tabs

import (
	"scorelens/metrics"
	"scorelens/model/format"
	"scorelens/model/plot"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// The names of the first tab, with scores and without.
const (
	ThresholdName   = "Threshold"
	PredictionsName = "Predictions"
)

// threshold is the first tab. It shows the precision-recall curve, the confusion
// matrix and the ledger of what each positive adds to AP. Under a cost rule,
// the costs take the ledger's place.
type threshold struct {
	base
	layout thresholdLayout
	curve  prCurve
	cost   costPanel
}

type thresholdLayout struct {
	curve, matrix, histograms, ledger region
	noScores                          region // explains why there is no curve
}

func newThreshold(b base) Tab {
	return &threshold{base: b, curve: prCurve{base: b}, cost: costPanel{base: b}}
}

func (t *threshold) Name() string {
	if !t.session.View.Data.HasScores {
		return PredictionsName
	}
	return ThresholdName
}

func (*threshold) masksResults() {}

func (t *threshold) Plot() (plot.Kind, []session.Series) {
	if !t.session.View.Data.HasScores {
		return plot.Confusion, t.series()
	}
	if t.session.CostRule != nil {
		return plot.Cost, t.series()
	}
	return plot.PrecisionRecall, t.series()
}

func (t *threshold) Actions() []keys.Action { return t.positiveSteps() }

// positiveSteps are the keys that move the threshold from positive to positive, with the arrows first.
func (b base) positiveSteps() []keys.Action {
	const page = 10
	view := b.session.View
	if !view.Data.HasScores || view.Ranking.Positives.Len() == 0 {
		return nil
	}
	positive := b.terms().Positive
	help := "move the threshold to the previous or next " + positive
	return keys.Scroll(help, positive+"s", page, view.Ranking.Len(), b.session.StepPositives)
}

func (t *threshold) Update(width, height int) {
	t.layout = t.layOut(region{width: width, height: height})
	if !t.layout.curve.isEmpty() {
		t.curve.update(t.lastFlaggedStep())
	}
	if t.session.CostRule != nil && !t.layout.ledger.isEmpty() {
		t.cost.update()
	}
}

func (t *threshold) layOut(all region) (l thresholdLayout) {
	const wideMatrixWidth, minMatrixHeight, minLedgerHeight, minHistogramsHeight = 59, 10, 5, 8
	const billHeight = 6 // the four amounts, which under a cost rule matter more than the last rates
	hasScores := t.session.View.Data.HasScores
	top := all
	switch {
	case !hasScores && all.height < 16:
		l.matrix = all
	case !hasScores:
		l.matrix, l.noScores = all.splitBottom(min(noScoresHeight(all.width), all.height/3))
	case all.width >= 110 && all.height >= 26:
		var side region
		top, l.ledger = all.splitBottom(t.ledgerHeight(all.height * 3 / 10))
		l.curve, side = top.splitRight(max(wideMatrixWidth, all.width*9/20))
		l.matrix = side
		if height := max(side.height/3, minHistogramsHeight); side.height-height >= outcomesHeight {
			l.matrix, l.histograms = side.splitBottom(height)
		}
	case all.width >= 64:
		if spare := all.height - minMatrixHeight; spare >= minLedgerHeight {
			top, l.ledger = all.splitBottom(t.ledgerHeight(max(min(spare, 6), min(all.height*2/5, all.height-outcomesHeight))))
		} else if t.session.CostRule != nil && all.height >= 2*billHeight {
			top, l.ledger = all.splitBottom(billHeight)
		}
		l.curve, l.matrix = top.splitRight(max(min(t.matrixWidth(), all.width*3/5), all.width*9/20))
	case all.height >= minMatrixHeight+7:
		l.curve, l.matrix = all.splitBottom(minMatrixHeight)
	default:
		l.matrix = all
	}
	return l
}

// matrixWidth is one more for the smallest data, whose dots then fit in cells of one line.
func (t *threshold) matrixWidth() int {
	if t.session.View.Rows <= 2*maxDotsInALine {
		return outcomesWidth + 1
	}
	return outcomesWidth
}

// ledgerHeight gives a short ledger only the lines that it needs. The costs get a few more, for their curve.
func (t *threshold) ledgerHeight(limit int) int {
	if t.session.CostRule != nil {
		return limit + limit/6
	}
	return t.linesOfLedger(limit)
}

func (t *threshold) linesOfLedger(limit int) int {
	frame := 4 // two borders, the header and the threshold's divider
	if t.endsInUnranked() {
		frame++
	}
	return min(limit, frame+max(len(t.session.View.Outline()), 1))
}

// lastFlaggedStep is the zero step if no threshold flags a positive.
func (b base) lastFlaggedStep() metrics.Step {
	if cut := b.session.Cut(); cut.Pos > 0 && !b.session.Series().UsesPredictions {
		return b.session.View.Ranking.StepOf(cut.Pos - 1)
	}
	return metrics.Step{}
}

func (t *threshold) Draw(area canvas.Area) {
	t.layout.curve.draw(area, t.drawCurve)
	t.layout.matrix.draw(area, func(area canvas.Area) { t.matrixInView().draw(area) })
	t.layout.histograms.draw(area, func(area canvas.Area) { t.drawHistograms(area, false) })
	if t.session.CostRule != nil {
		t.layout.ledger.draw(area, t.cost.draw)
	} else {
		t.layout.ledger.draw(area, t.drawLedger)
	}
	t.layout.noScores.draw(area, drawNoScores)
}

// drawCurve gives the place of a hidden curve to a short ranking, from which all else on the tab can be worked out.
func (t *threshold) drawCurve(area canvas.Area) {
	if !t.curve.isMasked() || !t.drawRankingIfItFits(area) {
		t.curve.draw(area)
	}
}

const noScoresExplanation = "The file has the model's predictions, but no scores. Average precision " +
	"measures a ranking, so it needs scores: save predict_proba(X)[:,1], or the logits, " +
	"beside the labels. The curve and the threshold then appear here."

func noScoresHeight(width int) int {
	const borders, sides = 2, 4
	return len(format.Wrap(noScoresExplanation, max(width-sides, 1))) + borders
}

func drawNoScores(area canvas.Area) {
	inside := widget.Panel{Title: "No curve, and no AP"}.Draw(area)
	inside.Paragraph(0, noScoresExplanation, theme.Muted.Style())
}

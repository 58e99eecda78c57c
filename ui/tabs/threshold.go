package tabs

import (
	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/words"
	"scorelens/ui/canvas"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// threshold is the first tab: the whole idea on one screen.
type threshold struct {
	base
	curve prPanel
}

func (t *threshold) Name() string {
	if t.View.Data.IsHard {
		return AnswersName
	}
	return ThresholdName
}

func (t *threshold) Plot() (model.PlotKind, []model.Series) {
	if t.View.Data.IsHard {
		return model.ConfusionPlot, t.series()
	}
	return model.PRPlot, t.series()
}

func (t *threshold) Actions() []keys.Action {
	const page = 10
	if t.View.Data.IsHard {
		return nil
	}
	return keys.Scroll("move the cut to the previous, the next positive", "positive", page, t.View.Ranking.Len(), t.StepPositives)
}

func (t *threshold) Draw(area canvas.Area) {
	const matrixWidth, matrixHeight, leastTop, leastLedger = 38, 12, 10, 5
	switch {
	case t.View.Data.IsHard:
		t.drawAnswers(area)
	case area.W >= 110 && area.H >= 26:
		top, bottom := area.SplitBottom(t.ledgerHeight(area.H * 3 / 10))
		left, right := top.SplitRight(max(56, area.W*2/5))
		matrix, histograms := right.SplitTop(matrixHeight)
		t.drawCurve(left)
		t.drawMatrix(matrix)
		t.drawHistograms(histograms)
		t.drawLedger(bottom)
	case area.W >= 64:
		top := area
		if area.H >= leastTop+leastLedger {
			var bottom canvas.Area
			top, bottom = area.SplitBottom(t.ledgerHeight(max(min(area.H-leastTop, 7), area.H*2/5)))
			t.drawLedger(bottom)
		}
		left, right := top.SplitRight(max(matrixWidth, area.W*2/5))
		t.drawCurve(left)
		t.drawMatrix(right)
	case area.H >= leastTop+7:
		top, bottom := area.SplitBottom(leastTop)
		t.drawCurve(top)
		t.drawMatrix(bottom)
	default:
		t.drawMatrix(area)
	}
}

// ledgerHeight gives a short ledger only the lines that it needs.
func (t *threshold) ledgerHeight(most int) int {
	const frame = 4 // borders, titles and the threshold's rule
	return min(most, frame+max(len(t.View.Outline()), 1))
}

// selected is the last step that is flagged, if any is.
func (t *threshold) selected() metrics.Step {
	if cut := t.Cut(); cut.Pos > 0 {
		return t.View.Ranking.StepOf(cut.Pos - 1)
	}
	return metrics.Step{}
}

func (t *threshold) drawCurve(area canvas.Area) { t.curve.draw(area, t.base, t.selected()) }

func (t *threshold) drawAnswers(area canvas.Area) {
	const why = "These are the model's answers, with no scores behind them. Average precision " +
		"judges a ranking, so it needs scores: save predict_proba(X)[:, 1], or the logits, " +
		"beside the labels. The curve and the threshold then appear here."
	matrix := area
	if area.H >= 16 {
		var rest canvas.Area
		matrix, rest = area.SplitTop(min(14, area.H-5))
		inside := widget.Panel{Title: "No curve, and no AP"}.Draw(rest)
		inside.Paragraph(0, why, theme.Muted.Style())
	}
	t.drawMatrix(matrix)
}

func (t *threshold) drawHistograms(area canvas.Area) {
	inside := widget.Panel{Title: "Scores", Aside: "each class to its own scale"}.Draw(area)
	if inside.H < 3 {
		return
	}
	bars, scale := inside.SplitBottom(1)
	labels, bars := bars.SplitLeft(10)
	axis, isMirrored := t.View.ScoreAxis(), t.View.Data.IsMirrored
	bins := t.View.Histogram(axis, max(bars.W, 1))
	cutAt := min(int(axis.Share(t.View.Data.FileScore(t.Threshold()))*float64(bars.W)), bars.W-1)
	if t.Cut().Rows() == 0 && !isMirrored {
		cutAt = bars.W
	}
	for y := range bars.H {
		bars.Set(cutAt, y, '┊', theme.Lit.Style())
	}
	upper, lower := bars.SplitTop(bars.H / 2)
	for _, side := range []struct {
		area           canvas.Area
		name           string
		y              int
		weight         func(metrics.Bin) float64
		flagged, other model.Outcome
	}{
		{upper, "positives", upper.H - 1, func(b metrics.Bin) float64 { return b.Positives }, model.TP, model.FN},
		{lower, "negatives", bars.H - 1, func(b metrics.Bin) float64 { return b.Negatives }, model.FP, model.TN},
	} {
		labels.Text(0, side.y, side.name, theme.Muted.Style())
		tallest := 0.0
		for _, bin := range bins {
			tallest = max(tallest, side.weight(bin))
		}
		for x, bin := range bins {
			outcome := side.other
			if bin.High > t.Threshold() || bin.High == t.Threshold() && x == cutAt {
				outcome = side.flagged
			}
			widget.Pillar(side.area, x, side.weight(bin)/tallest, theme.OfOutcome(outcome))
		}
	}
	_, scale = scale.SplitLeft(labels.W)
	scale.Text(0, 0, words.Score(axis.Min), theme.Muted.Style())
	scale.Centre(0, words.Score(axis.At(0.5)), theme.Muted.Style())
	scale.Right(scale.W, 0, words.Score(axis.Max), theme.Muted.Style())
	bars.OnDrag(func(x, _ int) { t.SlideTo(axis.At((float64(x) + 0.5) / float64(bars.W))) })
}

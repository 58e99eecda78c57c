package tabs

import (
	"slices"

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

// noOutcomeColour is for a bar of rows whose outcomes do not follow from their
// scores, as with the file's own predictions.
const noOutcomeColour = theme.Muted

// drawHistograms draws the positives' scores above the negatives', coloured by
// outcome if there is a threshold.
func drawHistograms(area canvas.Area, s *session.Session, isHighlighted bool) {
	task := s.View.Data.Task
	panel := widget.Panel{Title: "Scores", Aside: "each class to its own scale", IsHighlighted: isHighlighted}
	if task == model.Detection {
		panel.Title, panel.Aside = "Confidences", "each to its own scale"
	}
	inside := panel.Draw(area)
	if inside.H < 3 {
		return
	}
	layout := newHistogramLayout(inside, task, plot.ScoreAxis(s.View))
	bins := plot.Histogram(s.View, layout.axis, max(layout.bars.W, 1))
	series := s.Series()
	thresholdX := layout.drawThreshold(series)
	colourOf := func(x int, isPositive bool) theme.Role {
		if series.UsesPredictions {
			return noOutcomeColour
		}
		isFlagged := bins[x].High > series.Threshold || bins[x].High == series.Threshold && x == thresholdX
		if !isPositive && !isFlagged && !task.HasTrueNegatives() {
			return noOutcomeColour
		}
		return theme.OfOutcome(metrics.OutcomeOf(isPositive, isFlagged))
	}
	for _, isPositive := range []bool{true, false} {
		for x, share := range barHeights(bins, isPositive) {
			chart.Column(layout.side(isPositive), x, share, colourOf(x, isPositive))
		}
	}
	layout.bars.OnDrag(func(x, _ int) { s.SlideTo(layout.axis.At(shareAt(x, layout.bars.W))) })
}

// histogramLayout is the room for the positives' bars above the negatives', on one axis.
type histogramLayout struct {
	axis               plot.Axis
	bars, upper, lower canvas.Area
}

// newHistogramLayout divides an area, and labels the classes and the axis.
func newHistogramLayout(area canvas.Area, task model.Task, axis plot.Axis) histogramLayout {
	const labelWidth = 10
	labels, right := area.SplitLeft(labelWidth)
	bars, scale := right.SplitBottom(1)
	upper, lower := bars.SplitTop(bars.H / 2)
	_, lower = lower.SplitTop(min(1, lower.H/3))
	positives, negatives := message.SidesOf(task)
	labels.Text(0, upper.H-1, positives, theme.Muted.Style())
	labels.Text(0, bars.H-1, negatives, theme.Muted.Style())
	scale.Text(0, 0, format.Score(axis.Min), theme.Muted.Style())
	scale.Centre(0, format.Score(axis.At(0.5)), theme.Muted.Style())
	scale.Right(scale.W, 0, format.Score(axis.Max), theme.Muted.Style())
	return histogramLayout{axis, bars, upper, lower}
}

func (l histogramLayout) side(isPositive bool) canvas.Area {
	if isPositive {
		return l.upper
	}
	return l.lower
}

// drawThreshold draws a series' threshold, if it has one within the scores, and returns its column.
func (l histogramLayout) drawThreshold(s session.Series) int {
	data := s.View.Data
	if s.UsesPredictions || s.View.Ranking.CutAt(s.Threshold).Rows() == 0 && !data.LowerIsPositive {
		return l.bars.W
	}
	x := min(int(l.axis.Share(data.FileScore(s.Threshold))*float64(l.bars.W)), l.bars.W-1)
	for y := range l.bars.H {
		l.bars.Set(x, y, '┊', theme.Highlight.Style())
	}
	return x
}

// barHeights are the weights of the positives or of the negatives in some bins, as shares of the greatest.
func barHeights(bins []metrics.Bin, isPositive bool) []float64 {
	heights := make([]float64, len(bins))
	for i, bin := range bins {
		heights[i] = bin.Negatives
		if isPositive {
			heights[i] = bin.Positives
		}
	}
	tallest := slices.Max(heights)
	for i := range heights {
		heights[i] /= tallest
	}
	return heights
}

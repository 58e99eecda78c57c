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

// noOutcomeColour is for rows that have no outcome.
const noOutcomeColour = theme.Muted

// outcomeWords follow the counts of the outcomes where there is room.
var outcomeWords = [...]string{
	metrics.TP: "found", metrics.FP: "false alarms", metrics.FN: "missed", metrics.TN: "correct rejections",
}

// drawHistograms draws the scores of the rows in view. Dragging on them moves the threshold.
func (b base) drawHistograms(area canvas.Area, isHighlighted bool) {
	scoresPanel{
		series: b.dividedSeries(), slideTo: b.session.SlideTo, isHighlighted: isHighlighted, visible: b.visible(),
	}.draw(area)
}

// scoresPanel draws the positives' scores above the negatives'. A threshold divides
// them into the four outcomes, each with its colour and its count.
type scoresPanel struct {
	series        session.Series
	slideTo       func(score float64)
	isHighlighted bool
	visible       visibilities
	marked        *markedScore // nil if no row is marked
}

// markedScore is where one row stands among the scores.
type markedScore struct {
	score      float64 // as the ranking has it
	isPositive bool
}

func (p scoresPanel) draw(area canvas.Area) {
	const minHeight, heightForCounts = 3, 5
	view := p.series.View
	task := view.Data.Task
	panel := widget.Panel{Title: "Scores", Aside: "each class to its own scale", IsHighlighted: p.isHighlighted}
	if task == model.Detection {
		panel.Title, panel.Aside = "Confidences", "each to its own scale"
	}
	inside := panel.Draw(area)
	if inside.H < minHeight {
		return
	}
	layout := newHistogramLayout(inside, task, plot.ScoreAxis(view))
	thresholdX := layout.drawThreshold(p.series)
	if !p.series.UsesPredictions && inside.H >= heightForCounts {
		var upperLine, lowerLine canvas.Area
		upper, lower := layout.bars.SplitTop((layout.bars.H + 1) / 2)
		upperLine, layout.upper = upper.SplitTop(1)
		lowerLine, layout.lower = lower.SplitTop(1)
		p.drawCounts(upperLine, thresholdX, true)
		p.drawCounts(lowerLine, thresholdX, false)
	}
	if p.marked != nil {
		p.drawMark(layout)
	}
	p.drawBars(layout, thresholdX)
	layout.bars.OnDrag(func(x, _ int) { p.slideTo(layout.axis.At(shareAt(x, layout.bars.W))) })
}

// outcomeOf is that of one side of a class, unless the task or the predictions give it none.
func (p scoresPanel) outcomeOf(isPositive, isFlagged bool) (outcome metrics.Outcome, hasOne bool) {
	outcome = metrics.OutcomeOf(isPositive, isFlagged)
	return outcome, !p.series.UsesPredictions && (outcome != metrics.TN || p.series.View.Data.Task.HasTrueNegatives())
}

func (p scoresPanel) drawBars(layout histogramLayout, thresholdX int) {
	threshold := p.series.Threshold
	bins := plot.Histogram(p.series.View, layout.axis, max(layout.bars.W, 1))
	for _, isPositive := range []bool{true, false} {
		for x, share := range barHeights(bins, isPositive) {
			isFlagged := bins[x].High > threshold || bins[x].High == threshold && x == thresholdX
			colour := noOutcomeColour
			if p.series.UsesPredictions { // the outcomes do not follow from the scores
				colour = theme.Accent
			}
			if outcome, hasOne := p.outcomeOf(isPositive, isFlagged); hasOne {
				colour = theme.OfOutcome(outcome)
			}
			chart.Column(layout.side(isPositive), x, share, colour)
		}
	}
}

// drawCounts names a class's two outcomes, each on its side of the threshold. If
// one does not fit there, both go to that end of the line.
func (p scoresPanel) drawCounts(line canvas.Area, thresholdX int, isPositive bool) {
	const gap, widthForWords = 3, 64
	label := func(isFlagged bool) []canvas.Span {
		outcome, hasOne := p.outcomeOf(isPositive, isFlagged)
		visibility := p.visible.ofCounts(outcome)
		if !hasOne || visibility == Absent {
			return nil
		}
		text := outcome.String() + " " + visibility.Text(p.formatCount(outcome))
		spans := []canvas.Span{{Text: text, Style: theme.OfOutcome(outcome).Bold()}}
		if line.W >= widthForWords {
			spans = append(spans, canvas.Span{Text: " (" + outcomeWords[outcome] + ")", Style: theme.Muted.Style()})
		}
		return spans
	}
	isLeftFlagged := p.series.View.Data.LowerIsPositive
	left, right := label(isLeftFlagged), label(!isLeftFlagged)
	width := line.SpansWidth(left...) + gap + line.SpansWidth(right...)
	if width > line.W {
		return
	}
	wanted := thresholdX - line.SpansWidth(left...) - gap/2
	x := max(min(wanted, line.W-width), 0)
	line.Sub(x, 0, width, 1).Clear()
	line.Spans(x, 0, left...)
	line.Spans(x+width-line.SpansWidth(right...), 0, right...)
	if x == wanted {
		line.Set(thresholdX, 0, '┊', theme.Flagged.Style())
	}
}

// formatCount writes an outcome's count. Rows without a score, such as objects that were
// never found, have no bar, so it then says how many of the count have a score.
func (p scoresPanel) formatCount(outcome metrics.Outcome) string {
	ranking := p.series.View.Ranking
	count := outcome.Of(p.series.Counts())
	isUnflagged := outcome == metrics.FN || outcome == metrics.TN
	if !isUnflagged || ranking.UnrankedLen(outcome == metrics.FN) == 0 {
		return format.CompactCount(count)
	}
	unranked := outcome.Of(ranking.Confusion(ranking.FlagAll()))
	return format.CompactCount(count) + ", " + format.CompactCount(count-unranked) + " scored"
}

// drawMark draws a line behind the marked row's bar, and points at it from the axis.
func (p scoresPanel) drawMark(layout histogramLayout) {
	const margin = 3
	view := p.series.View
	x := layout.columnOf(view.Data.FileScore(p.marked.score))
	side := layout.side(p.marked.isPositive)
	for y := range side.H {
		side.Set(x, y, '│', theme.Highlight.Style())
	}
	score, scale := view.FormatScore(p.marked.score), layout.scale
	text, start := placeBeside(x, scale.W, "this row, "+score, score)
	width := scale.Width(text)
	scale.Clear()
	layout.drawTicks(min(start, x)-margin, max(start+width, x+1)+margin)
	scale.Text(start, 0, text, theme.Highlight.Style())
	scale.Set(x, 0, '▲', theme.Highlight.Bold())
}

// placeBeside finds the first of some texts that fits on either side of a column of a line, a space
// away from it, and where that text starts. The text is empty if none fits.
func placeBeside(column, lineWidth int, texts ...string) (text string, start int) {
	for _, text := range texts {
		switch width := format.Width(text); {
		case column+2+width <= lineWidth:
			return text, column + 2
		case column-1-width >= 0:
			return text, column - 1 - width
		}
	}
	return "", column
}

// histogramLayout is the room for the positives' bars above the negatives', on one axis.
type histogramLayout struct {
	axis                      plot.Axis
	bars, upper, lower, scale canvas.Area
}

// newHistogramLayout divides an area, and labels the classes and the axis.
func newHistogramLayout(area canvas.Area, task model.Task, axis plot.Axis) histogramLayout {
	const labelWidth = 10
	labels, right := area.SplitLeft(labelWidth)
	bars, scale := right.SplitBottom(1)
	upper, lower := bars.SplitTop((bars.H + 1) / 2)
	_, lower = lower.SplitTop(min(1, lower.H/3))
	positives, negatives := message.SidesOf(task)
	labels.Text(0, upper.H-1, positives, theme.Muted.Style())
	labels.Text(0, bars.H-1, negatives, theme.Muted.Style())
	layout := histogramLayout{axis, bars, upper, lower, scale}
	layout.drawTicks(0, 0)
	return layout
}

// drawTicks labels the axis's ends and its middle, but leaves the columns from one up to another free.
func (l histogramLayout) drawTicks(freeFrom, freeTo int) {
	for half, score := range []float64{l.axis.Min, l.axis.At(0.5), l.axis.Max} {
		text := format.Score(score)
		width := l.scale.Width(text)
		if x := max(l.scale.W-width, 0) * half / 2; x+width <= freeFrom || x >= freeTo {
			l.scale.Text(x, 0, text, theme.Muted.Style())
		}
	}
}

func (l histogramLayout) side(isPositive bool) canvas.Area {
	if isPositive {
		return l.upper
	}
	return l.lower
}

// columnOf takes a score as the file has it.
func (l histogramLayout) columnOf(score float64) int {
	return min(int(l.axis.Share(score)*float64(l.bars.W)), l.bars.W-1)
}

// drawThreshold draws a series' threshold, if it has one within the scores, and returns its column.
func (l histogramLayout) drawThreshold(s session.Series) int {
	data := s.View.Data
	if s.UsesPredictions || s.View.Ranking.CutAt(s.Threshold).Rows() == 0 && !data.LowerIsPositive {
		return l.bars.W
	}
	x := l.columnOf(data.FileScore(s.Threshold))
	for y := range l.bars.H {
		l.bars.Set(x, y, '┊', theme.Flagged.Style())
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

package tabs

import (
	"math"

	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/chart"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// minLossChartHeight has two lines of bars, with their losses above and their ranks below.
const minLossChartHeight = 7

// lossBar is a bar of the chart of where AP is lost.
type lossBar struct {
	label string
	session.RankRange
}

// lossBars has a bar for each step of the curve if they fit in a width, and
// otherwise for each range of ranks. A last one is for any positives that have no rank.
func (t *ranks) lossBars(width int) []lossBar {
	const stepWidth, rangeWidth = 7, rankRangeWidth + 1
	view := t.session.View
	var unranked []lossBar
	if view.Ranking.UnrankedLen(true) > 0 {
		unranked = []lossBar{{label: t.unrankedLabel()}}
		unranked[0].Loses = view.Ranking.LostToUnranked()
	}
	ranges := view.StepRanges(width / stepWidth)
	areSteps := ranges != nil && (unranked == nil || len(ranges) < width/rangeWidth)
	if !areSteps {
		ranges = view.RankRanges(width/rangeWidth - len(unranked))
	}
	var bars []lossBar
	for _, ranks := range ranges {
		label := formatRanks(view.Ranking, ranks)
		if areSteps { // tied rows share their last rank
			label = formatShortRank(view.Ranking.Confusion(ranks.To).Flagged())
		}
		bars = append(bars, lossBar{label, ranks})
	}
	return append(bars, unranked...)
}

// unrankedLabel says why some positives have no rank.
func (b base) unrankedLabel() string {
	if !b.session.View.Data.Task.HasTrueNegatives() {
		return "not found"
	}
	return "no score"
}

// drawLosses draws bars along the ranking, each as tall as the AP that its positives lose.
// A perfect ranking loses none, so the histograms show instead how far apart its classes are.
// They also stand in while AP is hidden.
func (t *ranks) drawLosses(area canvas.Area) {
	const scaleWidth, wideWidth = 8, 80
	if t.ranking().TotalPositives() == 0 {
		drawPlaceholder(widget.Panel{Title: "Where AP is lost"}.Draw(area), t.undefinedAP())
		return
	}
	if t.totalShare().Loses <= negligibleShare || !t.visible().shows(eval.AveragePrecision) {
		t.drawHistograms(area, false)
		return
	}
	panel := widget.Panel{
		Title: "Where AP is lost",
		Aside: "1 − AP = " + format.Metric(t.totalShare().Loses),
	}
	if area.W >= wideWidth {
		panel.Aside += ", by the rank of the " + t.terms().Positive + "s that lose it"
	}
	inside := panel.Draw(area)
	scale, plotted := inside.SplitLeft(scaleWidth)
	bars := t.lossBars(plotted.W)
	worst := 0.0
	for _, bar := range bars {
		worst = max(worst, bar.Loses)
	}
	drawLossScale(scale, worst)
	for i, bar := range bars {
		place := t.fromLeft(i, len(bars))
		left := place * plotted.W / len(bars)
		right := (place + 1) * plotted.W / len(bars)
		t.drawLossBar(plotted.Sub(left, 0, right-left, plotted.H), bar, worst)
	}
}

// drawLossScale labels the top and the foot of the bars, and the line of ranks under them.
func drawLossScale(area canvas.Area, worst float64) {
	muted := theme.Muted.Style()
	axis, foot := area.W-1, area.H-2
	area.Right(axis, 0, "AP lost", muted)
	for y := 1; y < foot; y++ {
		area.Set(axis, y, '│', theme.Faint.Style())
	}
	if worst > 0 {
		area.Right(axis, 1, format.Metric(worst), muted)
		area.Set(axis, 1, '┤', theme.Faint.Style())
	}
	area.Right(axis, foot, "0", muted)
	area.Set(axis, foot, '└', theme.Faint.Style())
	area.Right(axis, foot+1, "rank", muted)
}

// drawLossBar draws a bar with its loss on top of it, and its ranks under the axis.
func (t *ranks) drawLossBar(area canvas.Area, bar lossBar, worst float64) {
	above, below := area.SplitBottom(2)
	width := max(area.W-max(area.W/4, 2), 1)
	columns := above.Sub((area.W-width)/2, 1, width, above.H-1)
	top := columns.H
	if bar.Loses > 0 {
		for x := range width {
			chart.Column(columns, x, bar.Loses/worst, lostColour)
		}
		// A bar's height is rounded to eighths of a cell.
		eighths := math.Round(bar.Loses / worst * float64(columns.H) * 8)
		top -= max(int(math.Ceil(eighths/8)), 1)
	}
	style := theme.Muted.Style()
	if bar.Loses == worst && worst > 0 {
		style = theme.Plain.Bold()
	}
	above.Centre(top, format.Metric(bar.Loses), style)
	below.Centre(1, bar.label, theme.Muted.Style())
	t.drawLossAxis(area, bar.RankRange)
}

// drawLossAxis draws the axis under a bar, marking the flagged rows and the selected one.
// A click anywhere in the bar's area selects the row at that point of its range.
func (t *ranks) drawLossAxis(area canvas.Area, ranks session.RankRange) {
	y := area.H - 2
	area.Repeat(0, y, area.W, '─', theme.Faint.Style())
	first, rows := ranks.From.Rows(), ranks.To.Rows()-ranks.From.Rows()
	if rows == 0 {
		return
	}
	flagged := t.session.Cut().Rows()
	if t.session.Series().UsesPredictions {
		flagged = 0
	}
	for i := range area.W {
		x := t.fromLeft(i, area.W)
		position := first + i*rows/area.W
		if position < flagged {
			area.Set(x, y, '━', theme.Flagged.Style())
		}
		area.Sub(x, 0, 1, area.H).OnClick(func() { t.selectPlace(t.ranking().Place(position)) })
	}
	if selected := t.selectedPosition() - first; selected >= 0 && selected < rows {
		area.Set(t.fromLeft(int(shareAt(selected, rows)*float64(area.W)), area.W), y, '▲', theme.Highlight.Style())
	}
}

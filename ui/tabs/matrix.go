package tabs

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// The lines that the parts of a two-class matrix take at least.
const (
	ruledCountsHeight = 7 // the header, the grid and the totals
	bareCountsHeight  = 3 // the header and two lines of cells
	remarkHeight      = 2
)

// leaderWidth is the margin for a line that leads from a total to its metric.
const leaderWidth = 2

// outcomeMatrix is a panel with the confusion matrix of one class against the
// other or the rest, and the metrics that come from it.
type outcomeMatrix struct {
	panel          widget.Panel
	data           *model.Dataset
	class          string
	values         eval.Values
	ranking        *metrics.Ranking // needed only for a detector
	showsIntervals bool
	visible        visibilities
	// taught, unless it is nil, are the metrics to list instead of the usual ones and their remark.
	taught []*eval.Metric
}

// matrixInView is the matrix of the view, at its threshold.
func (b base) matrixInView() outcomeMatrix {
	view := b.session.View
	panel := widget.Panel{Title: "Confusion matrix"}
	switch data := view.Data; {
	case !b.session.Series().UsesPredictions:
	case data.Origin.Prediction != "":
		panel.Aside = "by " + data.Origin.Prediction
	case data.HasScores:
		panel.Aside = "by " + strings.TrimPrefix(message.PredictedBy(data), "the ")
	}
	return outcomeMatrix{
		panel: panel, data: view.Data, class: view.Class, values: b.session.Values(), ranking: view.Ranking,
		showsIntervals: true, visible: b.visible(),
	}
}

// draw puts the metrics beside the grid in a wide area, and otherwise under it.
// In an area that is also tall, a second panel works them out.
func (m outcomeMatrix) draw(area canvas.Area) {
	const minWideWidth, minPanelHeight, maxPanelHeight, borders = 74, 14, 19, 2
	width, _ := widget.PanelInside(area.W, area.H)
	count := len(m.shownMetrics())
	if count > 0 && width >= minWideWidth && area.H >= minPanelHeight+count*fractionHeight+borders {
		spacedHeight := count*(fractionHeight+1) - 1 + borders
		var below canvas.Area
		area, below = area.SplitTop(min(max(area.H-spacedHeight, minPanelHeight), maxPanelHeight))
		m.drawArithmetic(below)
	}
	inside, border := area, area.Line(area.H)
	if area.H >= bareCountsHeight+len(m.listed())+2 {
		inside, border = m.panel.Draw(area), area.Inset(1, 0).Line(area.H-1)
	}
	if m.taught == nil && inside.W >= minWideWidth && inside.H > ruledCountsHeight && inside.W > 4*inside.H {
		m.drawWide(inside, border)
	} else {
		m.drawStacked(inside, border)
	}
}

func (m outcomeMatrix) listed() []*eval.Metric {
	if m.taught != nil {
		return m.taught
	}
	return matrixMetrics
}

func (m outcomeMatrix) shownMetrics() []*eval.Metric {
	return slices.DeleteFunc(slices.Clone(m.listed()), func(metric *eval.Metric) bool {
		return !metric.HasMeaningFor(m.data.Task)
	})
}

// drawStacked moves the remark to the panel's border in a short area. In a
// shorter one it leaves out the totals, and then the rules.
func (m outcomeMatrix) drawStacked(area, border canvas.Area) {
	shown := m.shownMetrics()
	height := area.H - len(shown)
	hasRemark := m.taught == nil
	hasRoomForRemark := hasRemark && height >= ruledCountsHeight+remarkHeight
	if hasRoomForRemark {
		height -= remarkHeight
	}
	grid := m.drawCounts(area.Sub(0, 0, area.W, height))
	list := area.Sub(0, height, area.W, len(shown))
	hasLeaders := height >= ruledCountsHeight
	if hasLeaders {
		list = list.Inset(leaderWidth, 0)
	}
	for y, metric := range shown {
		end := leaderWidth + m.drawMetric(list.Line(y), metric)
		switch {
		case hasLeaders && metric == eval.Precision:
			leadToPrecision(area, grid, height+y)
		case hasLeaders && metric == eval.Recall:
			leadDownToRecall(area, grid, end, height+y)
		}
	}
	if hasRoomForRemark {
		m.remark().draw(area.Sub(0, height+len(shown), area.W, remarkHeight))
	} else if hasRemark {
		m.remark().drawBriefly(border)
	}
}

// drawWide puts precision under its column and recall beside its row. The other metrics belong to
// neither row, so they go at the bottom under a heading. In a short area the remark moves to the border.
func (m outcomeMatrix) drawWide(area, border canvas.Area) {
	left, right := area.SplitLeft(max(area.W/2, 42))
	grid := m.drawCounts(left.Sub(0, 0, left.W, left.H-1))
	m.drawMetric(left.Inset(leaderWidth, 0).Line(left.H-1), eval.Precision)
	leadToPrecision(left, grid, left.H-1)

	y := grid.middle(0)
	start := left.W - leaderWidth + 1
	area.Set(start, y, '─', theme.Muted.Style())
	area.Set(start+1, y, '▸', theme.Muted.Style())
	list := right.Sub(leaderWidth, 0, right.W, right.H)
	m.drawMetric(list.Line(y), eval.Recall)
	others := m.shownMetrics()[2:]
	y = area.H - len(others)
	if remark := m.remark(); y-remarkHeight-1 > grid.middle(1) {
		y -= remarkHeight
		remark.draw(right.Sub(0, y+len(others), right.W, remarkHeight))
	} else {
		_, border = border.SplitRight(max(right.W+leaderWidth, border.Width(" "+remark.brief+" ")))
		remark.drawBriefly(border)
	}
	end := list.Text(0, y-1, "overall ", theme.Muted.Style())
	list.Repeat(end, y-1, list.W-end-1, '─', theme.Faint.Style())
	for i, metric := range others {
		m.drawMetric(list.Line(y+i), metric)
	}
}

// leadToPrecision draws a line from the total of the first column to the start of a line below it.
func leadToPrecision(area canvas.Area, grid countsGrid, y int) {
	style := theme.Muted.Style()
	from := grid.top(2)
	area.Set(0, from, '╭', style)
	area.Repeat(1, from, grid.flaggedStart-2, '─', style)
	for line := from + 1; line < y; line++ {
		area.Set(0, line, '│', style)
	}
	area.Set(0, y, '╰', style)
	area.Set(1, y, '▸', style)
}

// leadDownToRecall draws a line from the total of the first row, down the right edge, to the end of some text.
func leadDownToRecall(area canvas.Area, grid countsGrid, end, y int) {
	style := theme.Muted.Style()
	edge, from := area.W-1, grid.middle(0)
	area.Set(edge, from, '╮', style)
	for line := from + 1; line < y; line++ {
		area.Set(edge, line, '│', style)
	}
	tip := min(end+1, edge-1)
	area.Set(tip, y, '◂', style)
	area.Repeat(tip+1, y, edge-tip-1, '─', style)
	area.Set(edge, y, '╯', style)
}

// names are those of the positive class and of what is not in it, each within a width.
func (m outcomeMatrix) names(width int) [2]string {
	fit := func(name string) string {
		if inWords := format.ClassInWords(name); inWords != name && len(inWords) <= width {
			return inWords
		}
		return format.TruncateMiddle(format.Clean(name), width)
	}
	other := "others"
	if m.data.Task == model.Binary {
		other = cmp.Or(m.data.Origin.Negative, other)
	}
	if fit(m.class) == fit(other) {
		return [2]string{fit(message.Label(true)), fit(message.Label(false))}
	}
	return [2]string{fit(m.class), fit(other)}
}

// mostNegatives is the most that the second row can hold at any threshold.
func (m outcomeMatrix) mostNegatives() float64 {
	if m.data.Task == model.Detection {
		return float64(m.ranking.Negatives.Len())
	}
	return m.values.Counts.Negatives()
}

func (m outcomeMatrix) mostInACell() float64 {
	return max(m.values.Counts.Positives(), m.mostNegatives())
}

func (m outcomeMatrix) countsRows() bool { return m.data.Weights == nil || m.data.AreCounts }

// countFormat writes counts in full if the widest at any threshold fits a width, and
// otherwise briefly. It also returns that count's width, so that nothing shifts.
func (m outcomeMatrix) countFormat(room int) (formatCount func(float64) string, width int) {
	const shortWidth, leastTotalToRound = len("12.3k"), 10
	total := m.values.Counts.Positives() + m.mostNegatives()
	formatCount, width = format.Count[float64], len(format.Count(total))
	if width > max(room, shortWidth) && total >= 10_000 {
		formatCount, width = format.ShortCount, shortWidth
	}
	switch {
	case m.countsRows():
		return formatCount, width
	case total < leastTotalToRound:
		return formatCount, len("0.1234")
	}
	return withOneDecimal(formatCount), max(width, len("123.4"))
}

// withOneDecimal rounds sums of weights, so that 1.258 is not read as 1,258.
func withOneDecimal(formatCount func(float64) string) func(float64) string {
	return func(count float64) string {
		rounded := math.Round(count*10) / 10
		if rounded == 0 && count > 0 {
			return "<0.1"
		}
		return formatCount(rounded)
	}
}

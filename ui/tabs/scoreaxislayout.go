package tabs

import (
	"cmp"
	"math"
	"slices"

	"scorelens/metrics"
	"scorelens/model/plot"
	"scorelens/model/session"
)

// axisRow is a row that stands on the score axis.
type axisRow struct {
	place  metrics.Place
	score  float64 // in the file's units
	label  string
	column int // of its score
	middle int // of its mark, which may have been pushed aside by the threshold
	level  int // how many marks high it stands, from 0
}

// axisLayout says where the score axis and its rows go, in the columns of an area.
type axisLayout struct {
	axis        plot.Axis
	left, cells int // of the axis
	size        markSize
	hasLabels   bool
	reach       int       // of a mark with its label, on each side of its middle
	levels      int       // that the rows take
	rows        []axisRow // from left to right
}

func (l *axisLayout) columnOf(score float64) int {
	return l.left + int(math.Round(l.axis.Share(score)*float64(l.cells-1)))
}

// axisTick is a tick, with the columns of its label.
type axisTick struct {
	label              string
	column, start, end int
}

// ticks leaves out any whose label would touch the previous one.
func (l *axisLayout) ticks() []axisTick {
	const columnsPerTick = 10
	var ticks []axisTick
	for _, tick := range l.axis.Ticks(l.cells / columnsPerTick) {
		column, label := l.columnOf(tick.Value), tick.ShortLabel()
		start := max(min(column-len(label)/2, l.cells+2*l.left-len(label)), 0)
		if len(ticks) == 0 || start > ticks[len(ticks)-1].end {
			ticks = append(ticks, axisTick{label, column, start, start + len(label)})
		}
	}
	return ticks
}

// levelHeight is that of a mark, and of its label or the gap above it.
func (l *axisLayout) levelHeight() int {
	if l.size > 1 || l.hasLabels {
		return int(l.size) + 1
	}
	return 1
}

// layOutAxis takes the largest marks that fit, and their scores too if those fit. It does not
// depend on the threshold, so nothing jumps as that moves. If even the smallest marks do not fit, it has those.
func layOutAxis(view *session.View, width, height int, largest markSize) *axisLayout {
	var rows []axisRow
	labelReach := 0
	for place := range view.Ranking.Places(0, view.Ranking.Len()) {
		score := view.Ranking.Entry(place).Score
		row := axisRow{place: place, score: view.Data.FileScore(score), label: view.FormatScore(score)}
		labelReach = max(labelReach, len(row.label)/2)
		rows = append(rows, row)
	}
	slices.SortStableFunc(rows, func(a, b axisRow) int { return cmp.Compare(a.score, b.score) })

	l := &axisLayout{axis: plot.ScoreAxis(view), rows: rows}
	fits := func(size markSize, hasLabels bool) bool {
		const widthInMarks = 12 // wider marks would say too little about their scores
		l.size, l.hasLabels, l.reach = size, hasLabels, size.reach()
		if hasLabels {
			l.reach = max(l.reach, labelReach)
		}
		l.stack(width)
		return (2*l.reach+1)*widthInMarks <= width && l.levels*l.levelHeight() <= height
	}
	for size := largest; size >= 1; size-- {
		if fits(size, true) || fits(size, false) {
			break
		}
	}
	return l
}

// stack puts each row on the lowest level that has room for it.
func (l *axisLayout) stack(width int) {
	l.left = 2*l.reach + 1 // a mark can be pushed this far past either end
	l.cells = max(width-2*l.left, 1)
	var firstFree []int // for each level, the least column for its next mark
	for i := range l.rows {
		row := &l.rows[i]
		row.column = l.columnOf(row.score)
		row.middle = row.column
		row.level = slices.IndexFunc(firstFree, func(free int) bool { return free <= row.column })
		if row.level < 0 {
			row.level = len(firstFree)
			firstFree = append(firstFree, 0)
		}
		firstFree[row.level] = row.column + 2*l.reach + 1
	}
	l.levels = len(firstFree)
}

// part moves marks off the threshold's column, each to its own side, and moves any that they
// then overlap. Rounding to columns would otherwise leave it unclear which are flagged.
func (l *axisLayout) part(column int, isOnRight func(metrics.Place) bool) {
	step := 2*l.reach + 1
	least := slices.Repeat([]int{column + l.reach + 1}, l.levels)
	for i := range l.rows {
		if row := &l.rows[i]; isOnRight(row.place) {
			row.column = max(row.column, column+1)
			row.middle = max(row.middle, least[row.level])
			least[row.level] = row.middle + step
		}
	}
	most := slices.Repeat([]int{column - l.reach - 1}, l.levels)
	for i := range slices.Backward(l.rows) {
		if row := &l.rows[i]; !isOnRight(row.place) {
			row.column = min(row.column, column-1)
			row.middle = min(row.middle, most[row.level])
			most[row.level] = row.middle - step
		}
	}
}

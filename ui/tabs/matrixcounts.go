package tabs

import (
	"math"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
)

// matrixOutcomes are the cells of a two-class matrix, by actual and then by predicted class.
var matrixOutcomes = [2][2]metrics.Outcome{{metrics.TP, metrics.FN}, {metrics.FP, metrics.TN}}

// outcomeNames spell the outcomes out, in cells that have room.
var outcomeNames = map[metrics.Outcome]string{
	metrics.TP: "true positives", metrics.FP: "false positives",
	metrics.FN: "false negatives", metrics.TN: "true negatives",
}

// maxDotsInALine is how many dots the cells of the first tab hold on a terminal of 80 by 24.
const maxDotsInALine = 12

// countsGrid is the grid of a two-class matrix.
type countsGrid struct {
	matrixGrid
	formatCount  func(float64) string
	digits       int
	flaggedStart int // where the total of the first column starts
}

// layOutCounts makes the cells as large as an area allows. Nothing in it depends on the threshold.
func (m outcomeMatrix) layOutCounts(area canvas.Area) countsGrid {
	const minNameWidth, narrowCellWidth, roomyCellWidth, rules = 7, 10, 18, 3
	g := countsGrid{matrixGrid: matrixGrid{y: 1, columns: 2, rows: 2, cellHeight: 1}}
	if area.H >= ruledCountsHeight-1 {
		g.rule = 1
		spare := max(area.H-ruledCountsHeight, 0)
		if spare%2 == 1 || spare > 4 { // a spare line lets the axis be named above its classes
			g.y++
			spare--
		}
		g.cellHeight += spare / 2
	}
	// A count is written three times across: in two cells and as a total.
	const besideCounts = minNameWidth + 1 + rules + 2*len(" TP  ") + 1 + leaderWidth
	g.formatCount, g.digits = m.countFormat((area.W - besideCounts) / 3)
	room := area.W - rules*g.rule - (1 + g.digits + leaderWidth)
	minCellWidth := max(g.digits+len(" TP  "), narrowCellWidth)
	tightCellWidth := minCellWidth - 1
	if most := m.mostInACell(); most <= maxDotsInALine {
		minCellWidth, tightCellWidth = max(minCellWidth, int(most)), max(tightCellWidth, int(most))
	}
	names := m.names(max(minNameWidth, min(room-1-2*minCellWidth, room/3), room-1-2*roomyCellWidth))
	// The cells give up their padding if the names are then whole.
	whole := m.names(area.W)
	if max(area.Width(whole[0]), area.Width(whole[1])) < room-2*tightCellWidth {
		names = whole
	}
	g.x = max(minNameWidth, area.Width(names[0]), area.Width(names[1])) + 1
	g.cellWidth = max((room-g.x)/2, 0)
	g.x = max(g.x, room-2*g.cellWidth)
	return g
}

// drawCounts draws the grid, with the classes' names and the totals around it.
func (m outcomeMatrix) drawCounts(area canvas.Area) countsGrid {
	g := m.layOutCounts(area)
	g.drawRules(area)
	m.drawAxes(area, g)
	for row, outcomes := range matrixOutcomes {
		for column, outcome := range outcomes {
			if outcome != metrics.TN || m.data.Task.HasTrueNegatives() {
				m.drawCell(area, g, row, column)
			}
		}
	}

	counts, muted := m.values.Counts, theme.Muted.Style()
	end, below := area.W-leaderWidth, g.top(2)
	area.Right(max(end, min(g.left(2)+len("total"), area.W)), g.y-1, "total", muted)
	area.Right(end, g.middle(0), g.formatCount(counts.Positives()), theme.Plain.Bold())
	totalEnd := func(column int) int { return g.left(column) + (g.cellWidth+len("TP ")+g.digits)/2 }
	flagged := m.visible.ofCounts(metrics.TP, metrics.FP).Text(g.formatCount(counts.Flagged()))
	g.flaggedStart = area.Right(totalEnd(0), below, flagged, theme.Plain.Bold())
	if m.data.Task.HasTrueNegatives() {
		area.Right(end, g.middle(1), g.formatCount(counts.Negatives()), muted)
		unflagged := m.visible.ofCounts(metrics.FN, metrics.TN).Text(g.formatCount(counts.FN + counts.TN))
		area.Right(totalEnd(1), below, unflagged, muted)
		area.Right(end, below, g.formatCount(counts.Total()), muted)
	}
	return g
}

func (m outcomeMatrix) drawAxes(area canvas.Area, g countsGrid) {
	muted := theme.Muted.Style()
	switch {
	case g.rule == 0:
		area.Text(0, 0, "predicted", muted)
		area.Text(0, g.top(2), "actual ↑", muted)
	case g.y > 1:
		area.Sub(g.x, 0, g.left(2)-g.x, 1).Centre(0, "predicted", muted)
		area.Right(g.x-1, g.y, "actual", muted)
	default:
		area.Right(g.x+1, 0, "predicted", muted)
		area.Right(g.x-1, g.y, "actual", muted)
	}
	rows, columns := m.names(g.x-1), m.names(g.cellWidth-1)
	if m.data.Task == model.Detection && g.cellWidth >= area.Width(rows[1]) {
		columns[1] = rows[1] // both axes use the same word
	}
	for i := range rows {
		area.Right(g.x-1, g.middle(i), rows[i], theme.Plain.Style())
	}
	// A name that is wider than its column may use the room that the other leaves.
	header := area.Sub(g.left(0)+1, g.y-1, g.left(2)-g.left(0)-1-g.rule, 1)
	isCut := area.Width(rows[0]) > area.Width(columns[0]) || area.Width(rows[1]) > area.Width(columns[1])
	if isCut && area.Width(rows[0]+"  "+rows[1]) <= header.W {
		header.Text(0, 0, rows[0], theme.Plain.Style())
		header.Right(header.W, 0, rows[1], theme.Plain.Style())
		return
	}
	_, first := g.across(area, 0, g.y-1).SplitLeft(1) // clear of the axis's name
	first.Centre(0, columns[0], theme.Plain.Style())
	g.across(area, 1, g.y-1).Centre(0, columns[1], theme.Plain.Style())
}

// drawCell writes an outcome's count and, on small data, draws a dot for each of its rows.
func (m outcomeMatrix) drawCell(area canvas.Area, g countsGrid, row, column int) {
	const tallCellHeight = 5
	outcome := matrixOutcomes[row][column]
	cell, count := g.cell(area, row, column), outcome.Of(m.values.Counts)
	colour := theme.OfOutcome(outcome)
	cell.Tint(theme.TintOf(outcome))
	visibility := m.visible.ofCounts(outcome)
	if visibility == Absent {
		return
	}
	write := func(line canvas.Area) {
		width := len("TP ") + g.digits
		x := max(line.W-width, 0) / 2
		line.Text(x, 0, outcome.String(), colour.Style())
		line.Right(x+width, 0, visibility.Text(g.formatCount(count)), colour.Bold())
	}

	title, rest := cell.SplitTop(1)
	if g.cellHeight == 1 { // the count goes on the rule above, to leave the cell to the dots
		title, rest = g.across(area, column, g.top(row)-1), cell
	}
	if name, under := rest.SplitTop(1); m.taught != nil && name.W >= len(outcomeNames[metrics.FP]) {
		if _, fit := fitDots(under, m.mostInACell()); fit && m.countsRows() { // a lesson spells the outcome out too
			name.Centre(0, outcomeNames[outcome], theme.Muted.Style())
			rest = under
		}
	}
	if dots, fit := fitDots(rest, m.mostInACell()); fit && m.countsRows() && g.rule > 0 {
		width := len(" TP  ") + g.digits
		title.Repeat((title.W-width)/2, 0, width, ' ', theme.Plain.Style())
		write(title)
		if visibility == Shown {
			dots.draw(int(math.Round(count)), column == 0, colour)
		}
		return
	}
	y := (cell.H - 1) / 2
	if cell.H >= tallCellHeight { // it has three lines of text
		y = (cell.H - 3) / 2
	}
	write(cell.Line(y))
	if cell.W >= len(outcomeNames[metrics.FP]) {
		cell.Centre(y+1, outcomeNames[outcome], theme.Muted.Style())
	}
	whole := [...]float64{m.values.Counts.Positives(), m.values.Counts.Negatives()}[row]
	// A cell's share of its row is recall or the FPR, or what either lacks of 1.
	showsShare := visibility == Shown && m.visible.shows([...]*eval.Metric{eval.Recall, eval.FalsePositiveRate}[row])
	if showsShare && cell.H >= tallCellHeight && whole > 0 && (row == 0 || m.data.Task.HasTrueNegatives()) {
		cell.Centre(y+2, format.Percent(count/whole)+" of "+m.names(g.x - 1)[row], theme.Muted.Style())
	}
}

// dotField is the part of a cell that holds a dot for each row.
type dotField struct {
	area    canvas.Area
	spacing int
	lines   int // that the most dots take
}

// fitDots finds the loosest spacing at which an area holds a number of dots.
func fitDots(area canvas.Area, most float64) (field dotField, fit bool) {
	padded := area.Inset(1, 0)
	for _, field := range []dotField{{area: padded, spacing: 2}, {area: padded, spacing: 1}, {area: area, spacing: 1}} {
		if across := field.across(); across > 0 && most <= float64(across*area.H) {
			field.lines = max(int(math.Ceil(most/float64(across))), 1)
			return field, true
		}
	}
	return dotField{}, false
}

func (f dotField) across() int { return (f.area.W + f.spacing - 1) / f.spacing }

// draw fills the field from the rule between the columns outwards, so that a row is seen to cross it.
func (f dotField) draw(n int, isLeftOfRule bool, colour theme.Role) {
	top := (f.area.H - f.lines) / 2
	for i := range n {
		x := i / f.lines * f.spacing
		if isLeftOfRule {
			x = f.area.W - 1 - x
		}
		f.area.Set(x, top+i%f.lines, '●', colour.Style())
	}
}

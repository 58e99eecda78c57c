package tabs

import (
	"fmt"
	"math"
	"strconv"

	"scorelens/metrics"
	"scorelens/model/format"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// heatMapFrame is the lines of a heat map's panel that are not cells: its borders, its header and its sentence.
const heatMapFrame = 4

// markWidth is that of a cell which has a mark in place of its count.
const markWidth = 2

// fewClasses is the most classes whose cells never give up their counts for marks.
const fewClasses = 7

type heatMapLayout struct {
	matrixGrid
	numberWidth   int  // of the numbers before the rows' names, which then head the columns; 0 if names do
	hasTinyTitles bool // every column's fits above a mark
	totalWidth    int  // 0 if there is no room for the totals
}

// layOut shows the whole matrix if it can: with rules, without them, or with marks in
// place of the counts. A larger one shows the counts of as many classes as fit.
func (h *heatMap) layOut(width, height int) (l heatMapLayout) {
	const shortNameWidth, minNameWidth, readableWidth, maxCellWidth, maxCellHeight = 4, 6, 7, 20, 7
	n := len(h.order)
	height -= heatMapFrame - 2
	longest := 1
	for _, class := range h.order[:min(n, 100)] {
		longest = max(longest, format.Width(h.name(class)))
	}
	numberWidth := len(strconv.Itoa(n)) + 1
	if h.background != noBackground {
		numberWidth = max(numberWidth, len("bg "))
	}
	if longest <= max(shortNameWidth, h.digits+1) { // numbers would be no shorter, and digits would be confused with them
		numberWidth = 0
	}
	tightWidth := max(h.digits+1, numberWidth, markWidth+1)
	if numberWidth == 0 {
		tightWidth = max(tightWidth, longest+1)
	}
	countWidth := max(h.digits+2, tightWidth) // the diagonal may be in brackets
	nameWidth := min(longest, max(width/5, minNameWidth, min(width-n*countWidth-numberWidth-1, width/4)))
	if besideMarks := width - n*markWidth - numberWidth - 1; n > fewClasses && besideMarks >= minNameWidth {
		nameWidth = min(nameWidth, besideMarks)
	}
	if besideCounts := width - n*tightWidth - numberWidth - 1; n > fewClasses && besideCounts >= minNameWidth {
		nameWidth = min(nameWidth, besideCounts)
	}
	room := width - nameWidth - 1

	l.matrixGrid = matrixGrid{y: 1, columns: n, rows: min(n, max(height, 1)), cellHeight: 1}
	if height >= 2*n+1 && room-numberWidth >= n*(countWidth+1)+1 {
		l.rule = 1
		l.cellHeight = min((height-1)/n-1, maxCellHeight)
	}
	cellWidth := func() int { return min((room-l.rule)/n-l.rule, maxCellWidth) }
	if cellWidth() < min(readableWidth, longest+1) {
		l.numberWidth = numberWidth
		room -= numberWidth
	}
	if totalWidth := max(h.digits, len("total")) + 1; (cellWidth()-max(countWidth, min(longest+1, 11)))*n >= totalWidth {
		l.totalWidth = totalWidth
		room -= totalWidth
	}
	switch l.cellWidth = cellWidth(); {
	case l.cellWidth >= tightWidth:
	case l.cellWidth >= markWidth && n > fewClasses:
		l.cellWidth = markWidth
	default:
		l.cellWidth, l.columns = countWidth, max(min(room/countWidth, n), 1)
	}
	l.hasTinyTitles = longest < markWidth || l.numberWidth > 0 && n <= 10
	l.cellHeight = min(l.cellHeight, max(l.cellWidth/2, 1))
	l.x = l.numberWidth + nameWidth + 1
	// What is left over goes to the names.
	l.x += max(min(width-l.totalWidth-l.left(l.columns), longest-nameWidth), 0)
	return l
}

func (h *heatMap) draw(area canvas.Area, panel widget.Panel) {
	l := h.layout
	panel.Title = "Confusion matrix"
	if n := len(h.order); l.rows < n || l.columns < n {
		panel.Aside = fmt.Sprintf("%d×%d of %s", l.rows, l.columns, format.Count(n))
	}
	inside, footer := panel.Draw(area).SplitBottom(1)
	grid := inside.Sub(max(inside.W-l.left(l.columns)-l.totalWidth, 0)/2, max(inside.H-l.top(l.rows), 0)/2,
		inside.W, inside.H)
	l.drawRules(grid)
	h.drawHeader(grid)
	from, to := h.row.Visible()
	for index := from; index < to; index++ {
		h.drawRow(grid, index, index-from)
	}

	if l.cellWidth == markWidth && inside.H > l.top(l.rows) {
		drawMarksKey(inside.Line(inside.H - 1))
	}
	text := h.sentence(footer.W, false)
	for nameWidth := footer.W; footer.Width(text) > footer.W && nameWidth >= 5; nameWidth-- {
		text = h.sentence(nameWidth, true)
	}
	footer.Centre(0, text, theme.Style{IsBold: h.hasCursor})
	h.drawKey(area.Inset(2, 0).Line(area.H - 1))
}

// drawKey names the axes on the panel's bottom border and, if there is room, explains the shades.
func (h *heatMap) drawKey(border canvas.Area) {
	const label, top = " confused 3% ", " 24%+ "
	end := border.Text(0, 0, " actual ↓  predicted → ", theme.Muted.Style())
	x := border.W - len(label) - theme.HeatSteps*markWidth - len(top)
	hasMarks := h.layout.cellWidth == markWidth
	if x <= end || !hasMarks && !border.Theme().HasBackgrounds() {
		return
	}
	x = border.Text(x, 0, label, theme.Muted.Style())
	for step := range theme.HeatSteps {
		swatch := border.Sub(x+step*markWidth, 0, markWidth, 1)
		swatch.Clear()
		share := leastShaded * math.Exp2(float64(step))
		swatch.Tint(theme.HeatOf(metrics.FN, heatOf(metrics.FN, share)))
		if hasMarks {
			drawHeatMark(swatch, metrics.FN, share)
		}
	}
	border.Right(border.W, 0, top, theme.Muted.Style())
}

// drawMarksKey explains the marks that stand in place of counts.
func drawMarksKey(line canvas.Area) {
	key := "● correct  × confused  · none"
	if !line.Theme().HasBackgrounds() {
		key = "● correct  ×░▒▓ confused  · none"
	}
	if line.Width(key) <= line.W {
		line.Centre(0, key, theme.Muted.Style())
	}
}

// drawHeader names or numbers the columns; above marks, as many of them as leaves the titles apart.
func (h *heatMap) drawHeader(area canvas.Area) {
	l := h.layout
	from, to := h.column.Visible()
	for index := from; index < to; index++ {
		style := theme.Muted.Style()
		if index == h.column.At {
			style = theme.Plain.Bold()
		}
		title := h.number(index)
		if l.numberWidth == 0 {
			title = format.Clean(h.name(h.order[index]))
		}
		switch distance := max(index-h.column.At, h.column.At-index); {
		case l.cellWidth > markWidth && h.canOverhang(index):
			area.Text(l.left(index-from)-1, 0, title, style)
		case l.cellWidth > markWidth:
			l.across(area, index-from, 0).Centre(0, format.TruncateMiddle(title, l.cellWidth-1+l.rule), style)
		case l.hasTinyTitles, l.numberWidth > 0 && len(title) < markWidth, distance == 0, (index+1)%5 == 0 && distance > 2:
			area.Text(l.left(index-from), 0, title, style)
		}
	}
	if l.totalWidth > 0 {
		area.Right(l.left(l.columns)+l.totalWidth, 0, "total", theme.Muted.Style())
	}
}

// canOverhang reports whether a column's name is one cell too long, and can
// start that much early without touching the name before it.
func (h *heatMap) canOverhang(index int) bool {
	l := h.layout
	width := func(index int) int { return format.Width(format.Clean(h.name(h.order[index]))) }
	pitch := l.cellWidth + l.rule
	return l.numberWidth == 0 && width(index) == pitch && (index == 0 || width(index-1) <= pitch-3)
}

func (h *heatMap) number(index int) string {
	if h.order[index] == h.background {
		return "bg"
	}
	return strconv.Itoa(index + 1)
}

// drawRow draws the class at an index of the order on a row of the grid.
func (h *heatMap) drawRow(area canvas.Area, index, row int) {
	l, actual := h.layout, h.order[index]
	line := area.Line(l.middle(row))
	if index == h.row.At {
		line.Sub(0, 0, l.x, 1).Tint(theme.Selection)
	}
	if l.numberWidth > 0 {
		line.Right(l.numberWidth-1, 0, h.number(index), theme.Muted.Style())
	}
	line.Sub(l.numberWidth, 0, l.x-l.numberWidth-1, 1).Name(h.name(actual), theme.Style{IsBold: index == h.row.At})
	total := h.total(actual)
	if l.totalWidth > 0 {
		line.Right(l.left(l.columns)+l.totalWidth, 0, format.ShortCount(total), theme.Muted.Style())
	}
	from, to := h.column.Visible()
	for column := from; column < to; column++ {
		h.drawCell(l.cell(area, row, column-from), index, column, total)
	}
	cells := area.Sub(l.left(0), l.top(row), l.left(l.columns)-l.left(0), l.cellHeight)
	cells.OnDrag(func(x, _ int) {
		h.row.At, h.column.At = index, max(min(from+x/(l.cellWidth+l.rule), to-1), from)
		h.hasCursor = true
	})
}

func (h *heatMap) drawCell(cell canvas.Area, row, column int, total float64) {
	actual, predicted := h.order[row], h.order[column]
	count, outcome := h.count(actual, predicted), h.outcome(actual, predicted)
	isSelected := h.hasCursor && row == h.row.At && column == h.column.At
	y := (cell.H - 1) / 2
	style := theme.Style{IsBold: row == column}
	if isSelected {
		style = theme.Highlight.Badge()
	}
	switch {
	case count == 0 && !isSelected:
		if actual != h.background || predicted != h.background {
			cell.Set((cell.W-1)/2, y, '·', theme.Faint.Style())
		}
		return
	case cell.W == markWidth && isSelected:
		cell.Text(0, 0, "[]", style)
		return
	case cell.W == markWidth:
		drawHeatMark(cell, outcome, count/total)
		return
	}
	switch {
	case isSelected:
		for line := range cell.H {
			cell.Repeat(0, line, cell.W, ' ', style)
		}
	case isStray(outcome, count/total):
		style = theme.Muted.Style()
	default:
		heat := heatOf(outcome, count/total)
		cell.Tint(theme.HeatOf(outcome, heat))
		style.IsBold = style.IsBold || heat > 0.5
	}
	text := format.ShortCount(count)
	if row == column && count > 0 && cell.W >= h.digits+2 && !cell.Theme().HasBackgrounds() {
		text = "[" + text + "]"
	}
	cell.Centre(y, text, style)
	if cell.H > 1 && count > 0 {
		cell.Centre(y+1, format.Percent(count/total), theme.Style{Colour: style.Colour, IsReversed: isSelected})
	}
}

// isStray reports whether a cell has too few of its class's rows to be shaded, so that the real confusions stand out.
func isStray(outcome metrics.Outcome, share float64) bool {
	return outcome != metrics.TP && share < leastShaded
}

// leastShaded is the smallest share of its class's rows for which a cell of mistakes is shaded.
const leastShaded = 0.03

// heatOf is the strength, from 0 to 1, of a cell that is not stray. Mistakes are seldom a
// large share, so their shade goes up a step each time that their share doubles.
func heatOf(outcome metrics.Outcome, share float64) float64 {
	if outcome == metrics.TP {
		return share
	}
	return shareAt(min(int(math.Log2(share/leastShaded)), theme.HeatSteps-1), theme.HeatSteps)
}

// drawHeatMark fills a cell that is too narrow for its count. The diagonal has a dot.
func drawHeatMark(cell canvas.Area, outcome metrics.Outcome, share float64) {
	if isStray(outcome, share) {
		cell.Text(0, 0, "×", theme.Faint.Style())
		return
	}
	heat := heatOf(outcome, share)
	cell.Tint(theme.HeatOf(outcome, heat))
	colour := theme.OfOutcome(outcome).Style()
	switch {
	case outcome == metrics.TP:
		cell.Set(0, 0, '●', theme.Plain.Style())
	case cell.Theme().HasBackgrounds():
		cell.Text(0, 0, "×", colour)
	default:
		shades := []rune("░▒▓█")
		cell.Repeat(0, 0, cell.W, shades[int(heat*float64(len(shades)))], colour)
	}
}

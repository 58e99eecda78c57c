package scatter

import (
	"math"
	"slices"

	"scorelens/model/plot"
	"scorelens/ui/canvas"
	"scorelens/ui/chart"
	"scorelens/ui/theme"
)

// The least room for a tick, in lines and in columns.
const linesPerTick, columnsPerTick = 2, 7

// gutterWidth is that of the Y axis with its labels, in a plot of some height.
func (s *Screen) gutterWidth(height int) int {
	width := 0
	for _, tick := range project(s.table, math.MaxInt32, height-1).up.ticks(linesPerTick) {
		width = max(width, len(tick.Label))
	}
	return width + 1
}

// plotWidth is the width beyond which a plot of some height gets no larger.
func (s *Screen) plotWidth(height int) int {
	const margins = 2
	perColumn := project(s.table, math.MaxInt32, height-1).across.perCell
	return s.gutterWidth(height) + int(math.Ceil(spanOf(s.table.Features[0])/perColumn)) + 1 + margins
}

// layOutPlot returns the part of a plot that is inside its axes, and where the rows go in it.
func (s *Screen) layOutPlot(area canvas.Area) (inside canvas.Area, p projection) {
	// The labels depend on the scale, which depends on the room that they leave.
	for gutter := s.gutterWidth(area.H); ; gutter++ {
		inside = area.Sub(gutter, 0, area.W, area.H-1)
		p = project(s.table, inside.W, inside.H)
		isTooLong := func(tick plot.Tick) bool { return len(tick.Label) >= gutter }
		if inside.W == 0 || !slices.ContainsFunc(p.up.ticks(linesPerTick), isTooLong) {
			return inside, p
		}
	}
}

// drawPlot draws some rows, on axes that suit them all.
func (s *Screen) drawPlot(area canvas.Area, rows []int) {
	const minWidth, minHeight = 8, 3
	if area.W < minWidth || area.H < minHeight {
		return
	}
	// The Y axis is named beside its labels if that costs nothing. The title names it in any case.
	if name := s.table.Names[1]; area.W-area.Width(name)-2 >= s.plotWidth(area.H) {
		area.Text(0, (area.H-1)/2, name, theme.Muted.Style())
		_, area = area.SplitLeft(area.Width(name) + 2)
	}
	inside, p := s.layOutPlot(area)
	gutter := area.W - inside.W
	drawYAxis(area.Sub(0, 0, gutter, area.H), p.up)
	drawXAxis(area.Sub(gutter, inside.H, inside.W, 1), p.across, s.table.Names[0])
	s.drawJoins(inside, p)
	s.drawMarks(inside, p, rows)
	if s.showsNeighbours() {
		for i, row := range s.predictions.Rows {
			x, y := p.cellOf(row)
			inside.Sub(x, y, 1, 1).OnClick(func() { s.selectRow(i) })
		}
	}
}

func drawYAxis(area canvas.Area, up scale) {
	x := area.W - 1
	for y := range up.cells {
		area.Set(x, y, '│', theme.Faint.Style())
	}
	for _, tick := range up.ticks(linesPerTick) {
		y := up.cells - 1 - up.cellOf(tick.Value)
		area.Right(x, y, tick.Label, theme.Muted.Style())
		area.Set(x, y, '┤', theme.Faint.Style())
	}
	area.Set(x, up.cells, '└', theme.Faint.Style())
}

// drawXAxis writes the labels on the axis, and its name in the last gap between them that has room.
// Failing that, the name takes the place of the last labels.
func drawXAxis(line canvas.Area, across scale, name string) {
	line.Repeat(0, 0, line.W, '─', theme.Faint.Style())
	name = " " + line.Theme().Fit(name, line.W/2) + " "
	width := line.Width(name)
	nameX, end := -1, 0
	var edges []int // the start and the end of each label
	for _, tick := range across.ticks(columnsPerTick) {
		x := across.cellOf(tick.Value) - len(tick.Label)/2
		if x < end || x == end && end > 0 || x+len(tick.Label) > line.W {
			continue
		}
		if x-end >= width {
			nameX = end + (x-end-width)/2
		}
		end = line.Text(x, 0, tick.Label, theme.Muted.Style())
		edges = append(edges, end-len(tick.Label), end)
	}
	if nameX < 0 || line.W-end >= width {
		nameX = line.W - width
		if cut, _ := slices.BinarySearch(edges, nameX+1); cut%2 == 1 { // the name would start within a label
			line.Repeat(edges[cut-1], 0, width, '─', theme.Faint.Style())
		}
	}
	line.Text(nameX, 0, name, theme.Muted.Style())
}

// drawJoins draws a line from the selected row to each of its neighbours.
func (s *Screen) drawJoins(area canvas.Area, p projection) {
	if !s.showsNeighbours() || area.W == 0 || area.H == 0 {
		return
	}
	pen := newPen(area)
	fromX, fromY := p.cellOf(s.selectedRow())
	for _, neighbour := range s.neighbours {
		x, y := p.cellOf(neighbour.Row)
		steps := max(dotsPerColumn*max(x-fromX, fromX-x), dotsPerLine*max(y-fromY, fromY-y))
		for step := range steps {
			share := float64(step) / float64(steps)
			pen.set(float64(fromX)+share*float64(x-fromX), float64(fromY)+share*float64(y-fromY))
		}
	}
	pen.draw(theme.Highlight.Style())
}

// drawCloseUp enlarges the circle around the selected row that reaches its farthest neighbour.
// It has the training rows in that circle, since no other row has a vote.
func (s *Screen) drawCloseUp(area canvas.Area) {
	radius := min(area.H-1, (area.W-1)/cellAspect) / 2 // in lines
	if radius < 1 {
		return
	}
	reach := s.neighbours[len(s.neighbours)-1].Distance
	if reach == 0 { // every neighbour is at the row itself
		reach = 1
	}
	p := projectAround(s.table, s.selectedRow(), reach, radius, area.W, area.H)
	centreX, centreY := p.cellOf(s.selectedRow())
	pen := newPen(area)
	steps := 3 * dotsPerLine * radius
	for step := range steps {
		sin, cos := math.Sincos(2 * math.Pi * (float64(step) + 0.5) / float64(steps))
		pen.set(float64(centreX)+cos*float64(cellAspect*radius), float64(centreY)+sin*float64(radius))
	}
	pen.draw(theme.Faint.Style())
	s.drawJoins(area, p)
	s.drawMarks(area, p, slices.Concat(s.tied, s.votingOrder()))
}

// The braille dots across a cell, and down it.
const dotsPerColumn, dotsPerLine = 2, 4

// pen collects braille dots over an area.
type pen struct {
	area canvas.Area
	dots chart.Dots
}

func newPen(area canvas.Area) pen { return pen{area, chart.NewDots(area.W, area.H)} }

// set takes a place in cells, where whole numbers are the middles of cells.
func (p pen) set(x, y float64) {
	const nudge = 0.01 // the middle of a cell is between dots, and rounding error must not choose
	p.dots.Set(int((x+0.5)*dotsPerColumn-nudge), int((y+0.5)*dotsPerLine-nudge))
}

func (p pen) draw(style theme.Style) {
	for i, glyph := range p.dots.Glyphs() {
		p.area.Set(i%p.area.W, i/p.area.W, glyph, style)
	}
}

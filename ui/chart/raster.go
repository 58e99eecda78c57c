package chart

import (
	"slices"

	grid "github.com/NimbleMarkets/ntcharts/canvas"
	"github.com/NimbleMarkets/ntcharts/canvas/graph"
	"github.com/NimbleMarkets/ntcharts/canvas/runes"

	"scorelens/model/plot"
	"scorelens/ui/theme"
)

// The number of braille dots in a cell.
const dotsAcross, dotsDown = 2, 4

// pointGlyph marks each point of a dotted line.
const pointGlyph = '●'

// cell is a cell of the raster. Its glyph is 0 if no line crosses it.
type cell struct {
	glyph           rune
	symbol          rune // replaces the glyph, unless it is 0
	symbolColour    theme.Role
	colour          theme.Role
	isGuide         bool
	isStraightGuide bool // and no other line crosses it
	isBehindArea    bool
}

// under joins a cell with a later line's. The dots of both stay, but a cell has only one colour.
func (c cell) under(later cell) cell {
	switch {
	case later.glyph == 0:
		return c
	case c.glyph == 0:
		return later
	}
	joined := later
	if later.isGuide && !c.isGuide {
		joined = c
	}
	if runes.IsBraillePattern(c.glyph) && runes.IsBraillePattern(later.glyph) {
		joined.glyph = c.glyph | later.glyph
	}
	joined.symbol, joined.symbolColour = c.symbol, c.symbolColour
	joined.isStraightGuide = c.isStraightGuide && later.isStraightGuide
	joined.isBehindArea = (c.isBehindArea || c.isStraightGuide) && (later.isBehindArea || later.isStraightGuide)
	return joined
}

// yieldsTo reports whether the edge of an area, some eighths up the cell, is drawn instead of the cell's
// line. It is so for a straight guide, which the eye carries on, for a line that is behind the area,
// and for a guide that meets the edge.
func (c cell) yieldsTo(cover int) bool {
	rowsFromBottom := [dotsDown]rune{'⣀', '⠤', '⠒', '⠉'}
	edge := rowsFromBottom[(cover-1)*dotsDown/eighths] | rowsFromBottom[cover*dotsDown/eighths]
	return c.isStraightGuide || c.isBehindArea || c.isGuide && c.glyph&edge != runes.BrailleBlockOffset
}

// look is how a terminal shows the cell's line.
func (c cell) look(t *theme.Theme) (rune, theme.Style) {
	switch {
	case c.symbol != 0:
		return c.symbol, c.symbolColour.Bold()
	case c.isGuide && t.IsASCII:
		return '-', c.colour.Style()
	}
	return c.glyph, c.colour.Style()
}

// dot maps a point to its braille dot. Lines, ticks and markers all use it, so they agree.
func (c *Chart) dot(p plot.Point) grid.Point {
	return c.dots.GridPoint(grid.Float64Point{X: c.source.X.Share(p.X), Y: c.source.Y.Share(p.Y)})
}

func (c *Chart) cellOf(p plot.Point) (x, y int) {
	dot := c.dot(p)
	return dot.X / dotsAcross, dot.Y / dotsDown
}

func (c *Chart) rasterise(width, height int) {
	c.width, c.height = width, height
	c.dots = graph.NewBrailleGrid(width, height, 0, 1, 0, 1)
	c.cells = make([]cell, width*height)
	c.outline = make([]cell, width*height)
	c.isTaken = make([]bool, width*height)
	c.heights = make([]int, width)
	c.columns = make([]column, width)
	for i, line := range c.source.Lines {
		switch {
		case line.Style == plot.Filled:
			c.heights = c.heightsOf(line.Points)
			c.rasteriseLine(c.outline, line)
		case line.Style == plot.Dotted:
			c.rasterisePoints(line)
		case isInterval(line):
			c.rasteriseInterval(line)
		default:
			c.rasteriseLine(c.cells, line)
		}
		if symbol := symbolOf(c.source, i); symbol != 0 {
			c.placeSymbols(symbol, i)
		}
	}
	c.levelCrossedSteps()
	c.trimOutline()
}

// levelCrossedSteps rounds to whole cells each step whose edge a line hides in any column. The
// area is rounded under a line in any case, so the step would otherwise seem to be several.
func (c *Chart) levelCrossedSteps() {
	for first := 0; first < c.width; {
		height := c.heights[first]
		end := first + 1
		for end < c.width && c.heights[end] == height {
			end++
		}
		cover := height % eighths
		hidesEdge := func(line cell) bool { return line.glyph != 0 && !line.yieldsTo(cover) }
		edgeRow := (c.height - 1 - height/eighths) * c.width
		if cover > 0 && height > eighths/2 && slices.ContainsFunc(c.cells[edgeRow+first:edgeRow+end], hidesEdge) {
			for x := first; x < end; x++ {
				c.heights[x] = (height + eighths/2) / eighths * eighths
			}
		}
		first = end
	}
}

// trimOutline removes the last dot of a filled line that ends early, if it falls just past its area.
func (c *Chart) trimOutline() {
	end := c.width
	for end > 0 && c.heights[end-1] == 0 {
		end--
	}
	if end == 0 || end == c.width {
		return
	}
	for y := range c.height {
		c.outline[y*c.width+end] = cell{}
	}
}

// placeSymbols marks the line that was rasterised last, in other columns than the lines next to it in the plot.
func (c *Chart) placeSymbols(symbol rune, index int) {
	const spacing, stagger = 16, 4
	rows := c.dots.BraillePatterns()
	for x := (index*stagger + 1) % spacing; x < c.width; x += spacing {
		if y := slices.IndexFunc(rows, func(row []rune) bool { return row[x] > runes.BrailleBlockOffset }); y >= 0 {
			c.cells[y*c.width+x].symbol = symbol
			c.cells[y*c.width+x].symbolColour = theme.OfPlotColour(c.source.Lines[index].Colour)
		}
	}
}

// rasterisePoints leaves the points unjoined, since at this resolution the strokes would hide them.
func (c *Chart) rasterisePoints(line plot.Line) {
	for _, point := range line.Points {
		x, y := c.cellOf(point)
		c.cells[y*c.width+x] = cell{glyph: pointGlyph, colour: theme.OfPlotColour(line.Colour)}
	}
}

// isInterval reports whether a line is the upright interval of a point.
func isInterval(line plot.Line) bool {
	return line.Style == plot.Whisker && len(line.Points) == 2 && line.Points[0].X == line.Points[1].X
}

// rasteriseInterval draws a stroke through the middle of the cells, where its point is.
func (c *Chart) rasteriseInterval(line plot.Line) {
	x, from := c.cellOf(line.Points[0])
	_, to := c.cellOf(line.Points[1])
	for y := min(from, to); y <= max(from, to); y++ {
		if at := &c.cells[y*c.width+x]; at.glyph != pointGlyph {
			*at = cell{glyph: '│', colour: theme.OfPlotColour(line.Colour)}
		}
	}
}

func (c *Chart) rasteriseLine(cells []cell, line plot.Line) {
	isGuide := line.Style == plot.Guide
	colour := theme.OfPlotColour(line.Colour)
	if isGuide {
		colour = theme.Muted
	}
	c.dots.Clear()
	for i, point := range line.Points {
		to := c.dot(point)
		switch {
		case point == plot.Break:
		case i == 0 || line.Points[i-1] == plot.Break:
			c.setSegment(to, to, isGuide)
		case c.dot(line.Points[i-1]) != to:
			c.setSegment(c.dot(line.Points[i-1]), to, isGuide)
		}
	}
	for y, row := range c.dots.BraillePatterns() {
		for x, glyph := range row {
			if glyph > runes.BrailleBlockOffset {
				drawn := cell{glyph: glyph, colour: colour, isGuide: isGuide, isBehindArea: line.IsBehindArea}
				drawn.isStraightGuide = isGuide && len(line.Points) == 2
				if earlier := cells[y*c.width+x]; earlier.glyph != 0 && !earlier.isGuide && !isGuide && (x+y)%2 == 0 {
					drawn.colour = earlier.colour // lines that overlap take turns
				}
				cells[y*c.width+x] = cells[y*c.width+x].under(drawn)
			}
		}
	}
}

// setSegment sets the dots of a straight segment, or every other one if it is dashed.
func (c *Chart) setSegment(from, to grid.Point, isDashed bool) {
	isSteep := max(to.Y-from.Y, from.Y-to.Y) > max(to.X-from.X, from.X-to.X)
	for _, dot := range graph.GetLinePoints(from, to) {
		along := dot.X
		if isSteep {
			along = dot.Y
		}
		if !isDashed || along%2 == 0 {
			c.dots.Set(dot)
		}
	}
}

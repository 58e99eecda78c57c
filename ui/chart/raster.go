package chart

import (
	grid "github.com/NimbleMarkets/ntcharts/canvas"
	"github.com/NimbleMarkets/ntcharts/canvas/graph"
	"github.com/NimbleMarkets/ntcharts/canvas/runes"

	"scorelens/model/plot"
	"scorelens/ui/theme"
)

// The number of braille dots in a cell.
const dotsAcross, dotsDown = 2, 4

// cell is a cell of the raster. Its glyph is 0 if no line crosses it.
type cell struct {
	glyph   rune
	colour  theme.Role
	isGuide bool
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
	for _, line := range c.source.Lines {
		c.rasteriseLine(line)
	}
}

func (c *Chart) rasteriseLine(line plot.Line) {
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
			// A cell has one colour, so a later line replaces an earlier one in it.
			if glyph > runes.BrailleBlockOffset {
				c.cells[y*c.width+x] = cell{glyph, colour, isGuide}
			}
		}
	}
	switch line.Style {
	case plot.Dotted:
		for _, point := range line.Points {
			x, y := c.cellOf(point)
			c.cells[y*c.width+x] = cell{glyph: '•', colour: colour}
		}
	case plot.Filled:
		c.fillTops = c.topsOf(line.Points)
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

// topsOf finds the row of dots that a step line is in at the centre of each column.
// Past the line's end it is below the chart, so that nothing is shaded there.
func (c *Chart) topsOf(points []plot.Point) []int {
	if len(points) == 0 {
		return nil
	}
	tops := make([]int, c.width)
	next := 0
	for x := range tops {
		centre := c.source.X.At((float64(x) + 0.5) / float64(c.width))
		for next < len(points)-1 && points[next].X < centre {
			next++
		}
		tops[x] = c.dot(points[next]).Y
		if c.source.X.At(float64(x)/float64(c.width)) >= points[len(points)-1].X {
			tops[x] = c.height * dotsDown
		}
	}
	return tops
}

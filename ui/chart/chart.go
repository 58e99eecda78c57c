// Package chart draws plots in the terminal, with the grids and glyphs of
// ntcharts: a [plot.Plot] as lines of braille dots over a shaded area, and the columns of a histogram.
//
// A [Chart] rasterises its lines the first time that it is drawn at a size.
// Drawing it again, with other markers and shading, only copies cells.
package chart

import (
	"github.com/NimbleMarkets/ntcharts/canvas/graph"

	"scorelens/model/plot"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
)

// gutter is the width of the Y axis with its labels.
const gutter = 5

// minHeightForHeading is the least height at which a chart gives its first line to the name of the Y axis.
const minHeightForHeading = 5

// Chart draws the axes and lines of one plot.
type Chart struct {
	source plot.Plot

	// These are the raster for the size that the chart was last drawn at.
	width, height int // inside the axes, in cells
	dots          *graph.BrailleGrid
	cells         []cell // of every line but the filled one
	outline       []cell // of the filled line
	heights       []int  // of the filled line in each column, in eighths of a cell

	// These are of the last drawing, for its labels.
	inside, heading canvas.Area
	columns         []column
	isTaken         []bool // for each cell, by a marker or a label
}

// New returns a chart of a plot's lines. It ignores the plot's markers.
func New(p plot.Plot) *Chart { return &Chart{source: p} }

// Plot is the plot that the chart draws.
func (c *Chart) Plot() plot.Plot { return c.source }

// InsideWidth is how many cells wide a chart in an area is, inside its axes.
func InsideWidth(area canvas.Area) int { return area.W - gutter }

// DrawAxes draws the chart without its lines, and returns the part of the area inside the axes.
func (c *Chart) DrawAxes(area canvas.Area) canvas.Area {
	heading := area.Sub(0, 0, area.W, 0)
	if area.H >= minHeightForHeading {
		heading, area = area.SplitTop(1)
	}
	inside := area.Sub(gutter, 0, InsideWidth(area), area.H-1)
	c.inside, c.heading = inside, headingBeside(heading, c.source.Y.Label)
	if isTooSmall(inside) {
		return inside
	}
	if inside.W != c.width || inside.H != c.height {
		c.rasterise(inside.W, inside.H)
	}
	heading.Text(max(gutter-heading.Width(c.source.Y.Label), 0), 0, c.source.Y.Label, theme.Muted.Style())
	c.drawAxes(area)
	return inside
}

// Draw draws the chart, and returns the part of the area inside the axes.
func (c *Chart) Draw(area canvas.Area, markers []plot.Marker, bands ...Band) canvas.Area {
	inside := c.DrawAxes(area)
	if isTooSmall(inside) {
		return inside
	}
	if len(bands) == 1 {
		whole := bands[0]
		whole.Shade = wholeShade(area.Theme(), c.source, whole.Shade)
		bands = []Band{whole}
	}
	c.applyBands(bands)
	clear(c.isTaken)
	c.drawVerticalMarkers(inside, markers)
	c.drawCells(inside)
	c.drawPointMarkers(inside, markers)
	return inside
}

// isTooSmall reports whether an area is below the least size that ntcharts supports.
func isTooSmall(inside canvas.Area) bool { return inside.W < 5 || inside.H < 2 }

func (c *Chart) drawCells(inside canvas.Area) {
	for y := range c.height {
		for x := range c.width {
			c.drawCell(inside, x, y)
		}
	}
}

func (c *Chart) drawVerticalMarkers(inside canvas.Area, markers []plot.Marker) {
	for _, marker := range markers {
		// A log axis spans only the plotted points, so its ends do not stand for all beyond them.
		axis := c.source.X
		isOffAxis := axis.IsLog && (marker.At.X < axis.Min || marker.At.X > axis.Max)
		if x, _ := c.cellOf(marker.At); marker.IsVerticalLine && !isOffAxis {
			for y := range c.height {
				inside.Set(x, y, '┊', theme.Flagged.Style())
			}
		}
	}
}

func (c *Chart) drawPointMarkers(inside canvas.Area, markers []plot.Marker) {
	for _, marker := range markers {
		colour := theme.Plain
		if len(markers) > 1 {
			colour = theme.OfPlotColour(marker.Colour)
		}
		if marker.IsVerticalLine {
			continue
		}
		x, y := c.cellOf(marker.At)
		if marker.IsReference {
			c.setOnArea(inside, x, y, '○', theme.Plain.Style(), false)
		} else {
			c.setOnArea(inside, x, y, '●', colour.Bold(), false)
		}
		c.take(box{x, y, 1, 1})
	}
}

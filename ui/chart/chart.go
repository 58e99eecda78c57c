// Package chart draws plots in the terminal, with the grids and glyphs of
// ntcharts: a [plot.Plot] as lines of braille dots, and the columns of a histogram.
//
// A [Chart] rasterises its lines the first time that it is drawn at a size.
// Drawing it again, with other markers and shading, only copies cells.
package chart

import (
	"math"
	"slices"

	"github.com/NimbleMarkets/ntcharts/canvas/graph"

	"scorelens/model/plot"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
)

// gutter is the width of the Y axis with its labels.
const gutter = 5

// Chart draws the axes and lines of one plot.
type Chart struct {
	source plot.Plot

	// The rest is the raster for the size that the chart was last drawn at.
	width, height int // inside the axes, in cells
	dots          *graph.BrailleGrid
	cells         []cell
	// fillTops holds, for each column, the row of dots that the filled line is in.
	fillTops []int
}

// New returns a chart of a plot's lines. It ignores the plot's markers.
func New(p plot.Plot) *Chart { return &Chart{source: p} }

// Plot is the plot that the chart draws.
func (c *Chart) Plot() plot.Plot { return c.source }

// InsideWidth is how many cells wide a chart in an area is, inside its axes.
func InsideWidth(area canvas.Area) int { return area.W - gutter }

// Band is a range of the X axis to shade beneath the filled line.
type Band struct {
	From, To float64
	Shade    theme.Role
	Height   float64 // for a band that is one step of the line; 0 follows the line
}

// Draw draws the chart, and returns the part of the area inside the axes.
func (c *Chart) Draw(area canvas.Area, markers []plot.Marker, bands ...Band) canvas.Area {
	// An odd number of lines above the X axis puts the middle tick on the middle line.
	if lines := area.H - 1; lines > 4 && lines%2 == 0 {
		_, area = area.SplitTop(1)
	}
	inside := area.Sub(gutter, 0, InsideWidth(area), area.H-1)
	if isTooSmall(inside) {
		return inside
	}
	if inside.W != c.width || inside.H != c.height {
		c.rasterise(inside.W, inside.H)
	}
	c.drawAxes(area)
	for _, band := range bands {
		c.shade(inside, band)
	}
	c.drawVerticalMarkers(inside, markers)
	c.drawLines(inside)
	c.drawPointMarkers(inside, markers)
	return inside
}

// isTooSmall reports whether an area is below the least size that ntcharts supports.
func isTooSmall(inside canvas.Area) bool { return inside.W < 5 || inside.H < 2 }

func (c *Chart) drawLines(inside canvas.Area) {
	for i, cell := range c.cells {
		glyph := cell.glyph
		if glyph == 0 {
			continue
		}
		if cell.isGuide && inside.Theme().IsASCII {
			glyph = '-'
		}
		inside.Set(i%c.width, i/c.width, glyph, cell.colour.Style())
	}
}

func (c *Chart) drawVerticalMarkers(inside canvas.Area, markers []plot.Marker) {
	for _, marker := range markers {
		// A log axis spans only the plotted points, so its ends do not stand for all beyond them.
		axis := c.source.X
		isOffAxis := axis.IsLog && (marker.At.X < axis.Min || marker.At.X > axis.Max)
		if x, _ := c.cellOf(marker.At); marker.IsVerticalLine && !isOffAxis {
			for y := range c.height {
				inside.Set(x, y, '┊', theme.Highlight.Style())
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
		switch x, y := c.cellOf(marker.At); {
		case marker.IsReference:
			inside.Set(x, y, '○', theme.Muted.Bold())
		case !marker.IsVerticalLine:
			inside.Set(x, y, '●', colour.Bold())
		}
	}
}

// shade fills the cells whose centres are under the line. On a terminal without
// background colours it draws a pattern, which the line's own cells then cover.
func (c *Chart) shade(inside canvas.Area, band Band) {
	if band.To <= band.From || len(c.fillTops) == 0 {
		return
	}
	pattern, colour := '░', theme.Accent
	switch band.Shade {
	case theme.HighlightShade:
		pattern, colour = '▒', theme.Highlight
	case theme.RestShade:
		pattern = ' '
	}
	// Neighbouring bands share no column, and each gets at least one.
	column := func(x float64) int { return int(math.Round(c.source.X.Share(x) * float64(c.width))) }
	last := max(column(band.To)-1, 0)
	first := min(column(band.From), last)
	for x := first; x <= last; x++ {
		top := c.fillTops[x]
		if band.Height > 0 {
			top = c.dot(plot.Point{Y: band.Height}).Y
		}
		y := (top + dotsDown/2) / dotsDown
		if band.Shade == theme.HighlightShade { // the highlighted band gets at least one cell
			y = min(y, c.height-1)
		}
		for ; y < c.height; y++ {
			if inside.Theme().HasBackgrounds() {
				inside.Sub(x, y, 1, 1).Tint(band.Shade)
			} else if y*dotsDown > top {
				inside.Set(x, y, pattern, colour.Style())
			}
		}
	}
}

// Label names a horizontal guide line, at the first place along it that is clear
// of markers and other lines. It takes the area that [Chart.Draw] returned.
func (c *Chart) Label(inside canvas.Area, text string, height float64, markers []plot.Marker) {
	if isTooSmall(inside) {
		return
	}
	_, y := c.cellOf(plot.Point{Y: height})
	free := 0
	for x := range c.width {
		cell := c.cells[y*c.width+x]
		hasMarker := slices.ContainsFunc(markers, func(marker plot.Marker) bool {
			markerX, markerY := c.cellOf(marker.At)
			return markerX == x && markerY == y
		})
		free++
		if hasMarker || cell.glyph != 0 && !cell.isGuide {
			free = 0
		}
		if free == len(text)+2 {
			inside.Text(x-len(text)+1, y, text, theme.Muted.Style())
			return
		}
	}
}

package chart

import (
	"math"

	"github.com/NimbleMarkets/ntcharts/canvas/runes"

	"scorelens/model/plot"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
)

// eighths is how many heights a block element can give a cell.
const eighths = 8

// Band is a range of the X axis to shade beneath the filled line. A later band covers an earlier one.
type Band struct {
	From, To float64
	Shade    theme.Role
	Height   float64 // for a band that stops short of the line; 0 reaches it
}

// column is how one column of the area is shaded. Its zero value is unshaded.
type column struct {
	shade       theme.Role
	lowerShade  theme.Role // of a band that stops short of the line
	lowerHeight int        // of that band, in eighths of a cell
}

// isSolid reports whether an area is drawn in solid colour, with its edge for the line.
// Otherwise it is drawn in patterns, under a line of dots.
func isSolid(t *theme.Theme) bool { return t.HasBackgrounds() && !t.IsASCII }

// AreaKey is the glyph that stands in a legend for an area of some shade.
func AreaKey(t *theme.Theme, shade theme.Role) (string, theme.Style) {
	if isSolid(t) {
		return "█", shade.Style()
	}
	pattern, colour := patternOf(shade)
	return string(t.Glyph(pattern)), colour.Style()
}

// patternOf replaces a shade. The stronger the shade, the denser the pattern.
func patternOf(shade theme.Role) (rune, theme.Role) {
	switch shade {
	case theme.HighlightShade:
		return '█', theme.Highlight
	case theme.RestShade:
		return '░', theme.Muted
	case theme.OddShade:
		return '▓', theme.TP
	}
	return '▒', theme.TP
}

// heightsOf finds the height of a step line at the centre of each column. Past the line's end it is 0.
func (c *Chart) heightsOf(points []plot.Point) []int {
	heights := make([]int, c.width)
	next := 0
	for x := range heights {
		if len(points) == 0 || c.source.X.At(float64(x)/float64(c.width)) >= points[len(points)-1].X {
			break
		}
		centre := c.source.X.At((float64(x) + 0.5) / float64(c.width))
		for next < len(points)-1 && points[next].X < centre {
			next++
		}
		heights[x] = c.eighthsOf(points[next].Y)
	}
	return heights
}

// eighthsOf is the height of a value. One above the axis always shows.
func (c *Chart) eighthsOf(value float64) int {
	share := c.source.Y.Share(value)
	if share == 0 {
		return 0
	}
	return max(int(math.Round(share*float64(c.height*eighths))), 1)
}

// columnsOf finds the columns of a range. Neighbouring ranges share none, unless one is too narrow to have its own.
func (c *Chart) columnsOf(from, to float64) (first, last int) {
	columnAt := func(x float64) int { return int(math.Round(c.source.X.Share(x) * float64(c.width))) }
	last = max(columnAt(to)-1, 0)
	return min(columnAt(from), last), last
}

func (c *Chart) applyBands(bands []Band) {
	clear(c.columns)
	for _, band := range bands {
		if !(band.From < band.To) {
			continue
		}
		first, last := c.columnsOf(band.From, band.To)
		for x := first; x <= last; x++ {
			if band.Height > 0 {
				c.columns[x].lowerShade = band.Shade
				c.columns[x].lowerHeight = c.eighthsOf(band.Height)
			} else {
				c.columns[x] = column{shade: band.Shade}
			}
		}
	}
}

// coverOf is how many eighths of a cell lie beneath a height.
func (c *Chart) coverOf(height, y int) int {
	return min(max(height-(c.height-1-y)*eighths, 0), eighths)
}

// shadeAt is the shade of most of a cell's shaded part, and how many eighths that part has.
func (c *Chart) shadeAt(x, y int) (shade theme.Role, cover int) {
	column := c.columns[x]
	if column.shade == theme.Plain {
		return theme.Plain, 0
	}
	cover = c.coverOf(c.heights[x], y)
	if lower := c.coverOf(column.lowerHeight, y); lower > 0 && 2*lower >= cover {
		return column.lowerShade, cover
	}
	return column.shade, cover
}

// drawSolid draws one cell of a solid area, and any line that crosses it.
func (c *Chart) drawSolid(inside canvas.Area, x, y int) {
	shade, cover := c.shadeAt(x, y)
	line := c.cells[y*c.width+x]
	if c.columns[x].shade == theme.Plain || c.heights[x] == 0 {
		line = c.outline[y*c.width+x].under(line)
	}
	isEdge := cover > 0 && cover < eighths
	switch {
	case isEdge && (line.glyph == 0 || line.yieldsTo(cover)):
		inside.Set(x, y, lowerBlock(cover), shade.Style())
		return
	case 2*cover >= eighths: // a cell with a line has room for no edge, so the area is rounded
		inside.Sub(x, y, 1, 1).Tint(shade)
		if line.isGuide {
			line.colour = theme.Plain
		}
	}
	line.draw(inside, x, y)
}

func lowerBlock(cover int) rune { return runes.LowerBlockElementFromFloat64(float64(cover) / eighths) }

// drawPatterned draws one cell of an area without background colours, or the lines that cross it.
func (c *Chart) drawPatterned(inside canvas.Area, x, y int) {
	shade, cover := c.shadeAt(x, y)
	pattern, colour := patternOf(shade)
	line, outline := c.cells[y*c.width+x], c.outline[y*c.width+x]
	switch {
	case cover == 0:
		outline.colour = colour
		if shade == theme.Plain {
			outline = c.outline[y*c.width+x]
		}
		outline.under(line).draw(inside, x, y)
	case cover < eighths && (line.glyph == 0 || line.yieldsTo(cover)):
		inside.Set(x, y, lowerDots(cover), colour.Style())
	case line.glyph != 0:
		outline.under(line).draw(inside, x, y)
	default:
		inside.Set(x, y, pattern, colour.Style())
	}
}

// lowerDots is [lowerBlock] in braille, which is about as light as a pattern.
func lowerDots(cover int) rune {
	return [...]rune{'⣀', '⣤', '⣶', '⣿'}[(cover-1)*dotsDown/eighths]
}

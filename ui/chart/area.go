package chart

import (
	"math"
	"slices"

	"github.com/NimbleMarkets/ntcharts/canvas/runes"

	"scorelens/model/plot"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
)

// eighths is how many heights a block element can give a cell.
const eighths = 8

const fullBlock = '█'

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

// isSolid reports whether an area is drawn in background colours. Otherwise it is drawn in patterns.
// Either way, its edge stands for the filled line.
func isSolid(t *theme.Theme) bool { return t.HasBackgrounds() && !t.IsASCII }

// AreaKey is the glyph that stands in a legend for an area of some shade.
func AreaKey(t *theme.Theme, shade theme.Role) (string, theme.Style) {
	if isSolid(t) {
		return "█", shade.Style()
	}
	pattern, _ := patternOf(t, shade)
	return string(t.Glyph(pattern)), patternStyle(t, shade)
}

// hasCurve reports whether a plot has a line that may cross its area.
func hasCurve(p plot.Plot) bool {
	isCurve := func(line plot.Line) bool { return line.Style != plot.Filled && line.Style != plot.Guide }
	return slices.ContainsFunc(p.Lines, isCurve)
}

// wholeShade is what a plot's area is drawn in if it has only one shade.
// Under a curve, a light pattern gives way to a fill.
func wholeShade(t *theme.Theme, p plot.Plot, shade theme.Role) theme.Role {
	if shade == theme.RestShade && !t.HasBackgrounds() && hasCurve(p) {
		return theme.AccentShade
	}
	return shade
}

// patternStyle is that of a shade's pattern. Under --ascii the pattern has the shade behind it if the
// terminal can show that, and a fill is in reverse video otherwise, so that no glyph leaves a hole.
func patternStyle(t *theme.Theme, shade theme.Role) theme.Style {
	_, colour := patternOf(t, shade)
	if t.HasBackgrounds() {
		return theme.Style{Colour: colour, Background: shade}
	}
	return theme.Style{Colour: colour, IsReversed: t.IsASCII && shade == theme.AccentShade}
}

// patternOf replaces a shade.
func patternOf(t *theme.Theme, shade theme.Role) (rune, theme.Role) {
	switch {
	case shade == theme.Shade || shade == theme.OddShade:
		return fullBlock, theme.TP
	case shade == theme.HighlightShade && t.HasColours() && !t.IsASCII:
		return fullBlock, theme.Highlight
	case shade == theme.HighlightShade:
		return '▒', theme.Highlight
	case shade == theme.AccentShade && !t.IsASCII:
		return fullBlock, theme.OfSeries(0) // a line that crossed a pattern would erase it, and lower its edge
	case shade == theme.AccentShade:
		return '░', theme.OfSeries(0)
	}
	return '░', theme.Muted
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

// drawCell draws one cell of the area, and any line that crosses it.
func (c *Chart) drawCell(inside canvas.Area, x, y int) {
	shade, cover := c.shadeAt(x, y)
	if cover > 0 && cover < eighths && c.roundsEdge(inside.Theme(), shade) {
		cover = 2 * cover / eighths * eighths
	}
	line := c.lineAt(x, y)
	isEdge := cover > 0 && cover < eighths
	switch {
	case isEdge && (line.glyph == 0 || line.yieldsTo(cover)):
		drawEdge(inside, x, y, shade, cover)
	case line.isStraightGuide && hasTexture(inside.Theme(), shade, cover):
		c.drawGuideOnTexture(inside, x, y, shade)
	case line.glyph != 0:
		glyph, style := line.look(inside.Theme())
		if !line.isGuide && !line.isBehindArea && !inside.Theme().HasBackgrounds() && cover == eighths {
			style.IsReversed = true // or the curve would erase the pattern, and lower its edge
		}
		c.setOnArea(inside, x, y, glyph, style, line.isGuide)
	case cover > 0:
		c.drawFill(inside, x, y, shade)
	}
}

// drawGuideOnTexture draws a level guide. Where only the pattern shows the area, the guide passes behind it.
func (c *Chart) drawGuideOnTexture(inside canvas.Area, x, y int, shade theme.Role) {
	if !inside.Theme().HasBackgrounds() && shade != theme.AccentShade {
		c.drawFill(inside, x, y, shade)
		return
	}
	c.setOnArea(inside, x, y, '─', theme.Plain.Style(), true)
}

// isErasedByText reports whether a cell has a light pattern, which cannot be shown behind text.
func (c *Chart) isErasedByText(x, y int) bool {
	t := c.inside.Theme()
	shade, cover := c.shadeAt(x, y)
	pattern, _ := patternOf(t, shade)
	return cover > 0 && !t.HasBackgrounds() && pattern != fullBlock && shade != theme.AccentShade
}

// roundsEdge reports whether an area is rounded to whole cells. The edge of a pattern is
// otherwise drawn in dots, which could not be told from those of another curve.
func (c *Chart) roundsEdge(t *theme.Theme, shade theme.Role) bool {
	return hasTexture(t, shade, eighths) && hasCurve(c.source)
}

// hasTexture reports whether a cell is filled with a pattern that a glyph would leave a hole in.
func hasTexture(t *theme.Theme, shade theme.Role, cover int) bool {
	pattern, _ := patternOf(t, shade)
	return cover == eighths && !isSolid(t) && (pattern != fullBlock || t.IsASCII)
}

// lineAt joins the lines in a cell. The filled line is one of them only where there is no area to show it.
func (c *Chart) lineAt(x, y int) cell {
	i := y*c.width + x
	if c.columns[x].shade == theme.Plain || c.heights[x] == 0 {
		return c.outline[i].under(c.cells[i])
	}
	return c.cells[i]
}

func drawEdge(inside canvas.Area, x, y int, shade theme.Role, cover int) {
	glyph := runes.LowerBlockElementFromFloat64(float64(cover) / eighths)
	if t := inside.Theme(); !isSolid(t) {
		var pattern rune
		pattern, shade = patternOf(t, shade)
		if pattern != fullBlock {
			glyph = lowerDots(cover)
		}
	}
	inside.Set(x, y, glyph, shade.Style())
}

func (c *Chart) drawFill(inside canvas.Area, x, y int, shade theme.Role) {
	t := inside.Theme()
	if isSolid(t) {
		inside.Sub(x, y, 1, 1).Tint(shade)
		return
	}
	pattern, colour := patternOf(t, shade)
	switch {
	case pattern != fullBlock || t.IsASCII:
		inside.Set(x, y, pattern, patternStyle(t, shade))
	case x+1 < c.width && c.columns[x+1].shade != c.columns[x].shade:
		inside.Set(x, y, '▉', colour.Style()) // leaves a gap between strips of one colour
	default:
		inside.Set(x, y, fullBlock, colour.Style())
	}
}

// setOnArea draws a glyph over whatever shade its cell has. A cell has no room for both a glyph and
// the area's edge, so the area is rounded to whole cells there. A glyph whose colour means nothing
// should be brightened, to be legible on the shade.
func (c *Chart) setOnArea(inside canvas.Area, x, y int, glyph rune, style theme.Style, brightens bool) {
	t := inside.Theme()
	shade, cover := c.shadeAt(x, y)
	pattern, colour := patternOf(t, shade)
	switch {
	case 2*cover < eighths:
	case t.HasBackgrounds():
		style.Background = shade
		if brightens {
			style.Colour = theme.Plain
		}
	case pattern == fullBlock && !t.IsASCII || shade == theme.AccentShade:
		style = theme.Style{Colour: colour, IsReversed: true}
	}
	inside.Set(x, y, glyph, style)
}

// lowerDots is a lower block in braille, which is about as light as a pattern.
func lowerDots(cover int) rune {
	return [...]rune{'⣀', '⣤', '⣶', '⣿'}[(cover-1)*dotsDown/eighths]
}

package chart

import (
	"math"
	"strings"

	"scorelens/model/plot"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
)

// The methods in this file write on the chart as [Chart.Draw] last drew it. None covers the
// curve, a marker or an earlier label, so the most needed label should be written first.

// box is a rectangle of cells inside the axes.
type box struct{ x, y, width, height int }

// boxOf is the size of some lines of ASCII text.
func boxOf(lines []string) box {
	b := box{height: len(lines)}
	for _, line := range lines {
		b.width = max(b.width, len(line))
	}
	return b
}

// isFree reports whether text may go in a box. It may cover a straight guide if coversGuides,
// and lie on the area or above it, but not across its edge.
func (c *Chart) isFree(b box, coversGuides bool) bool {
	if b.x < 0 || b.y < 0 || b.x+b.width > c.width || b.y+b.height > c.height {
		return false
	}
	_, firstCover := c.shadeAt(b.x, b.y)
	for y := b.y; y < b.y+b.height; y++ {
		for x := b.x; x < b.x+b.width; x++ {
			i := y*c.width + x
			_, cover := c.shadeAt(x, y)
			line := c.lineAt(x, y)
			hasLine := line.glyph != 0 && (!coversGuides || !line.isStraightGuide)
			if c.isTaken[i] || hasLine || cover != firstCover || cover%eighths != 0 {
				return false
			}
		}
	}
	return true
}

// erasesPattern reports whether text in a free box would leave a hole in the area.
func (c *Chart) erasesPattern(b box) bool {
	for x := b.x; x < b.x+b.width; x++ {
		if c.isErasedByText(x, b.y) {
			return true
		}
	}
	return false
}

// take keeps later labels out of a box, and a column away from it.
func (c *Chart) take(b box) {
	for y := b.y; y < b.y+b.height; y++ {
		for x := max(b.x-1, 0); x < min(b.x+b.width+1, c.width); x++ {
			c.isTaken[y*c.width+x] = true
		}
	}
}

func (c *Chart) write(b box, lines []string, style theme.Style) {
	for i, line := range lines {
		for j, glyph := range []rune(line) {
			c.setOnArea(c.inside, b.x+j, b.y+i, glyph, style, false)
		}
	}
	c.take(b)
}

// LabelGuide names a horizontal guide with the first of some texts that has room on it or, failing that, above it.
func (c *Chart) LabelGuide(height float64, texts ...string) {
	if isTooSmall(c.inside) {
		return
	}
	_, line := c.cellOf(plot.Point{Y: height})
	for _, y := range []int{line, line - 1} {
		for _, text := range texts {
			lines := []string{" " + text + " "}
			for x := 1; x <= c.width; x++ {
				b := box{x % c.width, y, len(lines[0]), 1} // against the axis is the last resort
				if c.isFree(b, true) && !c.erasesPattern(b) {
					c.write(b, lines, theme.Plain.Style())
					return
				}
			}
		}
	}
}

// LabelPoint writes beside a marker one of some wordings, each a list of lines: the first, unless a later
// one has a much better place. If none has room, the marker and the last wording go above the chart.
func (c *Chart) LabelPoint(at plot.Point, wordings ...[]string) {
	if isTooSmall(c.inside) {
		return
	}
	x, y := c.cellOf(at)
	const costOfNextWording = 3
	var place box
	var chosen []string
	least := math.Inf(1)
	for i, lines := range wordings {
		b, cost := c.placeNear(x, y, boxOf(lines))
		cost += float64(i * costOfNextWording)
		if cost < least {
			place, chosen, least = b, lines, cost
		}
	}
	if chosen != nil {
		c.write(place, chosen, theme.Plain.Bold())
		return
	}
	text := "● " + strings.Join(wordings[len(wordings)-1], "  ")
	if c.heading.Width(text) <= c.heading.W {
		c.heading.Right(c.heading.W, 0, text, theme.Plain.Bold())
	}
}

// placeNear finds the free place for a box that is nearest to a cell. It prefers one
// off the area, and then one on a single shade to one side of the cell. The cost is infinite if there is none.
func (c *Chart) placeNear(x, y int, b box) (best box, least float64) {
	const reachAcross, reachDown, costOnArea = 4, 2, 5
	const costAsBullet = 2.5 // beside one line of several, the marker would seem to belong to that line
	least = math.Inf(1)
	for b.y = y - reachDown - b.height + 1; b.y <= y+reachDown; b.y++ {
		for b.x = x + reachAcross; b.x > x-reachAcross-b.width; b.x-- {
			if !c.isFree(b, false) || c.erasesPattern(b) {
				continue
			}
			across := max(b.x-x, x-(b.x+b.width-1), 0)
			down := max(b.y-y, y-(b.y+b.height-1), 0)
			cost := float64(across + 2*down) // a cell is twice as tall as it is wide
			if down == 0 && b.height > 1 {
				cost += costAsBullet
			}
			shade, cover := c.shadeAt(b.x, b.y)
			if cover > 0 {
				cost += costOnArea
			}
			if last, _ := c.shadeAt(b.x+b.width-1, b.y); cover > 0 && (last != shade || across == 0) {
				cost += costOnArea
			}
			if cost < least {
				best, least = b, cost
			}
		}
	}
	return best, least
}

// Fraction is written on the part of the area over a range of the X axis.
type Fraction struct {
	From, To    float64
	Part, Whole string
}

func (f Fraction) inline() []string { return []string{f.Part + "/" + f.Whole} }

func (f Fraction) stacked() []string {
	return []string{strings.Repeat(" ", len(f.Whole)-min(len(f.Part), len(f.Whole))) + f.Part, f.bar(), f.Whole}
}

func (f Fraction) bar() string { return strings.Repeat("─", max(len(f.Part), len(f.Whole))) }

// LabelFractions writes each fraction that has room at the foot of its range, or else above the area.
// They are all stacked if only that lets every one fit its range.
func (c *Chart) LabelFractions(fractions []Fraction) {
	if isTooSmall(c.inside) {
		return
	}
	const minHeightForStacks = 6
	fitInline, fitStacked := true, c.height >= minHeightForStacks
	for _, f := range fractions {
		first, last := c.columnsOf(f.From, f.To)
		fitInline = fitInline && len(f.inline()[0]) <= last-first+1
		fitStacked = fitStacked && max(len(f.Part), len(f.Whole)) <= last-first
	}
	for _, f := range fractions {
		lines := f.inline()
		if fitStacked && !fitInline {
			lines = f.stacked()
		}
		c.labelRange(f.From, f.To, lines)
	}
}

// labelRange writes lines, the last of which is the widest, in the lowest free place over a range.
// So a label that would touch its neighbour goes a line higher. One that would hide a pattern is left out.
func (c *Chart) labelRange(from, to float64, lines []string) {
	first, last := c.columnsOf(from, to)
	b := box{width: len(lines[len(lines)-1]), height: len(lines)}
	spare := last - first + 1 - b.width
	if spare < 0 {
		return
	}
	b.x = first + spare/2
	for b.y = c.height - b.height; b.y >= 0; b.y-- {
		if !c.isFree(b, true) {
			continue
		}
		_, coverAbove := c.shadeAt(b.x, b.y-1)
		isSurrounded := b.height == 1 && spare >= 2 && coverAbove == eighths
		if isSurrounded || !c.erasesPattern(b) {
			c.write(b, lines, theme.Plain.Style())
		}
		return
	}
}

// headingBeside is the part of a chart's first line that the name of the Y axis leaves.
func headingBeside(line canvas.Area, name string) canvas.Area {
	_, rest := line.SplitLeft(max(line.Width(name)+2, gutter))
	return rest
}

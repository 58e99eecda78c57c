// Package canvas is a grid of styled cells that a frame is drawn on. All
// drawing is clipped, so no frame outgrows its terminal, and all text is
// cleaned, so no file's control characters reach it.
package canvas

import (
	"slices"
	"strings"

	"scorelens/ui/theme"
)

// covered fills the second cell of a wide character.
const covered = 0

type cell struct {
	glyph rune // a negative one is the complement of an index into clusters
	style theme.Style
}

// Canvas is one frame.
type Canvas struct {
	theme         *theme.Theme
	width, height int
	cells         []cell
	clusters      []string // characters of more than one rune
	targets       []target
	lastSize      int
}

// target is a part of the frame that answers the mouse.
type target struct {
	area    Area
	onClick func(x, y int)
	drags   bool
}

// New returns an empty canvas.
func New(look *theme.Theme) *Canvas { return &Canvas{theme: look} }

// Begin blanks the canvas at a size, and returns all of it.
func (c *Canvas) Begin(width, height int) Area {
	c.width, c.height = max(width, 0), max(height, 0)
	c.cells = slices.Grow(c.cells[:0], c.width*c.height)[:c.width*c.height]
	c.clusters, c.targets = c.clusters[:0], c.targets[:0]
	area := Area{canvas: c, W: c.width, H: c.height}
	area.Clear()
	return area
}

// String spells the frame, styled in runs.
func (c *Canvas) String() string {
	const reset = "\x1b[0m"
	var frame strings.Builder
	frame.Grow(c.lastSize + c.lastSize/8)
	for y := range c.height {
		if y > 0 {
			frame.WriteByte('\n')
		}
		style, sequence := theme.Style{}, ""
		for _, cell := range c.cells[y*c.width:][:c.width] {
			// A space needs no colour of its own, so it can stay in the run.
			isAlike := cell.glyph == ' ' && cell.style.Background == style.Background && !cell.style.IsReversed && !style.IsReversed
			if cell.style != style && !isAlike {
				if sequence != "" {
					frame.WriteString(reset)
				}
				style, sequence = cell.style, c.theme.Sequence(cell.style)
				frame.WriteString(sequence)
			}
			if cell.glyph < 0 {
				frame.WriteString(c.clusters[^cell.glyph])
			} else if cell.glyph != covered {
				frame.WriteRune(cell.glyph)
			}
		}
		if sequence != "" {
			frame.WriteString(reset)
		}
	}
	c.lastSize = frame.Len()
	return frame.String()
}

// Click passes a press to the topmost target under it. If that target can be
// dragged, it returns the function to call as the pointer moves.
func (c *Canvas) Click(x, y int) (drag func(x, y int)) {
	for _, t := range slices.Backward(c.targets) {
		if a := t.area; a.holds(x-a.x, y-a.y) {
			follow := func(x, y int) { t.onClick(min(max(x-a.x, 0), a.W-1), min(max(y-a.y, 0), a.H-1)) }
			if follow(x, y); t.drags {
				return follow
			}
			break
		}
	}
	return nil
}

// Package canvas is a grid of styled cells that a frame is drawn on. All
// drawing is clipped, so no frame outgrows its terminal, and all text is
// cleaned, so no file's control characters reach it.
//
// Panels that change on every key set cells directly, which is fast. Dialogs
// and other Bubbles components are copied in by [Area.Rendered].
package canvas

import (
	"slices"
	"strings"
	"unicode/utf8"

	"scorelens/ui/theme"
)

const (
	// continuation fills the second cell of a wide character.
	continuation = 0

	csi   = "\x1b["
	reset = csi + "0m"
)

type cell struct {
	glyph rune // a negative one is the complement of an index into Canvas.clusters
	appearance
}

// set keeps the cell's background unless the style has one.
func (c *cell) set(glyph rune, style theme.Style) {
	c.glyph = glyph
	c.sequence = 0
	c.style.Colour = style.Colour
	c.style.IsBold = style.IsBold
	c.style.IsReversed = style.IsReversed
	if style.Background != theme.Plain {
		c.style.Background = style.Background
	}
}

type appearance struct {
	style    theme.Style
	sequence uint32 // an index into Canvas.sequences; unless 0, it overrides style
}

// suitsSpace reports whether a space looks the same in both appearances.
func (a appearance) suitsSpace(other appearance) bool {
	return a.sequence == other.sequence && a.style.Background == other.style.Background &&
		!a.style.IsReversed && !other.style.IsReversed
}

// Canvas is one frame.
type Canvas struct {
	theme         *theme.Theme
	width, height int
	cells         []cell
	clusters      []string // characters of more than one rune
	sequences     []string // the escape sequences of rendered text; the first is empty
	targets       []target
	lastSize      int // of the previous frame, in bytes
}

// target is a part of the frame that responds to the mouse.
type target struct {
	area        Area
	onPointer   func(x, y int)
	isDraggable bool
}

// New returns an empty canvas.
func New(t *theme.Theme) *Canvas { return &Canvas{theme: t} }

// Begin blanks the canvas at a size, and returns all of it.
func (c *Canvas) Begin(width, height int) Area {
	c.width = max(width, 0)
	c.height = max(height, 0)
	c.cells = slices.Grow(c.cells[:0], c.width*c.height)[:c.width*c.height]
	c.clusters = c.clusters[:0]
	c.sequences = append(c.sequences[:0], "")
	clear(c.targets) // a handler would keep alive whatever was drawn
	c.targets = c.targets[:0]
	area := Area{canvas: c, W: c.width, H: c.height}
	area.Clear()
	return area
}

// indexOf returns a sequence's index in c.sequences, adding it if it is new.
func (c *Canvas) indexOf(sequence string) uint32 {
	if index := slices.Index(c.sequences, sequence); index >= 0 {
		return uint32(index)
	}
	c.sequences = append(c.sequences, sequence)
	return uint32(len(c.sequences) - 1)
}

// String returns the frame, with one escape sequence for each run of cells
// that look alike.
func (c *Canvas) String() string {
	var frame strings.Builder
	frame.Grow(c.lastSize + c.lastSize/8)
	for y := range c.height {
		if y > 0 {
			frame.WriteByte('\n')
		}
		c.writeLine(&frame, c.cells[y*c.width:][:c.width])
	}
	c.lastSize = frame.Len()
	return frame.String()
}

func (c *Canvas) writeLine(frame *strings.Builder, cells []cell) {
	var run appearance
	sequence := ""
	for i := range cells {
		cell := &cells[i]
		if cell.appearance != run && (cell.glyph != ' ' || !run.suitsSpace(cell.appearance)) {
			if sequence != "" {
				frame.WriteString(reset)
			}
			run = cell.appearance
			sequence = c.sequences[run.sequence]
			if sequence == "" {
				sequence = c.theme.Sequence(run.style)
			}
			frame.WriteString(sequence)
		}
		switch {
		case cell.glyph < 0:
			frame.WriteString(c.clusters[^cell.glyph])
		case cell.glyph >= utf8.RuneSelf:
			frame.WriteRune(cell.glyph)
		case cell.glyph != continuation:
			frame.WriteByte(byte(cell.glyph))
		}
	}
	if sequence != "" {
		frame.WriteString(reset)
	}
}

// Click passes a click to the topmost target under it. If that target can be
// dragged, it returns the function to call as the pointer moves.
func (c *Canvas) Click(x, y int) (drag func(x, y int)) {
	for _, t := range slices.Backward(c.targets) {
		if !t.area.contains(x-t.area.x, y-t.area.y) {
			continue
		}
		t.point(x, y)
		if t.isDraggable {
			return t.point
		}
		break
	}
	return nil
}

// point gives the target its own cell that is nearest to a cell of the canvas.
func (t target) point(x, y int) {
	a := t.area
	t.onPointer(min(max(x-a.x, 0), a.W-1), min(max(y-a.y, 0), a.H-1))
}

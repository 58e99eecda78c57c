package chart

import (
	"iter"

	grid "github.com/NimbleMarkets/ntcharts/canvas"
	"github.com/NimbleMarkets/ntcharts/canvas/graph"
	"github.com/NimbleMarkets/ntcharts/canvas/runes"
)

// Dots is a grid of braille dots without axes. A dot is about square.
type Dots struct {
	Across, Down int
	grid         *graph.BrailleGrid
}

// NewDots returns the empty grid that fills some cells.
func NewDots(width, height int) Dots {
	return Dots{width * dotsAcross, height * dotsDown, graph.NewBrailleGrid(width, height, 0, 1, 0, 1)}
}

// CellOf is the cell that holds a dot.
func (Dots) CellOf(x, y int) (column, line int) { return x / dotsAcross, y / dotsDown }

// Set sets a dot, counted from the top left, and reports whether it is within the grid.
func (d Dots) Set(x, y int) bool {
	isWithin := x >= 0 && x < d.Across && y >= 0 && y < d.Down
	if isWithin {
		d.grid.Set(grid.Point{X: x, Y: y})
	}
	return isWithin
}

// Glyphs yields each cell that has a dot, by its index when the cells are counted line by line.
func (d Dots) Glyphs() iter.Seq2[int, rune] {
	return func(yield func(int, rune) bool) {
		for y, line := range d.grid.BraillePatterns() {
			for x, glyph := range line {
				if glyph > runes.BrailleBlockOffset && !yield(y*len(line)+x, glyph) {
					return
				}
			}
		}
	}
}

package canvas

import "scorelens/ui/theme"

// Area is a rectangle of a canvas. Its methods count from its own top left
// corner, and ignore whatever falls outside it.
type Area struct {
	canvas *Canvas
	x, y   int
	W, H   int
}

// Theme is the canvas's theme.
func (a Area) Theme() *theme.Theme { return a.canvas.theme }

// Sub is the part of the area within a rectangle.
func (a Area) Sub(x, y, w, h int) Area {
	right := min(x+w, a.W)
	bottom := min(y+h, a.H)
	x = max(x, 0)
	y = max(y, 0)
	return Area{a.canvas, a.x + x, a.y + y, max(right-x, 0), max(bottom-y, 0)}
}

// Line is one line of the area.
func (a Area) Line(y int) Area { return a.Sub(0, y, a.W, 1) }

// Inset leaves a margin at both sides, and at the top and bottom.
func (a Area) Inset(x, y int) Area { return a.Sub(x, y, a.W-2*x, a.H-2*y) }

// Centred is the middle columns of the area, up to a width.
func (a Area) Centred(width int) Area { return a.Sub(max(a.W-width, 0)/2, 0, width, a.H) }

// SplitTop separates the first n lines from the rest.
func (a Area) SplitTop(n int) (top, rest Area) { return a.Sub(0, 0, a.W, n), a.Sub(0, n, a.W, a.H-n) }

// SplitBottom separates the last n lines from the rest.
func (a Area) SplitBottom(n int) (rest, bottom Area) { return a.SplitTop(max(a.H-n, 0)) }

// SplitLeft separates the first n columns from the rest.
func (a Area) SplitLeft(n int) (left, rest Area) { return a.Sub(0, 0, n, a.H), a.Sub(n, 0, a.W-n, a.H) }

// SplitRight separates the last n columns from the rest.
func (a Area) SplitRight(n int) (rest, right Area) { return a.SplitLeft(max(a.W-n, 0)) }

func (a Area) contains(x, y int) bool { return uint(x) < uint(a.W) && uint(y) < uint(a.H) }

func (a Area) row(y int) []cell {
	return a.canvas.cells[(a.y+y)*a.canvas.width:][:a.canvas.width]
}

// Clear blanks the area.
func (a Area) Clear() {
	if a.W == 0 {
		return
	}
	for y := range a.H {
		// These two also blank the other half of a wide character that crosses an edge.
		a.put(0, y, ' ', theme.Style{})
		a.put(a.W-1, y, ' ', theme.Style{})
		cells := a.row(y)[a.x:][:a.W]
		for x := range cells {
			cells[x] = cell{glyph: ' '}
		}
	}
}

// Tint sets the background of the area.
func (a Area) Tint(background theme.Role) {
	for y := range a.H {
		for x := range a.W {
			a.row(y)[a.x+x].style.Background = background
		}
	}
}

// Dim fades the area and disables its mouse targets, for a dialog to be drawn over it.
func (a Area) Dim() {
	for y := range a.H {
		for x := range a.W {
			cell := &a.row(y)[a.x+x]
			cell.appearance = appearance{style: cell.style.Dimmed()}
		}
	}
	a.OnClick(func() {})
}

// Set draws one of the product's own one-cell glyphs. A style without a
// background keeps the cell's.
func (a Area) Set(x, y int, glyph rune, style theme.Style) {
	a.put(x, y, a.Theme().Glyph(glyph), style)
}

// Repeat draws n of a glyph in a row.
func (a Area) Repeat(x, y, n int, glyph rune, style theme.Style) {
	run := a.Sub(x, y, n, 1)
	if run.W == 0 || run.H == 0 {
		return
	}
	glyph = a.Theme().Glyph(glyph)
	// Only the ends can split a wide character, so the other cells are set directly.
	run.put(0, 0, glyph, style)
	run.put(run.W-1, 0, glyph, style)
	cells := run.row(0)[run.x:][:run.W]
	for i := range cells {
		cells[i].set(glyph, style)
	}
}

func (a Area) put(x, y int, glyph rune, style theme.Style) {
	if !a.contains(x, y) {
		return
	}
	row := a.row(y)
	at := a.x + x
	if row[at].glyph == continuation && at > 0 && glyph != continuation {
		row[at-1].glyph = ' '
	}
	if at+1 < len(row) && row[at+1].glyph == continuation {
		row[at+1].glyph = ' '
	}
	row[at].set(glyph, style)
}

// OnClick calls do when the area is clicked.
func (a Area) OnClick(do func()) {
	a.canvas.targets = append(a.canvas.targets, target{area: a, onPointer: func(int, int) { do() }})
}

// OnDrag calls do when the area is clicked, and as the pointer moves until the
// button is released.
func (a Area) OnDrag(do func(x, y int)) {
	a.canvas.targets = append(a.canvas.targets, target{area: a, onPointer: do, isDraggable: true})
}

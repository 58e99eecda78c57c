package tabs

import (
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
)

// matrixGrid places the cells of a confusion matrix, from the top left corner of the grid.
type matrixGrid struct {
	x, y                  int
	columns, rows         int
	cellWidth, cellHeight int
	rule                  int // the thickness of the lines around the cells: 1 or 0
}

// left is where a column's cells start. Past the last column it is the grid's right end.
func (g matrixGrid) left(column int) int { return g.x + g.rule + column*(g.cellWidth+g.rule) }

// top is where a row's cells start. Past the last row it is the line under the grid.
func (g matrixGrid) top(row int) int { return g.y + g.rule + row*(g.cellHeight+g.rule) }

// middle is the line of a row's name and total.
func (g matrixGrid) middle(row int) int { return g.top(row) + (g.cellHeight-1)/2 }

func (g matrixGrid) cell(area canvas.Area, row, column int) canvas.Area {
	return area.Sub(g.left(column), g.top(row), g.cellWidth, g.cellHeight)
}

// across is the part of a line that is above or below a column.
func (g matrixGrid) across(area canvas.Area, column, y int) canvas.Area {
	return area.Sub(g.left(column), y, g.cellWidth, 1)
}

func (g matrixGrid) drawRules(area canvas.Area) {
	if g.rule == 0 {
		return
	}
	joints := [3][3]rune{{'┌', '┬', '┐'}, {'├', '┼', '┤'}, {'└', '┴', '┘'}}
	place := func(i, last int) int { return min(i, 1) + i/last } // first, inner or last
	style := theme.Faint.Style()
	for row := range g.rows + 1 {
		y := g.top(row) - 1
		area.Repeat(g.x, y, g.left(g.columns)-g.x, '─', style)
		for column := range g.columns + 1 {
			x := g.left(column) - 1
			area.Set(x, y, joints[place(row, g.rows)][place(column, g.columns)], style)
			for line := 1; line <= g.cellHeight && row < g.rows; line++ {
				area.Set(x, y+line, '│', style)
			}
		}
	}
}

package scatter

import (
	"math"
	"slices"

	"scorelens/model/fit"
	"scorelens/model/plot"
)

// cellAspect is how many times taller a cell is than it is wide.
const cellAspect = 2

// scale lays a feature along the cells of a line or a column.
type scale struct {
	first, perCell float64 // the value in the middle of the first cell, and the step to the next
	cells          int
}

func (s scale) cellOf(value float64) int { return int(math.Round((value - s.first) / s.perCell)) }

// ticks are about some cells apart, or more.
func (s scale) ticks(spacing int) []plot.Tick {
	axis := plot.Axis{Min: s.first, Max: s.first + s.perCell*float64(max(s.cells-1, 1))}
	return axis.Ticks(s.cells / spacing)
}

// scaleOver centres some values, and puts the least in the middle of a cell.
func scaleOver(values []float64, perCell float64, cells int) scale {
	spare := cells - 1 - int(math.Round(spanOf(values)/perCell))
	return scale{first: slices.Min(values) - float64(spare/2)*perCell, perCell: perCell, cells: cells}
}

func spanOf(values []float64) float64 { return slices.Max(values) - slices.Min(values) }

// projection places a table's rows in an area.
type projection struct {
	table      *fit.Table
	across, up scale
}

func (p projection) cellOf(row int) (x, y int) {
	return p.across.cellOf(p.table.Features[0][row]), p.up.cells - 1 - p.up.cellOf(p.table.Features[1][row])
}

// project fits every row into an area. For nearest neighbours a distance has the same length in
// every direction, so that the rows which look nearest are. Otherwise the rows fill the area.
func project(table *fit.Table, width, height int) projection {
	xs, ys := table.Features[0], table.Features[1]
	perColumn := spanOf(xs) / float64(max(width-1, 1))
	perLine := spanOf(ys) / float64(max(height-1, 1))
	if table.K > 0 {
		ratio := columnToLine(table)
		perLine = evenStep(max(perLine, perColumn/ratio))
		perColumn = perLine * ratio
	} else {
		perColumn, perLine = evenStep(perColumn), evenStep(perLine)
	}
	return projection{table, scaleOver(xs, perColumn, width), scaleOver(ys, perLine, height)}
}

// columnToLine is the ratio of a column's step to a line's at which the model's distances are kept.
func columnToLine(table *fit.Table) float64 { return table.Unit(0) / table.Unit(1) / cellAspect }

// evenStep widens a step to a whole number or its reciprocal, unless that wastes much
// room, so that whole numbers are evenly spaced. A constant feature gets a step of 1.
func evenStep(step float64) float64 {
	const maxWidening = 1.35
	if step == 0 {
		return 1
	}
	even := math.Ceil(step)
	if step < 1 {
		even = 1 / math.Floor(1/step)
	}
	if even >= step && even <= step*maxWidening {
		return even
	}
	return step
}

// projectAround puts a row in the middle of an area, and a distance from it some lines away.
func projectAround(table *fit.Table, row int, distance float64, lines, width, height int) projection {
	perLine := distance * table.Unit(1) / float64(lines)
	around := func(feature int, perCell float64, cells int) scale {
		return scale{first: table.Features[feature][row] - float64(cells/2)*perCell, perCell: perCell, cells: cells}
	}
	return projection{table, around(0, perLine*columnToLine(table), width), around(1, perLine, height)}
}

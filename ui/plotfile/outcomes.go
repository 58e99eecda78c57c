package plotfile

import (
	"math"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"scorelens/metrics"
	"scorelens/model/format"
	"scorelens/model/plot"
)

const outcomeMatrixWidth = 290

// outcomeCells draws a matrix of the four outcomes. Each cell has its outcome's name and colour,
// which is stronger for a greater share of its row.
type outcomeCells struct {
	matrix plot.Matrix
	shares rowShares
	styles textStyles
}

func (outcomeCells) DataRange() (xMin, xMax, yMin, yMax float64) { return -0.5, 1.5, -0.5, 1.5 }

func (o outcomeCells) Plot(canvas draw.Canvas, p *gonum.Plot) {
	const half = 0.493 // of a cell, less the gap between two
	toX, toY := p.Transforms(&canvas)
	for row, outcomes := range [][]metrics.Outcome{{metrics.TP, metrics.FN}, {metrics.FP, metrics.TN}} {
		for column, outcome := range outcomes {
			x, y := float64(column), float64(row)
			cell := vg.Rectangle{
				Min: vg.Point{X: toX(x - half), Y: toY(y + half)}, Max: vg.Point{X: toX(x + half), Y: toY(y - half)},
			}
			if outcome == metrics.TN && o.matrix.HasBackground { // it counts nothing
				fill(canvas, tint(nearBlack, 0.04), cell)
				continue
			}
			o.drawCell(draw.Canvas{Canvas: canvas.Canvas, Rectangle: cell}, outcome, row, column)
		}
	}
}

func (o outcomeCells) drawCell(cell draw.Canvas, outcome metrics.Outcome, row, column int) {
	const nameSize, countSize, lineHeight = 13, 20, 25
	colour := colourOf(plot.ColourOf(outcome))
	share := o.shares[row][column]
	strength := 0.08
	if !math.IsNaN(share) {
		strength += 0.24 * share
	}
	fill(cell, tint(colour, strength), cell.Rectangle)

	name := o.styles.title.aligned(draw.XCenter, capitalsCentred)
	name.Font.Size = nameSize
	name.Color = colour
	cell.FillText(name, cell.Center().Add(vg.Point{Y: lineHeight}), outcome.String())

	count := o.styles.name.aligned(draw.XCenter, capitalsCentred)
	count.Font.Size = countSize
	text := format.Count(o.matrix.Cells[row][column])
	count.Font.Size *= min(1, 0.9*cell.Size().X/count.Width(text))
	cell.FillText(count, cell.Center(), text)

	// The background has no size, so its row has no shares.
	if !math.IsNaN(share) && (row == 0 || !o.matrix.HasBackground) {
		at := cell.Center().Sub(vg.Point{Y: lineHeight})
		text := formatShare(share) + " of the " + []string{"positives", "negatives"}[row]
		cell.FillText(o.styles.note.aligned(draw.XCenter, capitalsCentred), at, text)
	}
}

package plotfile

import (
	"errors"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"scorelens/model/message"
	"scorelens/model/plot"
)

const (
	minMatrixSize, maxMatrixSize = 220, 600
	preferredCellSize            = 28
	maxClassNameWidth            = 120
	classNameHeight              = 13
)

// addMatrix adds a confusion matrix to the page. A cell is shaded by its share
// of its row, so that a rare class shows as clearly as a common one.
func (p *page) addMatrix(matrix plot.Matrix) error {
	rows := len(matrix.Actual)
	columns := len(matrix.Predicted)
	isRagged := slices.ContainsFunc(matrix.Cells, func(row []float64) bool { return len(row) != columns })
	if rows == 0 || columns == 0 || len(matrix.Cells) != rows || isRagged {
		return errors.New("cannot draw a confusion matrix without a cell for each actual and predicted class")
	}
	classes := vg.Length(max(rows, columns))
	cellSize := max(minMatrixSize, min(classes*preferredCellSize, maxMatrixSize)) / classes
	p.dataSize = vg.Point{X: cellSize * vg.Length(columns), Y: cellSize * vg.Length(rows)}
	p.setClassAxes(matrix, cellSize)

	shares := newRowShares(matrix.Cells)
	if matrix.IsOfOutcomes {
		p.dataSize.X = outcomeMatrixWidth
		p.plot.X.Tick.Label = p.styles.name.aligned(draw.XCenter, belowTick)
		p.plot.Add(outcomeCells{matrix, shares, p.styles})
		return nil
	}
	p.plot.Add(background{}, &plotter.HeatMap{GridXYZ: shares, Palette: heats{}, Max: 1})
	if cellSize >= classNameHeight {
		p.plot.Add(cellBorders{})
	}
	if matrix.CorrectCells > 0 {
		p.plot.Add(diagonal(matrix.CorrectCells))
		p.caption = message.DiagonalIsCorrect
	}
	p.plot.Add(cellLabels(matrix, shares, cellSize, p.styles.name), colourBar{p.styles.note})
	return nil
}

func (p *page) setClassAxes(matrix plot.Matrix, cellSize vg.Length) {
	x, y := &p.plot.X, &p.plot.Y
	for _, axis := range []*gonum.Axis{x, y} {
		axis.Padding = 3
		axis.Width = 0
		axis.Tick.Length = 0
	}
	y.Label.Text = "actual"
	y.Scale = gonum.InvertedScale{Normalizer: gonum.LinearScale{}}
	y.Tick.Marker = classTicks(matrix.Actual, cellSize, p.styles.name)
	y.Tick.Label = p.styles.name.aligned(draw.XRight, besideTick)

	ticks := classTicks(matrix.Predicted, cellSize, p.styles.name)
	x.Label.Text = "predicted"
	x.Tick.Marker = ticks
	x.Tick.Label = p.styles.name.aligned(draw.XCenter, belowTick)
	const labelGap = 6
	if p.styles.name.widestLabel(ticks)+labelGap > cellSize {
		x.Tick.Label = p.styles.name.aligned(draw.XRight, draw.YTop)
		x.Tick.Label.Rotation = math.Pi / 4
	}
}

// classTicks names every class, or every nth where the names would overlap.
func classTicks(names []string, cellSize vg.Length, style textStyle) gonum.ConstantTicks {
	var ticks gonum.ConstantTicks
	stride := int(math.Ceil(float64(classNameHeight / cellSize)))
	for i := 0; i < len(names); i += stride {
		ticks = append(ticks, gonum.Tick{Value: float64(i), Label: style.fit(names[i], maxClassNameWidth)})
	}
	return ticks
}

// rowShares is each cell's share of its row, as a [plotter.GridXYZ]. An empty
// cell is NaN, which the heat map skips, so that large sparse matrices make small files.
type rowShares [][]float64

func newRowShares(cells [][]float64) rowShares {
	shares := make(rowShares, len(cells))
	for row, counts := range cells {
		total := floats.Sum(counts)
		for _, count := range counts {
			share := math.NaN()
			if count > 0 {
				share = count / total
			}
			shares[row] = append(shares[row], share)
		}
	}
	return shares
}

func (s rowShares) Dims() (columns, rows int) { return len(s[0]), len(s) }
func (s rowShares) X(column int) float64      { return float64(column) }
func (s rowShares) Y(row int) float64         { return float64(row) }
func (s rowShares) Z(column, row int) float64 { return s[row][column] }

// background shades the empty cells.
type background struct{}

func (background) Plot(canvas draw.Canvas, _ *gonum.Plot) { fill(canvas, heat(0), canvas.Rectangle) }

// cellBorders separates the cells with white lines.
type cellBorders struct{}

func (cellBorders) Plot(canvas draw.Canvas, p *gonum.Plot) {
	style := draw.LineStyle{Color: color.White, Width: 1}
	toX, toY := p.Transforms(&canvas)
	for x := 0.5; x < p.X.Max; x++ {
		canvas.StrokeLine2(style, toX(x), canvas.Min.Y, toX(x), canvas.Max.Y)
	}
	for y := 0.5; y < p.Y.Max; y++ {
		canvas.StrokeLine2(style, canvas.Min.X, toY(y), canvas.Max.X, toY(y))
	}
}

// diagonal outlines that many cells from the top left, since a shade does not say whether a cell is an error.
type diagonal int

func (d diagonal) Plot(canvas draw.Canvas, p *gonum.Plot) {
	toX, toY := p.Transforms(&canvas)
	canvas.SetLineStyle(draw.LineStyle{Color: nearBlack, Width: 1})
	for i := range int(d) {
		from, to := float64(i)-0.5, float64(i)+0.5
		cell := vg.Rectangle{Min: vg.Point{X: toX(from), Y: toY(to)}, Max: vg.Point{X: toX(to), Y: toY(from)}}
		canvas.Stroke(cell.Path())
	}
}

// colourBar explains the shades, to the right of the matrix. gonum's own is a
// bitmap, and needs a second plot with its axis on the left.
type colourBar struct{ style textStyle }

const colourBarSpace = 64

// GlyphBoxes makes gonum leave room for the bar.
func (colourBar) GlyphBoxes(*gonum.Plot) []gonum.GlyphBox {
	return []gonum.GlyphBox{{X: 1, Rectangle: vg.Rectangle{Max: vg.Point{X: colourBarSpace}}}}
}

func (b colourBar) Plot(canvas draw.Canvas, _ *gonum.Plot) {
	const steps, gap, width = 100, 12, 8
	bar := canvas
	bar.Min = vg.Point{X: canvas.Max.X + gap, Y: max(canvas.Min.Y, canvas.Max.Y-minMatrixSize)}
	bar.Max.X = bar.Min.X + width
	for step := range steps {
		// Each shade reaches the top and the next covers most of it, so that no seams show.
		share := float64(step) / steps
		fill(bar, heat(share), vg.Rectangle{Min: vg.Point{X: bar.Min.X, Y: bar.Y(share)}, Max: bar.Max})
	}
	for i, label := range []string{"0%", "50%", "100%"} {
		at := vg.Point{X: bar.Max.X + 4, Y: bar.Y(float64(i) / 2)}
		bar.FillText(b.style.aligned(draw.XLeft, capitalsCentred), at, label)
	}
	title := b.style.aligned(draw.XCenter, draw.YBottom)
	title.Rotation = math.Pi / 2
	bar.FillText(title, vg.Point{X: canvas.Max.X + colourBarSpace, Y: bar.Center().Y}, "share of the actual class")
}

package plotfile

import (
	"image/color"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"scorelens/model/format"
	"scorelens/model/plot"
)

const (
	minCountSize, maxCountSize = 6, 14 // font sizes
	minCellSizeForShare        = 50
	maxClassesWithZeros        = 12  // in a larger matrix, zeros would hide the errors
	minShareForWhiteText       = 0.6 // from here on, a cell is too dark for black text
)

// cellLabels writes each count in its cell, with its share of the row beneath
// it, as far as they fit.
func cellLabels(matrix plot.Matrix, shares rowShares, cellSize vg.Length, style textStyle) *plotter.Labels {
	labels := &plotter.Labels{}
	cells := matrix.Cells
	formatCount, countSize := countFormat(slices.Concat(cells...), cellSize, style)
	if formatCount == nil {
		return labels
	}
	shareSize := min(countSize, style.Font.Size)
	for row, counts := range cells {
		for column, count := range counts {
			share := shares[row][column]
			add := func(text string, size, down vg.Length) {
				label := style.aligned(draw.XCenter, capitalsCentred)
				label.Font.Size = size
				label.Color = textColourOn(share)
				labels.XYs = append(labels.XYs, plotter.XY{X: float64(column), Y: float64(row) + float64(down/cellSize)})
				labels.Labels = append(labels.Labels, text)
				labels.TextStyle = append(labels.TextStyle, label)
			}
			switch {
			case matrix.HasBackground && row == len(cells)-1 && column == row: // it counts nothing
			case count > 0 && cellSize >= minCellSizeForShare:
				add(formatCount(count), countSize, -0.6*shareSize)
				add(formatShare(share), shareSize, 0.7*countSize)
			case count > 0 || len(cells) <= maxClassesWithZeros:
				add(formatCount(count), countSize, 0)
			}
		}
	}
	return labels
}

// countFormat picks the most exact format, and then the largest font size, in
// which every count fits its cell. The format is nil if none fits.
func countFormat(counts []float64, cellSize vg.Length, style textStyle) (func(float64) string, vg.Length) {
	if cellSize < 2*minCountSize {
		return nil, 0
	}
	style.Font.Size = max(minCountSize, min(0.4*cellSize, maxCountSize))
	for _, formatCount := range []func(float64) string{format.Count[float64], format.ShortCount} {
		var widest vg.Length
		for _, count := range counts {
			widest = max(widest, style.Width(formatCount(count)))
		}
		if size := style.Font.Size * min(1, 0.88*cellSize/widest); size >= minCountSize {
			return formatCount, size
		}
	}
	return nil, 0
}

// formatShare formats a positive share to a tenth of a percent, and never rounds it to 0% or 100%.
func formatShare(share float64) string {
	switch {
	case share == 1:
		return "100%"
	case share < 0.001:
		return "<0.1%"
	case share > 0.999:
		return ">99.9%"
	}
	return strconv.FormatFloat(100*share, 'f', 1, 64) + "%"
}

func textColourOn(share float64) color.Color {
	switch {
	case math.IsNaN(share):
		return lightGrey
	case share >= minShareForWhiteText:
		return color.White
	}
	return nearBlack
}

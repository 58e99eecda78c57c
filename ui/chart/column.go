package chart

import (
	"math"

	"github.com/NimbleMarkets/ntcharts/canvas/runes"

	"scorelens/ui/canvas"
	"scorelens/ui/theme"
)

// Column draws one bar of a histogram: it fills a share of column x of an area,
// from the bottom up. A share above 0 always shows, and an undefined one never does.
//
// Only the glyphs come from ntcharts. Its bar chart and sparkline draw on a
// canvas of their own, which is far slower, and they hide the smallest bars.
func Column(area canvas.Area, x int, share float64, colour theme.Role) {
	const thinnest = 1.0 / 8
	if !(share > 0) {
		return
	}
	height := max(share*float64(area.H), thinnest)
	for level := range area.H {
		glyph := runes.LowerBlockElementFromFloat64(height - float64(level))
		if glyph == runes.Null {
			return
		}
		area.Set(x, area.H-1-level, glyph, colour.Style())
	}
}

// DottedColumn is a [Column] of rows whose curve is drawn in dots. Where no shades tell it from
// the solid columns beside it, it is in dots too.
func DottedColumn(area canvas.Area, x int, share float64, colour theme.Role) {
	if isSolid(area.Theme()) || !(share > 0) {
		Column(area, x, share, colour)
		return
	}
	height := max(int(math.Round(share*float64(area.H*eighths))), 1)
	for level := 0; level*eighths < height; level++ {
		area.Set(x, area.H-1-level, lowerDots(min(height-level*eighths, eighths)), colour.Style())
	}
}

// DottedColumnKey stands in a legend for a [DottedColumn].
func DottedColumnKey(t *theme.Theme) string {
	if isSolid(t) {
		return string(fullBlock)
	}
	return string(t.Glyph(lowerDots(eighths)))
}

// ShadedColumn is a [Column] to compare others with. It is faint or, on a terminal
// without colours, a pattern whose last part of a cell is in dots.
func ShadedColumn(area canvas.Area, x int, share float64) {
	if area.Theme().HasColours() || !(share > 0) {
		Column(area, x, share, theme.Faint)
		return
	}
	height := max(int(math.Round(share*float64(area.H*eighths))), 1)
	for level := range height / eighths {
		area.Set(x, area.H-1-level, '░', theme.Muted.Style())
	}
	if cover := height % eighths; cover > 0 {
		area.Set(x, area.H-1-height/eighths, lowerDots(cover), theme.Muted.Style())
	}
}

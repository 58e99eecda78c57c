package plotfile

import (
	"cmp"
	"image/color"
	"math"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"scorelens/metrics"
	"scorelens/model/plot"
)

var (
	nearBlack = color.NRGBA{0x1A, 0x1A, 0x1A, 0xFF}
	darkGrey  = color.Gray{Y: 0x59}
	lightGrey = color.Gray{Y: 0x8C}

	axisLine = draw.LineStyle{Color: darkGrey, Width: 0.6}
	gridLine = draw.LineStyle{Color: color.Gray{Y: 0xE6}, Width: 0.5}
)

// The outcomes have colours from the colour-blind-safe palette of Okabe and Ito, and the series have
// others. With seven colours and six dash patterns, 42 series all look different.
var (
	outcomeColours = map[plot.Colour]color.NRGBA{
		plot.ColourOf(metrics.TP): {0x00, 0x72, 0xB2, 0xFF}, // blue
		plot.ColourOf(metrics.FP): {0xD5, 0x5E, 0x00, 0xFF}, // vermillion
		plot.ColourOf(metrics.FN): {0xB8, 0x4A, 0x92, 0xFF}, // reddish purple
		plot.ColourOf(metrics.TN): {0x00, 0x8A, 0x64, 0xFF}, // bluish green
	}
	seriesColours = []color.NRGBA{
		{0x62, 0x40, 0xC8, 0xFF}, // violet
		{0x7F, 0x9C, 0x00, 0xFF}, // lime
		{0x30, 0x35, 0x3D, 0xFF}, // charcoal
		{0xA0, 0x70, 0x45, 0xFF}, // tan
		{0x1F, 0xB5, 0xC9, 0xFF}, // aqua
		{0x8E, 0x1B, 0x2C, 0xFF}, // maroon
		{0xD9, 0xB0, 0x00, 0xFF}, // gold
	}
	seriesDashes = [][]vg.Length{nil, {5, 1.8}, {1.5, 1.3}, {7, 1.6, 1.5, 1.6}, {11, 2.5}, {5, 1.4, 1.4, 1.4, 1.4, 1.4}}
	guideDashes  = [][]vg.Length{{4, 3}, {1, 2}, {8, 2.5, 1, 2.5}}
)

func colourOf(colour plot.Colour) color.NRGBA {
	if colour >= 0 {
		return seriesColours[int(colour)%len(seriesColours)]
	}
	return cmp.Or(outcomeColours[colour], nearBlack)
}

// dashesOf tells the series apart without colour, and the outcomes of negatives from those of positives.
func dashesOf(colour plot.Colour) []vg.Length {
	if colour == plot.ColourOf(metrics.FP) || colour == plot.ColourOf(metrics.TN) {
		return seriesDashes[1]
	}
	return seriesDashes[max(int(colour), 0)%len(seriesDashes)]
}

// tint mixes a colour with white, from none of it at 0 to all of it at 1.
func tint(colour color.NRGBA, strength float64) color.Color {
	mix := func(to uint8) uint8 { return uint8(math.Round(0xFF + (float64(to)-0xFF)*strength)) }
	return color.NRGBA{R: mix(colour.R), G: mix(colour.G), B: mix(colour.B), A: 0xFF}
}

// heat runs from nearly white at 0 to a deep violet at 1. It is no outcome's colour.
func heat(share float64) color.Color {
	return tint(color.NRGBA{0x4B, 0x2C, 0xA8, 0xFF}, 0.05+0.95*share)
}

// heats is [heat] as a palette for a heat map.
type heats struct{}

func (heats) Colors() []color.Color {
	colours := make([]color.Color, 256)
	for i := range colours {
		colours[i] = heat(float64(i) / 255)
	}
	return colours
}

func dots(xys plotter.XYs, colour color.Color, radius vg.Length) *plotter.Scatter {
	return &plotter.Scatter{XYs: xys, GlyphStyle: draw.GlyphStyle{Color: colour, Radius: radius, Shape: outlinedDot{}}}
}

// outlinedDot has a white outline, which separates it from a line of its own colour.
type outlinedDot struct{}

func (outlinedDot) DrawGlyph(canvas *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	style.Shape = draw.CircleGlyph{}
	outline := draw.GlyphStyle{Color: color.White, Radius: 1.25 * style.Radius, Shape: style.Shape}
	canvas.DrawGlyphNoClip(outline, at)
	canvas.DrawGlyphNoClip(style, at)
}

func fill(canvas vg.Canvas, colour color.Color, area vg.Rectangle) {
	canvas.SetColor(colour)
	canvas.Fill(area.Path())
}

package plotfile

import (
	"image/color"
	"math"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"scorelens/model/plot"
)

// stripsWidth gives the page about the shape of a slide.
const stripsWidth = 460

// strips draws a group of strips on axes from 0 to 1, each with the labels that fit it.
type strips struct {
	group plot.StripGroup
	all   []plot.StripGroup // of the chart
	style textStyle
}

func (s strips) colour() color.Color {
	if s.group.Colour == plot.NeutralColour {
		return tint(nearBlack, 0.16)
	}
	return tint(colourOf(s.group.Colour), 0.42)
}

func (s strips) Plot(canvas draw.Canvas, _ *gonum.Plot) {
	large := s.precisionStyle(canvas)
	for _, strip := range s.group.Strips {
		const gap = 0.4 // on each side
		area := vg.Rectangle{
			Min: vg.Point{X: canvas.X(strip.From), Y: canvas.Min.Y},
			Max: vg.Point{X: canvas.X(strip.To), Y: canvas.Y(strip.Height)},
		}
		if area.Size().X > 4*gap {
			area.Min.X += gap
			area.Max.X -= gap
		}
		fill(canvas, s.colour(), area)
		s.label(canvas, strip, area, large)
	}
}

// precisionStyle is large if every strip of the chart has room for that.
func (s strips) precisionStyle(canvas draw.Canvas) draw.TextStyle {
	const largeSize, padding = 13, 2.4
	small := s.style.aligned(draw.XCenter, draw.YBottom)
	large := small
	large.Font.Size = largeSize
	for _, group := range s.all {
		for _, strip := range group.Strips {
			if large.Width(strip.Precision) > canvas.X(strip.To)-canvas.X(strip.From)-2*padding {
				return small
			}
		}
	}
	return large
}

// label writes a strip's area at its foot and its precision above that, or both above a strip that is too low
// for the two. In a narrow strip they read upwards.
func (s strips) label(canvas draw.Canvas, strip plot.Strip, area vg.Rectangle, large draw.TextStyle) {
	const padding, lineGap = 2, 6
	width := area.Size().X - 2*padding
	small := s.style.aligned(draw.XCenter, draw.YBottom)
	labels := []struct {
		text  string
		style draw.TextStyle
	}{{strip.Area, small}, {strip.Precision, large}}
	at := vg.Point{X: (area.Min.X + area.Max.X) / 2, Y: area.Min.Y + lineGap}
	if strip.Precision != "" && area.Size().Y < 3*lineGap+small.Font.Size+large.Font.Size {
		at.Y = area.Max.Y + padding
	}
	for _, label := range labels {
		height := label.style.Font.Size
		if length := label.style.Width(label.text); length > width {
			if height > width {
				continue
			}
			label.style = s.style.aligned(draw.XLeft, capitalsCentred)
			label.style.Rotation = math.Pi / 2
			height = length
		}
		canvas.FillText(label.style, at, label.text)
		at.Y += height + lineGap
	}
}

func (s strips) Thumbnail(canvas *draw.Canvas) { fill(canvas, s.colour(), canvas.Rectangle) }

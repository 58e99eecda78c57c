package widget

import (
	"math"

	"scorelens/ui/canvas"
	"scorelens/ui/theme"
)

// Fill says which part of a slider's track is heavy.
type Fill uint8

// The fills. With NoFill the knob is hollow, for a value that is not in force.
const (
	FillLeft Fill = iota
	FillRight
	NoFill
)

// Slider is a track with a knob that can be dragged along it.
type Slider struct {
	Share  float64 // how far along the knob is, from 0 to 1
	Fill   Fill
	Colour theme.Role
	// OnDrag gets the pointer's share, which is beyond 0 to 1 past the track's ends.
	OnDrag func(share float64)
}

// Draw draws the slider across a line. One of under two cells is left empty.
func (s Slider) Draw(track canvas.Area) {
	if track.W < 2 {
		return
	}
	last := float64(track.W - 1)
	knob := int(math.Round(s.Share * last))
	glyph := '●'
	track.Repeat(0, 0, track.W, '─', theme.Faint.Style())
	switch s.Fill {
	case FillLeft:
		track.Repeat(0, 0, knob, '━', s.Colour.Style())
	case FillRight:
		track.Repeat(knob, 0, track.W-knob, '━', s.Colour.Style())
	case NoFill:
		glyph = '○'
	}
	track.Set(knob, 0, glyph, s.Colour.Bold())
	track.OnDrag(func(x, _ int) { s.OnDrag(float64(x) / last) })
}

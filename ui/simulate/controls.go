package simulate

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"scorelens/model/format"
	"scorelens/model/simulation"
	"scorelens/ui/canvas"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// control is a setting that a pair of keys moves from stop to stop.
type control struct {
	name  string
	key   string    // lowers it, and its capital raises it
	stops []float64 // in ascending order; a flag may give a value between or beyond them
	value func(simulation.Settings) float64
	set   func(*simulation.Settings, float64)
	text  func(simulation.Settings) string
}

var controls = []control{{
	name:  "prevalence",
	key:   "p",
	stops: slices.Concat([]float64{0.001, 0.002, 0.005}, hundredths(1, 9, 1), hundredths(10, 95, 5), []float64{0.99}),
	value: func(s simulation.Settings) float64 { return s.Prevalence },
	set:   func(s *simulation.Settings, value float64) { s.Prevalence = value },
	text:  func(s simulation.Settings) string { return shortest(100*s.Prevalence) + "%" },
}, {
	name:  "separation",
	key:   "s",
	stops: hundredths(0, 500, 10),
	value: func(s simulation.Settings) float64 { return s.Separation },
	set:   func(s *simulation.Settings, value float64) { s.Separation = value },
	text:  func(s simulation.Settings) string { return shortest(s.Separation) + " SD" },
}, {
	name:  "sample size",
	key:   "n",
	stops: []float64{10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000},
	value: func(s simulation.Settings) float64 { return float64(s.Rows) },
	set:   func(s *simulation.Settings, value float64) { s.Rows = int(value) },
	text:  func(s simulation.Settings) string { return format.Count(s.Rows) },
}}

func hundredths(from, to, step int) []float64 {
	var values []float64
	for n := from; n <= to; n += step {
		values = append(values, float64(n)/100)
	}
	return values
}

// shortest writes a setting without the digits that rounding has added to it.
func shortest(value float64) string { return strconv.FormatFloat(value, 'g', 4, 64) }

func (c control) keys() (lower, raise string) { return c.key, strings.ToUpper(c.key) }

func (c control) action(s *sampler) keys.Action {
	lower, raise := c.keys()
	step := func(direction int) {
		at, isOnStop := slices.BinarySearch(c.stops, c.value(s.settings()))
		if direction < 0 || isOnStop {
			at += direction
		}
		c.moveTo(s, at)
	}
	return keys.Pair(lower+" "+raise, "lower or raise the "+c.name, step, []string{lower}, []string{raise}).
		Each("lower the "+c.name, "raise the "+c.name)
}

// moveTo does nothing if there is no such stop.
func (c control) moveTo(s *sampler, stop int) {
	if stop < 0 || stop >= len(c.stops) {
		return
	}
	settings := s.settings()
	c.set(&settings, c.stops[stop])
	s.change(settings)
}

// draw draws the name and the value and, under them, a track with each key at the end that it moves towards.
func (c control) draw(area canvas.Area, s *sampler) {
	settings := s.settings()
	name := canvas.Span{Text: c.name + " "}
	value := canvas.Span{Text: c.text(settings), Style: theme.Accent.Bold()}
	lower, raise := c.keys()
	if area.SpansWidth(name, value) > area.W {
		name.Text = lower + " "
	}
	area.Spans(0, 0, name, value)

	line := area.Line(1)
	line.Text(0, 0, lower, theme.Plain.Bold())
	line.Right(line.W, 0, raise, theme.Plain.Bold())
	last := float64(len(c.stops) - 1)
	at, _ := slices.BinarySearch(c.stops, c.value(settings))
	widget.Slider{
		Share: min(float64(at)/last, 1), Colour: theme.Accent,
		OnDrag: func(share float64) { c.moveTo(s, int(math.Round(min(max(share, 0), 1)*last))) },
	}.Draw(line.Inset(2, 0))
}

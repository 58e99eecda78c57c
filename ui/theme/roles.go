package theme

import (
	"scorelens/metrics"
	"scorelens/model/plot"
)

// Role is what a colour is for. The zero role is the terminal's own.
type Role uint8

// The roles. The four outcomes keep one colour each everywhere, and nothing else uses those.
const (
	Plain Role = iota
	Muted      // labels and hints
	Faint      // borders and axes
	TP
	FP
	FN
	TN
	Accent    // the tab in view, keys, and bars that are of no one outcome
	Flagged   // the threshold, and its flagged side
	Highlight // the selected positive, and a lesson's task
	Warning
	firstSeries // see [OfSeries]
)

// The backgrounds, shown only where there are 256 colours or more.
const (
	Shade          = firstSeries + seriesCount + iota // the AP earned so far
	OddShade                                          // every other positive's strip in it
	RestShade                                         // the AP still to earn
	OddRestShade                                      // every other positive's strip in that
	HighlightShade                                    // the selected positive's strip
	AccentShade                                       // under the curve of a model, a group or a slice
	Selection                                         // the cursor's line
	firstTint                                         // see [HeatOf]
	roleCount      = firstTint + 4*HeatSteps
)

const seriesCount = 5

// HeatSteps is how many strengths an outcome's background has.
const HeatSteps = 4

// Style is how a cell looks.
type Style struct {
	Colour, Background Role
	IsBold, IsReversed bool
}

// Dimmed is the style behind a dialog. A shaded area stays whole, in grey, with the blocks that draw its edge.
func (s Style) Dimmed() Style {
	dimmed := Faint.Style()
	if s.Colour >= Shade {
		dimmed.Colour = OddRestShade
	}
	if s.Background >= Shade && s.Background != Selection {
		dimmed.Background = OddRestShade
	}
	return dimmed
}

// Style is text in the role's colour.
func (r Role) Style() Style { return Style{Colour: r} }

// Bold is bold text in the role's colour.
func (r Role) Bold() Style { return Style{Colour: r, IsBold: true} }

// Badge is bold text on the role's colour.
func (r Role) Badge() Style { return Style{Colour: r, IsBold: true, IsReversed: true} }

// OfOutcome is an outcome's colour.
func OfOutcome(outcome metrics.Outcome) Role { return TP + Role(outcome) }

// TintOf is the background of an outcome's cell. Muted text and the outcome's own colour are readable on it.
func TintOf(outcome metrics.Outcome) Role { return firstTint + Role(outcome)*HeatSteps }

// HeatOf is an outcome's background in a heat map, stronger for a greater share from 0 to 1.
// Plain text is readable on it. A share of 0, or an undefined one, has no background.
func HeatOf(outcome metrics.Outcome, share float64) Role {
	if !(share > 0) {
		return Plain
	}
	return TintOf(outcome) + Role(min(share*HeatSteps, HeatSteps-1))
}

// OfSeries is the colour of a model or of a line, by its number from 0. The colours repeat.
func OfSeries(number int) Role { return firstSeries + Role(number%seriesCount) }

// OfPlotColour is a plotted line's colour.
func OfPlotColour(colour plot.Colour) Role {
	if colour == plot.NeutralColour {
		return Plain
	}
	return OfSeries(int(colour))
}

// Package plot describes plots apart from how they are drawn, so that the
// terminal and a saved image show the same values.
package plot

import (
	"math"

	"scorelens/metrics"
	"scorelens/model"
)

// Plot is a chart or a confusion matrix. Its lines are already reduced to a few
// thousand points, all finite.
type Plot struct {
	Title    string
	Subtitle string // the data that it shows
	X, Y     Axis
	Lines    []Line
	Markers  []Marker
	Strips   []StripGroup // drawn beneath the lines
	Panels   []Panel      // in reading order, each with the plot's axes
	Caption  string       // a line beneath the chart
	Matrix   *Matrix      // set instead of the axes, lines and markers
}

// Panel is one of several small charts in a plot.
type Panel struct {
	Name    string
	Lines   []Line
	Markers []Marker
}

// Point is a place in the axes' units.
type Point struct{ X, Y float64 }

// Break stands between two points of a terminal chart's line that are not to be joined.
var Break = Point{X: math.Inf(1)}

// Line is points joined by straight strokes; steps and bars are given
// corner by corner.
type Line struct {
	Name   string // for the legend; empty to leave it out
	Points []Point
	Style  LineStyle
	Colour Colour
	// IsBehindArea says that the line gives way where there is no room for both it and a filled line's edge.
	IsBehindArea bool
}

// LineStyle is how a line is drawn.
type LineStyle uint8

// The line styles.
const (
	Solid   LineStyle = iota
	Filled            // solid, and shaded down to the X axis
	Dotted            // a dot on each point; a saved plot joins them
	Guide             // faint and dashed: the prevalence, a diagonal, a curve before edits
	Whisker           // thin: the confidence interval of a point, or a line that matters less
)

// Colour names a colour by its role. From 0 up, it is a series' number.
type Colour int

// The colours that keep one meaning everywhere.
const (
	NeutralColour Colour = -1 - iota // belongs to no one line
	firstOutcomeColour
)

// ColourOf is the colour of an outcome, which no series has.
func ColourOf(outcome metrics.Outcome) Colour { return firstOutcomeColour - Colour(outcome) }

// Marker shows the operating point.
type Marker struct {
	Name           string // for the legend; empty to leave it out
	At             Point
	IsVerticalLine bool // through At.X, instead of a dot
	IsReference    bool // not the operating point, and so drawn hollow and faint
	Colour         Colour
}

// Matrix is a confusion matrix: Cells[actual][predicted].
type Matrix struct {
	Actual, Predicted []string
	Cells             [][]float64
	CorrectCells      int  // how many cells of the diagonal, from the top, hold only correct predictions
	IsOfOutcomes      bool // its four cells are TP, FN, FP and TN
	HasBackground     bool // in the last row and column, whose shared cell counts nothing
}

// Kind is a kind of plot, with the value that names it on the command line.
type Kind string

// The kinds of plot.
const (
	PrecisionRecall Kind = "pr"
	Strips          Kind = "strips"
	ROC             Kind = "roc"
	ByThreshold     Kind = "threshold"
	Scores          Kind = "scores"
	Calibration     Kind = "calibration"
	Gain            Kind = "gain"
	Cost            Kind = "cost"
	Confusion       Kind = "confusion"
)

// Kinds lists them all.
var Kinds = []Kind{PrecisionRecall, Strips, ROC, ByThreshold, Scores, Calibration, Gain, Cost, Confusion}

// AppliesTo reports whether a task has the kind of plot. Some need every negative, and not only those put forward.
func (k Kind) AppliesTo(task model.Task) bool {
	return task.HasTrueNegatives() || k != ROC && k != Gain && k != Calibration
}

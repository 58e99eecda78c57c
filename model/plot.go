package model

// Plot describes a figure apart from how it is drawn, so that the terminal
// and a saved image show the same values. Its lines are already reduced to a
// few thousand points, all finite.
type Plot struct {
	Title    string
	Subtitle string // the data that it shows
	X, Y     Axis
	Lines    []Line
	Markers  []Marker
	Matrix   *MatrixPlot // set instead of the axes, lines and markers
}

// Axis is a labelled range, with Min below Max.
type Axis struct {
	Label    string
	Min, Max float64
}

// Point is a place in the axes' units.
type Point struct{ X, Y float64 }

// Line is points joined by straight strokes; steps and bars are spelled out
// corner by corner.
type Line struct {
	Name   string // for the legend; empty to leave it out
	Points []Point
	Style  LineStyle
	Hue    Hue
}

// LineStyle is how a line is drawn.
type LineStyle uint8

// The line styles.
const (
	Solid  LineStyle = iota
	Filled           // solid, and shaded down to the X axis
	Dotted           // solid, with a dot on each point
	Guide            // faint and dashed: chance, a diagonal, a curve before edits
)

// Hue names a colour by role. From 0 up, it is a series' number.
type Hue int

// The hues that keep one meaning everywhere.
const (
	PositiveHue Hue = -1 - iota
	NegativeHue
	InkHue // belongs to no one line
)

// Marker shows the operating point.
type Marker struct {
	Name   string // for the legend; empty to leave it out
	At     Point
	IsRule bool // a vertical line through At.X rather than a dot
	Hue    Hue
}

// MatrixPlot is a confusion matrix: Cells[truth][answer].
type MatrixPlot struct {
	Truths, Answers []string
	Cells           [][]float64
}

package tabs

import (
	"math"
	"strconv"

	"scorelens/metrics"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
)

// intervalAxis is the scale that a column of interval plots shares.
type intervalAxis struct {
	metrics.Range
	decimals  int
	reference float64 // marked on every line, unless it is undefined
}

// newIntervalAxis widens a range within 0 to 1 to hold the reference, and rounds its ends
// outwards by at most a tenth of its length.
func newIntervalAxis(span metrics.Range, reference float64) intervalAxis {
	const maxDecimals = 4
	if !math.IsNaN(reference) {
		span = span.Join(metrics.Range{Low: reference, High: reference})
	}
	if span.Low >= span.High {
		span = metrics.Range{Low: 0, High: 1}
	}
	decimals := min(maxDecimals, max(1, 1-int(math.Floor(math.Log10(span.High-span.Low)))))
	scale := math.Pow10(decimals)
	span = metrics.Range{Low: math.Floor(span.Low*scale) / scale, High: math.Ceil(span.High*scale) / scale}
	return intervalAxis{span, decimals, reference}
}

func (a intervalAxis) column(line canvas.Area, value float64) int {
	return int(math.Round((value - a.Low) / (a.High - a.Low) * float64(line.W-1)))
}

// drawInterval draws an estimate as a dot on its interval, with a cross where the interval holds the reference.
func (a intervalAxis) drawInterval(line canvas.Area, value float64, interval metrics.Interval, colour theme.Role) {
	if interval.IsDefined() {
		from := a.column(line, interval.Low)
		line.Repeat(from, 0, a.column(line, interval.High)-from+1, '─', colour.Style())
	}
	if interval.Low <= a.reference && a.reference <= interval.High {
		line.Set(a.column(line, a.reference), 0, '┼', colour.Style())
	} else if !math.IsNaN(a.reference) {
		line.Set(a.column(line, a.reference), 0, '┊', theme.Muted.Style())
	}
	if !math.IsNaN(value) {
		line.Set(a.column(line, value), 0, '●', colour.Style())
	}
}

// drawLabels draws the axis's ends, and names the reference where there is room.
func (a intervalAxis) drawLabels(line canvas.Area, referenceName string) {
	style := theme.Muted.Style()
	left := line.Text(0, 0, strconv.FormatFloat(a.Low, 'f', a.decimals, 64), style)
	right := line.Right(line.W, 0, strconv.FormatFloat(a.High, 'f', a.decimals, 64), style)
	if math.IsNaN(a.reference) {
		return
	}
	x := a.column(line, a.reference)
	if x <= left || x >= right-1 { // an end's number would seem to be the reference's
		return
	}
	line.Set(x, 0, '┊', style)
	switch width := line.Width(referenceName); {
	case x+2+width < right:
		line.Text(x+1, 0, referenceName, style)
	case x-width > left+1: // any closer, it would seem to name the end
		line.Right(x, 0, referenceName, style)
	}
}

package plot

import (
	"slices"

	"scorelens/metrics"
	"scorelens/model/eval"
	"scorelens/model/message"
	"scorelens/model/session"
)

const (
	// smallMeanScore is the mean score below which linear axes would crowd the bins into a corner.
	smallMeanScore = 0.1
	// maxSeriesWithIntervals is the most curves whose intervals can still be told apart.
	maxSeriesWithIntervals = 3
)

// calibrationPlot has a dot and an interval for each bin of each series that has
// probabilities. Both axes have the same range and scale.
func calibrationPlot(series []session.Series) Plot {
	curves := make([][]metrics.CalibrationBin, len(series))
	areSmall := true
	for i, s := range series {
		if HasProbabilities(s.View) {
			curves[i] = s.View.Ranking.CalibrationCurve()
		}
		mean := s.View.Ranking.Calibration().MeanScore
		areSmall = areSmall && curves[i] != nil && mean > 0 && mean < smallMeanScore
	}
	axis := Axis{Max: 1}
	p := Plot{Title: "Calibration"}
	if areSmall {
		axis = logCalibrationAxis(slices.Concat(curves...))
		p.Title += ", on log axes"
	}
	p.X, p.Y = axis, axis
	p.X.Label, p.Y.Label = "mean score", "observed positive rate"
	p.Lines = []Line{{Name: "well calibrated", Points: []Point{{axis.Min, axis.Min}, {axis.Max, axis.Max}}, Style: Guide}}
	leftOut := 0
	for i, s := range series {
		curve := Line{Name: nameWith(s, eval.CalibrationError), Style: Dotted, Colour: Colour(s.Number)}
		for _, bin := range slices.Backward(curves[i]) {
			if bin.MeanScore < axis.Min && bin.PositiveRate == 0 {
				leftOut++
				continue
			}
			if len(series) <= maxSeriesWithIntervals {
				ends := []Point{{bin.MeanScore, bin.Interval.Low}, {bin.MeanScore, bin.Interval.High}}
				p.Lines = append(p.Lines, Line{Points: finite(ends), Style: Whisker, Colour: curve.Colour})
			}
			// A log axis has no place for a rate of 0, so such a bin has a ring on the bottom edge.
			at := Point{bin.MeanScore, max(bin.PositiveRate, axis.Min)}
			curve.Points = append(curve.Points, at)
			if bin.PositiveRate < axis.Min {
				p.Markers = append(p.Markers, Marker{At: at, IsReference: true, Colour: curve.Colour})
			}
		}
		p.Lines = append(p.Lines, curve)
	}
	if p.Markers != nil {
		key := Marker{Name: message.BinWithoutPositive, At: offTheAxes, IsReference: true, Colour: NeutralColour}
		p.Markers = append(p.Markers, key)
	}
	hasIntervals := len(series) <= maxSeriesWithIntervals
	if leftOut > 0 {
		p.Caption = message.BinsLeftOut(leftOut, hasIntervals)
	} else if hasIntervals {
		p.Caption = message.BarsAreIntervals
	}
	return p
}

// logCalibrationAxis spans the bins, and at least a factor of ten. It leaves out
// bins in which no positive was seen and hardly any was expected, since a confident
// model's lowest scores would otherwise take up most of the axis.
func logCalibrationAxis(bins []metrics.CalibrationBin) Axis {
	const margin, smallest = 1.5, 1e-9
	low, high := 1.0, smallest
	for _, bin := range bins {
		high = max(high, bin.MeanScore, bin.PositiveRate)
		if bin.Interval.IsDefined() {
			high = max(high, bin.Interval.High)
		}
		if bin.PositiveRate > 0 {
			low = min(low, bin.PositiveRate)
		}
		if bin.MeanScore > 0 && (bin.PositiveRate > 0 || bin.MeanScore > bin.Interval.High/20) {
			low = min(low, max(bin.MeanScore, smallest))
		}
	}
	high = min(high*margin, 1)
	return Axis{Min: min(low/margin, high/10), Max: high, IsLog: true, IsRate: true}
}

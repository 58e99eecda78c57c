package plot

import (
	"math"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/message"
	"scorelens/model/session"
)

// Axis is a labelled range, with Min below Max.
type Axis struct {
	Label    string
	Min, Max float64
	IsLog    bool // Min is then above 0
	IsRate   bool // its small values may be written as percentages
}

// ScoreAxis spans a view's finite scores in the file's own units: 0 to 1
// for probabilities, unless they crowd into a tenth of that.
func ScoreAxis(view *session.View) Axis { return scoreAxis("score", []session.Series{{View: view}}) }

func scoreAxis(label string, series []session.Series) Axis {
	span := metrics.NoRange()
	for _, s := range series {
		span = span.Join(s.View.Ranking.FiniteRange())
	}
	if series[0].View.Data.LowerIsPositive {
		span = metrics.Range{Low: 0 - span.High, High: 0 - span.Low}
	}
	isCrowded := span.Low < span.High && span.High-span.Low < 0.1
	switch {
	case span.IsWithinZeroToOne() && !isCrowded:
		return Axis{Label: label, Max: 1}
	case span.Low == span.High:
		return Axis{Label: label, Min: min(span.Low, 0), Max: max(span.High, 0)}
	}
	return Axis{Label: label, Min: span.Low, Max: span.High}
}

// At is the value a share of the way along the axis.
func (a Axis) At(share float64) float64 {
	if a.IsLog {
		return a.Min * math.Pow(a.Max/a.Min, share)
	}
	return a.Min*(1-share) + a.Max*share
}

// Share is how far along the axis a value lies, kept within 0 to 1.
func (a Axis) Share(value float64) float64 {
	// Halving first keeps the differences of huge values finite.
	share := (value/2 - a.Min/2) / (a.Max/2 - a.Min/2)
	if a.IsLog {
		share = math.Log(value/a.Min) / math.Log(a.Max/a.Min)
	}
	if math.IsNaN(share) {
		return 0
	}
	return min(max(share, 0), 1)
}

// ThresholdName names an axis along which the threshold moves.
func ThresholdName(view *session.View) string {
	if view.Data.Task == model.Detection {
		return message.TermsOf(model.Detection).Score
	}
	return "threshold"
}

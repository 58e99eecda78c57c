package plot

import "scorelens/model/session"

// SubsetCurve describes the precision-recall curve of some rows over that of all the rows.
// Its lines are in that order.
func SubsetCurve(subset, whole *session.View) Plot {
	return Plot{
		X: Axis{Label: "recall", Max: 1}, Y: Axis{Label: "precision", Max: 1},
		Lines: []Line{{Points: StepCurve(subset)}, {Points: StepCurve(whole), Style: Filled, Colour: NeutralColour}},
	}
}

// SubsetMarkers are the operating points on a [SubsetCurve].
func SubsetMarkers(subset, whole session.Series) []Marker {
	markers := Markers(PrecisionRecall, []session.Series{whole})
	for i := range markers {
		markers[i].IsReference = true
	}
	subset.Number = 0
	return append(markers, Markers(PrecisionRecall, []session.Series{subset})...)
}

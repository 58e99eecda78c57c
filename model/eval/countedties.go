package eval

import (
	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/message"
)

// TiesMatter reports whether the order within ties moves AP by enough to show in
// two decimals.
func (v Values) TiesMatter() bool { return v.widthOfRange() >= 0.005 }

// rangeOfAP is the lowest and the highest AP that any order within ties gives.
func (v Values) rangeOfAP() metrics.Range {
	return metrics.Range{Low: v.Of(LowestAP), High: v.Of(HighestAP)}
}

func (v Values) widthOfRange() float64 { return v.Of(HighestAP) - v.Of(LowestAP) }

// hasCountedTies reports whether a table of counts has ties whose order moves AP. Such a
// table may have had its scores rounded, which hides the order that they were in.
func hasCountedTies(d *model.Dataset, c *ClassResult) bool {
	return d.AsRead().AreCounts && c.widthOfRange() > metrics.Rounding && !looksLikePredictions(c.Ranking)
}

// notesOnTiesInGroups names the group of a table of counts whose range of AP is the widest.
// The range of all the rows says nothing of it.
func (r *Result) notesOnTiesInGroups() []model.Note {
	if !hasCountedTies(r.Data, &r.Classes[0]) {
		return nil
	}
	var widest *Result
	width := metrics.Rounding
	for _, group := range r.Groups {
		if own := group.Classes[0].widthOfRange(); own > width {
			widest, width = group, own
		}
	}
	if widest == nil {
		return nil
	}
	class := widest.Classes[0]
	return []model.Note{message.TiesInGroups(widest.Name, class.rangeOfAP(), class.TiesMatter())}
}

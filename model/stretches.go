package model

import "scorelens/metrics"

// Stretch is a run of ranks, and the part of 1 − AP that its positives lose.
type Stretch struct {
	From, To metrics.Cut
	Last     float64 // its last rank
	Loses    float64
}

// Stretches cuts the ranking at ranks 10, 100, 1,000 and so on, into at most
// n stretches. Tied rows stay together.
func (v *View) Stretches(n int) []Stretch {
	r := v.Ranking
	cuts, total := []metrics.Cut{r.Everything()}, r.Confusion(r.Everything()).Total()
	limit := 1.0
	for limit*10 < total {
		limit *= 10
	}
	for ; limit >= 10 && len(cuts) < n; limit /= 10 {
		if cut := r.CutWithin(limit); cut.Rows() > 0 && cut != cuts[len(cuts)-1] {
			cuts = append(cuts, cut)
		}
	}
	var stretches []Stretch
	for i, above := len(cuts)-1, (metrics.Cut{}); i >= 0; i, above = i-1, cuts[i] {
		stretches = append(stretches, Stretch{above, cuts[i], r.Confusion(cuts[i]).Flagged(), max(0, r.Lost(cuts[i])-r.Lost(above))})
	}
	return stretches
}

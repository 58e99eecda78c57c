package metrics

// Bin is the rows whose scores lie in a range.
type Bin struct {
	Range
	Positives, Negatives float64
	top, bottom          Cut
}

// Histogram cuts a range into n equal bins, lowest first. A score on an edge
// goes to the higher bin, and scores outside the range go to the end bins.
func (r *Ranking) Histogram(span Range, n int) []Bin {
	edge := func(i int) float64 {
		return span.Low*float64(n-i)/float64(n) + span.High*float64(i)/float64(n)
	}
	bins, bottom := make([]Bin, n), r.Everything()
	for i := range bins {
		var top Cut
		if i < n-1 {
			top = r.CutAt(edge(i + 1))
		}
		within := r.Between(top, bottom)
		bins[i] = Bin{Range{edge(i), edge(i + 1)}, within.TP, within.FP, top, bottom}
		bottom = top
	}
	return bins
}

// Reliability sets what the scores of a bin promise beside what happened.
type Reliability struct {
	MeanScore, PositiveShare, Weight float64
}

// Calibration returns the reliability of each of n equal bins that has rows.
// It is nil unless every score is within 0 to 1.
func (r *Ranking) Calibration(n int) []Reliability {
	if !r.Range().IsUnit() {
		return nil
	}
	var points []Reliability
	for _, bin := range r.Histogram(Range{0, 1}, n) {
		if weight := bin.Positives + bin.Negatives; weight > 0 {
			sum := r.Positives.scoreSum(bin.top.Pos, bin.bottom.Pos) + r.Negatives.scoreSum(bin.top.Neg, bin.bottom.Neg)
			points = append(points, Reliability{sum / weight, bin.Positives / weight, weight})
		}
	}
	return points
}

func (s *Side) scoreSum(from, to int) float64 {
	sum := 0.0
	for i, score := range s.scores[from:to] {
		sum += s.Weight(from+i) * score
	}
	return sum
}

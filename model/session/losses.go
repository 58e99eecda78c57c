package session

import (
	"slices"

	"scorelens/metrics"
)

// RankRange is a run of ranks, with what its positives add to AP and lose.
type RankRange struct {
	From, To metrics.Cut
	metrics.Share
}

// RankRanges divides the ranking at round ranks (10, 20, 50, 100 and so on) into
// at most n ranges, best first. Tied rows stay together. To come down to n, it
// joins the neighbours that have the fewest positives.
func (v *View) RankRanges(n int) []RankRange {
	ranges := slices.Clone(v.roundRanges())
	joined := func(i int) RankRange {
		first, second := ranges[i], ranges[i+1]
		return RankRange{first.From, second.To, metrics.Share{
			Adds: first.Adds + second.Adds, Loses: first.Loses + second.Loses,
		}}
	}
	recall := func(r RankRange) float64 { return r.Adds + r.Loses }
	for len(ranges) > max(n, 1) {
		least := 0
		for i := range len(ranges) - 1 {
			if recall(joined(i)) < recall(joined(least)) {
				least = i
			}
		}
		ranges = slices.Replace(ranges, least, least+2, joined(least))
	}
	return ranges
}

// StepRanges has a range for each step of the curve. It is nil if there are more than n.
func (v *View) StepRanges(n int) []RankRange {
	r := v.Ranking
	var ranges []RankRange
	for positive := 0; positive < r.Positives.Len(); {
		if len(ranges) >= n {
			return nil
		}
		step := r.StepOf(positive)
		ranges = append(ranges, RankRange{step.Above, step.Through, r.ShareOf(step, r.PositivesIn(step))})
		positive = step.Through.Pos
	}
	return ranges
}

// RankRangesAround is [View.RankRanges] on either side of a cut. The range that
// the cut falls in is split in two, so there may be one more than n.
func (v *View) RankRangesAround(cut metrics.Cut, n int) (flagged, rest []RankRange) {
	for _, ranks := range v.RankRanges(n) {
		switch {
		case ranks.To.Rows() <= cut.Rows():
			flagged = append(flagged, ranks)
		case ranks.From.Rows() >= cut.Rows():
			rest = append(rest, ranks)
		default:
			flagged = append(flagged, rangeBetween(v.Ranking, ranks.From, cut))
			rest = append(rest, rangeBetween(v.Ranking, cut, ranks.To))
		}
	}
	return flagged, rest
}

// roundRangesOf divides a ranking at every round rank.
func roundRangesOf(r *metrics.Ranking) []RankRange {
	var ranges []RankRange
	var from metrics.Cut
	for power := 10.0; from != r.FlagAll(); power *= 10 {
		for _, multiple := range []float64{1, 2, 5} {
			if to := r.CutWithin(multiple * power); to != from {
				ranges = append(ranges, rangeBetween(r, from, to))
				from = to
			}
		}
	}
	return ranges
}

func rangeBetween(r *metrics.Ranking, from, to metrics.Cut) RankRange {
	ranks := RankRange{From: from, To: to}
	if from.Pos == to.Pos {
		return ranks
	}
	ranks.Adds = r.Earned(to) - r.Earned(from)
	if r.StepOf(to.Pos-1).Through.Neg > 0 { // otherwise the difference is only rounding
		ranks.Loses = max(0, r.Confusion(to).Recall()-r.Confusion(from).Recall()-ranks.Adds)
	}
	return ranks
}

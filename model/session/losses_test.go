package session

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/modeltest"
)

// shareByDefinition sums over the positives whose scores lie in a range of the ranking.
func shareByDefinition(class model.Class, r *metrics.Ranking, ranks RankRange) (share metrics.Share) {
	low, high := r.LowestFlagged(ranks.To), r.HighestUnflagged(ranks.From)
	for row, score := range class.Scores {
		if !class.IsPositive[row] || score < low || score > high {
			continue
		}
		var rank, found float64
		for other := range class.Scores {
			if class.Scores[other] >= score {
				rank++
				if class.IsPositive[other] {
					found++
				}
			}
		}
		share.Adds += found / rank / r.TotalPositives()
		share.Loses += (1 - found/rank) / r.TotalPositives()
	}
	return share
}

func TestRankRangesShareOutAP(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data := modeltest.Binary("")
		class := &data.Classes[0]
		data.Rows = rapid.IntRange(1, 300).Draw(t, "rows")
		for row := range data.Rows {
			class.Scores = append(class.Scores, float64(rapid.IntRange(0, 80).Draw(t, "score")))
			class.IsPositive = append(class.IsPositive, row == 0 || rapid.Bool().Draw(t, "label"))
		}
		view := New(evaluate(t, data)).View
		r := view.Ranking
		n := rapid.IntRange(1, 8).Draw(t, "ranges")
		cut := r.CutAt(float64(rapid.IntRange(0, 81).Draw(t, "threshold")))
		flagged, rest := view.RankRangesAround(cut, n)
		if len(flagged)+len(rest) > n+1 || len(flagged) > 0 && flagged[len(flagged)-1].To != cut {
			t.Fatalf("%d ranges around %v are %v and %v", n, cut, flagged, rest)
		}
		for _, ranges := range [][]RankRange{view.RankRanges(n), slices.Concat(flagged, rest), view.StepRanges(data.Rows)} {
			var total metrics.Share
			for _, ranks := range ranges {
				want := shareByDefinition(*class, r, ranks)
				near(t, "adds", ranks.Adds, want.Adds)
				near(t, "loses", ranks.Loses, want.Loses)
				total.Adds += ranks.Adds
				total.Loses += ranks.Loses
			}
			near(t, "AP", total.Adds, r.AveragePrecision())
			near(t, "1 − AP", total.Loses, 1-r.AveragePrecision())
		}
	})
}

func TestRankRangesJoinWhereThereAreFewPositives(t *testing.T) {
	data := modeltest.Binary("")
	class := &data.Classes[0]
	data.Rows = 5000
	for i := range data.Rows {
		class.Scores = append(class.Scores, float64(-i))
		class.IsPositive = append(class.IsPositive, i < 50 && i%2 == 0)
	}
	var ends []int
	for _, ranks := range New(evaluate(t, data)).View.RankRanges(4) {
		ends = append(ends, ranks.To.Rows())
	}
	if !slices.Equal(ends, []int{10, 20, 50, 5000}) {
		t.Errorf("ranges end at %v", ends)
	}
}

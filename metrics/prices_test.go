package metrics

import (
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"
)

func plainBill(s Sample, prices Prices, threshold float64) Bill {
	var bill Bill
	for row, score := range s.Scores {
		switch isFlagged := score >= threshold; {
		case isFlagged && s.IsPositive[row]:
			bill.Caught += s.weight(row) * prices.Miss.Of(row)
		case isFlagged:
			bill.Review += s.weight(row) * prices.FalseAlarm.Of(row)
		case s.IsPositive[row]:
			bill.Missed += s.weight(row) * prices.Miss.Of(row)
		}
	}
	for _, row := range s.Unranked {
		bill.Missed += s.weight(int(row)) * prices.Miss.Of(int(row))
	}
	return bill
}

func TestBillsAndTheCheapestCutMatchAPlainSum(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sample := anySample(t)
		rows := len(sample.Scores)
		for range rapid.IntRange(0, 2).Draw(t, "unranked") {
			sample.Unranked = append(sample.Unranked, uint32(rows))
			rows++
			if sample.Weights != nil {
				sample.Weights = append(sample.Weights, 1.5)
			}
		}
		amount := rapid.Map(rapid.IntRange(0, 40), func(i int) float64 { return float64(i) / 4 })
		price := rapid.Custom(func(t *rapid.T) Price {
			if rapid.Bool().Draw(t, "fixed") {
				return Price{Fixed: amount.Draw(t, "price")}
			}
			return Price{ByRow: rapid.SliceOfN(amount, rows, rows).Draw(t, "prices")}
		})
		prices := Prices{price.Draw(t, "false alarm"), price.Draw(t, "miss")}
		ranking := Rank(sample)
		priced := ranking.Priced(prices)
		least, cheapest := math.Inf(1), Cut{}
		for _, threshold := range thresholds(sample) {
			want := plainBill(sample, prices, threshold)
			if got := priced.Bill(ranking.CutAt(threshold)); got != want {
				t.Fatalf("at %v the bill is %+v, want %+v", threshold, got, want)
			}
			if want.Total() < least {
				least, cheapest = want.Total(), ranking.CutAt(threshold)
			}
		}
		if got := priced.Cheapest(); !got.IsMet || got.Cut != cheapest {
			t.Fatalf("the cheapest is %+v, want %+v", got, cheapest)
		}
	})
}

func TestAShareOfTheRowsIsNotLostToRounding(t *testing.T) {
	sample := Sample{IsPositive: make([]bool, 100)}
	for row := range 100 {
		sample.Scores = append(sample.Scores, float64(row))
	}
	for percent := range 101 {
		pick := Rank(sample).Pick(Rule{Goal: TopRows, Target: float64(percent) / 100, IsShare: true})
		if pick.Cut.Rows() != percent {
			t.Errorf("%d%% flags %d rows", percent, pick.Cut.Rows())
		}
	}
}

func TestAnObjectivesIntervalCoversItsTrueValue(t *testing.T) {
	const trials, rows = 1000, 400
	truth := Confusion{TP: 0.08, FP: 0.04, FN: 0.07, TN: 0.81}
	for _, rule := range []Rule{BestF1, {Goal: BestFBeta, Target: 2}, {Goal: BestMCC}, {Goal: BestYouden}} {
		random := rand.New(rand.NewPCG(1, 2))
		covered := 0
		for range trials {
			sample := Sample{Scores: make([]float64, rows), IsPositive: make([]bool, rows)}
			for row := range rows {
				u := random.Float64()
				sample.IsPositive[row] = u < truth.Positives()
				sample.Scores[row] = float64(oneIf(u < truth.TP || u > 1-truth.FP))
			}
			counts := plainConfusion(sample, 1)
			slopes := rule.Slopes(counts)
			influence := make([]float64, rows)
			for row := range rows {
				influence[row] = OutcomeOf(sample.IsPositive[row], sample.Scores[row] == 1).Of(slopes)
			}
			ends := rule.ObjectiveInterval(counts, SpreadOf(influence, Design{}), SampleSizes{})
			covered += oneIf(ends.Low <= rule.Objective(truth) && rule.Objective(truth) <= ends.High)
		}
		if covered < 930 || covered > 975 {
			t.Errorf("%+v is covered in %d of %d samples", rule, covered, trials)
		}
	}
}

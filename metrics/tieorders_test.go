package metrics

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// Rows are dealt from the top down into bins, each of which becomes one score with a count for each label.
func TestTheRangeOfRoundedCountsHoldsTheExactAP(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		counted := Sample{AreCounts: true}
		var actual, best, worst []bool
		for bin := range rapid.IntRange(1, 6).Draw(t, "bins") {
			positives := rapid.IntRange(oneIf(bin == 0), 80).Draw(t, "positives")
			negatives := rapid.IntRange(0, 80).Draw(t, "negatives")
			for label, count := range []int{negatives, positives} {
				if count > 0 {
					counted.Scores = append(counted.Scores, -float64(bin))
					counted.IsPositive = append(counted.IsPositive, label == 1)
					counted.Weights = append(counted.Weights, float64(count))
				}
			}
			labels := append(slices.Repeat([]bool{true}, positives), make([]bool, negatives)...)
			best = append(best, labels...)
			slices.Reverse(labels)
			worst = append(worst, labels...)
			random.Shuffle(len(labels), func(i, j int) { labels[i], labels[j] = labels[j], labels[i] })
			actual = append(actual, labels...)
		}
		ones := slices.Repeat([]float64{1}, len(actual))
		r := Rank(counted)
		low, high := r.LowestAveragePrecision(), r.HighestAveragePrecision()
		near(t, "lowest AP", low, apOfOrder(worst, ones))
		near(t, "highest AP", high, apOfOrder(best, ones))
		if exact := apOfOrder(actual, ones); exact < low-Rounding || exact > high+Rounding {
			t.Fatalf("%v is not within %v to %v", exact, low, high)
		}
	})
}

// AP gives each tied positive the precision of the last, which no order does.
func TestTiedPositivesCanPutAPAboveTheRange(t *testing.T) {
	r := Rank(Sample{Scores: []float64{2, 1}, IsPositive: []bool{false, true}, Weights: []float64{1, 2}, AreCounts: true})
	near(t, "AP", r.AveragePrecision(), 2.0/3)
	near(t, "highest AP", r.HighestAveragePrecision(), (1.0/2+2.0/3)/2)
}

package retrieval

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"

	"scorelens/metrics"
)

func TestTheAreaOfAMeanCurveIsTheMeanAPAtItsCutoff(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 1))
		cutoff, queries := random.IntN(60), 1+random.IntN(8)
		var curve MeanCurve
		want := 0.0
		for range queries {
			sample := metrics.Sample{Unranked: make([]uint32, random.IntN(3)*random.IntN(700))}
			found, sum := 0.0, 0.0
			for rank := range random.IntN(50) {
				isRelevant := random.IntN(3) == 0
				sample.Scores = append(sample.Scores, Threshold(rank+1))
				sample.IsPositive = append(sample.IsPositive, isRelevant)
				if isRelevant {
					found++
				}
				if isRelevant && rank < cutoff {
					sum += found / float64(rank+1)
				}
			}
			curve.Add(metrics.Rank(sample), cutoff)
			want += sum / max(found+float64(len(sample.Unranked)), 1) / float64(queries)
		}
		if got := stat.Mean(curve.Heights(), nil); math.Abs(got-want) > 1e-9 {
			t.Fatalf("seed %d: the area is %v, want %v", seed, got, want)
		}
	}
}

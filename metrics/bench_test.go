package metrics

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

func synthetic(n int, prevalence float64, shape func(logit float64) float64) Sample {
	random := rand.New(rand.NewPCG(1, uint64(n)))
	sample := Sample{Scores: make([]float64, n), IsPositive: make([]bool, n)}
	for i := range n {
		sample.IsPositive[i] = random.Float64() < prevalence
		sample.Scores[i] = shape(random.NormFloat64() - 2 + 1.8*float64(oneIf(sample.IsPositive[i])))
	}
	return sample
}

func sigmoid(logit float64) float64 { return 1 / (1 + math.Exp(-logit)) }

var shapes = map[string]func(float64) float64{
	"probabilities": sigmoid,
	"logits":        func(logit float64) float64 { return logit },
	"ties":          func(logit float64) float64 { return math.Round(sigmoid(logit)*1000) / 1000 },
	"constant":      func(float64) float64 { return 0.5 },
}

func BenchmarkRank(b *testing.B) {
	for name, shape := range shapes {
		b.Run(name, func(b *testing.B) {
			sample := synthetic(10_000_000, 0.1, shape)
			for b.Loop() {
				Rank(sample).AveragePrecision()
			}
		})
	}
}

func BenchmarkRankBySize(b *testing.B) {
	for _, rows := range []int{50_000, 1_000_000} {
		for _, keepRows := range []bool{false, true} {
			b.Run(fmt.Sprint(rows, " rows, kept ", keepRows), func(b *testing.B) {
				sample := synthetic(rows, 0.1, sigmoid)
				sample.KeepRows = keepRows
				for b.Loop() {
					Rank(sample)
				}
			})
		}
	}
}

func BenchmarkMicroAveragePrecision(b *testing.B) {
	var rankings []*Ranking
	for class := range 10 {
		rankings = append(rankings, Rank(synthetic(1_000_000+class, 0.1, sigmoid)))
	}
	for b.Loop() {
		MicroAveragePrecision(rankings)
	}
}

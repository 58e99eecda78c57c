package metrics

import (
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"
)

func TestWilson(t *testing.T) {
	got := Wilson(0.6, 10) // SciPy's binomtest(6, 10).proportion_ci(method="wilson")
	near(t, "low", got.Low, 0.31267376973365824)
	near(t, "high", got.High, 0.8318196702937638)
}

func TestInfluenceIsTheSlopeOfAP(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sample := anySample(t)
		sample.IsPositive[0] = true
		influence := make([]float64, len(sample.Scores))
		Rank(sample).AddInfluence(influence, 1)
		row := rapid.IntRange(0, len(influence)-1).Draw(t, "row")
		nudged := sample
		nudged.Weights = make([]float64, len(influence))
		for i := range nudged.Weights {
			nudged.Weights[i] = sample.weight(i)
		}
		nudged.Weights[row] += 1e-7
		if slope := (plainAP(nudged) - plainAP(sample)) / 1e-7; math.Abs(slope-influence[row]) > 1e-5 {
			t.Fatalf("influence %v, slope %v", influence[row], slope)
		}
	})
}

func TestIntervalsCoverTheTruth(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	draw := func(n int) (a, b *Ranking) {
		first := Sample{Scores: make([]float64, n), IsPositive: make([]bool, n), KeepRows: true}
		second := Sample{Scores: make([]float64, n), IsPositive: first.IsPositive, KeepRows: true}
		for i := range n {
			first.IsPositive[i] = random.Float64() < 0.2
			first.Scores[i] = random.NormFloat64() + 1.5*float64(oneIf(first.IsPositive[i]))
			second.Scores[i] = first.Scores[i] + 0.7*random.NormFloat64()
		}
		return Rank(first), Rank(second)
	}
	const trials, rows = 600, 500
	wholeA, wholeB := draw(500_000)
	truth := wholeA.Confusion(wholeA.CutAt(1))
	covered := map[string]int{}
	count := func(name string, interval Interval, value float64) {
		covered[name] += oneIf(interval.Low <= value && value <= interval.High)
	}
	for range trials {
		a, b := draw(rows)
		counts, sizes := a.ConfusionAt(1), a.SampleSizes(a.CutAt(1))
		count("AP", a.AveragePrecisionInterval(), wholeA.AveragePrecision())
		count("precision", counts.PrecisionInterval(sizes), truth.Precision())
		count("recall", counts.RecallInterval(sizes), truth.Recall())
		count("FPR", counts.FalsePositiveRateInterval(sizes), truth.FalsePositiveRate())
		count("flag rate", counts.FlagRateInterval(sizes), truth.FlagRate())
		influence := make([]float64, rows)
		a.AddInfluence(influence, -1)
		b.AddInfluence(influence, 1)
		difference, half := b.AveragePrecision()-a.AveragePrecision(), SpreadOf(influence, Design{}).HalfWidth(Alpha)
		paired := Interval{difference - half, difference + half}
		count("difference", paired, wholeB.AveragePrecision()-wholeA.AveragePrecision())
	}
	for name, hits := range covered {
		if share := float64(hits) / trials; share < 0.91 || share > 0.985 {
			t.Errorf("the %s interval covers %.3f", name, share)
		}
	}
}

func TestAnAPNearZeroOrOneHasAnIntervalNearIt(t *testing.T) {
	const positives = 30
	for _, negatives := range []int{3_000, 30_000} {
		sample := Sample{Scores: make([]float64, positives+negatives), IsPositive: make([]bool, positives+negatives)}
		for i := range sample.Scores {
			sample.Scores[i], sample.IsPositive[i] = float64(i), i < positives
		}
		if got := Rank(sample).AveragePrecisionInterval(); got.High > 0.25 {
			t.Errorf("under %d negatives the interval is %v", negatives, got)
		}
	}
	sample := Sample{Scores: make([]float64, 2*positives), IsPositive: make([]bool, 2*positives)}
	for i := range sample.Scores {
		sample.Scores[i], sample.IsPositive[i] = float64(i), i >= positives
	}
	sample.Scores[positives] -= 1.5
	if got := Rank(sample).AveragePrecisionInterval(); got.Low < 0.75 {
		t.Errorf("with one pair out of order the interval is %v", got)
	}
}

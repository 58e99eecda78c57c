package metrics

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
	"pgregory.net/rapid"
)

func isWithin(got, want, share float64) bool {
	return math.Abs(got-want) <= share*math.Abs(want)+1e-12 || math.IsNaN(got) && math.IsNaN(want)
}

func TestSpreadFollowsStudentsT(t *testing.T) {
	for _, freedom := range []float64{2, 2.5, 3, 7, 30, 1e4, 1e9} {
		for _, alpha := range []float64{Alpha, 0.001} {
			spread := Spread{2, freedom}
			want := 2 * distuv.StudentsT{Sigma: 1, Nu: min(freedom, 1e6)}.Quantile(1-alpha/2)
			if got := spread.HalfWidth(alpha); !isWithin(got, want, 0.003) {
				t.Errorf("%v degrees at %v: got the half-width %v, want %v", freedom, alpha, got, want)
			}
			if got := spread.PValue(want); !isWithin(got, alpha, 0.001) {
				t.Errorf("%v degrees at %v: got the p-value %v", freedom, alpha, got)
			}
		}
	}
}

// drawDesigned makes a small sample with ties, and perhaps weights, counts, clusters and unranked rows.
func drawDesigned(t *rapid.T) (Sample, Design) {
	n := rapid.IntRange(3, 30).Draw(t, "rows")
	sample := Sample{KeepRows: true, AreCounts: rapid.Bool().Draw(t, "areCounts")}
	clusters := &Clusters{Count: rapid.IntRange(1, 200).Draw(t, "clusters")}
	ranked := n - rapid.IntRange(0, 1).Draw(t, "unranked")
	for row := range n {
		sample.Weights = append(sample.Weights, float64(rapid.IntRange(1, 5).Draw(t, "weight")))
		clusters.Of = append(clusters.Of, uint32(rapid.IntRange(0, min(5, clusters.Count-1)).Draw(t, "cluster")))
		if row >= ranked {
			sample.Unranked = append(sample.Unranked, uint32(row))
			continue
		}
		sample.Scores = append(sample.Scores, float64(rapid.IntRange(0, 9).Draw(t, "score")))
		sample.IsPositive = append(sample.IsPositive, row == 0 || rapid.Bool().Draw(t, "label"))
	}
	if rapid.Bool().Draw(t, "isClustered") {
		sample.Clusters = clusters
	}
	return sample, Design{Weights: sample.Weights, AreCounts: sample.AreCounts, Clusters: sample.Clusters}
}

func TestSpreadOfAPMatchesFiniteDifferences(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const step = 1e-5
		sample, design := drawDesigned(t)
		influence := make([]float64, len(sample.Weights))
		for row := range influence {
			for _, sign := range []float64{1, -1} {
				moved := sample
				moved.Weights = slices.Clone(sample.Weights)
				moved.Weights[row] += sign * step
				influence[row] += sign * Rank(moved).AveragePrecision() / (2 * step)
			}
		}
		got, want := Rank(sample).AveragePrecisionSpread(), SpreadOf(influence, design)
		if math.Abs(got.StandardError-want.StandardError) > 1e-7 ||
			want.StandardError > 1e-4 && !isWithin(got.Freedom, want.Freedom, 1e-4) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

func TestUnluckyDropIsThatOfANegativeAtTheTop(t *testing.T) {
	sample := Sample{
		Scores: []float64{5, 4, 3, 2, 1}, IsPositive: []bool{true, true, false, true, false},
		Weights: []float64{1, 1, 41, 1, 41},
	}
	r := Rank(sample)
	sample.Scores = append(sample.Scores, 9)
	sample.IsPositive = append(sample.IsPositive, false)
	sample.Weights = append(sample.Weights, (41-1)/4)
	if want := r.AveragePrecision() - Rank(sample).AveragePrecision(); !isWithin(r.UnluckyDrop(), want, 1e-12) {
		t.Errorf("got %v, want %v", r.UnluckyDrop(), want)
	}
}

func intervalsAt(r *Ranking, threshold float64) [3]Interval {
	cut := r.CutAt(threshold)
	counts, sizes := r.Confusion(cut), r.SampleSizes(cut)
	return [...]Interval{r.AveragePrecisionInterval(), counts.PrecisionInterval(sizes), counts.RecallInterval(sizes)}
}

func expectSameIntervals(t *testing.T, got, want [3]Interval, share float64) {
	t.Helper()
	for i := range got {
		if !isWithin(got[i].Low, want[i].Low, share) || !isWithin(got[i].High, want[i].High, share) {
			t.Errorf("interval %d: got %v, want %v", i, got[i], want[i])
		}
	}
}

func TestRowsThatAreTheirOwnClustersAreIndependent(t *testing.T) {
	sample := simulation{300, 1, 0.3, 1.5, 0}.draw(rand.New(rand.NewPCG(3, 4)))
	want := intervalsAt(Rank(sample), 1)
	sample.Clusters = &Clusters{Count: 300}
	for row := range uint32(300) {
		sample.Clusters.Of = append(sample.Clusters.Of, row)
	}
	expectSameIntervals(t, intervalsAt(Rank(sample), 1), want, 1e-9)
}

func TestRepeatingEveryRowDoesNotNarrowTheIntervals(t *testing.T) {
	once := simulation{300, 1, 0.3, 1.5, 0}.draw(rand.New(rand.NewPCG(3, 4)))
	repeated := Sample{
		Scores: slices.Repeat(once.Scores, 10), IsPositive: slices.Repeat(once.IsPositive, 10),
		Clusters: &Clusters{Count: 300},
	}
	for row := range uint32(3000) {
		repeated.Clusters.Of = append(repeated.Clusters.Of, row%300)
	}
	expectSameIntervals(t, intervalsAt(Rank(repeated), 1), intervalsAt(Rank(once), 1), 0.03)
}

func TestScaledCountsGiveTheIntervalsOfTheRowsThatTheyStandFor(t *testing.T) {
	counted := Sample{Scores: []float64{3, 3, 2, 2, 1, 1}, IsPositive: []bool{true, false, true, false, true, false}}
	counted.Counts = []float64{30, 2, 20, 15, 5, 80}
	var expanded Sample
	for row, count := range counted.Counts {
		factor := float64(1 + row%2*19)
		counted.Weights = append(counted.Weights, count*factor)
		for range int(count) {
			expanded.Scores = append(expanded.Scores, counted.Scores[row])
			expanded.IsPositive = append(expanded.IsPositive, counted.IsPositive[row])
			expanded.Weights = append(expanded.Weights, factor)
		}
	}
	expectSameIntervals(t, intervalsAt(Rank(counted), 2), intervalsAt(Rank(expanded), 2), 1e-9)
}

func TestALongRankingsDesignEffectsAreNearTheExactOnes(t *testing.T) {
	r := Rank(simulation{2000, 10, 0.2, 1.5, 0}.draw(rand.New(rand.NewPCG(5, 6))))
	for threshold := -3.0; threshold < 5; threshold += 0.25 {
		cut := r.CutAt(threshold)
		got, want := r.designEffectsAt(cut), r.newClusterSweep().lowerTo(cut)
		if once := r.designEffectsAtOneCut(cut); !isWithin(once.precision, got.precision, 1e-9) ||
			!isWithin(once.recall, got.recall, 1e-9) {
			t.Errorf("at %v: one cut gives %v, not %v", threshold, once, got)
		}
		if !isWithin(got.precision, want.precision, 0.05) || !isWithin(got.recall, want.recall, 0.05) ||
			!isWithin(got.fpr, want.fpr, 0.05) {
			t.Errorf("at %v: got %v, want %v", threshold, got, want)
		}
	}
}

func TestAGroupHasTheIntervalsOfItsOwnRows(t *testing.T) {
	whole := simulation{400, 5, 0.3, 1.5, 0}.draw(rand.New(rand.NewPCG(7, 8)))
	groups := slices.Concat(make([]uint32, 90), slices.Repeat([]uint32{1}, 1910))
	alone := Sample{Scores: whole.Scores[:90], IsPositive: whole.IsPositive[:90]}
	alone.Clusters = &Clusters{Of: whole.Clusters.Of[:90], Count: 18}
	expectSameIntervals(t, intervalsAt(Rank(whole).Split(groups, 2, false)[0], 0.5), intervalsAt(Rank(alone), 0.5), 1e-9)
}

func TestACautiousPickAllowsForClusters(t *testing.T) {
	sample := simulation{200, 10, 0.4, 2, 0}.draw(rand.New(rand.NewPCG(9, 10)))
	clustered := Rank(sample)
	sample.Clusters = nil
	for _, rule := range []Rule{{Goal: PrecisionAtLeast, Target: 0.8}, {Goal: FPRAtMost, Target: 0.2}} {
		rule.IsCautious = true
		with, without := clustered.Pick(rule), Rank(sample).Pick(rule)
		if !with.IsMet || with.Cut.Rows() >= without.Cut.Rows() {
			t.Errorf("%v: it flags %d rows with clusters, and %d without", rule, with.Cut.Rows(), without.Cut.Rows())
		}
	}
}

func BenchmarkIntervalsWithAMillionClusters(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	sample := simulation{10_000_000, 1, 0.1, 1.5, 0}.draw(random)
	sample.Clusters = &Clusters{Count: 1_000_000}
	for range sample.Scores {
		sample.Clusters.Of = append(sample.Clusters.Of, random.Uint32N(1_000_000))
	}
	for b.Loop() {
		intervalsAt(Rank(sample), 1)
	}
}

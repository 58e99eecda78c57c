package retrieval

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"scorelens/metrics"
)

// judged is a query's grades: those of its results in order, and those of the items that were not retrieved.
type judged struct {
	results, others []float64
	level           float64 // the lowest relevant grade
}

func (j judged) query() Query {
	var q Query
	var sample metrics.Sample
	for i, grade := range j.results {
		sample.Scores = append(sample.Scores, Threshold(i+1))
		sample.IsPositive = append(sample.IsPositive, grade >= j.level)
		if grade > 0 {
			q.Gains = append(q.Gains, Gain{i + 1, grade})
		}
	}
	for _, grade := range j.others {
		if grade >= j.level {
			sample.Unranked = append(sample.Unranked, 0)
		}
	}
	q.Ranking = metrics.Rank(sample)
	q.Ideal = slices.DeleteFunc(slices.Concat(j.results, j.others), func(grade float64) bool { return grade <= 0 })
	slices.Sort(q.Ideal)
	slices.Reverse(q.Ideal)
	return q
}

// plainAt follows the textbook definitions.
func (j judged) plainAt(k int) AtCutoff {
	var relevant, found, precisions, gained, ideal float64
	all := slices.Sorted(slices.Values(slices.Concat(j.results, j.others)))
	slices.Reverse(all)
	for i, grade := range all {
		if grade >= j.level {
			relevant++
		}
		if i < k {
			ideal += max(grade, 0) / math.Log2(float64(i+2))
		}
	}
	for i, grade := range j.results[:min(k, len(j.results))] {
		gained += max(grade, 0) / math.Log2(float64(i+2))
		if grade >= j.level {
			found++
			precisions += found / float64(i+1)
		}
	}
	return AtCutoff{
		ratio(found, float64(k)), ratio(found, relevant), ratio(precisions, relevant),
		ratio(precisions, min(relevant, float64(k))), ratio(gained, ideal),
	}
}

func isNear(a, b AtCutoff) bool {
	a.Add(b, -1)
	return math.Abs(a.Precision)+math.Abs(a.Recall)+math.Abs(a.AveragePrecision)+
		math.Abs(a.CappedAveragePrecision)+math.Abs(a.NDCG) < 1e-12
}

func TestMetricsAndTheirMeansFollowTheDefinitions(t *testing.T) {
	grades := rapid.SliceOfN(rapid.SampledFrom([]float64{-1, 0, 0, 0, 0.5, 1, 2, 3}), 0, 12)
	rapid.Check(t, func(t *rapid.T) {
		level := float64(rapid.IntRange(0, 2).Draw(t, "level"))
		var all []judged
		var queries []Query
		for range rapid.IntRange(1, 4).Draw(t, "queries") {
			all = append(all, judged{grades.Draw(t, "results"), grades.Draw(t, "others"), level})
			queries = append(queries, all[len(all)-1].query())
		}
		means := NewMeans(queries)
		for k := range 30 {
			var mean AtCutoff
			for i, j := range all {
				if got, want := queries[i].At(k), j.plainAt(k); !isNear(got, want) {
					t.Fatalf("at %d: got %+v, want %+v", k, got, want)
				}
				mean.Add(j.plainAt(k), 1/float64(len(all)))
			}
			if got := means.At(k); !isNear(got, mean) {
				t.Fatalf("the means at %d: got %+v, want %+v", k, got, mean)
			}
		}
		for i, q := range queries {
			whole, losses := all[i].plainAt(100), q.Losses()
			got := AtCutoff{AveragePrecision: q.AveragePrecision(), NDCG: q.NDCG(), Precision: q.RPrecision(),
				Recall: 1 - losses.NotRetrieved - losses.NothingRelevant, CappedAveragePrecision: losses.RankedLow}
			whole.Precision = all[i].plainAt(int(q.Relevant())).Precision
			whole.CappedAveragePrecision = whole.Recall - whole.AveragePrecision
			first := slices.IndexFunc(all[i].results, func(grade float64) bool { return grade >= level })
			if !isNear(got, whole) || q.ReciprocalRank() != ratio(1, float64(first+1)) {
				t.Fatalf("got %+v and RR %v, want %+v", got, q.ReciprocalRank(), whole)
			}
		}
	})
}

func TestIntervalIsStudents(t *testing.T) {
	// scipy.stats.ttest_1samp([0.2, 0.5, 0.4, 0.7, 0.45], 0).confidence_interval()
	got := Summarise([]float64{0.2, 0.5, 0.4, 0.7, 0.45}).Interval()
	if math.Abs(got.Low-0.226156) > 1e-4 || math.Abs(got.High-0.673844) > 1e-4 {
		t.Errorf("got %v", got)
	}
	if Summarise([]float64{0.3}).Interval().IsDefined() {
		t.Error("one query has an interval")
	}
}

func TestNothingIsLostToLowRanksWhenTheRelevantResultsComeFirst(t *testing.T) {
	for found := range 40 {
		for missed := 1; missed < 40; missed++ {
			results := append(slices.Repeat([]float64{1}, found), 0)
			query := judged{results, slices.Repeat([]float64{1}, missed), 1}.query()
			if lost := query.Losses().RankedLow; lost != 0 {
				t.Fatalf("with %d found and %d missed, %g is lost", found, missed, lost)
			}
		}
	}
}

package metrics

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func ExampleRank() {
	ranking := Rank(Sample{Scores: []float64{0.9, 0.8, 0.7, 0.1}, IsPositive: []bool{true, false, true, false}})
	fmt.Printf("AP %.3f\n", ranking.AveragePrecision())
	fmt.Printf("%+v\n", ranking.Confusion(ranking.CutAt(0.5)))
	// Output:
	// AP 0.833
	// {TP:2 FP:1 FN:0 TN:1}
}

func TestAgreesWithScikitLearn(t *testing.T) {
	var recorded struct {
		Cases []struct {
			Sample
			AP, AUC, Brier, Trapezoid, F1, MCC, Accuracy, LogLoss float64
		}
	}
	data, err := os.ReadFile("testdata/sklearn.json")
	if err := cmp.Or(err, json.Unmarshal(data, &recorded)); err != nil || len(recorded.Cases) == 0 {
		t.Fatalf("no recorded cases: %v", err)
	}
	for _, want := range recorded.Cases {
		r := Rank(want.Sample)
		counts := r.Confusion(r.CutAt(0.5))
		near(t, "AP", r.AveragePrecision(), want.AP)
		near(t, "ROC AUC", r.ROCAUC(), want.AUC)
		near(t, "Brier", r.Calibration().Brier, want.Brier)
		near(t, "log loss", r.Calibration().LogLoss, want.LogLoss)
		near(t, "trapezoid", r.TrapezoidArea(), want.Trapezoid)
		near(t, "F1", counts.F1(), want.F1)
		near(t, "MCC", counts.MCC(), want.MCC)
		near(t, "accuracy", counts.Accuracy(), want.Accuracy)
	}
}

func TestAgreesWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sample := anySample(t)
		r := Rank(sample)
		near(t, "AP", r.AveragePrecision(), plainAP(sample))
		near(t, "ROC AUC", r.ROCAUC(), plainAUC(sample))
		cut, previous := Cut{}, Cut{}
		for _, threshold := range thresholds(sample) {
			want := plainConfusion(sample, threshold)
			if r.CutAt(threshold) != cut || r.Raise(cut) != previous || r.Confusion(cut) != want {
				t.Fatalf("at %v: cut %v, counts %v, want %v", threshold, cut, r.Confusion(cut), want)
			}
			near(t, "lowest score", r.LowestFlagged(cut), threshold)
			cut, previous = r.Lower(cut), cut
		}
	})
}

func TestOtherAreas(t *testing.T) {
	got := Rank(fromLabels("1011001000"))
	text := fmt.Sprintf("%.6f %.6f %.6f", got.AveragePrecision(), got.TrapezoidArea(), got.EnvelopeAreas())
	if want := "0.747024 0.706845 {0.767857 0.769481 0.770156}"; text != want {
		t.Errorf("got %s, want %s", text, want)
	}
	rapid.Check(t, func(t *rapid.T) {
		sample := anySample(t)
		sample.IsPositive[0] = true
		near(t, "voc11", Rank(sample).EnvelopeAreas().VOC11, plainGridMean(sample, 11, 0.1))
		near(t, "coco101", Rank(sample).EnvelopeAreas().COCO101, plainGridMean(sample, 101, 0.01))
	})
}

func TestSharesAddUp(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sample := anySample(t)
		sample.IsPositive[0] = true
		r := Rank(sample)
		var adds, loses, costs float64
		all := r.Costs()
		for i, loss := range all.Side(true) {
			step := r.StepOf(i)
			adds, loses = adds+r.ShareOf(step, r.Positives.Weight(i)).Adds, loses+loss
			if i+1 == step.Through.Pos {
				near(t, "earned", r.Earned(step.Through), adds)
				near(t, "lost", r.Lost(step.Through), loses)
			}
		}
		for i, cost := range all.Side(false) {
			want := 0.0
			for row, score := range sample.Scores {
				if sample.IsPositive[row] && score <= r.Negatives.Score(i) {
					rank := plainConfusion(sample, score).Flagged()
					want += sample.weight(row) * r.Negatives.Weight(i) / rank / r.Positives.Total()
				}
			}
			near(t, "cost", cost, want)
			near(t, "cost by place", all.Of(Place{false, i}), want)
			costs += cost
		}
		near(t, "adds", adds, r.AveragePrecision())
		near(t, "losses", loses, 1-r.AveragePrecision())
		near(t, "costs", costs, 1-r.AveragePrecision())
	})
}

func TestEarnedPastCheckpoints(t *testing.T) {
	r, sum := Rank(synthetic(5000, 0.4, shapes["ties"])), 0.0
	for step := range r.steps(0) {
		sum += r.ShareOf(step, r.PositivesIn(step)).Adds
		near(t, "earned", r.Earned(step.Through), sum)
	}
}

func TestRowOrderNeverMatters(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sample := anySample(t)
		order := rapid.Permutation(rowsWhere(len(sample.Scores), func(int) bool { return true })).Draw(t, "order")
		a, b := Rank(sample), Rank(sample.subset(order))
		near(t, "AP", a.AveragePrecision(), b.AveragePrecision())
		near(t, "ROC AUC", a.ROCAUC(), b.ROCAUC())
	})
}

func TestCountsEqualRepeatedRows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sample := anySample(t)
		sample.Weights, sample.AreCounts = nil, true
		var rows []int
		var counts []float64
		for row := range sample.Scores {
			n := rapid.IntRange(1, 4).Draw(t, "count")
			rows, counts = append(rows, slices.Repeat([]int{row}, n)...), append(counts, float64(n))
		}
		repeated := Rank(sample.subset(rows))
		sample.Weights = counts
		counted := Rank(sample)
		describe := func(r *Ranking) string {
			return fmt.Sprintf("%s %.9f", rankingMetrics(r), r.SampleSizes(r.CutAt(0.5)))
		}
		if describe(counted) != describe(repeated) {
			t.Fatalf("counted %s, repeated %s", describe(counted), describe(repeated))
		}
	})
}

func checkSorted(t rapid.TB, sample Sample) {
	t.Helper()
	want := rowsWhere(len(sample.Scores), func(int) bool { return true })
	slices.SortStableFunc(want, func(a, b int) int { return cmp.Compare(sample.Scores[b], sample.Scores[a]) })
	sample.KeepRows = false
	bare := Rank(sample)
	sample.KeepRows = true
	r, position := Rank(sample), 0
	for place := range r.Places(0, r.Len()) {
		row := want[position]
		got := r.Entry(place)
		if got.Row != row || got.Score != sample.Scores[row] || got.IsPositive != sample.IsPositive[row] {
			t.Fatalf("position %d holds %+v, want row %d", position, got, row)
		}
		if position%97 < 3 &&
			(r.Place(position) != place || r.Position(place) != position || r.Find(r.Entry(place)) != place) {
			t.Fatalf("position %d and place %v do not lead to each other", position, place)
		}
		position++
	}
	if position != len(want) ||
		!slices.Equal(bare.Negatives.scores, r.Negatives.scores) || !slices.Equal(bare.Positives.scores, r.Positives.scores) {
		t.Fatalf("the sort without rows differs")
	}
}

func TestSortAgreesWithStandardSort(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkSorted(t, anySample(t)) })
	for _, shape := range shapes {
		checkSorted(t, synthetic(spanRows+12345, 0.3, shape))
	}
	everyMagnitude := func(x float64) float64 { return math.Copysign(math.Exp(200*x), math.Sin(99*x)) }
	checkSorted(t, synthetic(50_000, 0.5, everyMagnitude))
}

func TestSortPlacesAFewScoresOutsideTheUsualRange(t *testing.T) {
	strays := []float64{0, math.Copysign(0, -1), -5e-324, 5e-324, -1, -2, 2, math.Inf(1), math.Inf(-1)}
	denormal := func(logit float64) float64 { return math.Abs(logit) * 1e-322 }
	nearMax := func(logit float64) float64 { return math.MaxFloat64 - math.Abs(logit)*1e293 }
	for _, shape := range []func(float64) float64{sigmoid, shapes["logits"], shapes["constant"], denormal, nearMax} {
		sample := synthetic(5*bucketRows+3, 0.3, shape)
		for i := range 4 * len(strays) {
			sample.Scores[len(sample.Scores)-1-1009*i] = strays[i%len(strays)]
		}
		checkSorted(t, sample)
	}
}

func TestSortKeepsEveryRowWhenBucketsAreFoundTwice(t *testing.T) {
	sample := synthetic(maxKeptRows+1, 0.3, shapes["logits"])
	positives, negatives := sortSample(sample, true)
	isSeen := make([]bool, len(sample.Scores))
	for isPositive, side := range map[bool]scoredRows{true: positives, false: negatives} {
		for i, row := range side.rows {
			isInOrder := i == 0 || side.scores[i-1] >= side.scores[i]
			if !isInOrder || isSeen[row] || side.scores[i] != sample.Scores[row] || sample.IsPositive[row] != isPositive {
				t.Fatalf("row %d is wrong at index %d", row, i)
			}
			isSeen[row] = true
		}
	}
	if slices.Contains(isSeen, false) {
		t.Error("a row was lost")
	}
}

func TestCountedTiesGiveTheSameMetrics(t *testing.T) {
	halfTied := func(logit float64) float64 { return max(logit, -2) }
	signedZeros := func(logit float64) float64 { return math.Round(logit / 3) }
	var tallies, wholes []*Ranking
	for i, shape := range []func(float64) float64{shapes["ties"], shapes["constant"], signedZeros, halfTied} {
		sample := synthetic(5*spanRows, 0.2, shape)
		tally := Rank(sample)
		sample.KeepRows = true
		whole := Rank(sample)
		describe := func(r *Ranking) string {
			return fmt.Sprintf("%s %v", rankingMetrics(r), r.Confusion(r.Pick(BestF1).Cut))
		}
		if describe(tally) != describe(whole) || tally.IsWeighted() != (i < 3) {
			t.Errorf("shape %d: %s from %d rows, want %s", i, describe(tally), tally.Len(), describe(whole))
		}
		tallies, wholes = append(tallies, tally), append(wholes, whole)
	}
	near(t, "micro AP", MicroAveragePrecision(tallies), MicroAveragePrecision(wholes))
}

func FuzzSort(f *testing.F) {
	f.Add(uint64(1), uint64(0x800f_0000_0000_00ff), uint16(20_000))
	f.Fuzz(func(t *testing.T, seed, mask uint64, n uint16) {
		random := rand.New(rand.NewPCG(seed, 0))
		var sample Sample
		for range n {
			if score := math.Float64frombits(seed ^ random.Uint64()&mask); !math.IsNaN(score) {
				sample.Scores = append(sample.Scores, score)
				sample.IsPositive = append(sample.IsPositive, random.IntN(3) == 0)
			}
		}
		checkSorted(t, sample)
	})
}

func TestStopsAlwaysChangeTheCounts(t *testing.T) {
	for _, prevalence := range []float64{0, 0.0001, 0.5, 1} {
		r := Rank(synthetic(200_000, prevalence, sigmoid))
		stops := r.Stops(200)
		if len(stops) < 100 || len(stops) > 250 || stops[0] != (Cut{}) || stops[len(stops)-1] != r.FlagAll() {
			t.Fatalf("prevalence %v: %d stops", prevalence, len(stops))
		}
		for i, stop := range stops[1:] {
			if stop.Rows() <= stops[i].Rows() || stop.Pos-stops[i].Pos > 1+r.Positives.Len()/100 {
				t.Fatalf("prevalence %v: from %v to %v", prevalence, stops[i], stop)
			}
		}
	}
}

func TestOutlineKeepsExtremes(t *testing.T) {
	r := Rank(synthetic(100_000, 0.2, sigmoid))
	extremes := func(steps []Step) Range {
		span := NoRange()
		for _, step := range steps {
			span = span.Join(Range{r.precision(step.Through), r.precision(step.Through)})
		}
		return span
	}
	outline := r.Outline(50)
	if len(outline) > 4*51 || extremes(outline) != extremes(slices.Collect(r.steps(0))) ||
		outline[len(outline)-1].Through.Pos != r.Positives.Len() {
		t.Errorf("%d steps spanning %v", len(outline), extremes(outline))
	}
}

// rankingMetrics formats every metric that needs no threshold, for comparing.
func rankingMetrics(r *Ranking) string {
	return fmt.Sprintf("%.9f %.9f %.9f %.9f %.9f %.9f",
		r.AveragePrecision(), r.AveragePrecisionInterval(), r.ROCAUC(), r.Calibration().Brier,
		r.TrapezoidArea(), r.EnvelopeAreas())
}

package simulation

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"scorelens/model/eval"
	"scorelens/model/modeltest"
)

func mustDraw(t *testing.T, s Settings) *eval.Result {
	t.Helper()
	e, err := Draw(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	return e.Models[0]
}

func TestEveryDrawHasBothClassesAndScoresWithinZeroToOne(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		s := Settings{
			Rows:       rapid.IntRange(minRows, 200).Draw(r, "rows"),
			Prevalence: rapid.Float64Range(minPrevalence, maxPrevalence).Draw(r, "prevalence"),
			Separation: rapid.Float64Range(0, maxSeparation).Draw(r, "separation"),
			Seed:       rapid.Uint64().Draw(r, "seed"),
		}
		result := mustDraw(t, s)
		positives, scores := result.Counts.Positives(), result.Data.Classes[0].Scores
		if positives == 0 || result.Counts.Negatives() == 0 || math.Abs(positives-s.Prevalence*float64(s.Rows)) >= 1 {
			r.Fatalf("%v positives", positives)
		}
		if slices.Min(scores) <= 0 || slices.Max(scores) >= 1 {
			r.Fatalf("scores from %v to %v", slices.Min(scores), slices.Max(scores))
		}
	})
}

func TestOnlyTheSeedChangesTheRandomNumbers(t *testing.T) {
	s := Defaults()
	scoresOf := func(s Settings) []float64 { return mustDraw(t, s).Data.Classes[0].Scores }
	first := scoresOf(s)
	other := Settings{Rows: 2 * s.Rows, Prevalence: 0.3, Separation: s.Separation, Seed: s.Seed}
	more := scoresOf(other)
	if !slices.Equal(first[:s.Positives()], more[:s.Positives()]) ||
		!slices.Equal(first[s.Positives():], more[other.Positives():][:s.Rows-s.Positives()]) {
		t.Error("a larger test set does not hold the smaller")
	}
	if slices.Equal(first, scoresOf(s.After(1))) {
		t.Error("the next test set is the same")
	}
	earlier := 0.0
	for s.Separation = 0; s.Separation < 4; s.Separation += 0.1 {
		ap := mustDraw(t, s).Of(eval.AveragePrecision)
		if ap < earlier {
			t.Errorf("AP falls from %v to %v at a separation of %v", earlier, ap, s.Separation)
		}
		earlier = ap
	}
}

func TestALargeTestSetHasThePopulationsMetrics(t *testing.T) {
	for _, s := range []Settings{{400_000, 0.05, 2, 1}, {400_000, 0.5, 0.7, 2}, {400_000, 0.9, 1.5, 3}} {
		result := mustDraw(t, s)
		ap, auc := result.Of(eval.AveragePrecision), result.Of(eval.ROCAUC)
		trueAUC := (1 + math.Erf(s.Separation/2)) / 2
		if math.Abs(ap-s.TrueAP()) > 0.008 || math.Abs(auc-trueAUC) > 0.003 {
			t.Errorf("%v: AP %v against %v, and ROC AUC %v against %v", s, ap, s.TrueAP(), auc, trueAUC)
		}
	}
	modeltest.Near(t, "the true AP without separation", Settings{Prevalence: 0.3}.TrueAP(), 0.3)
}

func TestSettingsBeyondTheirLimitsAreRefused(t *testing.T) {
	for _, s := range []Settings{
		{1, 0.5, 1, 0}, {maxRows + 1, 0.5, 1, 0}, {10, 0, 1, 0}, {10, 1, 1, 0}, {10, math.NaN(), 1, 0},
		{10, 0.5, -1, 0}, {10, 0.5, math.NaN(), 0}, {10, 0.5, math.Inf(1), 0},
	} {
		if _, err := Draw(t.Context(), s); err == nil {
			t.Errorf("%v is accepted", s)
		}
	}
}

func BenchmarkDraw(b *testing.B) {
	s := Defaults()
	s.Rows = 10_000
	for b.Loop() {
		_, _ = Draw(b.Context(), s)
	}
}

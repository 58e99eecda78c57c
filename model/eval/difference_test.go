package eval

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/modeltest"

	"pgregory.net/rapid"
)

func sameDifferences(t rapid.TB, got, want Comparison) {
	t.Helper()
	for i, d := range got.Differences() {
		near(t, d.Metric.Name, d.Value, want.Differences()[i].Value)
		near(t, d.Metric.Name+" interval", d.Interval.Low, want.Differences()[i].Interval.Low)
	}
}

// compareModels pairs models of the same rows with the first, and compares them.
func compareModels(t rapid.TB, point OperatingPoint, models ...*model.Dataset) []Comparison {
	for _, later := range models[1:] {
		later.IsPaired = true
	}
	return evaluate(t, point, models...).Comparisons
}

// reordered returns a model of the same labels, with the scores and predictions of other rows.
func reordered(t *rapid.T, data *model.Dataset) *model.Dataset {
	rows := make([]int, data.Rows)
	for row := range rows {
		rows[row] = row
	}
	rows = rapid.Permutation(rows).Draw(t, "order")
	other := modeltest.RowsOf(data, rows)
	other.Truth, other.Weights = data.Truth, data.Weights
	other.Classes[0].IsPositive = data.Classes[0].IsPositive
	return other
}

func TestADifferenceIsThatOfTheValuesInTheReport(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		old := rapid.OneOf(rapid.Custom(modeltest.Draw), rapid.Custom(modeltest.DrawWithPredictions)).Draw(t, "old")
		if rapid.Bool().Draw(t, "weighted") {
			old.Weights = rapid.SliceOfN(rapid.Float64Range(0.5, 3), old.Rows, old.Rows).Draw(t, "weights")
		}
		point := rapid.SampledFrom([]OperatingPoint{{}, {Threshold: new(0.3)}}).Draw(t, "point")
		c := compareModels(t, point, old, reordered(t, old))[0]
		for _, d := range c.Differences() {
			want := c.Model.Of(d.Metric) - c.Baseline.Of(d.Metric)
			if d.Metric == Brier {
				want = 0
				for i := range old.Classes {
					want += (c.Model.Classes[i].Of(Brier) - c.Baseline.Classes[i].Of(Brier)) / float64(len(old.Classes))
				}
			}
			near(t, d.Metric.Name, d.Value, want)
		}
	})
}

func TestMacroIntervalsFollowFromTheSlopesOfTheDifferences(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		old := modeltest.DrawMulticlass(t)
		old.Weights, old.AreCounts = slices.Repeat([]float64{3}, old.Rows), true
		later := reordered(t, old)
		later.AreCounts = true
		c := compareModels(t, OperatingPoint{}, old, later)[0]
		const step = 1e-6
		variances := make([]float64, len(c.Differences()))
		for row := range old.Rows {
			old.Weights[row] += step
			for i, nudged := range compareModels(t, OperatingPoint{}, old, later)[0].Differences() {
				slope := (nudged.Value - c.Differences()[i].Value) / step
				variances[i] += 3 * slope * slope
			}
			old.Weights[row] = 3
		}
		for i, d := range c.Differences() {
			if want := math.Sqrt(variances[i]); math.Abs(d.spread.StandardError-want) > 1e-5 {
				t.Fatalf("the standard error of %s is %v, want %v", d.Metric.Name, d.spread.StandardError, want)
			}
		}
	})
}

// equalModels draws models that are equally good. The rows of a cluster share
// their label and most of each model's error.
func equalModels(random *rand.Rand, count, clusters, rowsEach int) []*model.Dataset {
	var labels strings.Builder
	scores := make([][]float64, count)
	design := &metrics.Clusters{Count: clusters}
	for cluster := range clusters {
		label, signal := "0", random.NormFloat64()-1
		if random.Float64() < 0.3 {
			label, signal = "1", signal+1.5
		}
		labels.WriteString(strings.Repeat(label, rowsEach))
		design.Of = append(design.Of, slices.Repeat([]uint32{uint32(cluster)}, rowsEach)...)
		for i := range scores {
			logit := signal + 0.7*random.NormFloat64()
			for range rowsEach {
				scores[i] = append(scores[i], 1/(1+math.Exp(-logit-0.2*random.NormFloat64())))
			}
		}
	}
	models := make([]*model.Dataset, count)
	for i := range models {
		models[i] = modeltest.Binary(labels.String(), scores[i]...)
	}
	if rowsEach > 1 {
		models[0].Clusters = design // the baseline's serve the others too
	}
	return models
}

func TestEqualModelsAreCalledDifferentAboutOneTimeInTwenty(t *testing.T) {
	const trials = 600
	for name, study := range map[string]struct{ models, clusters, rowsEach int }{
		"independent rows": {2, 400, 1}, "clusters": {2, 150, 6}, "five models": {5, 300, 1},
	} {
		random := rand.New(rand.NewPCG(5, 5))
		calledDifferent := map[*Metric]int{}
		for range trials {
			models := equalModels(random, study.models, study.clusters, study.rowsEach)
			comparisons := compareModels(t, OperatingPoint{}, models...)
			for _, paired := range pairedMetrics {
				if slices.ContainsFunc(comparisons, func(c Comparison) bool { return c.Of(paired.metric).Outcome != Unclear }) {
					calledDifferent[paired.metric]++
				}
			}
		}
		for _, paired := range pairedMetrics {
			share := float64(calledDifferent[paired.metric]) / trials
			if share < 0.01 || share > 0.075 {
				t.Errorf("with %s, %s calls equal models different in %.3f of the trials", name, paired.metric.Name, share)
			}
		}
	}
}

func TestHolmStepsDownAndStopsAtTheFirstFailure(t *testing.T) {
	// With three comparisons the bounds are 2.39, 2.24 and 1.96 standard errors.
	for want, values := range map[string][]float64{
		"better worse better":     {2.0, -2.3, 2.5},
		"unclear unclear better":  {2.0, 2.1, 2.5},
		"unclear unclear unclear": {2.0, 2.3, 2.35},
		" unclear better":         {math.NaN(), 2.0, 2.5},
	} {
		var differences []Difference
		for _, value := range values {
			spread := metrics.Spread{StandardError: 1, Freedom: 1e5}
			differences = append(differences, Difference{Metric: ROCAUC, Value: value, spread: spread})
		}
		setOutcomes(differences, len(differences))
		var outcomes []string
		for _, d := range differences {
			outcomes = append(outcomes, string(d.Outcome))
		}
		if got := strings.Join(outcomes, " "); got != want {
			t.Errorf("%v gives %q, want %q", values, got, want)
		}
	}
}

// repeated is a binary model whose rows each stand for a number of them.
func repeated(name string, count float64, labels string, scores ...float64) *model.Dataset {
	data := modeltest.Binary(labels, scores...)
	data.Name, data.Weights, data.AreCounts = name, slices.Repeat([]float64{count}, len(scores)), true
	return data
}

func TestVerdictsNameTheirMetrics(t *testing.T) {
	old := func(count float64) *model.Dataset { return repeated("old", count, "1010", 0.9, 0.8, 0.7, 0.1) }
	calibrated := repeated("new", 100, "1010", 0.99, 0.52, 0.51, 0.01)
	timid := repeated("new", 100, "1010", 0.51, 0.49, 0.51, 0.48)
	predictions := repeated("new", 100, "1010", 1, 0, 1, 0)
	predictions.HasScores = false
	for want, models := range map[string][]*model.Dataset{
		"new is better than old in Brier score. There is no clear difference in AP, ROC AUC or accuracy.": {
			old(100), calibrated,
		},
		"new is better than old in AP, ROC AUC and accuracy, but worse in Brier score.":       {old(100), timid},
		"These rows cannot tell old from old in AP, ROC AUC, Brier score or accuracy.":        {old(100), old(100)},
		"new is better than old in accuracy. The other metrics need scores from both models.": {old(100), predictions},
		"These rows cannot tell new from old in AP, ROC AUC, Brier score or accuracy. " +
			"With under 30 positives this is rough.": {repeated("old", 1, "10", 0, 1), repeated("new", 1, "10", 1, 0)},
	} {
		if got := compareModels(t, OperatingPoint{}, models...)[0].Verdict(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAVerdictExplainsAnIntervalThatIsNotEnoughAmongMany(t *testing.T) {
	perfect := func() *model.Dataset { return repeated("old", 4, "1010", 0.9, 0.2, 0.7, 0.1) }
	c := compareModels(t, OperatingPoint{}, perfect(), repeated("new", 4, "1010", 0.9, 0.6, 0.7, 0.1), perfect())[0]
	const want = "for 2 comparisons (Holm), so a 95% CI that excludes 0 is not enough for Brier score or accuracy."
	if d := c.Of(Accuracy); d.Interval.High >= 0 || d.Outcome != Unclear || !strings.Contains(c.Verdict(), want) {
		t.Errorf("%+v: %s", d, c.Verdict())
	}
}

func TestPredictedClassesAloneAreComparedOnTheSharedRows(t *testing.T) {
	predicted := func(truth, predictions []uint16) *model.Dataset {
		return &model.Dataset{
			Task: model.Multiclass, Rows: len(truth), Classes: make([]model.Class, 3), Truth: truth, Predictions: predictions,
		}
	}
	old := predicted([]uint16{0, 1, 2, 2}, []uint16{0, 2, 1, 2})
	later := predicted([]uint16{2, 1, 0, 1}, []uint16{2, 1, 0, 0})
	later.BaselineRows = []uint32{2, 1, 0, model.NoRow}
	c := compareModels(t, OperatingPoint{}, old, later)[0]
	near(t, "accuracy", c.Of(Accuracy).Value, 1-1.0/3)
	if len(c.Defined()) != 1 || !c.IsPartial || c.Movers(0, 1) != nil {
		t.Errorf("%+v: %s", c.Differences(), c.Verdict())
	}
}

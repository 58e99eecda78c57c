package eval

import (
	"math"
	"slices"
	"strings"
	"testing"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/modeltest"
)

func evaluateAt(t *testing.T, share float64, point OperatingPoint, models ...*model.Dataset) *Evaluation {
	t.Helper()
	study, err := AtPrevalence(modeltest.Study(models...), share)
	if err != nil {
		t.Fatal(err)
	}
	return evaluate(t, point, study.Models...)
}

func eightRows() *model.Dataset {
	return modeltest.Binary("11010010", 0.9, 0.8, 0.7, 0.6, 0.55, 0.4, 0.3, 0.1)
}

// writtenOut returns a dataset with each row written out as often as its count says.
func writtenOut(data *model.Dataset, counts []float64) *model.Dataset {
	var rows []int
	for row, count := range counts {
		rows = append(rows, slices.Repeat([]int{row}, int(count))...)
	}
	return modeltest.RowsOf(data, rows)
}

func TestRestatedPrecisionFollowsBayesRule(t *testing.T) {
	weighted, unranked := eightRows(), eightRows()
	weighted.Weights = []float64{0.5, 2, 3, 1, 7, 0.1, 4, 9}
	unranked.Rows += 3
	unranked.Classes[0].Rows = []uint32{0, 1, 2, 4, 5, 6, 7, 8}
	unranked.Classes[0].Unranked = []uint32{3}
	unranked.Classes[0].UnrankedNegatives = []uint32{9, 10}
	for _, data := range []*model.Dataset{eightRows(), weighted, unranked} {
		for _, share := range []float64{0.001, 0.5, 0.9} {
			restated := evaluateAt(t, share, OperatingPoint{}, data).Models[0]
			own := evaluate(t, OperatingPoint{}, data).Models[0]
			found := share * own.Of(Recall)
			falseAlarms := (1 - share) * own.Counts.FP / own.Counts.Negatives()
			near(t, "prevalence", restated.Of(Prevalence), share)
			near(t, "precision", restated.Of(Precision), found/(found+falseAlarms))
			near(t, "TP", restated.Counts.TP, own.Counts.TP)
			near(t, "ROC AUC", restated.Of(ROCAUC), own.Of(ROCAUC))
			near(t, "recall's interval", restated.Interval(Recall).Low, own.Interval(Recall).Low)
		}
	}
}

func TestRestatedCountsEqualTheirRowsWrittenOut(t *testing.T) {
	counts := []float64{40, 25, 3, 30, 12, 60, 9, 200}
	counted := eightRows()
	counted.Weights = counts
	counted.AreCounts = true
	for _, share := range []float64{0.01, 0.9} {
		got := evaluateAt(t, share, OperatingPoint{}, counted).Models[0]
		want := evaluateAt(t, share, OperatingPoint{}, writtenOut(eightRows(), counts)).Models[0]
		sameValues(t, got.Values, want.Values)
		near(t, "size", got.Size(), want.Size())
	}
}

func TestHeavierNegativesAreNoMoreEvidence(t *testing.T) {
	counts := []float64{9, 9, 1, 9, 1, 9, 9, 25}
	restated := evaluateAt(t, 0.1, OperatingPoint{}, writtenOut(eightRows(), counts)).Models[0]
	nineTimesTheNegatives := []float64{9, 9, 9, 9, 9, 81, 9, 225}
	collected := evaluate(t, OperatingPoint{}, writtenOut(eightRows(), nineTimesTheNegatives)).Models[0]
	width := func(i metrics.Interval) float64 { return i.High - i.Low }
	for _, m := range []*Metric{AveragePrecision, Precision} {
		near(t, m.Key, restated.Of(m), collected.Of(m))
		if got, least := width(restated.Interval(m)), 1.2*width(collected.Interval(m)); got < least {
			t.Errorf("%s: the interval is %g wide, want at least %g", m.Key, got, least)
		}
	}
}

func TestGroupsTakeTheWeightsOfTheWhole(t *testing.T) {
	data := eightRows()
	data.Groups = &model.Groups{Names: []string{"a", "b"}, Of: []uint32{0, 0, 0, 0, 1, 1, 1, 1}}
	groups := evaluateAt(t, 0.1, OperatingPoint{}, data).Models[0].Groups
	near(t, "a", groups[0].Of(Prevalence), 3.0/(3+9))
	near(t, "b", groups[1].Of(Prevalence), 1.0/(1+27))
}

func TestRulePicksAtTheNewPrevalence(t *testing.T) {
	point := OperatingPoint{Rule: fallbackRule}
	near(t, "rare", evaluateAt(t, 0.01, point, eightRows()).Models[0].Threshold, 0.8)
	near(t, "common", evaluateAt(t, 0.9, point, eightRows()).Models[0].Threshold, 0.3)
}

func TestRestatedModelsWithEqualScoresOnTheirSharedRowsDoNotDiffer(t *testing.T) {
	old, later := pairedOn(eightRows(), eightRows(), []int{0, 1, 2, 3, 4, 5, 6, 7}, []int{0, 2, 3, 4, 5, 7})
	e := evaluateAt(t, 0.1, OperatingPoint{}, old, later)
	near(t, "the later model's prevalence", e.Models[1].Of(Prevalence), 0.1)
	if difference := e.Comparisons[0].Differences()[0].Value; math.Abs(difference) > 1e-12 {
		t.Errorf("the difference is %g", difference)
	}
}

func TestPrevalenceThatCannotApply(t *testing.T) {
	multilabel := eightRows()
	multilabel.Task = model.Multilabel
	for want, data := range map[string]*model.Dataset{
		"no row is positive":         modeltest.Binary("00", 0.9, 0.1),
		"no row is negative":         modeltest.Binary("11", 0.9, 0.1),
		"Choose one with --positive": multilabel,
		"cannot stand for":           eightRows(),
	} {
		if _, err := AtPrevalence(modeltest.Study(data), 1e-200); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, want %q", err, want)
		}
	}
}

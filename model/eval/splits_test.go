package eval

import (
	"testing"

	"scorelens/metrics"
	"scorelens/model"
)

func TestEverySplitIsCountedAtTheHeldOutThreshold(t *testing.T) {
	scores := []float64{0.4, 0.3, 0.2, 0.9, 0.8, 0.35}
	labels := []bool{true, true, false, true, false, false}
	splits := []uint32{0, 0, 0, 1, 1, 1}
	firstRows := func(n int) *model.Dataset {
		return &model.Dataset{
			Task: model.Binary, Rows: n, HasScores: true,
			Classes: []model.Class{{Scores: scores[:n], IsPositive: labels[:n]}},
			Groups:  &model.Groups{Names: []string{"test", "train"}, Of: splits[:n], Kind: model.Splits},
		}
	}
	data := firstRows(3)
	data.AllSplits = firstRows(6)
	result := evaluate(t, OperatingPoint{Rule: &Rule{Rule: metrics.BestF1, Text: "f1"}}, data).Models[0]
	if want := (metrics.Confusion{TP: 2, TN: 1}); result.Counts != want || result.Groups[0].Counts != want {
		t.Errorf("the headline has %v, and the test split %v", result.Counts, result.Groups[0].Counts)
	}
	if got := result.Groups[1].Counts; got != (metrics.Confusion{TP: 1, FP: 2}) {
		t.Errorf("the training split has %v", got)
	}
}

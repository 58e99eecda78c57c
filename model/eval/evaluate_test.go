package eval

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"scorelens/model"
	"scorelens/model/message"
	"scorelens/model/modeltest"

	"pgregory.net/rapid"
)

func TestDefaultThreshold(t *testing.T) {
	mirrored := modeltest.Binary("110", -1, -2, -3)
	mirrored.LowerIsPositive = true
	for want, data := range map[float64]*model.Dataset{
		0.5: modeltest.Binary("10", 1, 0),
		0:   modeltest.Binary("100", 2, -1, math.Inf(-1)),
		7:   modeltest.Binary("1100", 9, 7, 5, 3),
		-2:  mirrored,
	} {
		near(t, "threshold", evaluate(t, OperatingPoint{}, data).Models[0].Threshold, want)
	}
}

func TestNotes(t *testing.T) {
	backwards := make([]float64, 20)
	for i := range backwards {
		backwards[i] = float64(i) / 20
	}
	for want, data := range map[string]*model.Dataset{
		"":                                  modeltest.Binary("1010", 0.9, 0.8, 0.7, 0.1),
		"no-positives":                      modeltest.Binary("00", 0.9, 0.2),
		"no-negatives":                      modeltest.Binary("11", 0.9, 0.2),
		"inverted":                          modeltest.Binary("11111111110000000000", backwards...),
		"hard-labels":                       modeltest.Binary("1100", 1, 0, 0, 0),
		"accuracy-misleads never-predicted": modeltest.Binary("10000", 0.3, 0.2, 0.1, 0.1, 0.1),
	} {
		var codes []string
		for _, note := range evaluate(t, OperatingPoint{}, data).Notes() {
			codes = append(codes, note.Code)
		}
		if got := strings.Join(codes, " "); got != want {
			t.Errorf("notes %q, want %q", got, want)
		}
	}
}

func TestClassEqualsItsOwnFile(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data, point := modeltest.DrawMulticlass(t), OperatingPoint{Threshold: new(0.3)}
		var pooledLabels string
		var pooledScores []float64
		result := evaluate(t, point, data).Models[0]
		for i, class := range result.Classes {
			labels := ""
			for _, truth := range data.Truth {
				labels += map[bool]string{true: "1", false: "0"}[int(truth) == i]
			}
			own := modeltest.Binary(labels, data.Classes[i].Scores...)
			sameValues(t, class.Values, evaluate(t, point, own).Models[0].Values)
			pooledLabels, pooledScores = pooledLabels+labels, append(pooledScores, data.Classes[i].Scores...)
		}
		pooled := evaluate(t, point, modeltest.Binary(pooledLabels, pooledScores...)).Models[0]
		near(t, "micro AP", result.Of(MicroAP), pooled.Of(AveragePrecision))
	})
}

func TestGroupEqualsItsOwnFile(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data := modeltest.Draw(t)
		data.Groups = &model.Groups{Names: []string{"x", "y"}}
		data.Groups.Of = rapid.SliceOfN(rapid.Uint32Range(0, 1), data.Rows, data.Rows).Draw(t, "groups")
		data.Groups.Of[0], data.Groups.Of[1] = 0, 1
		for index, group := range evaluate(t, OperatingPoint{}, data).Models[0].Groups {
			var rows []int
			for row, of := range data.Groups.Of {
				if int(of) == index {
					rows = append(rows, row)
				}
			}
			sameValues(t, group.Values, evaluate(t, OperatingPoint{}, modeltest.RowsOf(data, rows)).Models[0].Values)
		}
	})
}

func TestCountsEqualRepeatedRows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data := modeltest.Draw(t)
		var rows []int
		for row := range data.Rows {
			n := rapid.IntRange(1, 3).Draw(t, "count")
			rows = append(rows, slices.Repeat([]int{row}, n)...)
			data.Weights = append(data.Weights, float64(n))
			data.AreCounts = true
		}
		counted := evaluate(t, OperatingPoint{}, data).Models[0]
		repeated := evaluate(t, OperatingPoint{}, modeltest.RowsOf(data, rows)).Models[0]
		sameValues(t, counted.Values, repeated.Values)
		sameValues(t, counted.Classes[0].Values, repeated.Classes[0].Values)
		near(t, "micro AP", counted.Of(MicroAP), repeated.Of(MicroAP))
	})
}

func TestMacroPrecisionCountsClassesThatAreNeverOrOnlyPredicted(t *testing.T) {
	data := &model.Dataset{
		Task: model.Multiclass, Rows: 3,
		Truth: []uint16{0, 0, 1}, Predictions: []uint16{0, 2, 0}, Classes: make([]model.Class, 3),
	}
	result := evaluate(t, OperatingPoint{}, data).Models[0]
	near(t, "precision", result.Of(Precision), (0.5+0+0)/3)
	near(t, "recall", result.Of(Recall), 0.25)
	near(t, "AP", result.Of(AveragePrecision), math.NaN())
}

func TestAPoorCutByHandIsNotCalledMisleadingAccuracy(t *testing.T) {
	data := modeltest.Binary("0100000000", 0.9, 0.4, 0.3, 0.3, 0.3, 0.2, 0.2, 0.2, 0.1, 0.1)
	for threshold, want := range map[float64]bool{0.15: false, 0.8: false, 0.95: true} {
		if got := evaluate(t, OperatingPoint{Threshold: &threshold}, data).Models[0].AccuracyMisleads(); got != want {
			t.Errorf("at %v: got %v", threshold, got)
		}
	}
	if !evaluate(t, OperatingPoint{}, data).Models[0].AccuracyMisleads() {
		t.Error("an accuracy of 0.8 that finds no positive was not called misleading")
	}
}

func TestComparisonFollowsRowsNotTheirOrder(t *testing.T) {
	old := modeltest.Binary("110100", 0.9, 0.4, 0.8, 0.3, 0.5, 0.1)
	inOrder := modeltest.Binary("110100", 0.9, 0.7, 0.2, 0.6, 0.65, 0.1)
	shuffled := modeltest.RowsOf(inOrder, []int{2, 0, 5, 1, 3, 4})
	inOrder.IsPaired, shuffled.IsPaired, shuffled.BaselineRows = true, true, []uint32{2, 0, 5, 1, 3, 4}
	comparisons := evaluate(t, OperatingPoint{}, old, inOrder, shuffled, old).Comparisons
	if len(comparisons) != 2 {
		t.Fatalf("%d comparisons: an unpaired model has none", len(comparisons))
	}
	for _, c := range comparisons {
		near(t, "difference", c.Of(AveragePrecision).Value, (1+1+0.75)/3-(1+0.5+0.6)/3)
		near(t, "interval", c.Of(AveragePrecision).Interval.Low, comparisons[0].Of(AveragePrecision).Interval.Low)
		if mover := c.Movers(0, 1)[0]; mover.Row != 1 || mover.FromRank != 4 || mover.ToRank != 2 {
			t.Errorf("moved most: %+v", mover)
		}
	}
}

func TestComparisonWithinAGroupEqualsItsOwnFiles(t *testing.T) {
	old := modeltest.Binary("110100", 0.9, 0.4, 0.8, 0.3, 0.5, 0.1)
	later := modeltest.Binary("110100", 0.9, 0.7, 0.2, 0.6, 0.65, 0.1)
	old.Groups = &model.Groups{Names: []string{"x", "y"}, Of: []uint32{1, 0, 0, 0, 0, 1}}
	later.Groups, later.IsPaired = old.Groups, true
	own := modeltest.RowsOf(later, []int{1, 2, 3, 4})
	own.IsPaired = true
	got, _ := evaluate(t, OperatingPoint{}, old, later).Comparisons[0].Within("x")
	want := evaluate(t, OperatingPoint{}, modeltest.RowsOf(old, []int{1, 2, 3, 4}), own).Comparisons[0]
	near(t, "difference", got.Of(AveragePrecision).Value, want.Of(AveragePrecision).Value)
	near(t, "interval", got.Of(AveragePrecision).Interval.High, want.Of(AveragePrecision).Interval.High)
}

func TestUnmetTargetOffersOneThatCanBeMet(t *testing.T) {
	rule, _ := ParseRule("precision=0.9", false)
	study := modeltest.Study(modeltest.Binary("011", 0.7, 0.6, 0.5))
	_, err := Evaluate(t.Context(), study, OperatingPoint{Rule: rule}, false)
	unmet, _ := errors.AsType[*message.UnmetError](err)
	if unmet == nil || !strings.HasSuffix(unmet.Message, "precision=0.666") {
		t.Errorf("got %v", err)
	}
}

func TestParseOperatingPoint(t *testing.T) {
	for text, isValid := range map[string]bool{
		"0.5": true, " -3e2": true, "16%": true, "inf": true, "F1": true,
		"precision = 90%": true, "recall=0.9 cautious": true, "top=10": true, "cost=1:5": true,
		"": false, "nan": false, "0,5": false, "f3": false, "f1=2": false, "top": false,
		"precision=90": false, "f1 cautious": false, "cost=1": false, "top=-1": false,
	} {
		if _, err := ParseOperatingPoint(text); (err == nil) != isValid {
			t.Errorf("%q: %v", text, err)
		}
	}
}

var near = modeltest.Near

func evaluate(t rapid.TB, point OperatingPoint, models ...*model.Dataset) *Evaluation {
	t.Helper()
	e, err := Evaluate(context.Background(), modeltest.Study(models...), point, true)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// sameValues compares every metric that a single class has, with its interval.
func sameValues(t rapid.TB, got, want Values) {
	t.Helper()
	near(t, "threshold", got.Threshold, want.Threshold)
	for _, m := range Metrics() {
		if m.AppliesToClass(model.Binary) {
			near(t, m.Key, got.Of(m), want.Of(m))
			near(t, m.IntervalKey(), got.Interval(m).Low, want.Interval(m).Low)
			near(t, m.IntervalKey(), got.Interval(m).High, want.Interval(m).High)
		}
	}
}

func TestSubsetAndRestEqualTheirOwnFiles(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data := modeltest.Draw(t)
		matches := rapid.SliceOfN(rapid.Bool(), data.Rows, data.Rows).Draw(t, "matches")
		matches[0], matches[1] = true, false
		rows := map[bool][]int{}
		partOf := make([]uint32, data.Rows)
		for row, isMatch := range matches {
			rows[isMatch] = append(rows[isMatch], row)
			if !isMatch {
				partOf[row] = InRest
			}
		}
		class := rapid.IntRange(0, len(data.Classes)-1).Draw(t, "class")
		subset, rest := evaluate(t, OperatingPoint{}, data).Models[0].Subset("some", class, partOf)
		for isMatch, got := range map[bool]Values{true: subset.Classes[class].Values, false: rest} {
			want := evaluate(t, OperatingPoint{}, modeltest.RowsOf(data, rows[isMatch])).Models[0]
			sameValues(t, got, want.Classes[class].Values)
		}
		near(t, "rows", float64(subset.Rows), float64(len(rows[true])))
	})
}

func TestClassesWithTheirOwnRowsAndUnrankedPositives(t *testing.T) {
	data := &model.Dataset{Task: model.Multilabel, HasScores: true, Rows: 6, Classes: []model.Class{
		{Name: "cat", Rows: []uint32{0, 2, 3}, Scores: []float64{0.9, 0.8, 0.7}, IsPositive: []bool{true, false, true}},
		{Name: "dog", Rows: []uint32{1, 4}, Scores: []float64{0.95, 0.6}, IsPositive: []bool{false, true}},
	}}
	data.Classes[1].Unranked = []uint32{5}
	data.Groups = &model.Groups{Names: []string{"day", "night"}, Of: []uint32{0, 0, 0, 1, 1, 1}}
	result := evaluate(t, OperatingPoint{}, data).Models[0]
	near(t, "cat's AP", result.Classes[0].Of(AveragePrecision), 5.0/6)
	near(t, "dog's AP", result.Classes[1].Of(AveragePrecision), 1.0/4)
	near(t, "dog's FN", result.Classes[1].Of(FalseNegatives), 1)
	near(t, "micro AP", result.Of(MicroAP), (1.0/2+2.0/4+3.0/5)/4)
	near(t, "dog's AP at night", result.Groups[1].Classes[1].Of(AveragePrecision), 1.0/2)
	data.Weights, data.AreCounts = []float64{1, 2, 3, 4, 5, 6}, true
	result = evaluate(t, OperatingPoint{}, data).Models[0]
	near(t, "size", result.Size(), 21)
	near(t, "size at night", result.Groups[1].Size(), 15)
}

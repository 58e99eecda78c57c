package model

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestDefaultThreshold(t *testing.T) {
	mirrored := binary("110", -1, -2, -3)
	mirrored.IsMirrored = true
	for want, data := range map[float64]*Dataset{
		0.5: binary("10", 1, 0),
		0:   binary("100", 2, -1, math.Inf(-1)),
		7:   binary("1100", 9, 7, 5, 3),
		-2:  mirrored,
	} {
		near(t, "threshold", evaluate(t, Operating{}, data).Models[0].Threshold, want)
	}
}

func TestNotes(t *testing.T) {
	backwards := make([]float64, 20)
	for i := range backwards {
		backwards[i] = float64(i) / 20
	}
	for want, data := range map[string]*Dataset{
		"":                                  binary("1010", 0.9, 0.8, 0.7, 0.1),
		"no-positives accuracy-misleads":    binary("00", 0.9, 0.2),
		"no-negatives accuracy-misleads":    binary("11", 0.9, 0.2),
		"inverted accuracy-misleads":        binary("11111111110000000000", backwards...),
		"hard-labels":                       binary("1100", 1, 0, 0, 0),
		"accuracy-misleads never-predicted": binary("100", 0.3, 0.2, 0.1),
	} {
		var codes []string
		for _, note := range evaluate(t, Operating{}, data).Notes() {
			codes = append(codes, note.Code)
		}
		if got := strings.Join(codes, " "); got != want {
			t.Errorf("notes %q, want %q", got, want)
		}
	}
}

func TestClassEqualsItsOwnFile(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data, operating := drawMulticlass(t), Operating{Threshold: new(0.3)}
		var pooledLabels string
		var pooledScores []float64
		result := evaluate(t, operating, data).Models[0]
		for i, class := range result.Classes {
			labels := ""
			for _, truth := range data.Truth {
				labels += map[bool]string{true: "1", false: "0"}[int(truth) == i]
			}
			sameFigures(t, class.Figures, evaluate(t, operating, binary(labels, data.Classes[i].Scores...)).Models[0].Figures)
			pooledLabels, pooledScores = pooledLabels+labels, append(pooledScores, data.Classes[i].Scores...)
		}
		near(t, "micro AP", result.MicroAP, evaluate(t, operating, binary(pooledLabels, pooledScores...)).Models[0].AveragePrecision)
	})
}

func TestGroupEqualsItsOwnFile(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data := rapid.OneOf(rapid.Custom(drawBinary), rapid.Custom(drawMulticlass)).Draw(t, "data")
		data.Groups = &Groups{Names: []string{"x", "y"}, Of: rapid.SliceOfN(rapid.Uint32Range(0, 1), data.Rows, data.Rows).Draw(t, "groups")}
		data.Groups.Of[0], data.Groups.Of[1] = 0, 1
		for index, group := range evaluate(t, Operating{}, data).Models[0].Groups {
			var rows []int
			for row, of := range data.Groups.Of {
				if int(of) == index {
					rows = append(rows, row)
				}
			}
			sameFigures(t, group.Figures, evaluate(t, Operating{}, rowsOf(data, rows)).Models[0].Figures)
		}
	})
}

func TestCountsEqualRepeatedRows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data := rapid.OneOf(rapid.Custom(drawBinary), rapid.Custom(drawMulticlass)).Draw(t, "data")
		var rows []int
		for row := range data.Rows {
			n := rapid.IntRange(1, 3).Draw(t, "count")
			rows, data.Weights, data.AreCounts = append(rows, slices.Repeat([]int{row}, n)...), append(data.Weights, float64(n)), true
		}
		counted, repeated := evaluate(t, Operating{}, data).Models[0], evaluate(t, Operating{}, rowsOf(data, rows)).Models[0]
		sameFigures(t, counted.Figures, repeated.Figures)
		sameFigures(t, counted.Classes[0].Figures, repeated.Classes[0].Figures)
		near(t, "micro AP", counted.MicroAP, repeated.MicroAP)
	})
}

func TestMacroMeansLeaveOutAbsentClassesButNotUnpredictedOnes(t *testing.T) {
	data := &Dataset{Task: Multiclass, Rows: 3, IsHard: true, Truth: []uint16{0, 0, 1}, Answers: []uint16{0, 2, 0}, Classes: make([]Class, 3)}
	result := evaluate(t, Operating{}, data).Models[0]
	near(t, "precision", result.Precision, 0.25)
	near(t, "recall", result.Recall, 0.25)
	near(t, "AP", result.AveragePrecision, math.NaN())
}

func TestComparisonFollowsRowsNotTheirOrder(t *testing.T) {
	old := binary("110100", 0.9, 0.4, 0.8, 0.3, 0.5, 0.1)
	inOrder := binary("110100", 0.9, 0.7, 0.2, 0.6, 0.65, 0.1)
	shuffled := rowsOf(inOrder, []int{2, 0, 5, 1, 3, 4})
	inOrder.IsPaired, shuffled.IsPaired, shuffled.BaselineRows = true, true, []uint32{2, 0, 5, 1, 3, 4}
	comparisons := evaluate(t, Operating{}, old, inOrder, shuffled, old).Comparisons
	if len(comparisons) != 2 {
		t.Fatalf("%d comparisons: an unpaired model has none", len(comparisons))
	}
	for _, c := range comparisons {
		near(t, "difference", c.Difference, (1+1+0.75)/3-(1+0.5+0.6)/3)
		near(t, "interval", c.Interval.Low, comparisons[0].Interval.Low)
		if mover := c.Movers(0, 1)[0]; mover.Row != 1 || mover.From != 4 || mover.To != 2 {
			t.Errorf("moved most: %+v", mover)
		}
	}
}

func TestComparisonWithinAGroupEqualsItsOwnFiles(t *testing.T) {
	old, later := binary("110100", 0.9, 0.4, 0.8, 0.3, 0.5, 0.1), binary("110100", 0.9, 0.7, 0.2, 0.6, 0.65, 0.1)
	old.Groups = &Groups{Names: []string{"x", "y"}, Of: []uint32{1, 0, 0, 0, 0, 1}}
	later.Groups, later.IsPaired = old.Groups, true
	own := rowsOf(later, []int{1, 2, 3, 4})
	own.IsPaired = true
	got, _ := evaluate(t, Operating{}, old, later).Comparisons[0].Within("x")
	want := evaluate(t, Operating{}, rowsOf(old, []int{1, 2, 3, 4}), own).Comparisons[0]
	near(t, "difference", got.Difference, want.Difference)
	near(t, "interval", got.Interval.High, want.Interval.High)
}

func TestUnmetTargetOffersOneThatCanBeMet(t *testing.T) {
	rule, _ := ParseRule("precision=0.9", false)
	_, err := Evaluate(context.Background(), &Study{Models: []*Dataset{binary("011", 0.7, 0.6, 0.5)}}, Operating{Rule: rule}, false)
	if unmet, _ := errors.AsType[*UnmetError](err); unmet == nil || !strings.HasSuffix(unmet.Message, "precision=0.666") {
		t.Errorf("got %v", err)
	}
}

func TestParseOperating(t *testing.T) {
	for text, isValid := range map[string]bool{
		"0.5": true, " -3e2": true, "16%": true, "inf": true, "F1": true, "precision = 90%": true, "recall=0.9 cautious": true, "top=10": true, "cost=1:5": true,
		"": false, "nan": false, "0,5": false, "f3": false, "precision=90": false, "f1 cautious": false, "cost=1": false, "top=-1": false,
	} {
		if _, err := ParseOperating(text); (err == nil) != isValid {
			t.Errorf("%q: %v", text, err)
		}
	}
}

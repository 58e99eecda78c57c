package plot

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/modeltest"
)

func TestPlotsOfManyClassesShowTheWorst(t *testing.T) {
	// Each class loses twice as many rows to the next one as its number.
	const classes, rowsEach = 15, 50
	data := &model.Dataset{Task: model.Multiclass, HasScores: true, Rows: classes * rowsEach}
	for class := range classes {
		data.Classes = append(data.Classes, model.Class{Name: strconv.Itoa(class), Scores: make([]float64, data.Rows)})
	}
	for row := range data.Rows {
		actual := row / rowsEach
		predicted := actual
		if row%rowsEach < 2*actual {
			predicted = (actual + 1) % classes
		}
		data.Truth = append(data.Truth, uint16(actual))
		data.Classes[predicted].Scores[row] = 1
	}
	e, err := eval.Evaluate(t.Context(), modeltest.Study(data), eval.OperatingPoint{}, false)
	if err != nil {
		t.Fatal(err)
	}
	curves, err := OfEvaluation(PrecisionRecall, e)
	var names []string
	for _, line := range curves.Lines {
		if line.Style != Guide {
			names = append(names, strings.Fields(line.Name)[0])
		}
	}
	if err != nil || !slices.Equal(names, []string{"14", "13", "12", "11", "10", "9"}) {
		t.Errorf("got the curves of %v, and error %v", names, err)
	}
	if !strings.Contains(curves.Subtitle, "95% CI") {
		t.Errorf("the subtitle %q does not say how the worst were chosen", curves.Subtitle)
	}
	matrix := OfClassMatrix(e.Models[0]).Matrix
	if matrix.CorrectCells != 12 {
		t.Errorf("%d cells are correct", matrix.CorrectCells)
	}
	if len(matrix.Actual) != 12 || matrix.Actual[0] != "14" || matrix.Predicted[12] != "3 others" {
		t.Errorf("got the rows %v and the columns %v", matrix.Actual, matrix.Predicted)
	}
	for i, cells := range matrix.Cells {
		total := 0.0
		for _, count := range cells {
			total += count
		}
		modeltest.Near(t, "the rows of class "+matrix.Actual[i], total, rowsEach)
	}
}

func TestStripsOfAFewClassesAreOfTheLowestAP(t *testing.T) {
	// The rare class has the lower AP, but the wider interval.
	data := &model.Dataset{Task: model.Multiclass, HasScores: true, Rows: 402}
	for _, name := range []string{"common", "other", "rare"} {
		data.Classes = append(data.Classes, model.Class{Name: name, Scores: make([]float64, data.Rows)})
	}
	for row := range data.Rows {
		actual := row / 200
		data.Truth = append(data.Truth, uint16(actual))
		if row >= 140 && row != 401 {
			data.Classes[actual].Scores[row] = 1
		}
	}
	e, err := eval.Evaluate(t.Context(), modeltest.Study(data), eval.OperatingPoint{}, false)
	if err != nil {
		t.Fatal(err)
	}
	if e.Models[0].WorstClasses()[0] != 0 {
		t.Fatal("the intervals give the same order as AP")
	}
	if strips, err := OfEvaluation(Strips, e); err != nil || !strings.HasSuffix(strips.Subtitle, "rare") {
		t.Errorf("got the subtitle %q, and error %v", strips.Subtitle, err)
	}
}

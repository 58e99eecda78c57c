package model

import (
	"context"
	"fmt"
	"math"
	"slices"

	"pgregory.net/rapid"
)

// memoryRows is a row source whose first row is on line 2.
type memoryRows [][]string

func (memoryRows) Columns() []string { return []string{"name", "size"} }
func (memoryRows) Line(row int) int  { return row + 2 }

func (m memoryRows) Fetch(_ context.Context, rows []int) (cells [][]string, _ error) {
	for _, row := range rows {
		cells = append(cells, m[row])
	}
	return cells, nil
}

func (m memoryRows) Scan(_ context.Context, visit func(int, [][]byte) error) error {
	var cells [][]byte
	for _, cell := range slices.Concat(m...) {
		cells = append(cells, []byte(cell))
	}
	return visit(0, cells)
}

func binary(labels string, scores ...float64) *Dataset {
	class := Class{Name: "1", Scores: scores}
	for _, label := range labels {
		class.IsPositive = append(class.IsPositive, label == '1')
	}
	return &Dataset{Name: "score", Task: Binary, Rows: len(scores), Classes: []Class{class}}
}

func evaluate(t rapid.TB, operating Operating, models ...*Dataset) *Evaluation {
	t.Helper()
	e, err := Evaluate(context.Background(), &Study{Models: models}, operating, true)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func drawScores(t *rapid.T, n int) []float64 {
	tenths := rapid.Map(rapid.IntRange(0, 10), func(i int) float64 { return float64(i) / 10 })
	return rapid.SliceOfN(rapid.OneOf(tenths, rapid.Float64Range(0, 1)), n, n).Draw(t, "scores")
}

func drawBinary(t *rapid.T) *Dataset {
	labels := rapid.StringMatching("[01]{2,40}").Draw(t, "labels")
	return binary(labels, drawScores(t, len(labels))...)
}

func drawMulticlass(t *rapid.T) *Dataset {
	n := rapid.IntRange(2, 40).Draw(t, "rows")
	data := &Dataset{Task: Multiclass, Rows: n, Truth: rapid.SliceOfN(rapid.Uint16Range(0, 2), n, n).Draw(t, "truth")}
	for _, name := range []string{"a", "b", "c"} {
		data.Classes = append(data.Classes, Class{Name: name, Scores: drawScores(t, n)})
	}
	return data
}

// rowsOf is the dataset that some of another's rows would be as a file of their own.
func rowsOf(data *Dataset, rows []int) *Dataset {
	part := &Dataset{Task: data.Task, Rows: len(rows), Classes: make([]Class, len(data.Classes))}
	for _, row := range rows {
		if data.Truth != nil {
			part.Truth = append(part.Truth, data.Truth[row])
		}
		for i, class := range data.Classes {
			part.Classes[i].Scores = append(part.Classes[i].Scores, class.Scores[row])
			if class.IsPositive != nil {
				part.Classes[i].IsPositive = append(part.Classes[i].IsPositive, class.IsPositive[row])
			}
		}
	}
	return part
}

func sameFigures(t rapid.TB, got, want Figures) {
	t.Helper()
	if a, b := fmt.Sprintf("%+.9f", got), fmt.Sprintf("%+.9f", want); a != b {
		t.Fatalf("figures differ:\n%s\n%s", a, b)
	}
}

func near(t rapid.TB, what string, got, want float64) {
	t.Helper()
	if math.IsNaN(got) != math.IsNaN(want) || math.Abs(got-want) > 1e-11 {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
}

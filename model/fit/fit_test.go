package fit

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"scorelens/model/message"
	"scorelens/model/table"
	"scorelens/samples"
)

func run(ctx context.Context, text string, settings Settings) (*Predictions, error) {
	source := &table.Source{Name: "t.csv", Stream: strings.NewReader(text)}
	defer source.Close()
	return Run(ctx, source, table.Options{}, settings)
}

func mustRun(t *testing.T, text string, settings Settings) *Predictions {
	t.Helper()
	result, err := run(t.Context(), text, settings)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func sample(name string) string {
	found, _ := samples.Find(name)
	return string(found.Text())
}

func TestProbabilitiesMatchScikitLearn(t *testing.T) {
	for _, want := range recorded[struct {
		Name, Model, CSV string
		Scale            bool
		Rows             []int
		Probabilities    [][]float64
	}](t, "fits.json") {
		t.Run(want.Name, func(t *testing.T) {
			settings := Defaults()
			settings.Target = "y"
			settings.Model = want.Model
			settings.Scale = want.Scale
			got := mustRun(t, want.CSV, settings)
			if !slices.Equal(got.Rows, want.Rows) {
				t.Fatalf("held out %v, want %v", got.Rows, want.Rows)
			}
			for i, row := range want.Probabilities {
				if !floats.EqualApprox(got.Probabilities[i], row, 1e-6) || got.Predicted[i] != floats.MaxIdx(row) {
					t.Errorf("row %d: got class %d from %v, want %v",
						got.Rows[i], got.Predicted[i], got.Probabilities[i], row)
				}
			}
		})
	}
}

// The iris sample holds scikit-learn's scores to six digits.
func TestIrisMeasurementsGiveTheIrisSample(t *testing.T) {
	settings := Settings{Target: "kind", Model: Logistic, TestSize: 0.3, Seed: 17}
	got := mustRun(t, sample("iris-measurements"), settings)
	lines := strings.Fields(sample("iris"))[1:]
	if len(got.Rows) != len(lines) || got.TrainRows != 105 || len(got.Ignored) != 0 {
		t.Fatalf("%d rows held out, %d trained on, ignored %q", len(got.Rows), got.TrainRows, got.Ignored)
	}
	for i, line := range lines {
		cells := strings.Split(line, ",")
		for class, cell := range cells[1:] {
			want, _ := strconv.ParseFloat(cell, 64)
			if got.Classes[got.Truth[i]] != cells[0] || math.Abs(got.Probabilities[i][class]-want) > 1e-6 {
				t.Errorf("got %s %v, want %s", got.Classes[got.Truth[i]], got.Probabilities[i], line)
			}
		}
	}
}

func countCorrect(p *Predictions) (correct int) {
	for i, truth := range p.Truth {
		if p.Predicted[i] == truth {
			correct++
		}
	}
	return correct
}

func TestDogs(t *testing.T) {
	settings := Settings{Target: "Порода", Model: KNN, K: 3, TestSize: 0.25, Seed: 42}
	held := mustRun(t, sample("dogs"), settings)
	if !slices.Equal(held.Rows, []int{2, 5, 10, 14}) || countCorrect(held) != 3 {
		t.Errorf("held out %v, with %d correct", held.Rows, countCorrect(held))
	}

	settings.OnTrainingRows = true
	settings.K = 1 // each row is its own neighbour
	seen := mustRun(t, sample("dogs"), settings)
	if !slices.Equal(seen.Rows, []int{0, 1, 3, 4, 6, 7, 8, 9, 11, 12, 13, 15}) || countCorrect(seen) != 12 {
		t.Errorf("trained on %v, with %d correct", seen.Rows, countCorrect(seen))
	}
}

func TestAHeldOutRowDoesNotAffectTheModel(t *testing.T) {
	settings := Settings{Target: "3", Model: Logistic, TestSize: 0.25, Seed: 42}
	before := mustRun(t, sample("dogs"), settings)
	after := mustRun(t, strings.Replace(sample("dogs"), "16,41", "900,-7", 1), settings)
	if slices.Equal(before.Probabilities[0], after.Probabilities[0]) ||
		!reflect.DeepEqual(before.Probabilities[1:], after.Probabilities[1:]) {
		t.Errorf("changing the first held-out row changed the probabilities from %v to %v",
			before.Probabilities, after.Probabilities)
	}
}

// tableOf writes twelve rows of two classes.
func tableOf(header string, line func(row int, x float64, class int) string) string {
	lines := []string{header}
	for row := range 12 {
		lines = append(lines, line(row, float64(row*7%12)+0.5, row/6))
	}
	return strings.Join(lines, "\n")
}

func TestFormattingAndIDColumnsDoNotChangeTheResult(t *testing.T) {
	settings := Defaults()
	settings.Target = "y"
	plain := func(_ int, x float64, class int) string { return fmt.Sprintf("%v,%d", x, class) }
	numbered := func(row int, x float64, class int) string { return fmt.Sprintf("%d,%v,%d", row, x, class) }
	want := mustRun(t, tableOf("x,y", plain), settings)
	for name, text := range map[string]string{
		"an unnamed index": tableOf(",x,y", numbered),
		"a saved index":    tableOf("Unnamed: 0,x,y", numbered),
		"R's row names":    tableOf("x,y", numbered),
		"an id":            tableOf("PassengerId,x,y", numbered),
		"decimal commas": tableOf("x;y", func(_ int, x float64, class int) string {
			return strings.Replace(fmt.Sprintf("%v;%d", x, class), ".", ",", 1)
		}),
		"0 and 0.0 as one class": tableOf("y,x", func(row int, x float64, class int) string {
			return fmt.Sprintf("%.*f,%v", row%2, float64(class), x)
		}),
		"None as a class": tableOf("x,y", func(_ int, x float64, class int) string {
			return fmt.Sprintf("%v,%s", x, []string{"Fraud", "None"}[class])
		}),
		"mixed case and spaces": tableOf("x,y", func(row int, x float64, class int) string {
			return fmt.Sprintf("%v,%s", x, [][]string{{"cat", " CAT"}, {"dog", "Dog "}}[class][row%2])
		}),
	} {
		got := mustRun(t, text, settings)
		if !reflect.DeepEqual(got.Probabilities, want.Probabilities) {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

func TestBadTablesAndSettingsAreErrors(t *testing.T) {
	const good = "x,z,y\n1,1,a\n2,2,a\n3,1,a\n4,2,a\n5,1,b\n6,2,b\n7,1,b\n8,2,b\n"
	var manyClasses strings.Builder
	for class := range 30_000 {
		fmt.Fprintf(&manyClasses, "1,%d\n", class)
	}
	with := func(old, replacement string) string { return strings.ReplaceAll(good, old, replacement) }
	rareClass := good + "9,1,c\n9,2,c\n" + strings.Repeat("1,1,a\n", 90)
	knn := func(k int) func(*Settings) {
		return func(s *Settings) {
			s.Model = KNN
			s.K = k
		}
	}
	for _, test := range []struct {
		text   string
		change func(*Settings)
		want   string
	}{
		{text: with("3,1", "3,red"), want: `line 4, column "z": "red" is not a number`},
		{text: with("3,1", "3,"), want: `line 4, column "z": the cell is empty`},
		{text: with("3,1", "NA,1"), want: `line 4, column "x": "NA" is a missing value`},
		{text: with("3,1", "3,-inf"), want: `line 4, column "z": "-inf" is too large`},
		{text: with("3,1,a", "3,1,"), want: `line 4, column "y": the cell is empty`},
		{text: with("3,1,a", "3,1,c"), want: `line 4, column "y": class "c" has only one row`},
		{text: with(",b", ",\xe0"), want: "--encoding"},
		{text: with(",b", ",a"), want: `every row is of class "a"`},
		{text: "x,y\n1,2\n2,2\n3,2.5\n4,2.5\n", want: `line 4, column "y": "2.5" is a quantity`},
		{text: "x,y\n1,\n2,NA\n", want: `line 2, column "y": the cell is empty`},
		{text: "x,y\n" + manyClasses.String(), want: "30000 different values"},
		{text: "id,y\n1,a\n2,b\n", want: "no feature"},
		{text: rareClass, change: func(s *Settings) { s.TestSize = 0.95 }, want: `leaves no row of class`},
		{text: good, change: func(s *Settings) { s.Target = "kind" }, want: "x, z, y"},
		{text: good, change: func(s *Settings) { s.Target = "4" }, want: "x, z, y"},
		{text: good, change: func(s *Settings) { s.Target = "" }, want: "--target"},
		{text: good, change: knn(7), want: "--k 7 asks for more neighbours than the 6 training rows"},
		{text: good, change: knn(0), want: "--k 0"},
		{text: good, change: func(s *Settings) { s.Model = "forest" }, want: `"forest" is not known`},
		{text: good, change: func(s *Settings) { s.TestSize = 25 }, want: "--test-size 25"},
		{text: good, change: func(s *Settings) { s.TestSize = math.NaN() }, want: "--test-size NaN"},
		{text: good, change: func(s *Settings) { s.TestSize = 0.1 }, want: "Raise --test-size"},
		{text: good, change: func(s *Settings) { s.TestSize = 0.8 }, want: "Lower --test-size"},
	} {
		settings := Defaults()
		settings.Target = "y"
		if test.change != nil {
			test.change(&settings)
		}
		_, err := run(t.Context(), test.text, settings)
		fault, ok := errors.AsType[*message.Error](err)
		if !ok || fault.File != "t.csv" || fault.Remedy == "" || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want an error with %s", err, test.want)
		}
	}
}

func TestBothModelsCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	train := matrix{[]float64{0, 1, 2, 3}, 1}
	labels := []int{0, 0, 1, 1}
	_, logisticErr := logisticProbabilities(ctx, train, labels, 2, train)
	_, neighboursErr := neighbourVotes(ctx, train, labels, 2, train, 1)
	if !errors.Is(logisticErr, context.Canceled) || !errors.Is(neighboursErr, context.Canceled) {
		t.Errorf("got %v and %v", logisticErr, neighboursErr)
	}
}

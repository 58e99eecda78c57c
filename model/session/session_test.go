package session

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/load"
	"scorelens/model/modeltest"
)

func TestEveryPressChangesTheCountsAndTypesBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data := modeltest.DrawBinary(t)
		scale := rapid.SampledFrom([]float64{1, -1, 1e-300, 12345.678, -1e300}).Draw(t, "scale")
		for i := range data.Classes[0].Scores {
			data.Classes[0].Scores[i] *= scale
		}
		s := New(evaluate(t, data))
		s.Step(keyStops)
		for before := s.Cut(); before != s.View.Ranking.FlagAll(); before = s.Cut() {
			s.Step(-1)
			typed, _ := eval.ParseNumber(format.Exact(s.Threshold()))
			if want := s.View.Ranking.Lower(before); s.Cut() != want || s.View.Ranking.CutAt(typed) != want {
				t.Fatalf("from %v to %v at %v", before, s.Cut(), typed)
			}
		}
	})
}

func TestListedScoresNeverRoundUp(t *testing.T) {
	view := &View{Data: &model.Dataset{}, Rows: 100}
	for score, want := range map[float64]string{
		0.499999: "0.4999", 0.500001: "0.5000", 0.5: "0.5", -1.23456: "-1.235", 3.00001e-9: "3e-09",
	} {
		if got := view.FormatScore(score); got != want {
			t.Errorf("%v is formatted as %s, want %s", score, got, want)
		}
	}
}

func TestSteppingThroughPositives(t *testing.T) {
	s := New(evaluate(t, modeltest.Binary("101101", 0.9, 0.8, 0.6, 0.6, 0.55, 0.1)))
	for _, step := range []struct {
		by   int
		want float64
	}{{1, 0.1}, {1, 0.1}, {-1, 0.6}, {-1, 0.9}, {-1, 0.9}, {9, 0.1}} {
		s.StepPositives(step.by)
		near(t, "threshold", s.Threshold(), step.want)
	}
}

func entries(r *metrics.Ranking) (all []metrics.Entry) {
	for place := range r.Places(0, r.Len()) {
		all = append(all, r.Entry(place))
	}
	return all
}

func TestEditsEqualAFreshLoadAndUndoRestores(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data := modeltest.DrawBinary(t)
		original := New(evaluate(t, data)).View
		view, states := original, [][]metrics.Entry{entries(original.Ranking)}
		for range rapid.IntRange(1, 15).Draw(t, "edits") {
			entry := rapid.SampledFrom(entries(view.Ranking)).Draw(t, "row")
			next := rapid.SampledFrom([]*View{
				view.Flip(entry), view.Remove(entry), view.Move(entry, 1), view.Move(entry, -3),
				view.Add(entry, true), view.Add(entry, false), view.Undo().Redo(),
			}).Draw(t, "edit")
			if next.Edits() > view.Edits() {
				states = append(states, entries(next.Ranking))
			}
			view = next

			// The edited data, rebuilt from the file's rows and the list of changes.
			fresh := modeltest.Binary("")
			for _, entry := range entries(view.Ranking) {
				want, isChanged := view.Changed()[entry.Row]
				if !isChanged {
					want.Score, want.IsPositive = data.ScoreAndLabel(0, entry.Row)
				}
				class := &fresh.Classes[0]
				class.Scores = slices.Insert(class.Scores, 0, want.Score)
				class.IsPositive = slices.Insert(class.IsPositive, 0, want.IsPositive)
				fresh.Rows++
			}
			sameValues(t, view.At(0.5), New(evaluate(t, fresh)).View.At(0.5))
		}
		sameValues(t, view.Reset().At(0.5), original.At(0.5))
		for _, want := range slices.Backward(states) {
			if got := entries(view.Ranking); !slices.Equal(got, want) {
				t.Fatalf("after undo %v, want %v", got, want)
			}
			view = view.Undo()
		}
	})
}

func TestMovePassesOneRow(t *testing.T) {
	view := New(evaluate(t, modeltest.Binary("1010", 0.9, 0.8, 0.7, 0.1))).View
	third := view.Ranking.Entry(view.Ranking.Place(2))
	up := view.Move(third, 1)
	near(t, "AP after moving up", up.Of(eval.AveragePrecision), 1)
	near(t, "AP after moving down", view.Move(third, -1).Of(eval.AveragePrecision), 0.75)
	if moved, _ := up.Current(third); moved.Score != 0.85 || up.Move(third, 1).Move(third, 1).Edits() != 2 {
		t.Errorf("moved to %v; a row alone at the top should stay", moved.Score)
	}
}

func TestListingSearchesAndOrders(t *testing.T) {
	loader := load.New(load.Input{Name: "pets", Stream: strings.NewReader(`name,size,label,score
Ёж,1,0,0.9
cat,20.5,1,0.8
Catfish,3,1,0.7
dog,40,0,0.6
ёрш,5,1,0.1
`)})
	defer loader.Close()
	study, err := loader.Load(t.Context(), load.Options{})
	if err != nil {
		t.Fatal(err)
	}
	view := New(evaluate(t, study.Models[0])).View
	for _, c := range []struct {
		search  Search
		byCost  bool
		outcome metrics.Outcome
		want    string
	}{
		{"", false, metrics.TP, "124"},
		{"", true, metrics.TP, "142"},
		{"CAT", false, metrics.TP, "12"},
		{"5", true, metrics.TP, "14"},
		{"ёж", false, metrics.FP, "0"},
		{"", false, metrics.TN, ""},
	} {
		matches, err := c.search.Match(t.Context(), view.Data)
		if err != nil {
			t.Fatal(err)
		}
		rows, total := view.List(matches, c.byCost).Page(c.outcome, Series{View: view}.Flagged(), 0, 9)
		got := ""
		for _, row := range rows {
			got += strconv.Itoa(row.Row)
		}
		if got != c.want || total != len(c.want) {
			t.Errorf("%+v lists rows %q of %d", c, got, total)
		}
	}
}

var near = modeltest.Near

func evaluate(t rapid.TB, data *model.Dataset) *eval.Evaluation {
	t.Helper()
	e, err := eval.Evaluate(context.Background(), modeltest.Study(data), eval.OperatingPoint{}, true)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func sameValues(t rapid.TB, got, want eval.Values) {
	t.Helper()
	for _, m := range eval.Metrics() {
		near(t, m.Key, got.Of(m), want.Of(m))
		near(t, m.IntervalKey(), got.Interval(m).Low, want.Interval(m).Low)
	}
}

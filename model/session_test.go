package model

import (
	"context"
	"math"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"scorelens/metrics"
	"scorelens/model/filter"
	"scorelens/model/words"
)

func TestEveryPressChangesTheCountsAndTypesBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data := drawBinary(t)
		scale := rapid.SampledFrom([]float64{1, -1, 1e-300, 12345.678, -1e300}).Draw(t, "scale")
		for i := range data.Classes[0].Scores {
			data.Classes[0].Scores[i] *= scale
		}
		s := NewSession(evaluate(t, Operating{}, data))
		s.Step(keyStops)
		for before := s.Cut(); before != s.View.Ranking.Everything(); before = s.Cut() {
			s.Step(-1)
			typed, _ := ParseNumber(words.Exact(s.Threshold()))
			if want := s.View.Ranking.Lower(before); s.Cut() != want || s.View.Ranking.CutAt(typed) != want {
				t.Fatalf("from %v to %v at %v", before, s.Cut(), typed)
			}
		}
	})
}

func TestRoundDown(t *testing.T) {
	for value, want := range map[float64]float64{0.66666: 0.666, 0.52: 0.52, 0.99999: 0.999, -0.12301: -0.124, -0.99999: -1, 123456: 123000, 0: 0, math.Inf(1): math.Inf(1)} {
		if got := RoundDown(value, 3); got != want {
			t.Errorf("%v rounds down to %v, want %v", value, got, want)
		}
	}
}

func TestListedScoresNeverRoundUp(t *testing.T) {
	view := &View{Data: &Dataset{}, Rows: 100}
	for score, want := range map[float64]string{0.499999: "0.4999", 0.500001: "0.5000", 0.5: "0.5", -1.23456: "-1.235", 3.00001e-9: "3e-09"} {
		if got := view.SpellScore(score); got != want {
			t.Errorf("%v is spelled %s, want %s", score, got, want)
		}
	}
}

func TestSteppingThroughPositives(t *testing.T) {
	s := NewSession(evaluate(t, Operating{}, binary("101101", 0.9, 0.8, 0.6, 0.6, 0.55, 0.1)))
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
		data := drawBinary(t)
		original := evaluate(t, Operating{}, data).View(Focus{Group: AllRows})
		view, states := original, [][]metrics.Entry{entries(original.Ranking)}
		for range rapid.IntRange(1, 15).Draw(t, "edits") {
			entry := rapid.SampledFrom(entries(view.Ranking)).Draw(t, "row")
			next := rapid.SampledFrom([]*View{
				view.Flip(entry), view.Remove(entry), view.Move(entry, 1), view.Move(entry, -3), view.Add(entry, true), view.Add(entry, false), view.Undo().Redo(),
			}).Draw(t, "edit")
			if next.Edits() > view.Edits() {
				states = append(states, entries(next.Ranking))
			}
			view = next

			// The edited data, rebuilt from the file's rows and the list of changes.
			fresh := binary("")
			for _, entry := range entries(view.Ranking) {
				want, isChanged := view.Changed()[entry.Row]
				if !isChanged {
					want = metrics.Entry{IsPositive: data.Classes[0].IsPositive[entry.Row], Score: data.Classes[0].Scores[entry.Row]}
				}
				class := &fresh.Classes[0]
				class.Scores, class.IsPositive, fresh.Rows = slices.Insert(class.Scores, 0, want.Score), slices.Insert(class.IsPositive, 0, want.IsPositive), fresh.Rows+1
			}
			sameFigures(t, view.At(0.5), evaluate(t, Operating{Threshold: new(0.5)}, fresh).Models[0].Figures)
		}
		sameFigures(t, view.Reset().At(0.5), original.At(0.5))
		for _, want := range slices.Backward(states) {
			if got := entries(view.Ranking); !slices.Equal(got, want) {
				t.Fatalf("after undo %v, want %v", got, want)
			}
			view = view.Undo()
		}
	})
}

func TestMovePassesOneRow(t *testing.T) {
	view := evaluate(t, Operating{}, binary("1010", 0.9, 0.8, 0.7, 0.1)).View(Focus{Group: AllRows})
	third := view.Ranking.Entry(view.Ranking.Place(2))
	up := view.Move(third, 1)
	near(t, "AP after moving up", up.Summary().AveragePrecision, 1)
	near(t, "AP after moving down", view.Move(third, -1).Summary().AveragePrecision, 0.75)
	if moved, _ := up.Current(third); moved.Score != 0.85 || up.Move(third, 1).Move(third, 1).Edits() != 2 {
		t.Errorf("moved to %v; a row alone at the top should stay", moved.Score)
	}
}

func TestListingFiltersAndOrders(t *testing.T) {
	data := binary("01101", 0.9, 0.8, 0.7, 0.6, 0.1)
	data.Source = memoryRows{{"Ёж", "1"}, {"cat", "20,5"}, {"Catfish", "3"}, {"dog", "40"}, {"ёрш", "5"}}
	view := evaluate(t, Operating{}, data).View(Focus{Group: AllRows})
	for _, c := range []struct {
		filter  string
		byCost  bool
		outcome Outcome
		want    string
	}{
		{"", false, TP, "124"}, {"", true, TP, "142"}, {"CAT", false, TP, "12"}, {"name=cat", false, TP, "1"},
		{"size>=5", true, TP, "14"}, {"size<5", false, FP, "0"}, {"ёж", false, FP, "0"}, {"", false, TN, ""},
	} {
		listing, err := view.List(context.Background(), filter.Parse(c.filter, data.Source.Columns()), c.byCost)
		if err != nil {
			t.Fatal(err)
		}
		places, total := listing.Page(c.outcome, view.Ranking.Everything(), 0, 9)
		got := ""
		for _, place := range places {
			got += strconv.Itoa(view.Ranking.Entry(place).Row)
		}
		if got != c.want || total != len(c.want) {
			t.Errorf("%+v lists rows %q of %d", c, got, total)
		}
	}
}

func TestStretchesShareOutTheLoss(t *testing.T) {
	data := binary("")
	for i := range 5000 {
		class := &data.Classes[0]
		class.Scores, class.IsPositive, data.Rows = append(class.Scores, float64(-i)), append(class.IsPositive, i%7 == 1), i+1
	}
	view, lost := evaluate(t, Operating{}, data).View(Focus{Group: AllRows}), 0.0
	var ends []float64
	for _, stretch := range view.Stretches(6) {
		lost, ends = lost+stretch.Loses, append(ends, stretch.Last)
	}
	near(t, "loss", lost, 1-view.Summary().AveragePrecision)
	if !slices.Equal(ends, []float64{10, 100, 1000, 5000}) {
		t.Errorf("stretches end at %v", ends)
	}
}

func TestAreaUnderTheDrawnCurveIsAP(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data := drawBinary(t)
		data.Classes[0].IsPositive[0] = true
		view, area := evaluate(t, Operating{}, data).View(Focus{Group: AllRows}), 0.0
		points := view.StepCurve()
		for i, point := range points[1:] {
			area += (point.X - points[i].X) * point.Y
		}
		near(t, "area", area, view.Summary().AveragePrecision)
	})
}

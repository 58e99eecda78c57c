package session

import (
	"testing"

	"pgregory.net/rapid"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/modeltest"
)

func TestThresholdTakesOverFromThePredictionsAndResetGoesBack(t *testing.T) {
	data := modeltest.WithPredictions(modeltest.Binary("101100", 0.9, 0.8, 0.7, 0.3, 0.2, 0.1), "101101")
	s := New(evaluate(t, data))
	predicted := metrics.Confusion{TP: 3, FP: 1, TN: 2}
	expect := func(when, criterion string, counts metrics.Confusion) {
		t.Helper()
		if got := s.Series(); got.Criterion() != criterion || got.Counts() != counts || s.Values().Counts != counts {
			t.Errorf("%s: %s with %+v", when, got.Criterion(), got.Counts())
		}
	}
	expect("at first", "the file's own predictions", predicted)
	s.Step(1)
	expect("one step above four rows", "score ≥ 0.7", metrics.Confusion{TP: 2, FP: 1, FN: 1, TN: 2})
	s.ResetThreshold()
	expect("after a reset", "the file's own predictions", predicted)
	s.SlideTo(0.3)
	expect("at the starting cut", "score ≥ 0.3", predicted)
	s.ResetThreshold()
	s.Show(s.View.Flip(s.View.Ranking.Entry(s.View.Ranking.Place(1))))
	expect("with a flip", "the file's own predictions", metrics.Confusion{TP: 3, FP: 1, FN: 1, TN: 1})
	s.Show(s.View.Remove(s.View.Ranking.Entry(s.View.Ranking.Place(5))))
	expect("without a row", "score ≥ 0.3", metrics.Confusion{TP: 4, TN: 1})
	s.Show(s.View.Reset())
	expect("after undoing it", "the file's own predictions", predicted)
}

func TestListedRowsAreThoseThatThePredictionsCount(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := New(evaluate(t, modeltest.DrawWithPredictions(t)))
		listing := s.View.List(nil, rapid.Bool().Draw(t, "by cost"))
		flagged := s.Series().Flagged()
		for _, outcome := range metrics.Outcomes {
			rows, total := listing.Page(outcome, flagged, 1, 100)
			near(t, outcome.String(), float64(total), outcome.Of(s.Values().Counts))
			near(t, "rows after the first", float64(len(rows)), float64(max(total-1, 0)))
			for _, row := range rows {
				if got := flagged.Outcome(s.View.Ranking.Find(row.Entry)); got != outcome {
					t.Fatalf("a %v is listed as %v", got, outcome)
				}
			}
		}
	})
}

// The report reads the evaluation's counts, and the commands export and plot AllSeries.
func TestANewSessionCountsAsTheCommandsDo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		draw := rapid.SampledFrom([]func(*rapid.T) *model.Dataset{modeltest.Draw, modeltest.DrawWithPredictions})
		s := New(evaluate(t, draw.Draw(t, "kind of dataset")(t)))
		s.Step(rapid.IntRange(-2, 2).Draw(t, "steps"))
		s.ResetThreshold()
		for class, exported := range AllSeries(s.Evaluation) {
			s.Show(exported.View)
			want := s.Result().Classes[class].Counts
			for _, got := range []metrics.Confusion{exported.Counts(), s.Values().Counts, s.CountsOf(s.View.Focus)} {
				if got != want {
					t.Fatalf("class %d has %+v, but the report has %+v", class, got, want)
				}
			}
			if s.Series().Flagged() != exported.Flagged() {
				t.Fatalf("class %d flags other rows than its export", class)
			}
		}
	})
}

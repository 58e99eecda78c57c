package eval

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"scorelens/model"
	"scorelens/model/modeltest"
)

// modelsOfSkill makes paired synthetic models, whose positives score higher by each skill.
func modelsOfSkill(seed uint64, skills ...float64) []*model.Dataset {
	const copies = 150
	labels := strings.Repeat("100", copies)
	random := rand.New(rand.NewPCG(seed, 0))
	var models []*model.Dataset
	for i, skill := range skills {
		scores := make([]float64, len(labels))
		for row := range scores {
			scores[row] = random.NormFloat64() + skill*float64(labels[row]-'0')
		}
		data := modeltest.Binary(labels, scores...)
		data.Name, data.IsPaired = fmt.Sprint("m", i), i > 0
		models = append(models, data)
	}
	return models
}

func checkNotWorse(t *testing.T, e *Evaluation, margin float64) []Check {
	t.Helper()
	checks, err := e.CheckNotWorse(margin)
	if err != nil {
		t.Fatal(err)
	}
	return checks
}

func TestWithoutAMarginAModelFailsJustWhenItsOutcomeIsWorse(t *testing.T) {
	seen := map[Outcome]int{}
	for seed := range uint64(30) {
		e := evaluate(t, OperatingPoint{}, modelsOfSkill(seed, 1.5, 1.5, 1.1, 0.5, 2.5)...)
		for i, check := range checkNotWorse(t, e, 0) {
			outcome := e.Comparisons[i].Of(AveragePrecision).Outcome
			seen[outcome]++
			if check.HasPassed == (outcome == Worse) {
				t.Errorf("the outcome is %s, but %s", outcome, check.Text)
			}
		}
	}
	if len(seen) != 3 {
		t.Errorf("only the outcomes %v were tried", seen)
	}
}

func TestAMarginFailsOnlyWhenTheWholeIntervalIsBeyondIt(t *testing.T) {
	e := evaluate(t, OperatingPoint{}, modelsOfSkill(1, 2, 0.5)...)
	leastLoss := -e.Comparisons[0].Of(AveragePrecision).Interval.High
	if checkNotWorse(t, e, leastLoss-1e-6)[0].HasPassed || !checkNotWorse(t, e, leastLoss+1e-6)[0].HasPassed {
		t.Errorf("the gate does not turn at a margin of %v", leastLoss)
	}
}

func TestManyEqualModelsSeldomFailByChance(t *testing.T) {
	const trials = 200
	failures := 0
	for seed := range uint64(trials) {
		e := evaluate(t, OperatingPoint{}, modelsOfSkill(seed, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1)...)
		if Unmet(checkNotWorse(t, e, 0)) != nil {
			failures++
		}
	}
	if failures > trials/20 {
		t.Errorf("%d of %d trials failed", failures, trials)
	}
}

func TestTheLeaderboardMarksOnlyAModelThatHasTheBaselinesRows(t *testing.T) {
	models := modelsOfSkill(1, 1, 2, 0, 9)
	models[3].IsPaired = false
	board := evaluate(t, OperatingPoint{}, models...).Leaderboard()
	for i, entry := range board.Entries {
		if entry.IsBest != (i == 1) {
			t.Errorf("%s: IsBest is %v", entry.Name, entry.IsBest)
		}
	}
	want := "Against m0, m1 is better and m2 is worse, allowing for 2 comparisons. m3 cannot be compared with m0 in AP."
	if got := board.Summary(); !strings.HasPrefix(got, "m1 has the highest AP") || !strings.HasSuffix(got, want) {
		t.Error(got)
	}
}

func TestANoteOfManyModelsIsSaidOnce(t *testing.T) {
	notes := evaluate(t, OperatingPoint{}, modelsOfSkill(1, 2, -2, -1, -1.5)...).modelNotes()
	if len(notes) != 1 || !strings.HasPrefix(notes[0].Message, "m1: ") || !strings.HasSuffix(notes[0].Message, "m2, m3.") {
		t.Error(notes)
	}
}

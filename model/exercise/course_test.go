package exercise

import (
	"slices"
	"strings"
	"testing"
)

func solve(c *Course) {
	for !c.Attempt.IsOver() {
		c.Answer(c.Attempt.Current().Exact)
	}
}

func TestTheLevelRisesAsExercisesAreSolved(t *testing.T) {
	c := NewCourse(1, Matrix)
	var met []Level
	for level, found := Matrix, true; found; level, found = c.NextLevel() {
		if len(met) > 0 {
			c.GoTo(level)
		}
		met = append(met, level)
		solve(c)
	}
	want := []Level{
		Matrix, PrecisionRecall, PrecisionRecall, AveragePrecision, AveragePrecision, Ties, Ties, Compare, Final,
	}
	if !slices.Equal(met, want) {
		t.Errorf("the levels were %v", met)
	}
}

func TestOnlyAnExerciseThatWasAnsweredCounts(t *testing.T) {
	answerWrongly := func(times int) func(*Course) {
		return func(c *Course) {
			for range times {
				c.Answer("99/2")
			}
		}
	}
	for name, test := range map[string]struct {
		level  Level
		before func(*Course)
		counts bool
	}{
		"two wrong tries":          {Matrix, answerWrongly(2), true},
		"three wrong tries":        {Matrix, answerWrongly(3), false},
		"the working":              {Compare, (*Course).ShowWorking, false},
		"a wrong try at the final": {Final, answerWrongly(1), false},
		"a typing error there":     {Final, func(c *Course) { c.Answer("(1+") }, true},
	} {
		c := NewCourse(2, test.level)
		test.before(c)
		solve(c)
		if c.IsFinished(test.level) != test.counts {
			t.Errorf("after %s, the record is %+v", name, c.Records[test.level])
		}
	}
}

func TestLeavingALevelNeitherSolvesItNorGivesBackTries(t *testing.T) {
	c := NewCourse(3, Final)
	c.Skip()
	c.Answer("99/2")
	c.GoTo(Ties)
	c.GoTo(Final)
	if c.Attempt.WrongTries != 1 || c.Records[Final] != (Record{Dealt: 2, Skipped: 1}) {
		t.Errorf("%d wrong tries, and %+v", c.Attempt.WrongTries, c.Records[Final])
	}
}

func TestAnAnswerThatIsNearlyRightUsesNoTry(t *testing.T) {
	q := Question{Kind: Precision, Answer: 2.0 / 3}
	for typed, want := range map[string]string{"0.7": "more digits", "67": "%", "2/": "missing"} {
		if verdict := q.Judge(typed); verdict.IsRight || verdict.IsWrong || !strings.Contains(verdict.Reply, want) {
			t.Errorf("%s gets %+v", typed, verdict)
		}
	}
}

func TestAFractionIsDiagnosedAsItIsWritten(t *testing.T) {
	q := Question{Kind: Precision, Answer: 2.0 / 5}
	q.addFraction(StopsShort, 1, 4, "You stopped short.")
	q.addFraction(AllRows, 2, 8, "You divided by all.")
	for typed, want := range map[string]string{
		"1/4": "You stopped short.", "2 / 8": "You divided by all.", "0.25": "Perhaps you stopped short.",
	} {
		if got := q.Judge(typed).Reply; got != want {
			t.Errorf("%s gets %q, want %q", typed, got, want)
		}
	}
}

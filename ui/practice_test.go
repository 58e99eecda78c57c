package ui

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"scorelens/model/exercise"
	"scorelens/ui/practice"
)

func onPractice(seed uint32, level exercise.Level) func() Options {
	return func() Options { return Options{Practice: &practice.Start{Seed: seed, Level: level}} }
}

// seesSentence finds text that may be wrapped in the first panel of its lines.
func (u *user) seesSentence(want string) *user {
	u.t.Helper()
	var words []string
	for line := range strings.Lines(u.screen()) {
		first, _, _ := strings.Cut(strings.TrimLeft(line, " │"), "│")
		words = append(words, strings.Fields(first)...)
	}
	if !strings.Contains(strings.Join(words, " "), want) {
		u.t.Fatalf("no %q on the screen:\n%s", want, u.screen())
	}
	return u
}

func (u *user) answerPractice(question exercise.Question, text string) *user {
	if question.Kind == exercise.Better {
		return u.keys(strings.ToLower(text) + " enter")
	}
	return u.keys(text + " enter")
}

// The student makes a usual mistake at every question that allows one, and then corrects it.
func TestPracticeIsSolvedByKeysAndShowsNoAnswerEarly(t *testing.T) {
	for seed := range uint32(8) {
		u := start(t, onPractice(seed, exercise.Matrix)())
		for _, level := range exercise.Levels {
			for number := range level.Goal() {
				for i, question := range exercise.Deal(seed, level, number).Questions {
					u.seesSentence(question.Prompt).hidesAnswerTo(question)
					if level != exercise.Final && question.Kind != exercise.Better {
						wrong := fmt.Sprintf("%.3f", question.Mistakes[int(seed)%len(question.Mistakes)].Value)
						u.answerPractice(question, wrong).seesSentence(question.Judge(wrong).Reply)
						u.sees(fmt.Sprintf("Question %d of", i+1), "try 2 of 3").hidesAnswerTo(question)
					}
					u.answerPractice(question, question.Exact).seesSentence("Right. " + question.Working)
				}
				u.keys("enter")
			}
		}
		u.sees("Summary", "You can work out AP by hand.", "Watch out for", fmt.Sprintf("--seed %d", seed)).doesNotSee("○")
	}
}

func (u *user) hidesAnswerTo(question exercise.Question) {
	u.t.Helper()
	switch question.Kind {
	case exercise.FlaggedCount:
		u.doesNotSee("━")
	case exercise.CellCount:
		u.sees(question.Outcome.String() + " ?")
	case exercise.StripPrecision:
		u.doesNotSee(question.Exact + " ")
	case exercise.AP:
		u.sees("area = AP").doesNotSee(question.Label + " = (")
	}
}

func TestPracticeShowsTheWorkingAfterThreeWrongTries(t *testing.T) {
	first := exercise.Deal(1, exercise.AveragePrecision, 0).Questions[0]
	u := start(t, onPractice(1, exercise.AveragePrecision)())
	u.keys("9 enter 9 enter").sees("try 3 of 3").doesNotSee("Top ")
	u.keys("9 enter").seesSentence(first.Working).keys("enter").sees("Question 2 of 4")
	u.keys("w enter w enter w").seesSentence("does not count").sees("AP ○○").keys("enter").sees("Question 1 of 5")
}

func TestTheLastDiagnosisAndTheWorkingFitTheScreen(t *testing.T) {
	for seed := range uint32(6) {
		for _, level := range exercise.Levels {
			u := start(t, onPractice(seed, level)())
			for _, question := range exercise.Deal(seed, level, 0).Questions {
				mistake := question.Mistakes[int(seed)%len(question.Mistakes)]
				wrong := fmt.Sprintf("%.3f", mistake.Value)
				if question.Kind == exercise.Better {
					wrong = exercise.RankingNames[int(mistake.Value)]
				}
				for range exercise.MaxTries {
					u.answerPractice(question, wrong).seesSentence(question.Judge(wrong).Reply)
				}
				u.seesSentence(question.Working).sees("enter go on").keys("enter")
			}
		}
	}
}

func TestSkippingAndJumpingSolveNothing(t *testing.T) {
	u := start(t, onPractice(1, exercise.Matrix)()).keys("n n tab tab").sees("precision at rank")
	u.keys("shift+tab").sees("What is the precision?").clickOn("On your own").sees("no help")
	u.keys("w enter s").sees("You have yet to").doesNotSee("●").keys("esc").sees("What is the AP")
}

func TestTheStartScreenOffersPracticeAndEscGoesBack(t *testing.T) {
	u := start(t, Options{}).keys("down down enter").sees("How many rows are flagged?")
	seed := regexp.MustCompile(`seed \d+`).FindString(u.screen())
	u.keys("w enter esc").sees("Open a file").keys("enter").sees(seed, "Question 2 of 5")
}

func BenchmarkPracticeKey(b *testing.B) {
	u := start(b, onPractice(1, exercise.Ties)()).resize(140, 45).keys("w enter")
	for b.Loop() {
		u.keys("1").keys("backspace")
	}
}

package ui

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"scorelens/ui/lesson"
)

// lessonSolutions are the keys that do each step's task, worked out by hand. A dash stands where there is only reading.
var lessonSolutions = map[string][]string{
	"threshold":        {"-", "llllll", "4", "hhhhhhhh", "b"},
	"accuracy":         {"14/20", "95%", "c"},
	"precision-recall": {"6/10", "0.75", "llllllll", "hhhhhhhh", "hhhhhhhh"},
	"ap":               {"2/3", "3/4", "(1+2/3+3/4)/3", "down down", "(1/2+2/5)/2", "a", "j j j K j j j K K"},
	"scores":           {"3/4", "2.5/3", "c", "-", "b"},
	"prevalence":       {"8/20", "6/46", "a", "-", "c"},
	"classes":          {"b", "-", "]", "0.969"},
	"cycle":            {"-", "right right 1", "1", "1", "-"},
	"roc":              {"4/12", "llllll", "4/6", "jjjjjjjjjjjj", "b"},
	"costs":            {"5x4+2", "llllllll", "a", "H H H H H H"},
	"calibration":      {"70", "b", "a", "0.9^2", "1/5"},
	"noise":            {"ddddddddd", "c", "ddddddddd", "a"},
	"map":              {"3/4", "1/4", "1/2", "1/3", "0.664", "a"},
}

var taskSolved = regexp.MustCompile(`│ (Done|Right)\. `)

func TestEveryLessonIsSolvedByKeys(t *testing.T) {
	u := start(t, Options{ListsLessons: true})
	for _, source := range lesson.BuiltIn() {
		u.keys("enter")
		steps := lessonSolutions[source.Name]
		tasks := 0
		for i, keys := range steps {
			u.sees(source.Title(), fmt.Sprintf("step %d of %d", i+1, len(steps))).doesNotSee("the text goes on")
			if keys != "-" {
				u.solveStep(keys)
				tasks++
			}
			u.keys("enter")
		}
		u.sees(fmt.Sprintf("You solved %d of %[1]d tasks.", tasks))
	}
	if done := strings.Count(u.screen(), " done "); done != len(lessonSolutions) {
		t.Errorf("%d lessons are marked as done:\n%s", done, u.screen())
	}
}

// solveStep does a step's task, during which the text must stay where it is.
func (u *user) solveStep(keys string) {
	u.t.Helper()
	textTop := func() int {
		return slices.IndexFunc(strings.Split(u.screen(), "\n"), func(line string) bool {
			return strings.Contains(line, "─ step ")
		})
	}
	top := textTop()
	if taskSolved.MatchString(u.sees("enter check", "tab skip").keys("enter").screen()) {
		u.t.Errorf("enter alone solves the task:\n%s", u.screen())
	}
	if taskSolved.MatchString(u.keys(keys).screen()) {
		u.t.Errorf("the task is solved before enter:\n%s", u.screen())
	}
	if !taskSolved.MatchString(u.keys("enter").screen()) {
		u.t.Fatalf("the keys %q do not solve the task:\n%s", keys, u.screen())
	}
	if textTop() != top {
		u.t.Errorf("the text has moved from line %d:\n%s", top, u.screen())
	}
}

func TestNoQuestionShowsItsAnswer(t *testing.T) {
	for _, source := range lesson.BuiltIn() {
		for i, step := range onLesson(source.Name, 1)().Lesson.Steps {
			if step.Task == nil || !step.Task.IsQuestion() || len(step.Task.Choices) > 0 {
				continue
			}
			answer := step.Task.Answer(step.NewState())
			for _, size := range [][2]int{{80, 24}, {140, 45}} {
				u := start(t, onLesson(source.Name, i+1)()).resize(size[0], size[1])
				if strings.Contains(answer, ".") && strings.Contains(u.screen(), answer) {
					t.Errorf("the answer %s is on the screen:\n%s", answer, u.screen())
				}
			}
		}
	}
}

func TestALessonShowsOnlyWhatHasBeenTaught(t *testing.T) {
	untaught := map[string]string{
		"threshold":        `\bAP\b|chance|F1|[Pp]recision|[Rr]ecall|[Aa]ccuracy|prevalence|baseline`,
		"accuracy":         `\bAP\b|chance|F1|[Pp]recision|[Rr]ecall|prevalence`,
		"precision-recall": `\bAP\b|chance|prevalence`,
		"ap":               `chance|prevalence|ROC|[Mm]acro`,
		"scores":           `chance|prevalence|ROC|[Mm]acro`,
	}
	for name, terms := range untaught {
		u := start(t, onLesson(name, 1)()).resize(140, 45)
		for range lessonSolutions[name] {
			if term := regexp.MustCompile(terms).FindString(u.screen()); term != "" {
				t.Errorf("the lesson %s shows %q:\n%s", name, term, u.screen())
			}
			u.keys("tab")
		}
	}
}

func TestATaskIsNotSolvedBySweepingOrSkipping(t *testing.T) {
	u := start(t, onLesson("threshold", 2)()).keys("lllllll enter").sees("Not yet. It flags 3.")
	u.keys("left").doesNotSee("Not yet").doesNotSee("Done.")
	u.keys("tab 4 enter").sees("Right.").keys("enter tab tab").sees("You solved 1 of 4 tasks.", "1 of 4 ")
}

func TestAReplyIsWithdrawnWhenThePictureNoLongerShowsIt(t *testing.T) {
	u := start(t, onLesson("threshold", 4)()).keys("hhhhhhhh enter").sees("takes 10 false alarms")
	u.keys("left").sees("FP 11", "enter next").doesNotSee("false alarms.")
	u = start(t, onLesson("threshold", 3)()).keys("4 enter").sees("4 good emails are flagged", "Your answer 4")
	u.keys("right").doesNotSee("Right.").doesNotSee("Your answer")
}

func TestThePictureStaysStillDuringAQuestion(t *testing.T) {
	u := start(t, onLesson("threshold", 3)())
	if before := u.screen(); u.keys("right L down").clickOn("0.8 ").screen() != before {
		t.Errorf("the picture has changed:\n%s", u.screen())
	}
}

func TestAWrongNumberIsDiagnosedAndTheThirdShowsTheAnswer(t *testing.T) {
	u := start(t, onLesson("ap", 3)()).keys("0.8 enter").sees("Keep more digits").keys("backspace backspace backspace")
	u.keys("backspace").sees("step 3").keys("1/0 enter").doesNotSee("Not 1/0").keys("backspace backspace backspace")
	u.keys("(1+2/3+3/4)/6 enter").sees("which is 0.403. You divided by all 6 rows.", "try 2 of 3")
	u.keys("0.1 enter").sees("Add the three precisions")
	u.keys("0.2 enter").sees("The answer is 0.806.", "enter next").keys("s").doesNotSee("solved")
	u.keys("6").sees("step 6 of 7").keys("shift+tab").sees("step 5 of 7")
}

func TestAnAnswerThatIsNotQuiteTheValueIsToldSo(t *testing.T) {
	start(t, onLesson("ap", 3)()).keys("0.80 enter").sees("Close enough to 0.806.")
	start(t, onLesson("ap", 3)()).keys("0.81 enter").sees("Right.")
	start(t, onLesson("accuracy", 1)()).keys("70 enter").sees("put % after it").keys("% enter").sees("Right.")
}

func TestTheResultsCanBeHiddenFromTheStart(t *testing.T) {
	start(t, Options{Inputs: sample("twenty"), HidesResults: true}).doesNotSee("0.728").keys("Z").sees("0.728")
}

func TestATeachersLessonScrollsAndIsReadAgainFromItsMenu(t *testing.T) {
	t.Chdir(t.TempDir())
	text := "---\nformat: 1\ntitle: Mine\x1b[2J\ndata: {d: {ranking: '+-+'}}\n---\n## One &#27;[2J\n" +
		strings.Repeat("- an item &#27;[31m 日本語\n", 20) + "- the **last**\n" +
		"```yaml\nshow: ranking\nask: AP?\nanswer: ap\n```\n"
	text = strings.Replace(text, "Mine\x1b[2J", `"Mine\e[2J"`, 1)
	writeFile(t, "my.md", text)
	opened, err := lesson.Reopen(t.Context(), lesson.Source{Name: "my.md"})
	if err != nil {
		t.Fatal(err)
	}
	u := start(t, Options{Lesson: opened}).sees("AP?", "the text goes on").doesNotSee("the last")
	u.fits()
	u.keys("pgdown pgdown pgdown").sees("AP?", "- the last").doesNotSee("the text goes on")
	u.keys("5/6 enter enter").sees("You solved 1 of 1 task.", "my.md").doesNotSee("accuracy")
	writeFile(t, "my.md", strings.Replace(text, "answer: ap", "answer: recal", 1))
	u.keys("enter").sees("line 31", "recall")
	writeFile(t, "my.md", strings.Replace(text, "AP?", "And now?", 1))
	u.keys("esc enter").sees("And now?")
	writeFile(t, "my.md", strings.Replace(text, "- an item", "\n| test | ill |\n|---|--:|\n| positive | 7 |\n\n- an", 1))
	u.keys("ctrl+r").sees("│ test       ill", "│ positive     7")
}

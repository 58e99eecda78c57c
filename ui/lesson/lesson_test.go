package lesson

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"scorelens/model/answer"
	"scorelens/model/eval"
	"scorelens/model/message"
	"scorelens/ui/tabs"
)

func open(t *testing.T, source Source) *Lesson {
	t.Helper()
	opened, err := Open(t.Context(), source)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(opened.Close)
	return opened
}

func TestALessonInFormat1KeepsItsMeaning(t *testing.T) {
	source, err := ReadFile("testdata/format1/lesson.md")
	if err != nil {
		t.Fatal(err)
	}
	steps := open(t, source).Steps
	for title, want := range map[string]float64{
		"Scopes":             2 + 4 + 10 + 1 + 0.75,
		"Costs":              2*3 + 3*2,
		"A file":             (1+2.0/4)/2 + (1+2.0/4+2*4.0/7)/4,
		"Joined and counted": (3*0.75+0.4)/4 + (1+2.0/3)/3,
		"A query":            0.5 + 0.75,
	} {
		got := math.NaN()
		for _, step := range steps {
			if step.Title == title {
				got = step.Task.answer.Number(step.NewState())
			}
		}
		if !(math.Abs(got-want) < 1e-12) {
			t.Errorf("%s: the answer is %v, want %v", title, got, want)
		}
	}
	state := steps[0].NewState()
	text := steps[0].Text.Fill(state) + steps[0].Task.Prompt.Fill(state)
	for _, want := range []string{"20 rows: 8 **positives** and 12", "40% is", "is shown", "Flag 5 from 0.8 down."} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in %q", want, text)
		}
	}
}

func TestTheManualsExampleOpens(t *testing.T) {
	manual, err := os.ReadFile("../../docs/teaching.md")
	if err != nil {
		t.Fatal(err)
	}
	_, example, _ := strings.Cut(string(manual), "````markdown")
	example, _, _ = strings.Cut(example, "````")
	if key := open(t, Source{Text: example}).AnswerKey(); !strings.Contains(key, "Answer: 0.600") {
		t.Errorf("its answers are:\n%s", key)
	}
}

func TestEachForeseenMistakeGetsItsOwnReply(t *testing.T) {
	for _, source := range BuiltIn() {
		for _, step := range open(t, source).Steps {
			if step.Task == nil || step.Task.answer == nil {
				continue
			}
			state := step.NewState()
			for _, known := range step.Task.mistakes {
				typed, err := answer.Parse(fmt.Sprintf("%.3f", known.number.Number(state)))
				verdict, reply := step.Task.JudgeNumber(typed, state)
				if err != nil || verdict != Wrong || reply.Fill(state) != known.reply.Fill(state) {
					t.Errorf("%s, %s: %s gets %q", source.Name, step.Title, known.number, reply.Fill(state))
				}
			}
		}
	}
}

func TestReleasedLessonsKeepTheirNamesAndNumbers(t *testing.T) {
	for i, name := range strings.Fields("threshold accuracy precision-recall ap scores prevalence classes cycle") {
		if source, _ := Find(fmt.Sprint(i + 1)); source.Name != name {
			t.Errorf("lesson %d is %q, want %q", i+1, source.Name, name)
		}
	}
}

const smallLesson = `---
format: 1
title: Mine
data:
  d: {sample: twenty}
---

## One

Recall is {{recall}},
naïvely.

` + "```yaml" + `
show: [matrix, slider]
ask: What is the precision?
answer: precision
` + "```\n"

func TestAMistakeIsReportedWithItsLine(t *testing.T) {
	for _, c := range []struct {
		right, wrong string
		line         int
		says         string
	}{
		{"---\nformat", "format", 1, "header"},
		{"format: 1\n", "", 2, "version"},
		{"format: 1", "format: 2\nnovelty: 1", 2, "Upgrade"},
		{"title: Mine", "titel: Mine", 3, "title"},
		{"title: Mine", "title: Mine: the first", 3, "quotes"},
		{"twenty", "twanty", 5, "twenty"},
		{"{sample: twenty}", "{sample: twenty, ranking: 10}", 5, "exactly one source"},
		{"{sample: twenty}", "{sample: twenty, label: nope}", 5, "nope"},
		{"{sample: twenty}", "{ranking: 10x}", 5, "x"},
		{"{sample: twenty}", "{file: gone.csv}", 5, "gone.csv"},
		{"{sample: twenty}", "{simulate: {rows: many}}", 5, "whole number"},
		{"{sample: twenty}", "{sample: never-spam}", 14, "needs scores"},
		{"## One", "# One", 13, "no step"},
		{"naïvely.", "{{recal}}", 11, "recall"},
		{"naïvely.", "{{recall", 11, "}}"},
		{"naïvely.", "na\xefvely", 11, "UTF-8"},
		{"naïvely.", "{{os.Exit(1)}}", 11, "in "},
		{"naïvely.", "{{func() int { return 1 }() }}", 11, "in "},
		{"naïvely.", "{{positive(9).precision}}", 11, "1 to 8"},
		{"```yaml", "```", 13, "yaml"},
		{"matrix,", "matrics,", 14, "matrix"},
		{"ask: What", "try: What", 16, "ask"},
		{"What is the", "What is the # of", 15, "quotes"},
		{"## One", "## One of {{rows}}", 8, "heading"},
		{"answer: precision", "answer: {{precision}}", 16, "braces"},
		{"answer: precision", "answer: precision\nmistakes: {6/10: Right.}", 17, "gives the right answer"},
		{"precision\n```\n", "precision\n```\nIt is 0.6.", 18, "text after"},
		{"precision\n```\n", "precision\n\n## Two\n", 13, "not closed"},
		{"ask: What is the precision?\nanswer: precision", "try: Go.\nuntil: recall == 1 and fp == 0", 16, "no threshold"},
		{", slider]\nask: What is the precision?\nanswer: precision", "]\ntry: Go.\nuntil: fp == 0", 16, "slider"},
		{"{sample: twenty}", "{sample: twenty, positive: 1, classes: [0, 1]}", 5, "positive one first"},
		{"answer: precision", "", 15, "no answer"},
		{"answer: precision", "answer: precision > 1", 16, "comparison"},
		{"answer: precision", "answer: 0/0", 16, "undefined"},
		{"answer: precision", "answer: c\nchoices: [a, b]", 16, "choice"},
		{"answer: precision", "answer: 1\nanswer: 2", 17, "twice"},
		{"ask: What is the precision?\nanswer: precision", "try: Go.\nuntil: recall > 0", 16, "already holds"},
	} {
		_, err := Open(t.Context(), Source{Name: "my.md", Text: strings.Replace(smallLesson, c.right, c.wrong, 1)})
		mistake, isMistake := errors.AsType[*message.Error](err)
		if !isMistake || mistake.Line != c.line || !strings.Contains(err.Error(), c.says) || mistake.Remedy == "" {
			t.Errorf("%q gives %v, want line %d and %q", c.wrong, err, c.line, c.says)
		}
	}
}

func TestWhatTeachersWriteIsReadAsTheyMeanIt(t *testing.T) {
	const question = "ask: What is the precision?\nanswer: precision"
	for _, c := range []struct{ usual, written, gives string }{
		{question, "try: Go.\nuntil: precision == 0.714", "flagging score ≥ 0.71"},
		{question, "try: Go.\nuntil: recall >= 87.5%", "flagging score ≥ 0.41"},
		{"answer: precision", "answer: pick(“recall=1”).fp", "Answer: 10"},
		{"answer: precision", "answer: cost\ncosts: “1:20”", "Answer: 44"},
		{"[matrix, slider]", "matrix, slider", "Answer: 0.600"},
		{"{sample: twenty}", "{sample: twenty, classes: [0, 1]}", "Answer: 0.400"},
		{"{sample: twenty}", `{table: "y,p\nill,0.9\nwell,0.6\nill,\n", classes: [ill, well]}`, "Note on d:"},
	} {
		key := open(t, Source{Text: strings.Replace(smallLesson, c.usual, c.written, 1)}).AnswerKey()
		if !strings.Contains(key, c.gives) {
			t.Errorf("%q gives\n%s", c.written, key)
		}
	}
	step := open(t, Source{Text: strings.Replace(smallLesson, ": precision", ": 0.667", 1)}).Steps[0]
	typed, _ := answer.Parse("2/3")
	if verdict, _ := step.Task.JudgeNumber(typed, step.NewState()); verdict != Right {
		t.Error("2/3 is not taken for 0.667")
	}
	step = open(t, Source{Text: strings.Replace(smallLesson, ": precision", ": tp/(tp+fn)", 1)}).Steps[0]
	if step.Visibility(eval.Recall, false) != tabs.Masked || step.Visibility(eval.Precision, false) != tabs.Shown {
		t.Error("a formula for recall does not hide just that")
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
}

func TestALessonReadsNothingOutsideItsFolder(t *testing.T) {
	const table = "id,label,score\na,1,0.9\nb,0,0.1\n"
	root := t.TempDir()
	t.Chdir(root)
	write(t, "outside.csv", table)
	write(t, "course/data/inside.csv", table)
	outside := []string{"../outside.csv", "outside.csv", "data/../../outside.csv", filepath.Join(root, "outside.csv"), "-"}
	if os.Symlink(filepath.Join(root, "outside.csv"), "course/link.csv") == nil {
		outside = append(outside, "link.csv")
	}
	withData := func(data string) Source {
		return Source{Name: "course/my.md", Text: strings.Replace(smallLesson, "sample: twenty", data, 1)}
	}
	open(t, withData("file: data/inside.csv, truth: data/inside.csv"))
	for _, path := range outside {
		for _, data := range []string{"file: '%s'", "file: data/inside.csv, truth: '%s'"} {
			_, err := Open(t.Context(), withData(fmt.Sprintf(data, path)))
			if err == nil || !strings.Contains(err.Error(), "its own folder") {
				t.Errorf("%s with %s gives %v", data, path, err)
			}
		}
	}
}

func TestALessonMeansTheSameHoweverItIsSaved(t *testing.T) {
	want := open(t, Source{Text: smallLesson}).AnswerKey()
	inUTF16 := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(smallLesson)) {
		inUTF16 = append(inUTF16, byte(unit), byte(unit>>8))
	}
	for _, text := range []string{
		"\ufeff" + smallLesson, "\n" + strings.TrimSpace(smallLesson), string(inUTF16),
		strings.ReplaceAll(smallLesson, "\n", "\r\n"), strings.ReplaceAll(smallLesson, "\n", "\r"),
		strings.ReplaceAll(smallLesson, "\n", " \n"), strings.ReplaceAll(smallLesson, " ", "\u00a0"),
	} {
		path := filepath.Join(t.TempDir(), "my.md")
		write(t, path, text)
		source, err := ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if got := open(t, source).AnswerKey(); got != want {
			t.Errorf("%q gives\n%s", text, got)
		}
	}
}

func FuzzOpen(f *testing.F) {
	f.Add(smallLesson)
	for _, source := range BuiltIn()[:6] {
		f.Add(source.Text)
	}
	folder := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		opened, err := Open(t.Context(), Source{Name: filepath.Join(folder, "my.md"), Text: text})
		if err == nil {
			defer opened.Close()
			opened.AnswerKey()
		} else if mistake, isMistake := errors.AsType[*message.Error](err); !isMistake || mistake.Line < 1 {
			t.Errorf("the error has no line: %v", err)
		}
	})
}

package lesson

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"scorelens/model/format"
	"scorelens/ui/lesson/expression"
)

// AnswerKey lists the steps with their tasks and answers, as plain text for the teacher.
func (l *Lesson) AnswerKey() string {
	var key strings.Builder
	line := func(prefix, text string) {
		key.WriteString(prefix + format.Clean(strings.Join(strings.Fields(text), " ")) + "\n")
	}
	line("", l.Title)
	for _, name := range slices.Sorted(maps.Keys(l.data)) {
		for _, note := range l.data[name].Evaluation.ReadingNotes {
			line("Note on "+name+": ", note.Message)
		}
	}
	for i, step := range l.Steps {
		line("\n", fmt.Sprintf("%d. %s", i+1, step.Title))
		task, state := step.Task, step.NewState()
		if task == nil {
			continue
		}
		line("   ", task.Prompt.Fill(state))
		for _, choice := range task.Choices {
			line("   Choice: ", choice.Fill(state))
		}
		if task.IsQuestion() {
			line("   Answer: ", task.Answer(state))
		} else {
			line("   Done when: ", task.until.String())
		}
		if task.solution != "" {
			line("   Solved by: ", "flagging "+task.solution)
		}
		for _, known := range task.mistakes {
			line("   Mistake: ", task.mistaken(known, state)+" gets the reply: "+known.reply.Fill(state))
		}
	}
	return key.String()
}

// mistaken writes the wrong answer that a mistake gives.
func (t *Task) mistaken(known mistake, state *expression.State) string {
	if known.number == nil {
		return t.Choices[known.choice].Fill(state)
	}
	value, _ := known.number.Evaluate(state)
	return value.String()
}

package lesson

import (
	"fmt"
	"math"
	"slices"

	"scorelens/model/answer"
	"scorelens/ui/lesson/expression"
)

// maxChoices keeps the choices' letters clear of the other keys.
const maxChoices = 6

// Task is what a step has the student do: reach a condition, type a number, or make a choice.
type Task struct {
	Prompt  Text
	Choices []Text // empty unless a choice is to be made
	Hint    Text   // for a wrong attempt that is none of the known mistakes; may be empty
	Then    Text   // for when it is done; may be empty

	until    *expression.Expression // nil for a question
	solution string                 // a threshold at which that holds, if one was looked for
	answer   *expression.Expression // nil unless a number is to be typed
	correct  int                    // an index into Choices
	mistakes []mistake
}

// mistake is a wrong answer that the lesson foresees, and what to say about it.
type mistake struct {
	number *expression.Expression // nil for a choice
	choice int
	reply  Text
}

// IsQuestion reports whether the task is to give an answer, and not to reach a condition.
func (t *Task) IsQuestion() bool { return t.until == nil }

// IsReached reports whether the task has a condition, and it holds now.
func (t *Task) IsReached(state *expression.State) bool { return t.until != nil && t.until.Holds(state) }

// Verdict is what an answer is worth.
type Verdict uint8

// The verdicts.
const (
	Wrong       Verdict = iota
	Unclear             // it may be right, and is to be typed again; the reply says why
	NearlyRight         // it was cut short, or worked from rounded terms
	Right
)

// JudgeNumber judges a typed number, and says what to reply.
func (t *Task) JudgeNumber(typed answer.Number, state *expression.State) (verdict Verdict, reply Text) {
	right := t.answer.Number(state)
	matches := func(value *expression.Expression) bool {
		return typed.MatchesStrictly(value.Number(state)) || value.IsRoundingOf(typed.Value())
	}
	// An AP is a mean, which may have been worked from rounded precisions.
	if matches(t.answer) || t.answer.IsAP(state) && typed.Matches(right) {
		if typed.IsRoundingOf(right) || t.answer.IsRoundingOf(typed.Value()) {
			return Right, t.Then
		}
		return NearlyRight, t.Then
	}
	for _, known := range t.mistakes {
		if matches(known.number) {
			return Wrong, known.reply
		}
	}
	if err := typed.Unclear(right); err != nil {
		return Unclear, Text{pieces: []string{err.Error()}}
	}
	return Wrong, t.Hint
}

// JudgeChoice is JudgeNumber for an index into the choices.
func (t *Task) JudgeChoice(choice int) (verdict Verdict, reply Text) {
	if choice == t.correct {
		return Right, t.Then
	}
	for _, known := range t.mistakes {
		if known.choice == choice {
			return Wrong, known.reply
		}
	}
	return Wrong, t.Hint
}

// Answer writes the right answer to a question.
func (t *Task) Answer(state *expression.State) string {
	if t.answer == nil {
		return t.Choices[t.correct].Fill(state)
	}
	value, _ := t.answer.Evaluate(state)
	return value.String()
}

// Replies lists everything that may be said of a wrong attempt.
func (t *Task) Replies() []Text {
	replies := []Text{t.Hint}
	for _, known := range t.mistakes {
		replies = append(replies, known.reply)
	}
	return replies
}

// readTask returns nil for a step that has none.
func (r *reader) readTask(step *Step, settings map[string]setting, state *expression.State) *Task {
	try, ask := settings["try"], settings["ask"]
	task := &Task{Hint: r.textOf(settings["hint"], state), Then: r.textOf(settings["then"], state)}
	switch {
	case try.isSet() && ask.isSet():
		r.fail(ask.line, `the step has both "try" and "ask"`, "Give each a step of its own.")
	case try.isSet():
		r.refuse(settings, `goes with "ask", and this step has "try"`, "choices", "answer", "mistakes")
		task.Prompt = r.textOf(try, state)
		task.until = r.readCondition(try, settings["until"], state)
		if r.err == nil {
			r.checkReachable(step, task, settings["until"])
		}
	case ask.isSet() && !settings["answer"].isSet():
		r.fail(ask.line, "the question has no answer", "Add a line such as: answer: precision")
	case ask.isSet():
		r.refuse(settings, `goes with "try", and this step has "ask"`, "until")
		task.Prompt = r.textOf(ask, state)
		if settings["choices"].isSet() {
			r.readChoices(task, settings, state)
		} else {
			r.readNumbers(task, settings, state)
		}
	default:
		r.refuse(settings, `needs a "try" or an "ask" in its step`, "until", "choices", "answer", "mistakes", "hint", "then")
		return nil
	}
	return task
}

func (r *reader) readCondition(try, until setting, state *expression.State) *expression.Expression {
	if !until.isSet() {
		r.fail(try.line, "the task has no condition", "Add a line such as: until: recall == 1")
		return nil
	}
	written := r.formula(until)
	condition, value := r.readExpression(written, state)
	if !value.IsCondition() {
		r.failInExpression(written, "a comparison is needed", "Write one such as: recall >= 0.9")
	} else if value.Number == 1 {
		r.failInExpression(written, "the condition already holds when the step starts",
			`Change it, or start the step at another "threshold".`)
	}
	return condition
}

func (r *reader) readNumbers(task *Task, settings map[string]setting, state *expression.State) {
	written := r.formula(settings["answer"])
	task.answer = r.readNumber(written, state)
	if r.err != nil {
		return
	}
	if number := task.answer.Number(state); math.IsNaN(number) || math.IsInf(number, 0) {
		r.failInExpression(written, "the answer is undefined for this data", `Ask something else, or give "choices".`)
	}
	for _, entry := range r.entries(settings["mistakes"]) {
		number := r.readNumber(excerpt{entry.key, entry.line}, state)
		if r.err == nil && expression.AreEqual(number.Number(state), task.answer.Number(state)) {
			r.failInExpression(excerpt{entry.key, entry.line}, "this mistake gives the right answer",
				"Choose data for which it does not, or remove it.")
		}
		task.mistakes = append(task.mistakes, mistake{number: number, reply: r.textOf(entry, state)})
	}
}

func (r *reader) readChoices(task *Task, settings map[string]setting, state *expression.State) {
	choices := settings["choices"]
	names := r.texts(choices)
	distinct := slices.Compact(slices.Sorted(slices.Values(names)))
	if len(names) < 2 || len(names) > maxChoices || len(distinct) < len(names) {
		r.fail(choices.line, fmt.Sprintf("a question needs 2 to %d different choices", maxChoices),
			"List them as in: choices: [it rises, it falls]")
		return
	}
	for _, item := range r.items(choices) {
		task.Choices = append(task.Choices, r.textOf(item, state))
	}
	indexOf := func(name string, line int) int {
		if !slices.Contains(names, name) {
			r.failUnknown(line, "choice", name, names)
		}
		return slices.Index(names, name)
	}
	task.correct = indexOf(r.text(settings["answer"]), settings["answer"].line)
	for _, entry := range r.entries(settings["mistakes"]) {
		task.mistakes = append(task.mistakes, mistake{choice: indexOf(entry.key, entry.line), reply: r.textOf(entry, state)})
	}
}

package learn

import (
	"strings"

	"scorelens/model/answer"
	"scorelens/model/session"
	"scorelens/ui/dialog"
	"scorelens/ui/keys"
	"scorelens/ui/lesson"
	"scorelens/ui/lesson/expression"
	"scorelens/ui/theme"
)

const (
	noChoice = -1
	// triesForNumber is how many wrong numbers may be typed before the right one is shown.
	triesForNumber = 3
)

// attempt is a student's work on one step's task. Nothing is judged until they press enter.
type attempt struct {
	task     *lesson.Task // nil if the step is only to be read
	state    *expression.State
	onSolved func()

	field    dialog.NumberField
	choice   int
	isRuled  []bool // for each choice, whether it has been tried and was wrong
	misses   int
	isClosed bool // it was solved, or its answer was shown

	reply    reply
	judgedIn situation
}

// reply is what is said of the latest attempt.
type reply struct {
	verdict string // plain text, such as "Right."
	colour  theme.Role
	text    lesson.Text
}

// situation is what the student can change. A reply is about the one that it was given in.
type situation struct {
	view      *session.View
	criterion string
	draws     int
}

func newAttempt(task *lesson.Task, state *expression.State, onSolved func()) *attempt {
	a := &attempt{task: task, state: state, onSolved: onSolved, choice: noChoice}
	a.field.Placeholder = "a number, a fraction or a sum"
	if task != nil {
		a.isRuled = make([]bool, len(task.Choices))
	}
	return a
}

func (a *attempt) isOver() bool       { return a.task == nil || a.isClosed }
func (a *attempt) awaitsAnswer() bool { return !a.isOver() && a.task.IsQuestion() }
func (a *attempt) awaitsNumber() bool { return a.awaitsAnswer() && len(a.task.Choices) == 0 }

func (a *attempt) situation() situation {
	s := a.state.Session
	return situation{s.View, s.Series().Criterion(), len(a.state.Draws)}
}

func (a *attempt) actions() []keys.Action {
	check := func(do func()) keys.Action { return keys.On("enter", "check your answer", do, "enter").Hinted("check") }
	switch {
	case a.isOver():
		return nil
	case !a.task.IsQuestion():
		return []keys.Action{check(a.checkCondition)}
	case a.awaitsNumber():
		return append(a.field.Actions(), check(a.checkNumber))
	}
	return append(a.choiceActions(), check(a.checkChoice))
}

func letterOf(choice int) string { return string(rune('a' + choice)) }

func (a *attempt) choiceActions() []keys.Action {
	count := len(a.task.Choices)
	var actions []keys.Action
	for i := range count {
		label := ""
		if i == 0 {
			label = "a-" + letterOf(count-1)
		}
		choose := keys.On(label, "choose answer "+letterOf(i), func() { a.choose(i) },
			letterOf(i), strings.ToUpper(letterOf(i)))
		if i == 0 {
			choose = choose.Hinted("choose")
		}
		actions = append(actions, choose)
	}
	move := func(direction int) { a.choose(min(max(a.choice+direction, 0), count-1)) }
	return append(actions,
		keys.Pair("←→", "choose the previous or the next answer", move, []string{"left", "up"}, []string{"right", "down"}).
			Each("choose the previous answer", "choose the next answer"))
}

func (a *attempt) choose(choice int) {
	if choice != a.choice {
		a.choice = choice
		a.reply = reply{}
	}
}

func (a *attempt) say(verdict string, colour theme.Role, text lesson.Text) {
	a.reply = reply{verdict, colour, text}
	a.judgedIn = a.situation()
}

func (a *attempt) solve(verdict string) {
	a.isClosed = true
	a.onSolved()
	a.say(verdict, theme.Accent, a.task.Then)
}

func (a *attempt) checkCondition() {
	if a.task.IsReached(a.state) {
		a.solve(doneVerdict)
	} else {
		a.say(notYetVerdict, theme.Warning, a.task.Hint)
	}
}

func (a *attempt) checkChoice() {
	if a.choice == noChoice {
		a.say("Choose an answer by its letter, and then press enter.", theme.Warning, lesson.Text{})
		return
	}
	verdict, text := a.task.JudgeChoice(a.choice)
	if verdict == lesson.Right {
		a.solve(rightVerdict)
		return
	}
	a.isRuled[a.choice] = true
	a.say(wrongVerdict, theme.Warning, text)
}

func (a *attempt) checkNumber() {
	typed, err := answer.Parse(a.field.Text())
	if err != nil {
		a.say(err.Error(), theme.Warning, lesson.Text{})
		return
	}
	verdict, text := a.task.JudgeNumber(typed, a.state)
	switch {
	case verdict == lesson.Right:
		a.solve(rightVerdict)
	case verdict == lesson.NearlyRight:
		a.solve(nearVerdict(a.task.Answer(a.state)))
	case verdict == lesson.Unclear:
		a.say("", theme.Warning, text)
	case a.misses+1 == triesForNumber:
		a.isClosed = true
		a.field.Clear()
		a.say(shownVerdict(a.task.Answer(a.state)), theme.Warning, a.task.Then)
	default:
		a.misses++
		a.say(notVerdict(a.field.Text()), theme.Warning, text)
		a.field.Clear()
	}
}

const (
	rightVerdict  = "Right."
	doneVerdict   = "Done."
	wrongVerdict  = "No."
	notYetVerdict = "Not yet."
)

func shownVerdict(value string) string { return "The answer is " + value + "." }
func notVerdict(typed string) string   { return "Not " + answer.Echo(typed) + "." }
func nearVerdict(value string) string  { return "Close enough to " + value + "." }

// hasMovedOn reports whether the picture no longer shows what the reply is about.
func (a *attempt) hasMovedOn() bool {
	switch {
	case a.isClosed && len(a.task.Choices) > 0:
		return false
	case a.isClosed && !a.task.IsQuestion():
		return !a.task.IsReached(a.state)
	}
	return a.situation() != a.judgedIn
}

// currentReply never contradicts the picture: a reply is withdrawn when the student changes what it describes.
func (a *attempt) currentReply() reply {
	switch {
	case a.isClosed && a.hasMovedOn():
		return reply{verdict: "Explore as you like, and press enter to go on.", colour: theme.Muted}
	case a.task.IsQuestion() || a.isClosed:
		return a.reply
	}
	if a.hasMovedOn() { // as it has before the first attempt
		return reply{verdict: "Press enter when you have it.", colour: theme.Muted}
	}
	return a.reply
}

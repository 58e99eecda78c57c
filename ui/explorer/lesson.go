package explorer

import (
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/dialog"
	"scorelens/ui/keys"
	"scorelens/ui/lesson"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

const noAnswer = -1

// Lesson is the screen of a lesson: an explorer or a table for each step, over
// a panel with the step's text and task.
type Lesson struct {
	host     Host
	title    string
	steps    []lesson.Step
	onLeave  func()
	onFinish func()

	index       int
	explorer    *Explorer
	setupKeys   []tea.KeyType // the step's own keys, until they have been pressed
	answer      int           // the choice made in a question
	feedback    string        // set once the step's task is done
	panelHeight int
}

// NewLesson returns a lesson at its first step. Esc calls onLeave, and going
// past the last step calls onFinish.
func NewLesson(host Host, title string, steps []lesson.Step, onLeave, onFinish func()) *Lesson {
	l := &Lesson{host: host, title: title, steps: steps, onLeave: onLeave, onFinish: onFinish}
	l.showStep(0)
	return l
}

func (l *Lesson) step() *lesson.Step { return &l.steps[l.index] }

// showStep starts a step in a new session, so that its text is true whatever
// was done in the steps before.
func (l *Lesson) showStep(index int) {
	if index == len(l.steps) {
		l.onFinish()
		return
	}
	l.index = max(index, 0)
	l.answer = noAnswer
	l.feedback = ""
	step := l.step()
	s := session.New(step.Data)
	if step.Setup != nil {
		step.Setup(s)
	}
	l.explorer = New(l.host, s, Source{})
	l.explorer.step = step
	l.explorer.ShowTab(step.Tab)
	l.setupKeys = step.Keys
}

// Back is what esc does.
func (l *Lesson) Back() func() {
	if back := l.explorer.Back(); back != nil {
		return back
	}
	return l.onLeave
}

// Actions are the lesson's keys, and the explorer's if it is showing.
func (l *Lesson) Actions() []keys.Action {
	if l.step().Sheet != nil {
		return l.stepActions()
	}
	return append(l.stepActions(), keys.NotHiddenBy(l.stepActions(), l.explorer.Actions())...)
}

// Commands are the lesson's, and the explorer's if it is showing.
func (l *Lesson) Commands() []keys.Command {
	commands := keys.Commands("Lesson", l.stepActions())
	if l.step().Sheet != nil {
		return commands
	}
	return append(commands, l.explorer.commandsAfter(l.stepActions())...)
}

// Help is the explorer's, after the lesson's own keys.
func (l *Lesson) Help(rootActions []keys.Action) []dialog.Entry {
	own := l.stepActions()
	if l.step().Sheet != nil {
		return dialog.KeyList("This lesson", slices.Concat(own, rootActions))
	}
	return slices.Concat(dialog.KeyList("This lesson", own), l.explorer.helpAfter(own, rootActions))
}

func (l *Lesson) stepActions() []keys.Action {
	var actions []keys.Action
	hint := "next"
	if l.step().Try != "" && l.feedback == "" {
		hint = "skip"
		for i := range l.step().Choices {
			letter := string(rune('a' + i))
			actions = append(actions, keys.On(letter, "answer "+letter, func() { l.answer = i }, letter))
		}
	}
	actions = append(actions,
		keys.On("enter", "go to the next step", func() { l.showStep(l.index + 1) }, "enter").Hinted(hint))
	if l.index == 0 {
		return actions
	}
	return append(actions,
		keys.On("bksp", "go to the previous step", func() { l.showStep(l.index - 1) }, "backspace").Hinted("previous"))
}

// Update checks whether the step's task is done, and lays the screen out.
func (l *Lesson) Update(width, height int) {
	for _, key := range l.setupKeys {
		l.layOut(width, height) // a tab's keys act on what its last update found
		keys.Press(tea.KeyMsg{Type: key}, l.explorer.tab().Actions())
	}
	l.setupKeys = nil
	if l.feedback == "" {
		l.feedback = l.step().Check(lesson.State{Session: l.explorer.session, Answer: l.answer})
	}
	l.layOut(width, height)
}

func (l *Lesson) layOut(width, height int) {
	const minLines, borderHeight = 4, 2
	textWidth, _ := dialog.InsideSize(width, height)
	lines := l.host.Theme().Wrap(strings.TrimSpace(l.step().Text+"\n"+l.task().Text), textWidth)
	l.panelHeight = min(max(len(lines), minLines)+borderHeight, height)
	l.explorer.Update(width, height-l.panelHeight)
}

// task is what there is to do or, once it is done, what it showed.
func (l *Lesson) task() canvas.Span {
	if l.feedback != "" {
		return canvas.Span{Text: l.feedback, Style: theme.Accent.Bold()}
	}
	return canvas.Span{Text: l.step().Task(l.answer), Style: theme.Highlight.Bold()}
}

// Draw draws the step.
func (l *Lesson) Draw(area canvas.Area) {
	step := l.step()
	top, bottom := area.SplitBottom(l.panelHeight)
	switch {
	case step.Sheet == nil:
		l.explorer.Draw(top)
	case top.H < len(step.Sheet.Rows)+3: // a table loses its box before it loses a row
		step.Sheet.Draw(top.Inset(1, 0))
	default:
		step.Sheet.Draw(widget.Panel{Title: step.SheetTitle}.Draw(top))
	}
	inside := widget.Panel{Title: l.title, Aside: fmt.Sprintf("step %d of %d", l.index+1, len(l.steps))}.Draw(bottom)
	y := inside.Paragraph(0, step.Text, theme.Plain.Style())
	task := l.task()
	inside.Paragraph(y, task.Text, task.Style)
}

// Package learn is the screen of a lesson: each step's panels, over its text and its task.
//
// Package lesson reads the steps. This package keeps the student's place in them
// (learn.go), takes and judges attempts at a task (attempt.go), and lays the text out (textpanel.go).
package learn

import (
	"slices"
	"strconv"

	"scorelens/ui/canvas"
	"scorelens/ui/dialog"
	"scorelens/ui/explorer"
	"scorelens/ui/keys"
	"scorelens/ui/lesson"
)

// Score is how many of a lesson's tasks were solved. One that was skipped, or whose answer was shown, is not.
type Score struct{ Solved, Tasks int }

// IsFull reports whether every task was solved.
func (s Score) IsFull() bool { return s.Solved == s.Tasks }

// Exits are the ways out of a lesson.
type Exits struct {
	Leave  func()         // for esc
	Finish func(Score)    // for going past the last step
	Reload func(step int) // reads a teacher's file again
}

// Screen shows one lesson.
type Screen struct {
	host   explorer.Host
	lesson *lesson.Lesson
	exits  Exits

	index    int
	isSolved []bool // for each step, on this visit or an earlier one
	attempt  *attempt
	picture  *picture
	text     textPanel

	pictureHeight int
}

// New returns a lesson at a step, counted from 0.
func New(host explorer.Host, shown *lesson.Lesson, step int, exits Exits) *Screen {
	s := &Screen{host: host, lesson: shown, exits: exits, isSolved: make([]bool, len(shown.Steps))}
	s.showStep(step)
	return s
}

func (s *Screen) step() *lesson.Step { return s.lesson.Steps[s.index] }

// showStep starts a step afresh, so that its text is true whatever was done before.
func (s *Screen) showStep(index int) {
	if index == len(s.lesson.Steps) {
		s.exits.Finish(s.score())
		return
	}
	s.index = index
	state := s.step().NewState()
	s.attempt = newAttempt(s.step().Task, state, func() { s.isSolved[index] = true })
	s.picture = newPicture(s.host, s.step(), state, s.attempt.isOver)
	s.text = textPanel{}
}

func (s *Screen) score() Score {
	var score Score
	for i, step := range s.lesson.Steps {
		if step.Task != nil {
			score.Tasks++
		}
		if s.isSolved[i] {
			score.Solved++
		}
	}
	return score
}

// Back is what esc does.
func (s *Screen) Back() func() { return s.exits.Leave }

// isPictureFrozen reports whether the picture must stay as the question describes it.
func (s *Screen) isPictureFrozen() bool { return s.attempt.awaitsAnswer() && s.picture.changesData }

// Actions are the keys of the picture, the task and the lesson.
func (s *Screen) Actions() []keys.Action {
	own := slices.Concat(s.attempt.actions(), s.text.actions(), s.stepActions())
	if s.isPictureFrozen() {
		return own
	}
	looking := s.picture.Actions()
	if s.picture.changesData { // otherwise its arrows come before those that choose an answer
		looking = keys.NotHiddenBy(own, looking)
	}
	first := min(len(looking), 1) // the hints of the others can wait for room
	return slices.Concat(looking[:first], own, looking[first:])
}

func (s *Screen) stepActions() []keys.Action {
	next := func() { s.showStep(s.index + 1) }
	var actions []keys.Action
	if s.attempt.isOver() {
		hint := "next"
		if s.index == len(s.lesson.Steps)-1 {
			hint = "finish"
		}
		actions = append(actions, keys.On("enter", "go to the next step", next, "enter", "tab").Hinted(hint))
	} else {
		actions = append(actions, keys.On("tab", "skip the task, and go to the next step", next, "tab").Hinted("skip"))
	}
	if len(s.lesson.Steps) > 1 {
		actions = append(actions, keys.On("s", "jump to any step", s.showSteps, "s").Hinted("steps"))
	}
	if s.lesson.Source.IsFile() {
		reload := func() { s.exits.Reload(s.index) }
		actions = append(actions, keys.On("ctrl+r", "read the lesson's file again", reload, "ctrl+r"))
	}
	if s.index == 0 {
		return actions
	}
	previous := []string{"shift+tab"}
	if !s.attempt.awaitsNumber() { // or else a held backspace would leave the step once the answer was gone
		previous = append(previous, "backspace")
	}
	goBack := func() { s.showStep(s.index - 1) }
	return append(actions, keys.On("shift+tab", "go to the previous step", goBack, previous...))
}

func (s *Screen) showSteps() {
	items := make([]dialog.Item, len(s.lesson.Steps))
	for i, step := range s.lesson.Steps {
		items[i] = dialog.Item{Key: strconv.Itoa(i + 1), Label: step.Title, Do: func() {
			s.host.Close()
			s.showStep(i)
		}}
		if s.isSolved[i] {
			items[i].Aside = "solved"
		}
	}
	menu := dialog.NewMenu(s.host.Theme(), s.lesson.Title, items)
	for _, item := range items[:min(len(items), 9)] {
		menu.MoreActions = append(menu.MoreActions, keys.On("", "", item.Do, item.Key))
	}
	menu.Select(s.index)
	s.host.Open(menu)
}

// Update gives the text the lines that it needs, and the picture the rest.
func (s *Screen) Update(width, height int) {
	width = min(width, maxWidth)
	s.picture.follow()
	s.text.update(s.host.Theme(), s.step(), s.attempt, width, height)
	s.pictureHeight = s.picture.heightWithin(width, height-s.text.height)
	s.picture.Update(width, s.pictureHeight)
}

// Draw draws the step.
func (s *Screen) Draw(area canvas.Area) {
	area = area.Centred(maxWidth)
	used := s.pictureHeight + s.text.height
	top, bottom := area.Sub(0, (area.H-used)/2, area.W, used).SplitTop(s.pictureHeight)
	s.picture.Draw(top)
	if s.isPictureFrozen() {
		top.OnClick(func() {})
	}
	place := "step " + strconv.Itoa(s.index+1) + " of " + strconv.Itoa(len(s.lesson.Steps))
	s.text.draw(bottom, s.step().Title, place, s.lesson.Title)
}

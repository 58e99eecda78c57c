// Package practice is the screen on which a student works through an [exercise.Course]. It draws only what the
// [exercise.Attempt] says may be shown, so no answer appears before it is given.
package practice

import (
	"fmt"
	"slices"

	"scorelens/model/answer"
	"scorelens/model/exercise"
	"scorelens/ui/canvas"
	"scorelens/ui/dialog"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
)

// Start says which exercises are dealt, and from which level.
type Start struct {
	Seed  uint32
	Level exercise.Level
}

// Screen asks the questions, and ends with a summary.
type Screen struct {
	course *exercise.Course
	leave  func()

	field  dialog.NumberField
	choice string      // of a ranking, until it is checked
	reply  canvas.Span // to the latest answer, unless that was right
	// isOnWorking says that the last question's working is being read, and the next waits.
	isOnWorking  bool
	showsSummary bool

	curves []curve // one for each of the exercise's rankings
}

// New returns the screen. The esc key calls leave.
func New(start Start, leave func()) *Screen {
	return &Screen{course: exercise.NewCourse(start.Seed, start.Level), leave: leave}
}

// Back is what esc does.
func (s *Screen) Back() func() {
	if s.showsSummary && !s.hasEnded() {
		return func() { s.showsSummary = false }
	}
	return s.leave
}

// hasEnded reports whether the exercise on the screen is the final one, and solved.
func (s *Screen) hasEnded() bool {
	_, hasNext := s.course.NextLevel()
	return !hasNext
}

// asked is the question that waits for an answer, or nil.
func (s *Screen) asked() *exercise.Question {
	if s.isOnWorking {
		return nil
	}
	return s.course.Attempt.Current()
}

// Actions are the screen's keys.
func (s *Screen) Actions() []keys.Action {
	level := keys.Pair("tab", "go to the next level; shift+tab goes back", s.changeLevel,
		[]string{"shift+tab"}, []string{"tab"}).Each("go to the previous level", "go to the next level").Hinted("level")
	summary := keys.On("s", "show the summary", func() { s.showsSummary = true }, "s").Hinted("summary")
	question := s.asked()
	switch {
	case s.showsSummary:
		return []keys.Action{keys.On("enter", "go on with the exercises", s.resume, "enter").Hinted("exercises"), level}
	case question == nil:
		return []keys.Action{keys.On("enter", "go on", s.goOn, "enter").Hinted("go on"), level, summary}
	}
	return append(s.answerActions(question),
		keys.On("w", "show the working; the exercise then does not count", s.showWorking, "w").Hinted("working"),
		keys.On("n", "skip to a new exercise of this level", s.skip, "n").Hinted("skip"),
		level, summary)
}

func (s *Screen) answerActions(question *exercise.Question) []keys.Action {
	if question.Kind == exercise.Better {
		choose := func(direction int) { s.choice = exercise.RankingNames[(direction+1)/2] }
		actions := []keys.Action{
			keys.Pair("a b", "choose a ranking", choose, []string{"a", "A"}, []string{"b", "B"}).
				Each("choose ranking A", "choose ranking B").Hinted("choose"),
		}
		if s.choice == "" {
			return actions
		}
		return append(actions, keys.On("enter", "check the answer", func() { s.answer(s.choice) }, "enter").Hinted("check"))
	}
	check := keys.On("enter", "check the answer", func() { s.answer(s.field.Text()) }, "enter").Hinted("check")
	return append(s.field.Actions(), check)
}

func (s *Screen) answer(text string) {
	s.choice = ""
	attempt := s.course.Attempt
	ended := len(attempt.Results)
	verdict := s.course.Answer(text)
	switch {
	case verdict.IsRight:
		s.clearAnswer()
	case verdict.IsWrong:
		s.field.Clear()
		reply := fmt.Sprintf("Not %s. %s", answer.Echo(text), verdict.Reply)
		s.reply = canvas.Span{Text: reply, Style: theme.Warning.Style()}
		s.isOnWorking = len(attempt.Results) > ended
	default: // the text stays, to be corrected
		s.reply = canvas.Span{Text: verdict.Reply, Style: theme.Accent.Style()}
	}
}

func (s *Screen) clearAnswer() {
	s.field.Clear()
	s.choice = ""
	s.reply = canvas.Span{}
	s.isOnWorking = false
}

func (s *Screen) showWorking() {
	s.course.ShowWorking()
	s.clearAnswer()
	s.isOnWorking = true
}

func (s *Screen) skip() {
	s.course.Skip()
	s.clearAnswer()
}

func (s *Screen) goOn() {
	level, hasNext := s.course.NextLevel()
	switch {
	case !s.course.Attempt.IsOver():
		s.clearAnswer()
	case hasNext:
		s.goTo(level)
	default:
		s.showsSummary = true
	}
}

func (s *Screen) goTo(level exercise.Level) {
	s.course.GoTo(level)
	s.clearAnswer()
	s.showsSummary = false
}

func (s *Screen) changeLevel(direction int) {
	count := len(exercise.Levels)
	s.goTo(exercise.Levels[(int(s.course.Attempt.Level)+direction+count)%count])
}

// resume leaves the summary. At the end of the course it goes to the first level that is not finished, if any.
func (s *Screen) resume() {
	if !s.hasEnded() {
		s.showsSummary = false
		return
	}
	level := exercise.Final
	open := slices.IndexFunc(exercise.Levels, func(l exercise.Level) bool { return !s.course.IsFinished(l) })
	if open >= 0 {
		level = exercise.Levels[open]
	}
	s.goTo(level)
}

// Update brings the curves up to date with the answers.
func (s *Screen) Update(_, _ int) {
	attempt := s.course.Attempt
	s.curves = s.curves[:0]
	for i := range attempt.Rankings {
		s.curves = append(s.curves, newCurve(attempt.KnownStrips(i)))
	}
	s.field.Placeholder = placeholderOf(attempt.Current())
}

func placeholderOf(question *exercise.Question) string {
	switch {
	case question == nil:
		return ""
	case question.Kind == exercise.FlaggedCount || question.Kind == exercise.CellCount:
		return "a whole number"
	case question.Kind == exercise.AP:
		return "a decimal, or the arithmetic itself"
	}
	return "a fraction or a decimal"
}

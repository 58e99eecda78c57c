package practice

import (
	"fmt"
	"slices"

	"scorelens/model/exercise"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// drawQuestion draws the question with its answer and the reply. Above them go as many as fit of the level's
// method and the earlier questions' working.
func (s *Screen) drawQuestion(area canvas.Area) {
	inside := s.questionPanel().Draw(area)
	question := s.asked()
	method, workings, current := s.method(), s.workings(), s.current()
	needed := heightOf(inside, current...)
	if question != nil {
		needed += 1 + heightOf(inside, s.reply)
	}
	earlier := func() []canvas.Span { return slices.Concat(method, workings) }
	for len(earlier()) > 0 && heightOf(inside, earlier()...)+1+needed > inside.H {
		// The picture holds the older answers too. The latest matters more than the method until there is a reply.
		if method != nil && (len(workings) == 0 || len(workings) == 1 && s.reply.Text == "") {
			method = nil
		} else {
			workings = workings[1:]
		}
	}
	y := drawParagraphs(inside, 0, earlier()...)
	if y > 0 {
		y++
	}
	y = drawParagraphs(inside, y, current...)
	if question == nil {
		return
	}
	switch {
	case question.Kind == exercise.Better && s.choice == "":
		inside.Text(0, y, "Press a or b, and then enter.", theme.Muted.Style())
	case question.Kind == exercise.Better:
		inside.Text(0, y, "Ranking "+s.choice, theme.Plain.Bold())
	default:
		s.field.Draw(inside.Line(y))
	}
	drawParagraphs(inside, y+1, s.reply)
}

// blankLine is a paragraph that only takes room.
var blankLine = canvas.Span{Text: "\n"}

func heightOf(area canvas.Area, paragraphs ...canvas.Span) int {
	return drawParagraphs(area.Sub(0, 0, area.W, 0), 0, paragraphs...)
}

// drawParagraphs draws from a line on, and returns the line after them.
func drawParagraphs(area canvas.Area, y int, paragraphs ...canvas.Span) int {
	for i, paragraph := range paragraphs {
		switch {
		case paragraph == blankLine && i > 0 && i < len(paragraphs)-1:
			y++
		case paragraph != blankLine && paragraph.Text != "":
			y = area.Paragraph(y, paragraph.Text, paragraph.Style)
		}
	}
	return y
}

func (s *Screen) questionPanel() widget.Panel {
	attempt := s.course.Attempt
	number := len(attempt.Results)
	if s.asked() != nil {
		number++
	}
	panel := widget.Panel{Title: fmt.Sprintf("Question %d of %d", number, len(attempt.Questions))}
	switch {
	case attempt.WrongTries > 0:
		panel.Aside = fmt.Sprintf("try %d of %d", attempt.WrongTries+1, exercise.MaxTries)
	case !attempt.CanCount():
		panel.Aside = "does not count"
	}
	return panel
}

// method says how the exercise is done or, at the final level, how it counts.
func (s *Screen) method() []canvas.Span {
	level := s.course.Attempt.Level
	text := level.Method()
	if level == exercise.Final {
		text = "Use paper if you like. It counts if it is right at the first try."
	}
	return []canvas.Span{{Text: text, Style: theme.Muted.Style()}, blankLine}
}

// workings are those of the questions that are behind the student.
func (s *Screen) workings() (workings []canvas.Span) {
	attempt := s.course.Attempt
	for i, result := range attempt.Results {
		working := canvas.Span{Text: attempt.Questions[i].Working, Style: theme.Muted.Style()}
		if i == len(attempt.Results)-1 && !result.WasShown {
			working = canvas.Span{Text: "Right. " + working.Text, Style: theme.Accent.Style()}
		}
		workings = append(workings, working)
	}
	if s.isOnWorking {
		return workings[:len(workings)-1]
	}
	return workings
}

// current is what the student is to look at now.
func (s *Screen) current() []canvas.Span {
	attempt := s.course.Attempt
	switch {
	case s.isOnWorking:
		shown := attempt.Questions[len(attempt.Results)-1]
		return []canvas.Span{
			{Text: shown.Prompt, Style: theme.Plain.Bold()}, s.reply, {Text: shown.Working, Style: theme.Highlight.Bold()},
			blankLine, {Text: s.whatFollows()},
		}
	case attempt.IsOver():
		return []canvas.Span{{Text: s.whatFollows(), Style: theme.Plain.Bold()}}
	}
	return []canvas.Span{{Text: attempt.Current().Prompt, Style: theme.Plain.Bold()}}
}

// whatFollows says what enter leads to, when no question waits.
func (s *Screen) whatFollows() string {
	attempt := s.course.Attempt
	next, hasNext := s.course.NextLevel()
	switch {
	case !attempt.IsOver():
		return "Press enter for the next question."
	case !attempt.IsSolved():
		return "With help, this one does not count. Press enter for another."
	case !hasNext:
		return "You worked out an AP with no help. Press enter for the summary."
	case next == attempt.Level:
		return "Solved. Press enter for another."
	}
	return "Solved. Press enter for the next level: " + next.Title() + "."
}

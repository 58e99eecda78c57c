package ui

import (
	"context"
	"fmt"
	"slices"

	"scorelens/model/format"
	"scorelens/ui/dialog"
	"scorelens/ui/learn"
	"scorelens/ui/lesson"
	"scorelens/ui/screens"
)

// course is the lessons on offer, and how far the student has got with them.
type course struct {
	sources []lesson.Source
	scores  map[string]learn.Score // the best in each lesson that was finished, by its name
	opened  []*lesson.Lesson       // those still to be closed, the latest last
}

// newCourse offers a teacher's lesson by itself, and otherwise the built-in ones.
func newCourse(first *lesson.Lesson) course {
	c := course{sources: lesson.BuiltIn(), scores: map[string]learn.Score{}}
	if first != nil && first.Source.IsFile() {
		c.sources = []lesson.Source{first.Source}
	}
	return c
}

// closeLessons waits for the jobs that are running, since a panel may be reading a lesson's rows.
func (a *app) closeLessons() {
	for _, opened := range a.course.opened {
		a.jobs.GoAfterRunning(func(context.Context) func() {
			return func() {
				opened.Close()
				a.course.opened = slices.DeleteFunc(a.course.opened, func(l *lesson.Lesson) bool { return l == opened })
			}
		})
	}
}

func (a *app) ShowLessons(selected int) {
	items := make([]dialog.Item, len(a.course.sources))
	for i, source := range a.course.sources {
		items[i] = dialog.Item{Label: source.Name, Detail: source.Title(), Do: func() { a.startLesson(source, 0) }}
		if !source.IsFile() {
			items[i].Label = fmt.Sprintf("%2d %s", source.Number, source.Name)
		}
		if score, isFinished := a.course.scores[source.Name]; isFinished && score.IsFull() {
			items[i].Aside = "done"
		} else if isFinished {
			items[i].Aside = fmt.Sprintf("%d of %d", score.Solved, score.Tasks)
		}
	}
	a.show(screens.NewLessonMenu(a, items, selected))
}

// startLesson reads a teacher's file again, so that they can try their changes without leaving.
func (a *app) startLesson(source lesson.Source, step int) {
	from := a.base
	a.jobs.Go(func(ctx context.Context) func() {
		opened, err := lesson.Reopen(ctx, source)
		return func() {
			switch {
			case err != nil:
				a.Open(dialog.NewPage(a.Theme(), "The lesson cannot be opened", dialog.Entry{Text: err.Error()}))
			case a.base != from: // the user has gone elsewhere
				opened.Close()
			default:
				a.showLesson(opened, min(step, len(opened.Steps)-1))
			}
		}
	})
}

func (a *app) showLesson(opened *lesson.Lesson, step int) {
	a.closeLessons()
	a.course.opened = append(a.course.opened, opened)
	index := max(opened.Source.Number-1, 0)
	a.course.sources[index] = opened.Source
	a.show(learn.New(a, opened, step, learn.Exits{
		Leave:  func() { a.ShowLessons(index) },
		Reload: func(step int) { a.startLesson(opened.Source, step) },
		Finish: func(score learn.Score) { a.finishLesson(index, score) },
	}))
}

func (a *app) finishLesson(index int, score learn.Score) {
	source := a.course.sources[index]
	if best, isRepeat := a.course.scores[source.Name]; !isRepeat || score.Solved > best.Solved {
		a.course.scores[source.Name] = score
	}
	result := fmt.Sprintf("You solved %d of %s.", score.Solved, format.Plural(score.Tasks, "task"))
	if score.Tasks == 0 {
		result = "That was the last step."
	}
	next := "Press enter for the next lesson."
	switch {
	case source.IsFile():
		next = "Press enter to start again, or q to quit."
	case index == len(a.course.sources)-1:
		next = "That was the last lesson. Press esc for practice and the samples."
	}
	a.ShowLessons(min(index+1, len(a.course.sources)-1))
	a.Inform(result + " " + next)
}

package ui

import (
	"scorelens/model/exercise"
	"scorelens/ui/practice"
)

// ShowPractice takes the exercises up where they were left, or starts fresh ones.
func (a *app) ShowPractice() {
	if a.practice == nil {
		start := practice.Start{Seed: exercise.FreshSeed()}
		if a.options.Practice != nil {
			start = *a.options.Practice
		}
		a.practice = practice.New(start, a.ShowHome)
	}
	a.show(a.practice)
}

package learn

import (
	"slices"

	"scorelens/model/eval"
	"scorelens/ui/dialog"
	"scorelens/ui/explorer"
	"scorelens/ui/lesson"
	"scorelens/ui/lesson/expression"
	"scorelens/ui/scatter"
	"scorelens/ui/simulate"
	"scorelens/ui/tabs"
)

// picture is the part of the screen that shows a step's panels.
type picture struct {
	dialog.Screen
	changesData bool   // its keys can change the values that the step's text and task refer to
	follow      func() // brings the step's state up to date with it
}

func newPicture(host explorer.Host, step *lesson.Step, state *expression.State, isTaskOver func() bool) *picture {
	presentation := explorer.Presentation{
		Panels:     step.Panels,
		Visibility: func(metric *eval.Metric) tabs.Visibility { return step.Visibility(metric, isTaskOver()) },
	}
	showsNeighbours := slices.Contains(step.Panels, lesson.NeighboursPanel)
	switch {
	case showsNeighbours || slices.Contains(step.Panels, lesson.SplitPanel):
		return &picture{Screen: scatter.New(step.Data.Fitted, showsNeighbours), follow: func() {}}
	case step.Data.Simulation != nil:
		simulated := simulate.NewEmbedded(host, *step.Data.Simulation, step.Data.Evaluation, presentation)
		return &picture{Screen: simulated, changesData: true, follow: func() {
			state.Session, state.Draws = simulated.Session(), simulated.Draws()
		}}
	}
	return &picture{Screen: explorer.NewPresented(host, state.Session, presentation), changesData: true, follow: func() {}}
}

// heightWithin is how much of some room the picture makes use of.
func (p *picture) heightWithin(width, height int) int {
	if presented, mayNeedLess := p.Screen.(*explorer.Presented); mayNeedLess {
		return presented.Height(width, height)
	}
	return height
}

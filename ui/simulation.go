package ui

import (
	"scorelens/model/simulation"
	"scorelens/ui/dialog"
	"scorelens/ui/simulate"
)

// Simulate shows a simulation, from which esc goes back to the start menu.
func (a *app) Simulate(settings simulation.Settings) {
	screen, err := simulate.New(a, settings, a.ShowHome)
	if err != nil {
		a.Open(dialog.NewPage(a.Theme(), "The simulation cannot start", dialog.Entry{Text: simulate.Explain(err)}))
		return
	}
	a.show(screen)
}

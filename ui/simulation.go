package ui

import (
	"scorelens/model/simulation"
	"scorelens/ui/simulate"
)

// Simulate shows a simulation, from which esc goes back to the start menu.
func (a *app) Simulate(settings simulation.Settings) { a.show(simulate.New(a, settings, a.ShowHome)) }

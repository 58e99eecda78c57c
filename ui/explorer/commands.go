package explorer

import (
	"slices"

	"scorelens/ui/keys"
	"scorelens/ui/tabs"
)

// Commands lists what the keys do on this tab, and then on each other. It updates the
// other tabs, since some of their keys exist only once they have something to show.
func (e *Explorer) Commands() []keys.Command {
	own := e.tab().Actions()
	shared := slices.Concat(e.thresholdKeys(), e.focusActions(), e.otherActions())
	commands := slices.Concat(
		keys.Commands(e.tab().Name(), own),
		keys.Commands("", keys.NotHiddenBy(own, shared)))
	for _, tab := range e.tabs {
		tab = e.asShown(tab)
		// A search for slices is too slow to start for this.
		lister, listsSlices := tab.(tabs.SliceLister)
		if tab.Name() == e.tab().Name() || listsSlices && lister.Slices() == nil {
			continue
		}
		tab.Update(e.layout.tabWidth, e.layout.tabHeight)
		for _, command := range keys.Commands(tab.Name(), tab.Actions()) {
			if command.IsMotion { // every list has these, and they would bury the rest
				continue
			}
			command.Do = func() {
				e.ShowTab(tab.Name())
				e.awaited = &command
			}
			commands = append(commands, command)
		}
	}
	return commands
}

// runAwaited runs a command that was chosen from another tab, once its own tab
// has done the work that it needs. It reports whether it did.
func (e *Explorer) runAwaited() bool {
	awaited := e.awaited
	if awaited == nil || awaited.Place != e.tab().Name() {
		e.awaited = nil
		return false
	}
	command, isOffered := commandOf(e.tab(), awaited.Key)
	if !isOffered && e.Jobs().IsBusy() {
		return false
	}
	e.awaited = nil
	if !isOffered {
		e.host.Warn("There is nothing here for that to act on.")
		return false
	}
	command.Do()
	return true
}

func commandOf(tab tabs.Tab, key string) (command keys.Command, found bool) {
	for _, command := range keys.Commands(tab.Name(), tab.Actions()) {
		if command.Key == key {
			return command, true
		}
	}
	return keys.Command{}, false
}

// tabContents lets a tab be found by what it shows.
var tabContents = map[string]string{
	tabs.ThresholdName: "PR curve, confusion matrix and AP",
	tabs.RanksName:     "where AP is earned and lost",
	tabs.RowsName:      "the false alarms and misses",
	tabs.CurvesName:    "ROC AUC, calibration, histograms, gain",
}

func helpForTab(name string) string {
	help := "go to the " + name + " tab"
	if contents, isKnown := tabContents[name]; isKnown {
		help += ": " + contents
	}
	return help
}

package explorer

import (
	"slices"

	"scorelens/model"
	"scorelens/ui/dialog"
	"scorelens/ui/keys"
)

var tips = []dialog.Entry{
	{},
	{Text: "The mouse works too: click a tab, a line or the curve, drag the slider, or scroll a list. " +
		"For short lessons, run scorelens learn."},
}

// Help lists the keys, with the root's among them.
func (e *Explorer) Help(rootActions []keys.Action) []dialog.Entry {
	threshold := "The threshold"
	if e.session.View.Data.Task == model.Retrieval {
		threshold = "The cut-off"
	}
	list := func(heading string, actions ...[]keys.Action) []dialog.Entry {
		return dialog.KeyList(heading, slices.Concat(actions...))
	}
	return slices.Concat(
		list(threshold+", on every tab", e.thresholdKeys()),
		list("The "+e.tab().Name()+" tab", e.tab().Actions()),
		list("Everywhere", e.focusActions(), e.otherActions(), rootActions),
		tips)
}

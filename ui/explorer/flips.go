package explorer

import (
	"context"
	"io"

	"scorelens/model/format"
	"scorelens/model/session"
	"scorelens/ui/dialog"
	"scorelens/ui/export"
	"scorelens/ui/keys"
)

func flipsChoice(flips []session.Flip) exportChoice {
	return exportChoice{
		label:  format.Plural(len(flips), "flipped label"),
		detail: "CSV: each row, its old and new label",
		suffix: "flips.csv",
		flips:  flips,
		table: func(ctx context.Context, w io.Writer, mayBeShown bool) error {
			return export.Flips(ctx, w, flips, mayBeShown)
		},
	}
}

// HasUnexportedFlips reports whether loading again or quitting would lose a flipped label.
func (e *Explorer) HasUnexportedFlips() bool { return e.CanReload() && e.session.UnexportedFlips() > 0 }

// ConfirmLosingFlips does something that drops the flipped labels. If some have
// not been exported it asks first, with a verb such as "Quit" for going on.
func (e *Explorer) ConfirmLosingFlips(verb string, proceed func()) {
	if !e.HasUnexportedFlips() {
		proceed()
		return
	}
	choice := flipsChoice(e.session.Flips())
	closing := func(do func()) func() {
		return func() {
			e.host.Close()
			do()
		}
	}
	menu := dialog.NewMenu(e.host.Theme(), "Export the flipped labels?", []dialog.Item{
		{Label: "Export them first", Do: closing(func() { e.askForPath(choice, choice.fileName(e.session.View)) })},
		{Label: verb + " without them", Do: closing(proceed)},
		{Label: "Cancel", Do: e.host.Close},
	})
	menu.Intro = "You would lose " + format.Plural(e.session.UnexportedFlips(), "flipped label") +
		" that you have not exported."
	menu.MoreActions = []keys.Action{keys.On("", "", func() {}, "q")} // it would ask again
	e.host.Open(menu)
}

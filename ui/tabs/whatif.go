package tabs

import (
	"scorelens/metrics"
	"scorelens/model/session"
	"scorelens/ui/keys"
)

// canEdit is false where a row's label follows from a match or a judgment, and is not the row's own.
func (b base) canEdit() bool { return b.session.View.Data.Task.HasTrueNegatives() }

// editActions are the what-if keys. They work at any time, but have hints only
// in what-if mode, which the first edit turns on.
func (t *ranks) editActions() []keys.Action {
	if !t.canEdit() {
		return nil
	}
	flip := func() { t.editSelected((*session.View).Flip) }
	remove := func() { t.editSelected((*session.View).Remove) }
	resetHint := ""
	if t.session.View.IsEdited() {
		resetHint = "reset"
	}
	actions := []keys.Action{
		t.moveAction(),
		keys.Pair("< >", "move it up or down a twentieth of the ranking", t.mover(1+t.ranking().Len()/20),
			[]string{"<"}, []string{">"}).
			Each("move the row up a twentieth of the ranking", "move the row down a twentieth of the ranking"),
		keys.On("f", "flip the row's label", flip, "f").Hinted("flip"),
		keys.On("x", "remove the row", remove, "x", "delete").Hinted("drop"),
		keys.Pair("+-", "add a positive or a negative above it", t.add, []string{"+", "="}, []string{"-"}).
			Each("add a positive above the row", "add a negative above the row").Hinted("add"),
		t.undoAction(t.undoOrRedo),
		keys.On("R", "undo every edit", t.host.ResetEdits, "R").Hinted(resetHint),
	}
	toggle := func() { t.setWhatIf(!t.isWhatIf) }
	if t.isWhatIf {
		return append(actions, keys.On("esc", "list only the positives again; the edits stay", toggle, "esc", "w"))
	}
	for i := range actions {
		actions[i] = actions[i].Hinted("")
	}
	return append(actions, keys.On("w", "what if? List every row to edit", toggle, "w").Hinted("what if"))
}

func (t *ranks) moveAction() keys.Action {
	return keys.Pair("KJ", "move the row up or down the ranking (also shift+↑ ↓)", t.mover(1),
		[]string{"K", "shift+up"}, []string{"J", "shift+down"}).
		Each("move the row up the ranking", "move the row down the ranking").Hinted("move")
}

// undoAction has a hint while there is an edit to take back.
func (b base) undoAction(undoOrRedo func(direction int)) keys.Action {
	action := keys.Pair("u", "undo (U: redo)", undoOrRedo, []string{"u"}, []string{"U", "ctrl+r"}).Each("undo", "redo")
	if b.session.View.IsEdited() {
		return action.Hinted("undo")
	}
	return action
}

func (t *ranks) setWhatIf(isOn bool) {
	t.isWhatIf = isOn
	t.reselect()
}

func (t *ranks) editSelected(edit func(*session.View, metrics.Entry) *session.View) {
	selected := t.selected // the edit may run later, when the cursor has moved
	t.setWhatIf(true)
	t.host.Edit(func(view *session.View) *session.View { return edit(view, selected) })
}

// mover returns the action that moves the selected row past that many others.
func (t *ranks) mover(places int) func(direction int) {
	return func(direction int) {
		t.editSelected(func(view *session.View, entry metrics.Entry) *session.View {
			return view.Move(entry, -direction*places)
		})
	}
}

// add adds a positive for the first key of its pair, and a negative for the second.
func (t *ranks) add(direction int) {
	t.editSelected(func(view *session.View, entry metrics.Entry) *session.View { return view.Add(entry, direction < 0) })
}

func (b base) undoOrRedo(direction int) {
	if direction < 0 {
		b.host.UndoEdit()
	} else {
		b.host.Edit((*session.View).Redo)
	}
}

package tabs

import (
	"slices"

	"scorelens/model/session"
)

func (t *classes) updatePairs() {
	if t.showsMatrix() {
		t.pairs.setResult(t.session.ResultInView())
		return
	}
	t.pairs.setResult(nil)
	t.matrix = heatMap{}
}

// updateSelection sorts the classes, and keeps the selected class and the class in view the same.
// It asks for one view at a time, so that a held key skips the classes that it passes.
func (t *classes) updateSelection() {
	t.order = t.sorted()
	t.cursor.At = min(t.cursor.At, len(t.order)-1)
	t.followView()
	if t.matrix.hasCursor && t.matrix.row.At < len(t.order) {
		t.cursor.At = t.matrix.row.At
	}
	class := t.selected().Class
	if class == t.lastClass || t.awaited != noClass {
		return
	}
	t.awaited = class
	evaluation := t.session.Evaluation
	t.host.Refocus(func(focus session.Focus) session.Focus {
		if t.session.Evaluation != evaluation { // a reload came first, so the class may arrive under another index
			t.awaited = noClass
		}
		focus.Class = class
		return focus
	})
	t.followView() // on small data the view has changed already
}

// followView takes the cursor to the class in view, if something else has changed that.
func (t *classes) followView() {
	class := t.session.View.Focus.Class
	if class == t.lastClass {
		return
	}
	wasAwaited := class == t.awaited
	t.lastClass, t.awaited = class, noClass
	if wasAwaited {
		return
	}
	t.cursor.At = slices.Index(t.order, class)
	t.pairs.hasCursor = t.pairs.hasCursor && t.pairs.selected().Actual == class
	if t.matrix.row.At < len(t.order) { // the background has no line in the list
		t.matrix.row.At = t.cursor.At
	}
}

package explorer

import (
	"context"
	"slices"

	"scorelens/model/eval"
	"scorelens/model/message"
	"scorelens/model/session"
	"scorelens/ui/tabs"
)

const (
	// InstantRows is the most rows for which work is done on the key press
	// itself, so that keys typed ahead see its result. More need a job.
	InstantRows = 50_000
	// maxPending limits the queue of changes, so that a held key does not go on
	// acting after it is released.
	maxPending = 4
)

// viewChange is a queued change of view. When its turn comes it reads the
// session, and returns the slow part of its work, which may run in a job.
type viewChange func() viewWork

// viewWork is the slow part of a change. It returns what puts its result on screen.
type viewWork func(context.Context) (apply func())

// only is the work of a change that has no slow part.
func only(apply func()) viewWork { return func(context.Context) func() { return apply } }

// showing is the work of making a view and showing it.
func (e *Explorer) showing(makeView func() *session.View) viewWork {
	return func(context.Context) func() {
		view := makeView().Prepare()
		return func() { e.showView(view) }
	}
}

// Edit queues an edit of the view.
func (e *Explorer) Edit(change func(*session.View) *session.View) {
	e.edit(change, (*session.View).MakeRoomToEdit)
}

// UndoEdit queues taking back the latest edit.
func (e *Explorer) UndoEdit() { e.edit((*session.View).Undo, (*session.View).MakeRoomToUndo) }

// ResetEdits queues taking back every edit, which needs no memory.
func (e *Explorer) ResetEdits() {
	e.edit((*session.View).Reset, func(*session.View) error { return nil })
}

// edit drops the change if other rows are in view when its turn comes, or if makeRoom fails.
func (e *Explorer) edit(change func(*session.View) *session.View, makeRoom func(*session.View) error) {
	evaluation, focus := e.session.Evaluation, e.session.View.Focus
	e.enqueue(func() viewWork {
		view := e.session.View
		if e.session.Evaluation != evaluation || view.Focus != focus {
			return only(func() { e.host.Warn("That edit was dropped, because the rows in view changed first.") })
		}
		return func(ctx context.Context) func() {
			if err := makeRoom(view); err != nil {
				return func() { e.host.Warn(message.NoMemoryToEdit) }
			}
			return e.showing(func() *session.View { return change(view) })(ctx)
		}
	})
}

// Refocus queues a move to another model, class or group. The change works on indexes in the
// evaluation that is on screen now. If a reload comes first, the move goes by their names.
func (e *Explorer) Refocus(change func(session.Focus) session.Focus) {
	seen := e.session.Evaluation
	e.enqueue(func() viewWork {
		latest := e.session.Evaluation
		from := e.session.View.Focus.Translated(latest, seen)
		to := change(from).Translated(seen, latest)
		viewOf := e.session.ViewFinder()
		return e.showing(func() *session.View { return viewOf(to) })
	})
}

// isSmall counts the rows that a filter hides too, since changing it goes through them.
func (e *Explorer) isSmall() bool {
	data := e.session.View.Data
	return max(data.Rows, data.Origin.FileRows) <= InstantRows
}

func (e *Explorer) enqueue(change viewChange) {
	if len(e.pending) >= maxPending {
		e.host.Warn("That key was ignored, because the keys before it are still being handled.")
		return
	}
	e.enqueueAlways(change)
}

// enqueueAlways is for a caller that has one change in the queue at a time.
func (e *Explorer) enqueueAlways(change viewChange) {
	if len(e.pending) == 0 && e.isSmall() {
		e.runSoon(change())
		return
	}
	e.pending = append(e.pending, change)
	if len(e.pending) == 1 {
		e.startNextChange()
	}
}

func (e *Explorer) startNextChange() {
	work := e.pending[0]()
	e.Jobs().Go(func(ctx context.Context) func() {
		apply := work(ctx)
		return func() {
			apply()
			e.pending = slices.Delete(e.pending, 0, 1)
			if len(e.pending) > 0 {
				e.startNextChange()
			}
		}
	})
}

// showView also changes the tabs, if the view's model has other ones.
func (e *Explorer) showView(view *session.View) {
	name := e.tab().Name()
	isOtherModel := view.Focus.Model != e.session.View.Focus.Model
	e.session.Show(view)
	if isOtherModel {
		e.updateTabs(name)
	}
}

// replace puts another evaluation in the session, with one of its views.
func (e *Explorer) replace(evaluation *eval.Evaluation, view *session.View, hasSameRows bool) {
	name := e.tab().Name()
	e.session.Replace(evaluation, view, hasSameRows)
	e.updateTabs(name)
	e.hasStaleTabs = true
}

// renewStaleTabs makes the tabs that are out of view let go of a replaced evaluation.
// The one in view does so as it updates, and keeps its picture until the next is ready.
func (e *Explorer) renewStaleTabs() {
	if !e.hasStaleTabs {
		return
	}
	e.hasStaleTabs = false
	for _, fresh := range tabs.For(e.session, e) {
		if at := e.indexOfTab(fresh.Name()); e.tabs[at] != e.tab() {
			e.tabs[at] = tabs.Renewed(fresh, e.tabs[at])
		}
	}
}

// updateTabs takes the tabs that now apply, and goes to the one of a name. Those that stay keep their state.
func (e *Explorer) updateTabs(name string) {
	e.frame = e.frameFor(e.session.View.Data.Task)
	applicable := tabs.For(e.session, e)
	for i, tab := range applicable {
		if at := e.indexOfTab(tab.Name()); at >= 0 {
			applicable[i] = e.tabs[at]
		}
	}
	e.tabs = applicable
	e.ShowTab(name)
}

// runSoon runs work at once on small data, and as a job otherwise.
func (e *Explorer) runSoon(work func(context.Context) (apply func())) (cancel func()) {
	if !e.isSmall() {
		return e.Jobs().Go(work)
	}
	apply := work(context.Background())
	apply()
	return func() {}
}

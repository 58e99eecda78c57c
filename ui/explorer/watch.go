package explorer

import (
	"context"
	"slices"
	"time"

	"scorelens/model/load"
	"scorelens/model/session"
	"scorelens/ui/keys"
	"scorelens/ui/watch"
)

// reloadKey is the key that reads the files again, as hints show it.
const reloadKey = "ctrl+l"

// LoaderOwner opens and closes loaders for the explorer.
type LoaderOwner interface {
	NewLoader(*watch.Files) *load.Loader
	// CloseLoader does so once the jobs that may be using the loader have ended.
	CloseLoader(*load.Loader)
}

// followedFiles is what the explorer knows of its files' changes.
type followedFiles struct {
	*watch.Files // nil in a lesson
	owner        LoaderOwner

	isReloading bool
	finish      func() // ends a reload whose files have been read; may be nil
	failure     error  // of the last reload
	history     history
}

// reload is one reading of the files afresh.
type reload struct {
	loader  *load.Loader
	version *watch.Version // nil until the files have been looked at
	// A reload that was asked for detects the columns anew, if those in use no longer fit.
	isAskedFor bool
}

// Follow has the explorer say when its files change, and load them again.
func (e *Explorer) Follow(files *watch.Files, owner LoaderOwner) {
	e.files = followedFiles{Files: files, owner: owner}
	e.files.history.record(e)
}

func (e *Explorer) followsFiles() bool { return e.files.Files != nil && e.files.CanReload() }

func (e *Explorer) fileActions() []keys.Action {
	if !e.followsFiles() {
		return nil
	}
	actions := []keys.Action{keys.On(reloadKey, "read the files again (also F5)", e.askForReload, reloadKey, "f5")}
	if e.files.IsAutomatic || len(e.files.history.loads) > 1 {
		actions = append(actions, keys.On("W", "show AP over the reloads", e.showHistory, "W"))
	}
	return actions
}

// ignoreExport keeps an export into a folder of inputs from becoming one of them.
func (e *Explorer) ignoreExport(path string) {
	if e.followsFiles() {
		e.files.Ignore(path)
	}
}

func (e *Explorer) askForReload() {
	if e.files.isReloading {
		return
	}
	e.ConfirmLosingFlips("Reload", func() {
		e.startReload(reload{loader: e.files.owner.NewLoader(e.files.Files), isAskedFor: true})
	})
}

// KeepUpToDate starts a reload that is due, and shows one that has been read. It must
// be called only while no other screen is open that holds on to the session's rows.
func (e *Explorer) KeepUpToDate() {
	f := &e.files
	if !e.followsFiles() || len(e.pending) > 0 {
		return
	}
	if finish := f.finish; finish != nil {
		f.finish = nil
		finish()
	}
	if f.IsAutomatic && !f.isReloading && f.State().Phase == watch.Ready && !e.session.HasEdits() {
		e.startReload(reload{loader: f.owner.NewLoader(f.Files)})
	}
}

// startReload is not among the queued changes, so that no key waits for it.
// If the view changes meanwhile, it starts again from the columns that it has read.
func (e *Explorer) startReload(r reload) {
	e.files.isReloading = true
	files := e.files.Files
	view := e.session.View
	earlier := e.source.Loader
	evaluation := e.session.Evaluation
	done := func(err error) {
		if err == nil {
			e.files.history.noteNewModels(evaluation, e.session.Evaluation)
		}
		e.endReload(r, earlier, err)
	}
	truth := e.source.Options.Truth
	work := e.loadingSameColumns(r, done)
	e.Jobs().Go(func(ctx context.Context) func() {
		if r.version == nil {
			r.version = new(files.Look(truth))
		}
		start := time.Now()
		apply := work(ctx)
		r.version.LoadTime += time.Since(start)
		return func() { e.files.finish = func() { e.finishReload(r, view, apply) } }
	})
}

// loadingSameColumns lets the columns be detected as before, which keeps the notes on how they
// were chosen. If the new rows lead to another choice, it loads again with the earlier one.
func (e *Explorer) loadingSameColumns(r reload, done func(error)) viewWork {
	settled := e.source.State.Settled
	settled.Filter = e.source.Options.Filter
	asGiven := e.loading(r.loader, e.source.Options, done)
	asSettled := e.loading(r.loader, settled, done)
	return func(ctx context.Context) func() {
		apply := asGiven(ctx)
		if slices.Equal(r.loader.State().Settled.Args(), settled.Args()) {
			return apply
		}
		if r.isAskedFor {
			if _, err := r.loader.Load(ctx, settled); err != nil {
				return apply
			}
		}
		return asSettled(ctx)
	}
}

func (e *Explorer) finishReload(r reload, startedAt *session.View, apply func()) {
	switch {
	case e.session.View == startedAt:
		e.files.history.recordIfNew(e)
		apply()
	case !e.session.HasEdits():
		e.startReload(r)
	default:
		e.files.isReloading = false
		e.files.owner.CloseLoader(r.loader)
		e.host.Warn("The files were not reloaded, so that your what-if edits are kept.")
	}
}

func (e *Explorer) endReload(r reload, earlier *load.Loader, err error) {
	f := &e.files
	f.isReloading = false
	f.failure = err
	f.Follow(*r.version, err == nil)
	if err != nil {
		f.owner.CloseLoader(r.loader)
		if r.isAskedFor {
			e.showReloadFailure()
		}
		return
	}
	f.owner.CloseLoader(earlier)
	f.history.record(e)
}

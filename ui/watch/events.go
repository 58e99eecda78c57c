package watch

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"

	"scorelens/model/load"
	"scorelens/model/table/source"
)

const (
	// tick is the least time between two looks at the files.
	tick = 25 * time.Millisecond
	// pollInterval is the time between looks where events may not arrive, as from another machine.
	pollInterval = 2 * time.Second
)

// watcher watches for the files to change from one version.
type watcher struct {
	paths       []string
	history     *load.History
	isAutomatic bool
	pacer       *pacer
	report      func(State)

	notifier *fsnotify.Watcher // nil if the system has none to give
	// Folders are watched rather than files, which may be replaced. These are the events that matter in them.
	entries map[string]bool
	folders map[string]bool // for any of their entries

	needsPolling, notifierFailed bool
}

func (w *watcher) run(ctx context.Context) {
	if notifier, err := fsnotify.NewWatcher(); err == nil {
		defer notifier.Close()
		w.notifier = notifier
	}
	var reported State
	for ctx.Err() == nil {
		start := time.Now()
		state := w.pacer.observe(load.TakeSnapshot(w.paths, w.history), start)
		if state != reported {
			reported = state
			w.report(state)
		}
		// No events are read during a rest, so a busy writer costs no more than a slow one.
		rest := max(tick, 10*time.Since(start))
		if state.Phase != Unchanged && !w.isAutomatic {
			rest = max(rest, time.Second)
		}
		isSettled := state.Phase == Unchanged || state.Phase == Ready
		// What changed before its folder was watched gave no event, so a new watch needs another look.
		if isSettled && !w.subscribe() {
			w.awaitEvent(ctx)
		}
		select {
		case <-ctx.Done():
		case <-time.After(rest):
		}
	}
}

// awaitEvent returns when the files may have changed.
func (w *watcher) awaitEvent(ctx context.Context) {
	var poll <-chan time.Time
	if w.needsPolling {
		poll = time.After(pollInterval)
	}
	var events <-chan fsnotify.Event
	var lost <-chan error
	if w.notifier != nil {
		events = w.notifier.Events
		lost = w.notifier.Errors
	}
	for {
		select {
		case event := <-events:
			if w.entries[event.Name] || w.folders[filepath.Dir(event.Name)] {
				drain(events)
				return
			}
		case err := <-lost:
			w.notifierFailed = w.notifierFailed || !errors.Is(err, fsnotify.ErrEventOverflow)
			return
		case <-poll:
			return
		case <-ctx.Done():
			return
		}
	}
}

// drain drops the events that have piled up, since one look covers them all.
func drain(events <-chan fsnotify.Event) {
	limit := time.After(tick)
	for {
		select {
		case <-events:
		case <-time.After(time.Millisecond):
			return
		case <-limit:
			return
		}
	}
}

// subscribe watches the folders that the paths now lead through, and reports whether any is new.
func (w *watcher) subscribe() bool {
	w.entries = map[string]bool{}
	w.folders = map[string]bool{}
	w.needsPolling = w.notifier == nil || w.notifierFailed
	if w.notifier == nil {
		return false
	}
	for _, path := range w.paths {
		w.addEntries(path)
	}
	for _, folder := range w.pacer.latest.Folders {
		if resolved, err := filepath.EvalSymlinks(source.CanonicalPath(folder)); err == nil {
			w.folders[resolved] = true
		}
	}
	for path := range w.pacer.latest.Files {
		if isLink(path) {
			w.addEntries(path)
		}
	}
	wanted := maps.Clone(w.folders)
	for entry := range w.entries {
		wanted[filepath.Dir(entry)] = true
	}
	before := len(w.notifier.WatchList())
	for folder := range wanted {
		if _, err := os.Stat(folder); err == nil && (w.notifier.Add(folder) != nil || !source.IsLocal(folder)) {
			w.needsPolling = true
		}
	}
	return len(w.notifier.WatchList()) > before
}

// addEntries adds a path, its folder, and the links and missing folders on the way to it.
func (w *watcher) addEntries(path string) {
	entry := source.CanonicalPath(path)
	if w.entries[entry] {
		return
	}
	w.entries[entry] = true
	w.entries[filepath.Dir(entry)] = true
	if target, err := os.Readlink(entry); err == nil {
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(entry), target)
		}
		w.addEntries(target)
	}
	for above := filepath.Dir(path); above != filepath.Dir(above); above = filepath.Dir(above) {
		if _, err := os.Stat(above); err != nil || isLink(above) {
			w.addEntries(above)
		}
	}
}

func isLink(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode()&os.ModeSymlink != 0
}

// Package watch follows the files of some inputs, and says when they have
// changed and when they are fit to be loaded again.
//
// The system's events only prompt a look at the files (events.go). What has
// changed comes from comparing snapshots, and the timing from pace.go.
package watch

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"scorelens/model/load"
	"scorelens/model/table/source"
	"scorelens/ui/shutdown"
)

// Phase is how the files stand against those that were last loaded.
type Phase uint8

// The phases.
const (
	Unchanged Phase = iota
	Growing
	Rewriting // a file has been replaced, added or removed, and may be incomplete
	Ready     // to be loaded again
)

// State is a phase, and the file that led to it.
type State struct {
	Phase  Phase
	File   string
	IsGone bool
}

// Files follows some inputs from one load to the next. It is for one goroutine, apart from Look.
type Files struct {
	// IsAutomatic says that the files are to be loaded whenever they are ready.
	IsAutomatic bool

	inputs  []load.Input
	history *load.History
	wake    func()

	tried Version       // by the last load
	shown load.Snapshot // by the last load that succeeded
	state *atomic.Pointer[State]
	stop  context.CancelFunc
}

// Version is the files as they were just before a load.
type Version struct {
	load.Snapshot
	Truth    string
	LoadTime time.Duration // for the caller to set; slow loads are spaced further apart
	paths    []string      // nil if some input can be read only once
}

// New returns the files of some inputs. It calls wake, from another goroutine,
// whenever their state changes. With a nil wake, they stay unchanged.
func New(inputs []load.Input, isAutomatic bool, wake func()) *Files {
	f := &Files{
		IsAutomatic: isAutomatic, inputs: slices.Clone(inputs), history: new(load.History), wake: wake,
		state: new(atomic.Pointer[State]), stop: func() {},
	}
	for i := range f.inputs {
		f.inputs[i].Options.Reading.History = f.history
	}
	return f
}

// Paths lists the paths of some inputs and a truth file, or is nil if any of them can be read only once.
func Paths(inputs []load.Input, truth string) []string {
	var paths []string
	for _, input := range inputs {
		if !input.IsPath() {
			return nil
		}
		paths = append(paths, input.Name)
	}
	if truth != "" {
		paths = append(paths, truth)
	}
	if truth == "-" || slices.ContainsFunc(paths, source.IsPipe) {
		return nil
	}
	return paths
}

// NewLoader returns a loader that will read the files afresh.
func (f *Files) NewLoader() *load.Loader { return load.New(f.inputs...) }

// Look is to be called before a load, so that a change during it is noticed.
func (f *Files) Look(truth string) Version {
	paths := Paths(f.inputs, truth)
	return Version{Snapshot: load.TakeSnapshot(paths, f.history), Truth: truth, paths: paths}
}

// Follow watches for changes from a version whose load has just ended.
func (f *Files) Follow(version Version, isLoaded bool) {
	f.stop()
	f.tried = version
	if isLoaded {
		f.shown = version.Snapshot
	}
	f.state = new(atomic.Pointer[State])
	if f.wake == nil || version.paths == nil {
		return
	}
	ctx, stop := context.WithCancel(context.Background())
	f.stop = stop
	state := f.state
	w := &watcher{
		paths: version.paths, history: f.history, isAutomatic: f.IsAutomatic,
		pacer: newPacer(version, f.shown, f.history, time.Now()),
		report: func(next State) {
			state.Store(&next)
			f.wake()
		},
	}
	shutdown.Go(func() { w.run(ctx) })
}

// MarkLoaded says that the version being followed has been loaded after all, with other options.
func (f *Files) MarkLoaded() {
	if f.shown.Files == nil {
		f.Follow(f.tried, true)
	}
}

// Truth is the path of the truth file that is being followed, if there is one.
func (f *Files) Truth() string { return f.tried.Truth }

// CanReload reports whether every input can be read again.
func (f *Files) CanReload() bool { return f.tried.paths != nil }

// State does not wait.
func (f *Files) State() State {
	if state := f.state.Load(); state != nil {
		return *state
	}
	return State{}
}

// Ignore keeps a file that the program is about to write from being taken for a new input.
func (f *Files) Ignore(path string) { f.history.AddOutput(path) }

// Stop ends the watching.
func (f *Files) Stop() { f.stop() }

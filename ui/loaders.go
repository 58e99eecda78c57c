package ui

import (
	"context"
	"errors"
	"runtime/debug"
	"slices"

	"scorelens/model/load"
	"scorelens/model/message"
	"scorelens/ui/dialog"
	"scorelens/ui/explorer"
	"scorelens/ui/screens"
	"scorelens/ui/watch"
)

// largeInput is the size in bytes from which a closed input's memory is given back at once.
const largeInput = 20 << 20

// filesChanged says that the state of some watched files has changed.
type filesChanged struct{}

// failedLoad is a request that is tried again when its files change, as long as its screen is showing.
type failedLoad struct {
	request screens.Request
	screen  dialog.Screen
}

// newFiles stops following any files but the explorer's.
func (a *app) newFiles(inputs []load.Input) *watch.Files {
	if a.latestFiles != nil && a.latestFiles != a.explored.Files {
		a.latestFiles.Stop()
	}
	a.latestFiles = watch.New(inputs, a.options.Watch, a.options.wake)
	return a.latestFiles
}

// NewLoader returns a loader that is closed by CloseLoader, or else at the end.
func (a *app) NewLoader(files *watch.Files) *load.Loader {
	loader := files.NewLoader()
	loader.Stdin = a.options.Stdin
	a.loaders = append(a.loaders, loader)
	return loader
}

// CloseLoader waits for the jobs that are running, since an export or a search may be reading its rows.
func (a *app) CloseLoader(loader *load.Loader) {
	a.jobs.GoAfterRunning(func(context.Context) func() {
		loader.Close()
		// An idle program would otherwise hold the replaced columns for minutes.
		if loader.Progress.Done.Load() > largeInput {
			debug.FreeOSMemory()
		}
		return func() { a.loaders = slices.DeleteFunc(a.loaders, func(l *load.Loader) bool { return l == loader }) }
	})
}

func (a *app) closeLoadersExcept(kept *load.Loader) {
	for _, loader := range a.loaders {
		if loader != kept {
			a.CloseLoader(loader)
		}
	}
}

// showFailure shows why a request could not be loaded, or that it is waiting for rows.
func (a *app) showFailure(request screens.Request, err error) {
	var screen dialog.Screen = screens.NewErrorScreen(a, request, err)
	if a.options.Watch && request.Files.CanReload() && request.Files != a.explored.Files {
		cause, isExplained := errors.AsType[*message.Error](err)
		if isExplained && errors.Is(err, message.ErrNothingWritten) {
			screen = screens.NewWaiting(a, cause)
		}
		a.failed = failedLoad{request, screen}
	}
	a.show(screen)
}

// followFiles loads what has changed, unless a dialog may depend on what is loaded now.
func (a *app) followFiles() {
	_, showsHistory := a.top().(*explorer.HistoryPage)
	switch {
	case len(a.dialogs) > 0 && !showsHistory:
	case a.explorer != nil && a.base == dialog.Screen(a.explorer):
		a.explorer.KeepUpToDate()
	case a.base == a.failed.screen && a.failed.request.Files.State().Phase == watch.Ready:
		request := a.failed.request
		a.CloseLoader(request.Loader)
		request.Loader = nil
		a.Load(request)
	}
}

func (a *app) stopFollowing() {
	for _, files := range []*watch.Files{a.latestFiles, a.explored.Files} {
		if files != nil {
			files.Stop()
		}
	}
}

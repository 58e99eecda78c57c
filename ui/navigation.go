package ui

import (
	"context"
	"slices"
	"strings"
	"time"

	"scorelens/model/load"
	"scorelens/model/session"
	"scorelens/ui/dialog"
	"scorelens/ui/explorer"
	"scorelens/ui/screens"
)

// show replaces the base screen, and closes any dialogs.
func (a *app) show(screen dialog.Screen) {
	a.base = screen
	a.CloseAll()
}

func (a *app) Open(screen dialog.Screen) { a.dialogs = append(a.dialogs, screen) }
func (a *app) CloseAll()                 { a.dialogs = nil }

func (a *app) Close() {
	a.dialogs = slices.Delete(a.dialogs, max(len(a.dialogs)-1, 0), len(a.dialogs))
}

// top is the screen that gets the keys.
func (a *app) top() dialog.Screen {
	if len(a.dialogs) > 0 {
		return a.dialogs[len(a.dialogs)-1]
	}
	return a.base
}

func (a *app) ShowHome() {
	if a.explorer != nil {
		a.show(a.explorer)
	} else {
		a.show(a.startMenu)
	}
}

func (a *app) Browse(title string, choose func(path string)) {
	a.Open(screens.NewBrowser(a.Theme(), a.jobs, title, choose))
}

func (a *app) OpenFile() {
	a.Browse("Open a file", func(path string) { a.Load(screens.Request{Inputs: []load.Input{{Name: path}}}) })
}

func (a *app) PickColumns(request screens.Request) {
	if len(request.State.Preview.Names) > 0 {
		a.show(screens.NewPicker(a, request))
	}
}

func (a *app) LoadIfChanged(request screens.Request) {
	if request.Loader == a.explored.Loader && slices.Equal(request.LoadOptions.Args(), a.explored.State.Settled.Args()) {
		a.ShowHome()
	} else {
		a.Load(request)
	}
}

func (a *app) Load(request screens.Request) {
	request.LoadOptions.Costs = request.OperatingPoint.CostColumns()
	if request.Files == nil {
		request.Files = a.newFiles(request.Inputs)
	}
	readsAfresh := request.Loader == nil || request.LoadOptions.Truth != request.Files.Truth()
	if request.Loader == nil {
		request.Loader = a.NewLoader(request.Files)
	}
	var loading *screens.Loading
	cancel := a.jobs.Go(func(ctx context.Context) func() {
		version := request.Files.Look(request.LoadOptions.Truth)
		start := time.Now()
		opened, unmet, err := request.Open(ctx)
		version.LoadTime = time.Since(start)
		request.State = request.Loader.State()
		return func() {
			if readsAfresh {
				request.Files.Follow(version, err == nil)
			}
			if err != nil {
				a.showFailure(request, err)
				return
			}
			a.explore(opened, request)
			a.updateScreens()
			a.pressAll(loading.TypedAhead)
			if unmet != nil {
				a.Open(dialog.NewPage(a.Theme(), "The default threshold is used instead", dialog.Entry{Text: unmet.Error()}))
			}
			if failures := opened.UnmetRules(); failures != nil {
				a.Open(dialog.NewPage(a.Theme(), "These classes flag nothing", dialog.Entry{Text: strings.Join(failures, "\n")}))
			}
		}
	})
	loading = screens.NewLoading(a, request, cancel)
	a.show(loading)
}

func (a *app) Preview(request screens.Request, show func(dialog.Screen)) {
	request.Loader = load.New(request.Inputs...)
	a.jobs.Go(func(ctx context.Context) func() {
		defer request.Loader.Close()
		opened, _, err := request.Open(ctx)
		return func() {
			if err == nil { // choosing the sample shows the error
				show(explorer.NewPreview(a, opened))
			}
		}
	})
}

func (a *app) explore(opened *session.Session, request screens.Request) {
	if earlier := a.explored.Files; earlier != nil && earlier != request.Files {
		earlier.Stop()
	}
	request.Files.MarkLoaded()
	a.explored = request
	var leave func()
	if request.IsFromStartMenu {
		leave = a.closeExplorer
	}
	hidesResults := a.options.HidesResults
	if a.explorer != nil { // so that a teacher can open the next file in front of the class
		hidesResults = a.explorer.HidesResults()
	}
	a.explorer = explorer.New(a, opened, explorer.Source{
		Protected: slices.Concat(a.options.Protected, request.Paths()),
		Loader:    request.Loader,
		Options:   request.LoadOptions,
		State:     request.State,
		PickColumns: func(current explorer.Source) {
			a.explored.Loader = current.Loader
			a.explored.LoadOptions = current.Options
			a.explored.State = current.State
			a.explored.Prevalence = opened.View.Data.Prevalence
			a.PickColumns(a.explored)
		},
		OpenAnother: a.OpenFile,
		Leave:       leave,
	})
	a.explorer.SetHidesResults(hidesResults)
	a.explorer.Follow(request.Files, a)
	a.show(a.explorer)
	a.closeLoadersExcept(request.Loader)
}

// closeExplorer drops the session, and goes back to the start menu.
func (a *app) closeExplorer() {
	a.stopFollowing()
	a.closeLoadersExcept(nil)
	a.explorer = nil
	a.explored = screens.Request{}
	a.ShowHome()
}

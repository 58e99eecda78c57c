// Package ui is the root of the Bubble Tea program. It routes messages and
// moves between screens, lays out the frame, and owns the terminal.
//
// There is one base screen, from package screens or explorer, with dialogs
// stacked on it. The topmost gets the keys. Update handles a message and then
// lets every screen update itself; only there does state change or a job
// start. View draws the screens on a canvas.
package ui

import (
	"context"
	"io"
	"time"

	"github.com/charmbracelet/bubbles/spinner"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"scorelens/model/format"
	"scorelens/model/load"
	"scorelens/ui/canvas"
	"scorelens/ui/dialog"
	"scorelens/ui/explorer"
	"scorelens/ui/jobs"
	"scorelens/ui/practice"
	"scorelens/ui/screens"
	"scorelens/ui/theme"
	"scorelens/ui/watch"
)

// app is the Bubble Tea model. Its other exported methods are what the screens
// ask of their host.
type app struct {
	options Options
	jobs    *jobs.Runner
	queued  []tea.Cmd
	failure error // a panic in a job

	decoder    keyDecoder
	drag       func(x, y int) // follows the pointer while a button is held
	isQuitting bool

	width, height int
	canvas        *canvas.Canvas
	base          dialog.Screen
	dialogs       []dialog.Screen
	footer        footer

	startMenu   *screens.StartMenu // kept for its cursor
	practice    *practice.Screen   // kept for its progress
	explorer    *explorer.Explorer // the latest, kept while something else is being opened
	explored    screens.Request    // what it shows
	loaders     []*load.Loader     // those still to be closed
	latestFiles *watch.Files       // of the last request, which may not be the explorer's
	failed      failedLoad
	course      course
}

func newApp(ctx context.Context, options Options) *app {
	a := &app{
		options: options,
		jobs:    jobs.NewRunner(ctx),
		decoder: keyDecoder{escapeDelay: escapeDelay, isWindowsConsole: options.IsWindowsConsole},
		canvas:  canvas.New(options.Theme),
		footer:  newFooter(options.Theme),
		course:  newCourse(options.Lesson),
	}
	a.startMenu = screens.NewStartMenu(a)
	a.ShowHome()
	switch {
	case len(options.Inputs) > 0:
		a.Load(screens.Request{Inputs: options.Inputs, LoadOptions: options.LoadOptions,
			OperatingPoint: options.OperatingPoint, Prevalence: options.Prevalence})
	case options.Simulation != nil:
		a.Simulate(*options.Simulation)
	case options.Lesson != nil:
		a.showLesson(options.Lesson, options.LessonStep)
	case options.Practice != nil:
		a.ShowPractice()
	case options.ListsLessons:
		a.ShowLessons(0)
	}
	return a
}

func (a *app) Init() tea.Cmd {
	if a.options.AsksBackground {
		a.writeToTerminal(backgroundQuery)
	}
	return a.takeCommands()
}

func (a *app) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	switch message := message.(type) {
	case tea.WindowSizeMsg:
		a.width = message.Width
		a.height = message.Height
	case tea.KeyMsg:
		a.handleKeys(message, time.Now())
	case escapeTimeout:
		a.pressAll(a.decoder.timeOut(message))
	case tea.MouseMsg:
		a.handleMouse(message)
	case tea.ResumeMsg:
		a.queue(tea.EnableMouseCellMotion)
	case spinner.TickMsg:
		a.queue(a.footer.tick(message, a.jobs.IsBusy()))
	case jobs.Done:
		if err := a.jobs.Finish(message); err != nil {
			a.failure = err
			return a, tea.Quit
		}
	}
	a.followFiles()
	a.updateScreens()
	a.footer.updateHints(a.width, a.top().Actions(), a.rootActions())
	return a, a.takeCommands()
}

// bodyHeight leaves a line for the footer, except on a very short terminal.
func (a *app) bodyHeight() int {
	if a.height < 8 {
		return a.height
	}
	return a.height - 1
}

func (a *app) updateScreens() {
	a.base.Update(a.width, a.bodyHeight())
	for _, screen := range a.dialogs {
		screen.Update(a.width, a.bodyHeight())
	}
}

func (a *app) View() string {
	if a.width == 0 || a.height == 0 { // the size is not yet known
		return ""
	}
	body, footer := a.canvas.Begin(a.width, a.height).SplitTop(a.bodyHeight())
	a.base.Draw(body)
	for _, screen := range a.dialogs {
		body.Dim()
		screen.Draw(body)
	}
	a.footer.draw(body, footer)
	return a.canvas.String()
}

func (a *app) queue(command tea.Cmd) { a.queued = append(a.queued, command) }

// takeCommands returns the queued jobs and other commands.
func (a *app) takeCommands() tea.Cmd {
	a.queue(a.footer.setBusy(a.jobs.IsBusy()))
	commands := append(a.jobs.Take(), a.queued...)
	a.queued = nil
	return tea.Batch(commands...)
}

// writeToTerminal sends an escape sequence that draws nothing.
func (a *app) writeToTerminal(sequence string) { _, _ = io.WriteString(a.options.Terminal, sequence) }

func (a *app) Theme() *theme.Theme { return a.options.Theme }
func (a *app) Jobs() *jobs.Runner  { return a.jobs }
func (a *app) ShowsProgress() bool { return a.footer.showsProgress() }
func (a *app) Inform(text string) {
	a.footer.status = canvas.Span{Text: text, Style: theme.Accent.Bold()}
}
func (a *app) Warn(text string) {
	a.footer.status = canvas.Span{Text: text, Style: theme.Warning.Bold()}
}

// Copy sets the clipboard through the terminal, so that it works over SSH.
func (a *app) Copy(text string) {
	text = format.Clean(text)
	a.writeToTerminal(ansi.SetSystemClipboard(text))
	a.Inform("Sent to the terminal's clipboard: " + text)
}

package ui

import (
	"context"
	"io"
	"reflect"

	tea "github.com/charmbracelet/bubbletea"

	"scorelens/metrics/parallel"
	"scorelens/model/eval"
	"scorelens/model/load"
	"scorelens/model/simulation"
	"scorelens/ui/lesson"
	"scorelens/ui/practice"
	"scorelens/ui/report"
	"scorelens/ui/screens"
	"scorelens/ui/shutdown"
	"scorelens/ui/theme"
)

// framesPerSecond is the most that Bubble Tea allows, and twice its default.
// A key's result waits for the next frame, so this halves its latency.
const framesPerSecond = 120

// Options say what the program starts on, and in which terminal.
type Options struct {
	Inputs         []load.Input // with none, it starts on the start menu or a lesson
	LoadOptions    load.Options
	OperatingPoint eval.OperatingPoint
	Prevalence     float64   // to restate the metrics at; 0 for the files' own
	Stdin          io.Reader // for a truth file named "-"
	Protected      []string  // further paths that no export may replace
	HidesResults   bool      // until a key reveals them
	Watch          bool      // load the inputs again whenever they change

	Lesson       *lesson.Lesson // one to start on
	LessonStep   int            // from 0
	ListsLessons bool
	Practice     *practice.Start      // the exercises to start on, if any
	Simulation   *simulation.Settings // unless nil, it starts on a simulation

	Theme          *theme.Theme
	AsksBackground bool // ask the terminal whether it is light or dark
	Terminal       io.Writer
	// IsWindowsConsole says that keys come as the console's events, and not as bytes.
	IsWindowsConsole bool

	wake func() // sends filesChanged, from any goroutine
}

// Run runs the program until the user quits, and restores the terminal. It
// returns the lines to leave in the scrollback, or the error that was on screen.
func Run(ctx context.Context, options Options) (exitSummary string, err error) {
	parallel.ReserveThreads()
	var program *tea.Program
	options.wake = func() { program.Send(filesChanged{}) }
	a := newApp(ctx, options)
	defer a.close()
	model := &idler{Model: a}
	program = tea.NewProgram(model, tea.WithOutput(options.Terminal), tea.WithAltScreen(), tea.WithMouseCellMotion(),
		tea.WithFPS(framesPerSecond), tea.WithoutSignalHandler())
	model.program = reflect.ValueOf(program)
	release := shutdown.OnExit(func() { _ = program.ReleaseTerminal() })
	defer release()
	if _, err := program.Run(); err != nil {
		return "", err
	}
	return a.exitSummary()
}

func (a *app) exitSummary() (string, error) {
	errorScreen, showsError := a.base.(*screens.ErrorScreen)
	switch {
	case a.failure != nil:
		return "", a.failure
	case a.explorer != nil:
		return report.ExitSummary(a.explorer.Session(), a.options.Theme.IsASCII), nil
	case showsError:
		return "", errorScreen.Err
	}
	return "", nil
}

func (a *app) close() {
	a.stopFollowing()
	a.jobs.Stop()
	for _, opened := range a.course.opened {
		opened.Close()
	}
	for _, loader := range a.loaders {
		loader.Close()
	}
}

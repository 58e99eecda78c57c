package ui

import (
	"reflect"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// restAfter is how long a quiet spell must be before the frame clock stops.
const restAfter = 250 * time.Millisecond

// resting wraps a model, and stops Bubble Tea's frame clock while no messages
// come. Left running, the clock wakes an idle program for every frame.
type resting struct {
	tea.Model
	program          *tea.Program
	isAwake, hasWork bool
}

type restCheck struct{}

func checkLater() tea.Cmd {
	return tea.Tick(restAfter, func(time.Time) tea.Msg { return restCheck{} })
}

func (r *resting) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	if _, isCheck := message.(restCheck); isCheck {
		if r.hasWork {
			r.hasWork = false
			return r, checkLater()
		}
		r.isAwake = false
		r.clock().Stop()
		return r, nil
	}
	_, command := r.Model.Update(message)
	if r.hasWork = true; r.isAwake {
		return r, command
	}
	r.isAwake = true
	r.clock().Reset(time.Second / framesPerSecond)
	return r, tea.Batch(command, checkLater())
}

// clock is the renderer's ticker, which Bubble Tea does not export. A test on
// a real terminal holds an upgrade to this.
func (r *resting) clock() *time.Ticker {
	renderer := reflect.ValueOf(r.program).Elem().FieldByName("renderer").Elem().Elem()
	return (*time.Ticker)(renderer.FieldByName("ticker").UnsafePointer())
}

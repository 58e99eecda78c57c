package screens

import (
	"fmt"

	"github.com/charmbracelet/bubbles/progress"
	tea "github.com/charmbracelet/bubbletea"

	"scorelens/model/format"
	"scorelens/ui/canvas"
	"scorelens/ui/dialog"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
)

const maxTypedAhead = 256

// LoadingHost is what the loading screen needs of the root.
type LoadingHost interface {
	Theme() *theme.Theme
	// ShowsProgress reports whether the work has run long enough to show its progress.
	ShowsProgress() bool
	ShowHome()
	Quit()
}

// Loading is the screen of a load in progress.
type Loading struct {
	// TypedAhead are the keys pressed meanwhile, which are meant for the explorer.
	TypedAhead []tea.KeyMsg

	host    LoadingHost
	request Request
	cancel  func()

	bar                   progress.Model
	bytesRead, totalBytes int64 // the total is 0 if it is unknown, as for a pipe
}

// NewLoading returns the screen for a request whose load can be stopped by cancel.
func NewLoading(host LoadingHost, request Request, cancel func()) *Loading {
	t := host.Theme()
	bar := progress.New(progress.WithoutPercentage(), progress.WithColorProfile(t.Profile()),
		progress.WithFillCharacters(t.Glyph('━'), t.Glyph('─')))
	return &Loading{host: host, request: request, cancel: cancel, bar: bar}
}

// Actions are the screen's keys.
func (l *Loading) Actions() []keys.Action {
	return []keys.Action{
		keys.On("esc", "stop loading", l.stop, "esc").Hinted("cancel"),
		keys.On("q", "quit", l.quit, "q").Hinted("quit"),
	}
}

func (l *Loading) stop() {
	l.cancel()
	l.host.ShowHome()
}

// quit waits its turn behind the keys typed ahead, unless the load is slow.
func (l *Loading) quit() {
	if len(l.TypedAhead) > 0 && !l.host.ShowsProgress() {
		l.Type(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{'q'}})
	} else {
		l.host.Quit()
	}
}

// Type keeps a key for the explorer.
func (l *Loading) Type(pressed tea.KeyMsg) {
	if len(l.TypedAhead) < maxTypedAhead {
		l.TypedAhead = append(l.TypedAhead, pressed)
	}
}

// Update reads the loader's progress.
func (l *Loading) Update(width, height int) {
	l.bytesRead = l.request.Loader.Progress.Done.Load()
	l.totalBytes = l.request.Loader.Progress.Total.Load()
	l.bar.Width, _ = dialog.MaxSize(width, height)
	// The terminal may say that it is light while this screen is showing.
	l.bar.FullColor = l.host.Theme().ColourCode(theme.Accent)
	l.bar.EmptyColor = l.host.Theme().ColourCode(theme.Faint)
}

// Draw names the file, and shows the progress of a slow load. A quick one gets no box, which would only flash.
func (l *Loading) Draw(area canvas.Area) {
	title := "Opening " + l.request.Inputs[0].Name
	if !l.host.ShowsProgress() {
		area.Centre(area.H/2-1, title, theme.Muted.Style())
		return
	}
	bar := ""
	status := fmt.Sprintf("%.1f MB read", float64(l.bytesRead)/1e6)
	if l.totalBytes > 0 {
		share := min(float64(l.bytesRead)/float64(l.totalBytes), 1)
		bar = l.bar.ViewAs(share) + "\n"
		status = format.Percent(share) + " read"
		if share == 1 {
			status = "Ranking the rows"
		}
	}
	dialog.Box{Title: title}.DrawCentred(area, "\n"+bar+status+"\n")
}

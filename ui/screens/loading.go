package screens

import (
	"fmt"

	"github.com/charmbracelet/bubbles/progress"
	tea "github.com/charmbracelet/bubbletea"

	"scorelens/model/format"
	"scorelens/ui/canvas"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
)

const (
	progressWidth = 40
	maxTypedAhead = 256
)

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
func (l *Loading) Update(width, _ int) {
	l.bytesRead = l.request.Loader.Progress.Done.Load()
	l.totalBytes = l.request.Loader.Progress.Total.Load()
	l.bar.Width = min(width, progressWidth)
	// The terminal may say that it is light while this screen is showing.
	l.bar.FullColor = l.host.Theme().ColourCode(theme.Accent)
	l.bar.EmptyColor = l.host.Theme().ColourCode(theme.Faint)
}

// Draw names the file, and shows the progress of a slow load.
func (l *Loading) Draw(area canvas.Area) {
	middle := area.H / 2
	area.Centre(middle-1, "Opening "+l.request.Inputs[0].Name, theme.Plain.Bold())
	if !l.host.ShowsProgress() {
		return
	}
	status := fmt.Sprintf("%.1f MB read", float64(l.bytesRead)/1e6)
	if l.totalBytes > 0 {
		share := min(float64(l.bytesRead)/float64(l.totalBytes), 1)
		area.Sub((area.W-l.bar.Width)/2, middle+1, l.bar.Width, 1).Rendered(l.bar.ViewAs(share))
		status = format.Percent(share)
		if share == 1 {
			status = "ranking"
		}
	}
	area.Centre(middle+2, status, theme.Muted.Style())
}

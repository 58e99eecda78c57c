package ui

import (
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/spinner"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"scorelens/model/format"
	"scorelens/ui/canvas"
	"scorelens/ui/dialog"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
)

const (
	tickInterval = 100 * time.Millisecond
	// progressTicks is how long work may take before its progress shows.
	progressTicks = 2

	busyLabel = " working  "
)

// footer is the last line: a spinner while jobs run, and then a status message
// or the hints for the keys.
type footer struct {
	theme  *theme.Theme
	status canvas.Span // shown instead of the hints until the next key

	spinner   spinner.Model
	isTicking bool
	busyTicks int // since the jobs were last idle

	// The hint line is on every frame, so it is rendered only when these change.
	hints    []key.Help
	isLight  bool
	hintLine string
}

func newFooter(t *theme.Theme) footer {
	frames := spinner.MiniDot.Frames
	if t.IsASCII {
		frames = spinner.Line.Frames
	}
	return footer{theme: t, spinner: spinner.New(
		spinner.WithSpinner(spinner.Spinner{Frames: frames, FPS: tickInterval}),
		spinner.WithStyle(t.Lipgloss(theme.Accent.Bold())))}
}

// setBusy returns the command that starts the spinner, if it needs starting.
func (f *footer) setBusy(isBusy bool) tea.Cmd {
	if !isBusy {
		f.busyTicks = 0
	}
	if !isBusy || f.isTicking {
		return nil
	}
	f.isTicking = true
	first := f.spinner.Tick()
	return tea.Tick(tickInterval, func(time.Time) tea.Msg { return first })
}

// tick turns the spinner, or stops it so that an idle program gets no messages.
func (f *footer) tick(message spinner.TickMsg, isBusy bool) (next tea.Cmd) {
	f.isTicking = isBusy
	if isBusy {
		f.busyTicks++
		f.spinner, next = f.spinner.Update(message)
	}
	return next
}

func (f *footer) showsProgress() bool { return f.busyTicks >= progressTicks }

// updateHints chooses the hints for a terminal's width. The root's come last
// but have the first claim on the room. The help component cannot choose: it
// would drop the last ones, and it can overflow its width.
func (f *footer) updateHints(width int, screenActions, rootActions []keys.Action) {
	const margins, gap = 2, 2
	room := width - margins + gap // the last hint needs no gap
	if f.showsProgress() {
		room -= 1 + len(busyLabel)
	}
	takeFitting := func(actions, earlier []keys.Action) (hints []key.Help) {
		for i, action := range actions {
			// Of two keys that do the same, such as the cursor's and the next class's, the first is enough.
			isRepeat := slices.ContainsFunc(hints, func(hint key.Help) bool { return hint.Desc == action.Hint })
			if action.Hint == "" || isRepeat || action.IsHiddenBy(earlier) || action.IsHiddenBy(actions[:i]) {
				continue
			}
			hint := key.Help{Key: f.theme.Printable(action.Help().Key), Desc: f.theme.Printable(action.Hint)}
			if size := format.Width(hint.Key) + 1 + format.Width(hint.Desc) + gap; size <= room {
				hints = append(hints, hint)
				room -= size
			}
		}
		return hints
	}
	last := takeFitting(rootActions, screenActions)
	hints := append(takeFitting(screenActions, nil), last...)
	if slices.Equal(hints, f.hints) && f.isLight == f.theme.IsLight() {
		return
	}
	bindings := make([]key.Binding, len(hints))
	for i, hint := range hints {
		bindings[i] = key.NewBinding(key.WithKeys(hint.Key), key.WithHelp(hint.Key, hint.Desc))
	}
	f.hints = hints
	f.isLight = f.theme.IsLight()
	f.hintLine = dialog.NewHelp(f.theme).ShortHelpView(bindings)
}

// draw puts the first lines of a long status over the end of the body, so that none of it is cut.
func (f *footer) draw(body, line canvas.Area) {
	line = line.Inset(1, 0)
	if f.showsProgress() {
		busy := f.spinner.View() + f.spinner.Style.Render(busyLabel)
		line.Rendered(busy)
		_, line = line.SplitLeft(lipgloss.Width(busy))
	}
	if f.status.Text == "" || line.H == 0 {
		line.Rendered(f.hintLine)
		return
	}
	lines := line.Wrap(f.status.Text)
	if len(lines) == 0 {
		return
	}
	_, above := body.SplitBottom(min(len(lines)-1, body.H/2))
	above.Clear()
	for y := range above.H {
		above.Text(1, y, lines[y], f.status.Style)
	}
	line.Text(0, 0, strings.Join(lines[above.H:], " "), f.status.Style)
}

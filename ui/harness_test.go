package ui

import (
	"bytes"
	"regexp"
	"strings"
	"testing"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"

	"scorelens/model/load"
	"scorelens/samples"
	"scorelens/ui/theme"
)

// user drives an app as Bubble Tea would, but finishes every job before the next key.
type user struct {
	*app
	t        testing.TB
	terminal bytes.Buffer
	hasQuit  bool
}

func start(t testing.TB, options Options) *user {
	u := &user{t: t}
	if options.Theme == nil {
		options.Theme = theme.New(termenv.ANSI, false)
	}
	options.Terminal = &u.terminal
	u.app = newApp(t.Context(), options)
	t.Cleanup(u.close)
	u.isTicking, u.input.escapeGap = true, 0 // so that nothing waits on a clock
	u.run(u.Init())
	return u.resize(80, 24)
}

func text(name, csv string) []load.Input {
	return []load.Input{{Name: name, Stream: strings.NewReader(csv)}}
}

func sample(name string) []load.Input {
	found, _ := samples.Find(name)
	return text(name, string(found.CSV()))
}

func (u *user) run(command tea.Cmd) {
	if command == nil {
		return
	}
	switch message := command().(type) {
	case tea.BatchMsg:
		for _, command := range message {
			u.run(command)
		}
	case tea.QuitMsg:
		if u.hasQuit = true; u.failure != nil {
			u.t.Fatal(u.failure)
		}
	case nil:
	default:
		u.send(message)
	}
}

func (u *user) send(message tea.Msg) *user {
	_, command := u.Update(message)
	u.run(command)
	return u
}

func (u *user) resize(width, height int) *user {
	return u.send(tea.WindowSizeMsg{Width: width, Height: height})
}

var keyTypes = func() map[string]tea.KeyType {
	types := map[string]tea.KeyType{}
	for kind := tea.KeyF20; kind <= tea.KeyBackspace; kind++ {
		types[kind.String()] = kind
	}
	return types
}()

func keyNamed(name string) tea.KeyMsg {
	if kind, found := keyTypes[name]; found {
		return tea.KeyMsg{Type: kind}
	}
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(name)}
}

// keys presses named keys, and types any other word.
func (u *user) keys(names string) *user {
	for name := range strings.FieldsSeq(names) {
		u.send(keyNamed(name))
	}
	return u
}

func (u *user) click(x, y int) *user {
	return u.send(tea.MouseMsg{X: x, Y: y, Button: tea.MouseButtonLeft, Action: tea.MouseActionPress})
}

func (u *user) screen() string { return ansi.Strip(u.View()) }

func (u *user) sees(texts ...string) *user {
	u.t.Helper()
	for _, want := range texts {
		if !strings.Contains(u.screen(), want) {
			u.t.Fatalf("no %q on the screen:\n%s", want, u.screen())
		}
	}
	return u
}

// fits checks that the frame is just the terminal's size, and holds no control
// character but those of its own styles.
func (u *user) fits() {
	u.t.Helper()
	lines := strings.Split(u.View(), "\n")
	if len(lines) != u.height {
		u.t.Fatalf("%d lines at %dx%d", len(lines), u.width, u.height)
	}
	for _, line := range lines {
		if ansi.StringWidth(line) != u.width || strings.ContainsFunc(styles.ReplaceAllString(line, ""), unicode.IsControl) {
			u.t.Fatalf("at %dx%d, a line of %d cells: %q", u.width, u.height, ansi.StringWidth(line), line)
		}
	}
}

var styles = regexp.MustCompile("\x1b\\[[0-9;]*m")

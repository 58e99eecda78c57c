package ui

import (
	"bytes"
	"os"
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
	t         testing.TB
	terminal  bytes.Buffer
	frame     string
	skipsView bool
	hasQuit   bool
}

func start(t testing.TB, options Options) *user {
	u := &user{t: t}
	if options.Theme == nil {
		options.Theme = theme.New(termenv.ANSI, false)
	}
	options.Terminal = &u.terminal
	u.app = newApp(t.Context(), options)
	t.Cleanup(u.close)
	// Nothing may wait for a clock.
	u.footer.isTicking = true
	u.decoder.escapeDelay = 0
	u.run(u.Init())
	return u.resize(80, 24)
}

func stream(name, csv string) []load.Input {
	return []load.Input{{Name: name, Stream: strings.NewReader(csv)}}
}

func sample(name string) []load.Input {
	found, _ := samples.Find(name)
	return stream(name, string(found.Text()))
}

func writeFile(t *testing.T, name, content string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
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
		u.hasQuit = true
		if u.failure != nil {
			u.t.Fatal(u.failure)
		}
	case nil:
	default:
		u.send(message)
	}
}

func (u *user) send(message tea.Msg) *user {
	u.run(u.update(message))
	return u
}

// update handles a message and draws its frame, and returns its command unrun.
func (u *user) update(message tea.Msg) tea.Cmd {
	_, command := u.Update(message)
	if !u.skipsView {
		u.frame = u.View()
	}
	return command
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

// clickOn clicks the first cell of some text.
func (u *user) clickOn(text string) *user {
	u.t.Helper()
	before, _, _ := strings.Cut(u.sees(text).screen(), text)
	lines := strings.Split(before, "\n")
	return u.click(ansi.StringWidth(lines[len(lines)-1]), len(lines)-1)
}

func (u *user) screen() string { return ansi.Strip(u.frame) }

func (u *user) sees(texts ...string) *user {
	u.t.Helper()
	for _, want := range texts {
		if !strings.Contains(u.screen(), want) {
			u.t.Fatalf("no %q on the screen:\n%s", want, u.screen())
		}
	}
	return u
}

func (u *user) doesNotSee(text string) *user {
	u.t.Helper()
	if strings.Contains(u.screen(), text) {
		u.t.Fatalf("%q is on the screen:\n%s", text, u.screen())
	}
	return u
}

// fits checks that the frame is exactly the terminal's size, and holds no control
// character but those of its own styles.
func (u *user) fits() {
	u.t.Helper()
	lines := strings.Split(u.frame, "\n")
	if len(lines) != u.height {
		u.t.Fatalf("%d lines at %dx%d", len(lines), u.width, u.height)
	}
	for _, line := range lines {
		hasControls := strings.ContainsFunc(styles.ReplaceAllString(line, ""), unicode.IsControl)
		if ansi.StringWidth(line) != u.width || hasControls {
			u.t.Fatalf("at %dx%d, a line of %d cells: %q", u.width, u.height, ansi.StringWidth(line), line)
		}
	}
}

var styles = regexp.MustCompile("\x1b\\[[0-9;]*m")

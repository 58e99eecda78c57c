package ui

import (
	"slices"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

func TestDecoderSplitsLettersAndJoinsSequences(t *testing.T) {
	alt := func(text string) tea.KeyMsg { return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text), Alt: true} }
	for want, messages := range map[string][]tea.KeyMsg{
		"l l l":          {keyNamed("lll")},
		"[ll]":           {{Type: tea.KeyRunes, Runes: []rune("ll"), Paste: true}},
		"shift+right 2":  {alt("["), keyNamed("1;"), keyNamed("2C2")},
		"esc esc ctrl+c": {keyNamed("esc"), keyNamed("esc"), keyNamed("ctrl+c")},
		"q m":            {alt("]"), keyNamed("qm")},
		"left":           {keyNamed("esc"), keyNamed("[D")},
		"q":              {alt("["), keyNamed("<35;10;5Mq")},
		"light q":        {alt("]"), keyNamed("11;rgb:ffff/"), keyNamed("ffff/eeee"), keyNamed("ctrl+g"), keyNamed("q")},
		"dark":           {alt("]"), keyNamed("11;rgb:1010/1010/1010"), alt(`\`)},
		"ctrl+c ]":       {alt("]"), keyNamed("ctrl+c"), keyNamed("]")},
	} {
		var decoder keyDecoder
		var got []string
		for _, message := range messages {
			pressed, reply := decoder.decode(message, time.Unix(1, 0))
			for _, key := range pressed {
				got = append(got, key.String())
			}
			if isLight, found := parseBackground(reply); found {
				got = append(got, map[bool]string{true: "light", false: "dark"}[isLight])
			}
		}
		if !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// typeOnWindows sends characters one by one, as Bubble Tea does from the Windows console.
func (u *user) typeOnWindows(characters string, hasAlt bool) *user {
	for _, character := range characters {
		u.update(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{character}, Alt: hasAlt})
	}
	return u
}

func TestWindowsReplyToTheBackgroundQueryPressesNoKey(t *testing.T) {
	for _, end := range []string{"\a", "\x1b\\"} {
		u := start(t, Options{Inputs: sample("twenty"), IsWindowsConsole: true, AsksBackground: true})
		before := u.screen()
		u.typeOnWindows("\x1b]11;rgb:ffff/ffff/ffff"+end, false)
		if u.screen() != before || !u.Theme().IsLight() {
			t.Errorf("light: %v, with the screen:\n%s", u.Theme().IsLight(), u.screen())
		}
	}
}

func TestWindowsAltAndAltGrAreNotEsc(t *testing.T) {
	u := start(t, Options{Inputs: sample("twenty"), IsWindowsConsole: true}).keys("t")
	u.typeOnWindows("\x00[\x00]\\@", true).sees(`> []\@`).keys("esc").doesNotSee(`[]\@`)
}

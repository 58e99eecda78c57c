package ui

import (
	"image/color"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

// askBackground asks the terminal for its background colour. Nothing waits for
// the reply: if one comes, it comes among the keys.
const askBackground = ansi.RequestBackgroundColor

const (
	// escapeGap is the longest wait between esc and the rest of a sequence.
	escapeGap = 100 * time.Millisecond
	// sequenceGap is the longest wait within a sequence once it has begun.
	sequenceGap = time.Second
)

// input mends what a slow or busy line does to keys. Letters that arrive
// together are parted, and an escape sequence that arrives in pieces is put
// together, so that its digits and letters are not taken for keys.
type input struct {
	sequence string // so far, without the esc
	afterEsc bool
	last     time.Time
}

// sequenceKeys are the keys worth saving from a sequence that came in pieces.
var sequenceKeys = map[string]tea.KeyType{
	"[A": tea.KeyUp, "[B": tea.KeyDown, "[C": tea.KeyRight, "[D": tea.KeyLeft,
	"[1;2A": tea.KeyShiftUp, "[1;2B": tea.KeyShiftDown, "[1;2C": tea.KeyShiftRight, "[1;2D": tea.KeyShiftLeft,
	"[5~": tea.KeyPgUp, "[6~": tea.KeyPgDown, "[Z": tea.KeyShiftTab,
}

// read returns the keys in a message, and any reply from the terminal that it ends.
func (in *input) read(message tea.KeyMsg, now time.Time) (pressed []tea.KeyMsg, reply string) {
	gap := now.Sub(in.last)
	afterEsc := in.afterEsc && gap < escapeGap
	if in.last, in.afterEsc = now, message.Type == tea.KeyEsc; gap > sequenceGap {
		in.sequence = ""
	}
	if message.Type != tea.KeyRunes || message.Paste {
		sequence := in.sequence
		in.sequence = ""
		// A reply ends with a bell, or with esc and a backslash.
		if strings.HasPrefix(sequence, "]") && (message.Type == tea.KeyCtrlG || message.Type == tea.KeyEsc) {
			return nil, sequence
		}
		return []tea.KeyMsg{message}, ""
	}
	for i, r := range message.Runes {
		isEscaped := i == 0 && (message.Alt || afterEsc)
		switch {
		case isEscaped && r == '\\':
			reply, in.sequence = in.sequence, ""
		case isEscaped && (r == '[' || r == ']'):
			in.sequence = string(r)
		case in.sequence == "":
			pressed = append(pressed, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}, Alt: i == 0 && message.Alt})
		default:
			if in.sequence += string(r); in.sequence[0] == '[' && r >= '@' {
				if key, found := sequenceKeys[in.sequence]; found {
					pressed = append(pressed, tea.KeyMsg{Type: key})
				}
				in.sequence = ""
			}
		}
	}
	return pressed, reply
}

// parseBackground reads the reply to [askBackground].
func parseBackground(reply string) (isLight, found bool) {
	name, found := strings.CutPrefix(reply, "]11;")
	colour := ansi.XParseColor(name)
	if !found || colour == nil {
		return false, false
	}
	return color.GrayModel.Convert(colour).(color.Gray).Y >= 128, true
}

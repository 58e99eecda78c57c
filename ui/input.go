package ui

import (
	"image/color"
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

// askBackground asks the terminal for its background colour. Nothing waits for
// the reply: if one comes, it comes among the keys.
const askBackground = ansi.RequestBackgroundColor

const (
	// escapeGap is how long esc is held back, in case the rest of a sequence follows.
	escapeGap = 50 * time.Millisecond
	// sequenceGap is the longest wait within a sequence once it has begun.
	sequenceGap = time.Second
	// backgroundReply starts the reply to [askBackground].
	backgroundReply = "]11;"
)

// input mends what a slow or busy line does to keys. Letters that arrive
// together are parted, and an escape sequence that arrives in pieces is put
// together, so that its esc, digits and letters are not taken for keys.
// No key uses alt, so alt is taken for an esc that came just before.
type input struct {
	escapeGap time.Duration
	sequence  string // so far, without the esc
	holdsEsc  bool
	last      time.Time
}

// escapeExpired says that the wait is over for the esc that came at a time.
type escapeExpired time.Time

// sequenceKeys are the keys worth saving from a sequence that came in pieces.
var sequenceKeys = map[string]tea.KeyType{
	"[A": tea.KeyUp, "[B": tea.KeyDown, "[C": tea.KeyRight, "[D": tea.KeyLeft,
	"[1;2A": tea.KeyShiftUp, "[1;2B": tea.KeyShiftDown, "[1;2C": tea.KeyShiftRight, "[1;2D": tea.KeyShiftLeft,
	"[5~": tea.KeyPgUp, "[6~": tea.KeyPgDown, "[Z": tea.KeyShiftTab,
}

// expire returns the held esc, if nothing has come since.
func (in *input) expire(held escapeExpired) []tea.KeyMsg {
	if !in.holdsEsc || !in.last.Equal(time.Time(held)) {
		return nil
	}
	in.holdsEsc = false
	return []tea.KeyMsg{{Type: tea.KeyEsc}}
}

// read returns the keys in a message, and any reply from the terminal that it ends.
func (in *input) read(message tea.KeyMsg, now time.Time) (pressed []tea.KeyMsg, reply string) {
	if now.Sub(in.last) > sequenceGap {
		in.sequence = ""
	}
	isTyped, escapes := message.Type == tea.KeyRunes && !message.Paste, 0
	for _, isEscaped := range []bool{in.holdsEsc, message.Alt} {
		if isEscaped {
			escapes++
		}
	}
	in.last, in.holdsEsc, message.Alt = now, message.Type == tea.KeyEsc, false

	// A reply ends with a bell, or with esc and a backslash.
	endsReply := message.Type == tea.KeyCtrlG || isTyped && escapes > 0 && message.Runes[0] == '\\'
	switch {
	case endsReply && strings.HasPrefix(in.sequence, backgroundReply):
		reply, in.sequence = in.sequence, ""
		if !isTyped {
			return nil, reply
		}
		escapes, message.Runes = 0, message.Runes[1:]
	case isTyped && escapes > 0 && strings.ContainsRune("[]", message.Runes[0]):
		escapes, in.sequence, message.Runes = escapes-1, string(message.Runes[0]), message.Runes[1:]
	case !isTyped && !in.holdsEsc:
		in.sequence = ""
	}
	pressed = slices.Repeat([]tea.KeyMsg{{Type: tea.KeyEsc}}, escapes)
	if !isTyped && !in.holdsEsc {
		return append(pressed, message), ""
	}
	for _, r := range message.Runes {
		pressed = append(pressed, in.readRune(r)...)
	}
	return pressed, reply
}

func (in *input) readRune(r rune) []tea.KeyMsg {
	sequence := in.sequence + string(r)
	isReply := strings.HasPrefix(sequence, backgroundReply) || strings.HasPrefix(backgroundReply, sequence)
	switch {
	case in.sequence != "" && (isReply || sequence[0] == '[' && r < '@'):
		in.sequence = sequence
		return nil
	case in.sequence != "" && sequence[0] == '[':
		in.sequence = ""
		if key, found := sequenceKeys[sequence]; found {
			return []tea.KeyMsg{{Type: key}}
		}
		return nil
	}
	in.sequence = ""
	return []tea.KeyMsg{{Type: tea.KeyRunes, Runes: []rune{r}}}
}

// parseBackground reads the reply to [askBackground].
func parseBackground(reply string) (isLight, found bool) {
	name, found := strings.CutPrefix(reply, backgroundReply)
	colour := ansi.XParseColor(name)
	if !found || colour == nil {
		return false, false
	}
	return color.GrayModel.Convert(colour).(color.Gray).Y >= 128, true
}

package ui

import (
	"image/color"
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

const (
	// backgroundQuery asks the terminal for its background colour. Nothing waits
	// for the reply: if there is one, it arrives among the keys.
	backgroundQuery = ansi.RequestBackgroundColor
	// backgroundReply starts the reply, after its esc.
	backgroundReply = "]11;"

	// escapeDelay is how long esc is held back, in case the rest of a sequence follows.
	escapeDelay = 50 * time.Millisecond
	// sequenceTimeout is the longest wait within a sequence once it has begun.
	sequenceTimeout = time.Second
)

// keyDecoder undoes what a slow or busy connection does to keys. It splits
// letters that arrive together, and joins an escape sequence that arrives in
// pieces, so that its esc, digits and letters are not taken for keys. No
// binding uses alt, so alt is read as an esc that came just before.
type keyDecoder struct {
	escapeDelay      time.Duration
	isWindowsConsole bool
	sequence         string // so far, without the esc
	holdsEsc         bool
	lastKeyTime      time.Time
}

// escapeTimeout ends the wait for the esc that arrived at a time.
type escapeTimeout time.Time

// sequenceKeys are the keys that are recovered from a sequence that came in pieces.
var sequenceKeys = map[string]tea.KeyType{
	"[A": tea.KeyUp, "[B": tea.KeyDown, "[C": tea.KeyRight, "[D": tea.KeyLeft,
	"[1;2A": tea.KeyShiftUp, "[1;2B": tea.KeyShiftDown, "[1;2C": tea.KeyShiftRight, "[1;2D": tea.KeyShiftLeft,
	"[5~": tea.KeyPgUp, "[6~": tea.KeyPgDown, "[Z": tea.KeyShiftTab,
}

// timeOut returns the held esc, if nothing has arrived since.
func (d *keyDecoder) timeOut(held escapeTimeout) []tea.KeyMsg {
	if !d.holdsEsc || !d.lastKeyTime.Equal(time.Time(held)) {
		return nil
	}
	d.holdsEsc = false
	return []tea.KeyMsg{{Type: tea.KeyEsc}}
}

// decode returns the keys in a message, and any reply from the terminal that it ends.
func (d *keyDecoder) decode(message tea.KeyMsg, now time.Time) (pressed []tea.KeyMsg, reply string) {
	if d.isWindowsConsole && message.Type == tea.KeyRunes && len(message.Runes) == 1 {
		if message.Runes[0] == 0 { // alt or ctrl, pressed alone
			return nil, ""
		}
		message = fromWindowsConsole(message.Runes[0])
	}
	if now.Sub(d.lastKeyTime) > sequenceTimeout {
		d.sequence = ""
	}
	escapes := 0 // how many came before this message's key
	if d.holdsEsc {
		escapes++
	}
	if message.Alt {
		escapes++
		message.Alt = false
	}
	d.lastKeyTime = now
	d.holdsEsc = message.Type == tea.KeyEsc

	isTyped := message.Type == tea.KeyRunes && !message.Paste
	followsEsc := isTyped && escapes > 0
	isInReply := strings.HasPrefix(d.sequence, backgroundReply)
	switch {
	case isInReply && message.Type == tea.KeyCtrlG: // a reply ends with a bell
		return nil, d.takeSequence()
	case isInReply && followsEsc && message.Runes[0] == '\\': // or with esc and a backslash
		reply = d.takeSequence()
		return d.decodeRunes(message.Runes[1:]), reply
	case followsEsc && strings.ContainsRune("[]", message.Runes[0]):
		escapes--
		d.sequence = string(message.Runes[0])
		message.Runes = message.Runes[1:]
	}
	pressed = slices.Repeat([]tea.KeyMsg{{Type: tea.KeyEsc}}, escapes)
	if !isTyped && !d.holdsEsc {
		d.sequence = ""
		return append(pressed, message), ""
	}
	return append(pressed, d.decodeRunes(message.Runes)...), ""
}

// fromWindowsConsole is the key of a character from the Windows console. That passes on the
// terminal's replies as characters, controls included, and sets alt on those typed with AltGr.
func fromWindowsConsole(character rune) tea.KeyMsg {
	switch character {
	case ansi.ESC:
		return tea.KeyMsg{Type: tea.KeyEsc}
	case ansi.BEL:
		return tea.KeyMsg{Type: tea.KeyCtrlG}
	}
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{character}}
}

func (d *keyDecoder) takeSequence() string {
	sequence := d.sequence
	d.sequence = ""
	return sequence
}

func (d *keyDecoder) decodeRunes(runes []rune) (pressed []tea.KeyMsg) {
	for _, r := range runes {
		before := d.takeSequence()
		sequence := before + string(r)
		isCSI := strings.HasPrefix(before, "[")
		mayBeReply := strings.HasPrefix(sequence, backgroundReply) || strings.HasPrefix(backgroundReply, sequence)
		switch {
		case before != "" && mayBeReply, isCSI && r < '@': // the sequence goes on
			d.sequence = sequence
		case isCSI:
			if key, found := sequenceKeys[sequence]; found {
				pressed = append(pressed, tea.KeyMsg{Type: key})
			}
		default:
			pressed = append(pressed, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}})
		}
	}
	return pressed
}

// parseBackground reads the reply to [backgroundQuery].
func parseBackground(reply string) (isLight, found bool) {
	name, found := strings.CutPrefix(reply, backgroundReply)
	colour := ansi.XParseColor(name)
	if !found || colour == nil {
		return false, false
	}
	return color.GrayModel.Convert(colour).(color.Gray).Y >= 128, true
}

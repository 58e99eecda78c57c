package keys

import (
	"cmp"

	"github.com/charmbracelet/bubbles/key"
)

// Command is one key and what it does. A pair of keys makes two.
type Command struct {
	Key, Help string
	Place     string // the tab that it belongs to, if any
	IsMotion  bool   // it only moves within a list
	Do        func()
}

// Label is the key as it is shown.
func (c Command) Label() string { return cmp.Or(keyLabels[c.Key], c.Key) }

var keyLabels = map[string]string{
	"left": "←", "right": "→", "up": "↑", "down": "↓", " ": "space", "pgdown": "pgdn", "backspace": "bksp",
	"shift+left": "shift+←", "shift+right": "shift+→",
}

// Commands lists the actions that say what they do, each direction by its first key.
func Commands(place string, actions []Action) []Command {
	var commands []Command
	for _, action := range actions {
		for side, binding := range []key.Binding{action.backward, action.forward} {
			if len(binding.Keys()) == 0 || action.each[side] == "" {
				continue
			}
			commands = append(commands, Command{
				Key: binding.Keys()[0], Help: action.each[side], Place: place, IsMotion: action.isMotion,
				Do: func() { action.do(2*side - 1) },
			})
		}
	}
	return commands
}

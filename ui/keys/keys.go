// Package keys declares a key once: what it does, and how help shows it.
package keys

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
)

// Action is a key or a pair of opposite keys.
type Action struct {
	// Hint is its word in the line of hints; empty if only help lists it.
	Hint string

	back, forth key.Binding
	do          func(direction int)
}

// On declares one action. label is how help spells its keys.
func On(label, help string, do func(), keys ...string) Action {
	return Pair(label, help, func(int) { do() }, nil, keys)
}

// Pair declares two opposite actions, told apart by a direction of -1 or 1.
func Pair(label, help string, do func(direction int), back, forth []string) Action {
	return Action{back: key.NewBinding(key.WithKeys(back...)), forth: key.NewBinding(key.WithKeys(forth...), key.WithHelp(label, help)), do: do}
}

// Vertical declares the keys for up and down.
func Vertical(help string, do func(direction int)) Action {
	return Pair("↑↓", help, do, []string{"up", "k"}, []string{"down", "j"})
}

// Horizontal declares the keys for left and right.
func Horizontal(help string, do func(direction int)) Action {
	return Pair("←→", help, do, []string{"left", "h"}, []string{"right", "l"})
}

// Scroll declares the keys that move by one, by a page, and to either end of
// at most total things.
func Scroll(help, hint string, page, total int, move func(by int)) []Action {
	by := func(size int) func(int) { return func(direction int) { move(direction * size) } }
	return []Action{
		Vertical(help, by(1)).Hinted(hint),
		Pair("pgup pgdn", "a page at a time", by(max(page, 1)), []string{"pgup"}, []string{"pgdown"}),
		Pair("g G", "to the first, the last", by(total), []string{"g", "home"}, []string{"G", "end"}),
	}
}

// Hinted returns the action with a place in the line of hints.
func (a Action) Hinted(hint string) Action {
	a.Hint = hint
	return a
}

// Help is the action's keys and what they do.
func (a Action) Help() key.Help { return a.forth.Help() }

// Press runs the first action that a key matches, and reports whether one did.
func Press(pressed tea.KeyMsg, actions []Action) bool {
	for _, action := range actions {
		if key.Matches(pressed, action.forth) {
			action.do(1)
			return true
		}
		if key.Matches(pressed, action.back) {
			action.do(-1)
			return true
		}
	}
	return false
}

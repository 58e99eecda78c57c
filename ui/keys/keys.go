// Package keys declares a key once: what it does, and how help shows it.
package keys

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
)

// Action is a key or a pair of opposite keys.
type Action struct {
	// Hint is its word in the hint line; empty if only help lists it.
	Hint string

	backward, forward key.Binding
	do                func(direction int)
	each              [2]string // what the backward and the forward key do
	isMotion          bool      // it only moves within a list
}

// On declares one action. label is how help shows its keys.
func On(label, help string, do func(), keys ...string) Action {
	return Pair(label, help, func(int) { do() }, nil, keys)
}

// Pair declares two opposite actions, which call do with a direction of -1 and 1.
func Pair(label, help string, do func(direction int), backward, forward []string) Action {
	return Action{
		backward: key.NewBinding(key.WithKeys(backward...)),
		forward:  key.NewBinding(key.WithKeys(forward...), key.WithHelp(label, help)),
		do:       do,
		each:     [2]string{help, help},
	}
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
// a list of at most total items.
func Scroll(help, hint string, page, total int, move func(by int)) []Action {
	by := func(size int) func(int) { return func(direction int) { move(direction * size) } }
	if total < 2 { // there is nowhere to move to
		hint = ""
	}
	actions := []Action{
		Vertical(help, by(1)).Hinted(hint),
		Pair("pgup pgdn", "move a page at a time", by(max(page, 1)), []string{"pgup"}, []string{"pgdown"}).
			Each("move up a page", "move down a page"),
		Pair("g G", "go to the first or the last", by(total), []string{"g", "home"}, []string{"G", "end"}).
			Each("go to the first", "go to the last"),
	}
	for i := range actions {
		actions[i].isMotion = true
	}
	return actions
}

// ScrollWhileTyping is [Scroll] without the keys that a text field needs.
func ScrollWhileTyping(help, hint string, page, total int, move func(by int)) []Action {
	actions := Scroll(help, hint, page, total, move)[:2]
	actions[0].backward.SetKeys("up")
	actions[0].forward.SetKeys("down")
	return actions
}

// Each says what each key of a pair does, for the list of [Commands].
func (a Action) Each(backward, forward string) Action {
	a.each = [2]string{backward, forward}
	return a
}

// Hinted returns the action with a place in the hint line.
func (a Action) Hinted(hint string) Action {
	a.Hint = hint
	return a
}

// Help is the action's keys and what they do.
func (a Action) Help() key.Help { return a.forward.Help() }

// IsHiddenBy reports whether one of some earlier actions takes the action's
// first key, which is the one that its hint shows.
func (a Action) IsHiddenBy(earlier []Action) bool {
	first := a.forward.Keys()[0]
	return slices.ContainsFunc(earlier, func(other Action) bool { return slices.Contains(other.Keys(), first) })
}

// Keys names every key of the action, as Bubble Tea does.
func (a Action) Keys() []string { return slices.Concat(a.backward.Keys(), a.forward.Keys()) }

// NotHiddenBy returns those of some actions that no earlier one hides.
func NotHiddenBy(earlier, actions []Action) []Action {
	return slices.DeleteFunc(slices.Clone(actions), func(a Action) bool { return a.IsHiddenBy(earlier) })
}

// Bindings returns the actions that have a label, for the help component.
func Bindings(actions []Action) []key.Binding {
	var bindings []key.Binding
	for _, action := range actions {
		if action.Help().Key != "" {
			bindings = append(bindings, action.forward)
		}
	}
	return bindings
}

// Press runs the first action that a key matches, and reports whether one did.
func Press(pressed tea.KeyMsg, actions []Action) bool {
	for _, action := range actions {
		if key.Matches(pressed, action.forward) {
			action.do(1)
			return true
		}
		if key.Matches(pressed, action.backward) {
			action.do(-1)
			return true
		}
	}
	return false
}

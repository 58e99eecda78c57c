package ui

import (
	"slices"

	"scorelens/ui/dialog"
	"scorelens/ui/keys"
)

// commandScreen is a base screen that can do more than its keys do now.
type commandScreen interface {
	Commands() []keys.Command
}

// showCommands lists every action with its key. Those that only move a cursor come last.
func (a *app) showCommands() {
	own := a.base.Actions()
	commands := keys.Commands("", own)
	if screen, hasMore := a.base.(commandScreen); hasMore {
		commands = screen.Commands()
	}
	var items, motions []dialog.Item
	for _, command := range append(commands, keys.Commands("", keys.NotHiddenBy(own, a.rootActions()))...) {
		item := dialog.Item{Key: command.Label(), Label: command.Help, Aside: command.Place, Do: func() {
			a.Close()
			command.Do()
		}}
		switch {
		case command.Key == commandsKey:
		case command.IsMotion:
			motions = append(motions, item)
		default:
			items = append(items, item)
		}
	}
	a.Open(dialog.NewSearchList(a.Theme(), "Actions", "type what you want to do", slices.Concat(items, motions)))
}

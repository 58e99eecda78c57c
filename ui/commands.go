package ui

import (
	"scorelens/ui/dialog"
	"scorelens/ui/keys"
)

// commandScreen is a base screen that can do more than its keys do now.
type commandScreen interface {
	Commands() []keys.Command
}

func (a *app) showCommands() {
	rootActions := a.rootActions() // as they are without a dialog
	items := func() []dialog.Item { return a.commandItems(rootActions) }
	a.Open(dialog.NewSearchList(a.Theme(), "Actions", "type what you want to do", items))
}

// commandItems lists every action with its key. Those that only move a cursor come last.
func (a *app) commandItems(rootActions []keys.Action) []dialog.Item {
	own := a.base.Actions()
	commands := keys.Commands("", own)
	if screen, hasMore := a.base.(commandScreen); hasMore {
		commands = screen.Commands()
	}
	var items, motions []dialog.Item
	for _, command := range append(commands, keys.Commands("", keys.NotHiddenBy(own, rootActions))...) {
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
	return append(items, motions...)
}

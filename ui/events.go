package ui

import (
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"scorelens/ui/dialog"
	"scorelens/ui/keys"
)

const (
	commandsKey = ":"
	// On a narrower terminal its hint would take the room of the screen's own.
	minWidthForCommandsHint = 60
)

// backScreen is a base screen from which esc may lead somewhere.
type backScreen interface {
	// Back returns what esc does now, or nil.
	Back() func()
}

// helpScreen is a base screen whose help is more than a list of its keys.
type helpScreen interface {
	Help(rootActions []keys.Action) []dialog.Entry
}

func (a *app) handleKeys(message tea.KeyMsg, now time.Time) {
	pressed, reply := a.decoder.decode(message, now)
	if isLight, found := parseBackground(reply); found && a.options.AsksBackground {
		a.options.Theme.SetLight(isLight)
	}
	a.pressAll(pressed)
	if a.decoder.holdsEsc {
		a.queue(tea.Tick(a.decoder.escapeDelay, func(time.Time) tea.Msg { return escapeTimeout(now) }))
	}
}

// pressAll updates the screens between keys, as if each had come by itself.
func (a *app) pressAll(pressed []tea.KeyMsg) {
	for i, key := range pressed {
		if a.isQuitting {
			return
		}
		if i > 0 {
			a.updateScreens()
		}
		a.press(key)
	}
}

func (a *app) press(key tea.KeyMsg) {
	a.Inform("")
	screen := a.top()
	if !key.Paste && keys.Press(key, slices.Concat(screen.Actions(), a.rootActions())) {
		return
	}
	if textScreen, takesText := screen.(dialog.TextScreen); takesText {
		textScreen.Type(key)
	}
}

func (a *app) handleMouse(mouse tea.MouseMsg) {
	switch {
	case mouse.Button == tea.MouseButtonWheelUp:
		a.press(tea.KeyMsg{Type: tea.KeyUp})
	case mouse.Button == tea.MouseButtonWheelDown:
		a.press(tea.KeyMsg{Type: tea.KeyDown})
	case mouse.Action == tea.MouseActionPress && mouse.Button == tea.MouseButtonLeft:
		a.Inform("")
		a.drag = a.canvas.Click(mouse.X, mouse.Y)
	case mouse.Action == tea.MouseActionMotion && a.drag != nil:
		a.drag(mouse.X, mouse.Y)
	default:
		a.drag = nil
	}
}

// rootActions are the keys that work on every screen that does not use them itself.
func (a *app) rootActions() []keys.Action {
	var actions []keys.Action
	if back := a.back(); back != nil {
		actions = append(actions, keys.On("esc", "go back", back, "esc").Hinted("back"))
	}
	if _, takesText := a.top().(dialog.TextScreen); !takesText {
		if len(a.dialogs) == 0 {
			commands := keys.On(commandsKey, "find any action by name, and run it", a.showCommands, commandsKey)
			if a.width >= minWidthForCommandsHint {
				commands = commands.Hinted("actions")
			}
			actions = append(actions, commands, keys.On("?", "show the keys", a.showHelp, "?").Hinted("help"))
		}
		actions = append(actions, keys.On("q", "quit", a.Quit, "q").Hinted("quit"))
	}
	return append(actions,
		keys.On("ctrl+c", "quit, from anywhere", a.quitNow, "ctrl+c"),
		keys.On("ctrl+z", "suspend", a.suspend, "ctrl+z"))
}

func (a *app) back() func() {
	if len(a.dialogs) > 0 {
		return a.Close
	}
	if screen, hasBack := a.base.(backScreen); hasBack {
		return screen.Back()
	}
	return nil
}

func (a *app) showHelp() {
	rootActions := keys.NotHiddenBy(a.base.Actions(), a.rootActions())
	entries := dialog.KeyList("Keys", slices.Concat(a.base.Actions(), rootActions))
	if screen, hasHelp := a.base.(helpScreen); hasHelp {
		entries = screen.Help(rootActions)
	}
	a.Open(dialog.NewPage(a.Theme(), "Help", entries...))
}

// Quit asks first if flipped labels or an export would be lost.
func (a *app) Quit() {
	if a.explorer == nil {
		a.quitUnlessWriting()
		return
	}
	a.explorer.ConfirmLosingFlips("Quit", a.quitUnlessWriting)
}

func (a *app) quitUnlessWriting() {
	if !a.jobs.IsWriting() {
		a.quitNow()
		return
	}
	a.Open(dialog.NewMenu(a.Theme(), "An export is still being written", []dialog.Item{
		{Label: "Wait for it", Do: a.Close},
		{Label: "Quit without it", Do: a.quitNow},
	}))
}

func (a *app) quitNow() {
	a.isQuitting = true
	a.queue(tea.Quit)
}

func (a *app) suspend() {
	if canSuspend() {
		a.queue(tea.Suspend)
	} else {
		a.Warn("There is no shell here to suspend to.")
	}
}

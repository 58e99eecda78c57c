// Package dialog has the screens that ask or tell one thing: a menu, a line
// to type, and a page to read.
package dialog

import (
	tea "github.com/charmbracelet/bubbletea"

	"scorelens/ui/canvas"
	"scorelens/ui/keys"
	"scorelens/ui/widget"
)

// Screen is anything that can have the keys.
type Screen interface {
	Draw(area canvas.Area)
	Actions() []keys.Action
}

// Typist is a screen that takes the keys that none of its actions match.
type Typist interface {
	Screen
	Type(pressed tea.KeyMsg)
}

// box draws a panel of about a size in the middle of an area, over whatever
// is there, and returns its inside.
func box(area canvas.Area, title string, width, height int) canvas.Area {
	width, height = min(width+4, area.W), min(height+2, area.H)
	area = area.Sub((area.W-width)/2, (area.H-height)/2, width, height)
	area.Clear()
	return widget.Panel{Title: title}.Draw(area)
}

// textArea is as wide as the inside of a box of that width, for measuring.
func textArea(area canvas.Area, width int) canvas.Area {
	return area.Sub(0, 0, min(width, area.W-4), area.H)
}

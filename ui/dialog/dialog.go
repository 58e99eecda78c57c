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

// insideWidth is that of a box which just fits 80 columns with a margin.
const insideWidth = 74

// Box draws a panel for so many lines in the middle of an area, over whatever
// is there, and returns its inside.
func Box(area canvas.Area, title string, lines int) canvas.Area {
	width, height := min(insideWidth+4, area.W), min(lines+2, area.H)
	x, y := (area.W-width)/2, (area.H-height)/2
	area.Sub(x-1, y, width+2, height).Clear()
	return widget.Panel{Title: title}.Draw(area.Sub(x, y, width, height))
}

// textArea is as wide as the inside of a box in the area, for measuring.
func textArea(area canvas.Area) canvas.Area {
	return area.Sub(0, 0, min(insideWidth, area.W-4), area.H)
}

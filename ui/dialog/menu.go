package dialog

import (
	"slices"
	"strings"

	"scorelens/ui/canvas"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
)

// Menu is a list to choose from. As a [Screen] it is a dialog. A screen that
// has a menu as one of its parts calls Resize and DrawIn instead.
type Menu struct {
	*List
	Box     Box
	Intro   string // a paragraph above the items
	Heading string // a line above the items' details
	// MoreActions are keys besides those that move and select.
	MoreActions []keys.Action

	header []string // the lines of Intro and Heading that fit
}

// NewMenu returns a menu with the cursor on its first item.
func NewMenu(t *theme.Theme, title string, items []Item) *Menu {
	return &Menu{List: NewList(t, items), Box: Box{Title: title}}
}

// Actions are the menu's keys.
func (m *Menu) Actions() []keys.Action {
	return slices.Concat(
		keys.Scroll("move the cursor", "move", m.model.Paginator.PerPage, m.Len(), m.Move),
		[]keys.Action{keys.On("enter", "select the item", m.Choose, "enter").Hinted("select")},
		m.MoreActions)
}

// Update lays the menu out as a dialog.
func (m *Menu) Update(width, height int) { m.layOut(MaxSize(width, height)) }

// Draw draws the menu as a dialog.
func (m *Menu) Draw(area canvas.Area) { m.handleClicks(m.box().DrawCentred(area, m.content())) }

// Resize lays the menu out within a size, and returns the height of its box.
func (m *Menu) Resize(width, maxHeight int) (height int) {
	m.layOut(InsideSize(width, maxHeight))
	return min(max(len(m.header)+m.model.Height()+frameHeight, minBoxHeight), maxHeight)
}

// DrawIn fills an area with the menu.
func (m *Menu) DrawIn(area canvas.Area) { m.handleClicks(m.box().Draw(area, m.content())) }

// DrawSplit is DrawIn with the items from one on in a second box, which takes two more
// lines. The menu must have no introduction, and room for every item.
func (m *Menu) DrawSplit(area canvas.Area, from int, title string) {
	lines := strings.Split(m.View(), "\n")
	top, bottom := area.SplitTop(from + frameHeight)
	m.handleClicksOn(m.Box.Draw(top, strings.Join(lines[:from], "\n")), 0, from)
	m.handleClicksOn(Box{Title: title}.Draw(bottom, strings.Join(lines[from:], "\n")), from, m.Len())
}

func (m *Menu) layOut(width, maxHeight int) {
	const minItems = 3 // the introduction is cut short to leave room for these
	m.header = nil
	if m.Intro != "" {
		intro := append(m.theme.Wrap(m.Intro, width), "")
		m.header = intro[:min(len(intro), max(maxHeight-min(m.Len(), minItems), 0))]
	}
	height := maxHeight - len(m.header)
	if m.Heading == "" || height < 2 {
		m.SetSize(width, min(height, m.Len()))
		return
	}
	m.SetSize(width, min(height-1, m.Len()))
	heading := m.theme.Fit(pad("", m.detailColumn())+m.Heading, width)
	m.header = append(m.header, m.theme.Lipgloss(theme.Muted.Style()).Render(heading))
}

func (m *Menu) box() Box {
	box := m.Box
	box.Footer = m.Position()
	return box
}

func (m *Menu) content() string {
	if len(m.header) == 0 {
		return m.View()
	}
	return strings.Join(m.header, "\n") + "\n" + m.View()
}

func (m *Menu) handleClicks(inside canvas.Area) {
	_, items := inside.SplitTop(len(m.header))
	m.HandleClicks(items)
}

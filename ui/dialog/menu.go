package dialog

import (
	"scorelens/ui/canvas"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// Item is a line of a menu.
type Item struct {
	Label, Detail string
	Do            func()
}

// Menu is a list to choose from.
type Menu struct {
	Title, Intro string
	Heading      string // above the items' details
	Items        []Item
	Cursor       widget.Cursor
}

// Actions are the menu's keys.
func (m *Menu) Actions() []keys.Action {
	return append(m.Cursor.Actions("move"), keys.On("enter", "take the choice", func() {
		if m.Cursor.At < len(m.Items) {
			m.Items[m.Cursor.At].Do()
		}
	}, "enter").Hinted("select"))
}

// Draw draws the menu in a box.
func (m *Menu) Draw(area canvas.Area) {
	m.DrawInside(Box(area, m.Title, m.Height(textArea(area))))
}

// Height is how many lines the menu wants in an area of that width.
func (m *Menu) Height(area canvas.Area) int {
	height := len(m.Items) + min(len(m.Heading), 1)
	if m.Intro != "" {
		height += len(area.Wrap(m.Intro)) + 1
	}
	return max(height, 2)
}

// DrawInside draws the introduction and the items, with no box.
func (m *Menu) DrawInside(area canvas.Area) {
	if m.Intro != "" {
		intro, rest := area.SplitTop(min(len(area.Wrap(m.Intro))+1, max(area.H-min(len(m.Items), 3), 0)))
		intro.Paragraph(0, m.Intro, theme.Plain.Style())
		area = rest
	}
	heading, area := area.SplitTop(min(len(m.Heading), 1))
	from, to := m.Cursor.Window(len(m.Items), area.H)
	labels := 0
	for _, item := range m.Items[from:to] {
		if item.Detail != "" {
			labels = max(labels, area.Width(item.Label)+1)
		}
	}
	detailAt := min(labels+3, area.W/2)
	heading.Text(detailAt, 0, m.Heading, theme.Muted.Style())
	for i := from; i < to; i++ {
		line, item, isSelected := area.Line(i-from), m.Items[i], i == m.Cursor.At
		widget.Select(line, isSelected, theme.Accent)
		line.OnClick(func() { m.Cursor.At = i; item.Do() })
		end := line.Text(2, 0, item.Label, theme.Style{IsBold: isSelected})
		line.Text(max(end+1, detailAt), 0, item.Detail, theme.Muted.Style())
	}
}

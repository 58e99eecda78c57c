package dialog

import (
	"fmt"
	"io"

	"github.com/charmbracelet/bubbles/list"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"scorelens/model/format"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
)

const (
	// markWidth is the margin that holds the cursor's mark.
	markWidth = 2
	columnGap = 2
)

// Item is a line of a list.
type Item struct {
	Key           string // the key that does the same, shown before the label
	Label, Detail string
	Aside         string     // at the right edge
	Colour        theme.Role // of the label
	Do            func()     // runs when the item is chosen; optional
}

// FilterValue makes an item a [list.Item].
func (i *Item) FilterValue() string { return i.Label }

// List is a list of items with a cursor, shown a page at a time. Its owner
// declares the keys, so that they appear in help like any others.
type List struct {
	theme    *theme.Theme
	model    list.Model
	keyWidth int // with its gap; it never shrinks, so that the labels stay in place as a search narrows the list
}

// NewList returns a list with the cursor on its first item.
func NewList(t *theme.Theme, items []Item) *List {
	l := &List{theme: t, model: list.New(nil, itemDelegate{theme: t}, 0, 0)}
	l.model.SetShowTitle(false)
	l.model.SetFilteringEnabled(false)
	l.model.SetShowStatusBar(false)
	l.model.SetShowPagination(false)
	l.model.SetShowHelp(false)
	l.SetItems(items)
	return l
}

// SetItems replaces the items, and moves the cursor to the first. The list
// shares the slice, so a later change to an item shows.
func (l *List) SetItems(items []Item) {
	listed := make([]list.Item, len(items))
	for i := range items {
		listed[i] = &items[i]
		if key := items[i].Key; key != "" {
			l.keyWidth = max(l.keyWidth, format.Width(l.theme.Printable(key))+columnGap)
		}
	}
	l.model.SetItems(listed)
	l.model.ResetSelected()
}

// Len is the number of items.
func (l *List) Len() int { return len(l.model.Items()) }

// Index is the position of the cursor.
func (l *List) Index() int { return l.model.Index() }

// Select moves the cursor to an item, or to the nearer end of the list.
func (l *List) Select(index int) { l.model.Select(max(min(index, l.Len()-1), 0)) }

// Move moves the cursor down by some items, or up if by is negative.
func (l *List) Move(by int) { l.Select(l.Index() + by) }

// Choose runs the item under the cursor.
func (l *List) Choose() {
	if item, found := l.model.SelectedItem().(*Item); found && item.Do != nil {
		item.Do()
	}
}

// SetSize lays the list out, with the details on its page in one column.
func (l *List) SetSize(width, height int) {
	l.model.SetSize(width, height)
	l.model.SetDelegate(itemDelegate{theme: l.theme, keyWidth: l.keyWidth, detailColumn: l.detailColumn()})
}

func (l *List) detailColumn() int {
	half := l.model.Width() / 2
	widest := 0
	from, to := l.model.Paginator.GetSliceBounds(l.Len())
	for _, listed := range l.model.Items()[from:to] {
		if item := listed.(*Item); item.Detail != "" {
			widest = max(widest, lipgloss.Width(l.theme.Fit(item.Label, half)))
		}
	}
	return min(markWidth+l.keyWidth+widest+columnGap, half)
}

// View renders the page that holds the cursor.
func (l *List) View() string {
	if l.Len() == 0 {
		return lipgloss.PlaceVertical(l.model.Height(), lipgloss.Top, "")
	}
	return l.model.View()
}

// Position says where the cursor is. It is empty if every item is in view.
func (l *List) Position() string {
	if l.model.Paginator.TotalPages < 2 {
		return ""
	}
	return format.Count(l.Index()+1) + " of " + format.Count(l.Len())
}

// HandleClicks makes a click choose an item, in the area where View is drawn.
func (l *List) HandleClicks(area canvas.Area) {
	from, to := l.model.Paginator.GetSliceBounds(l.Len())
	l.handleClicksOn(area, from, to)
}

func (l *List) handleClicksOn(area canvas.Area, from, to int) {
	for index := from; index < to; index++ {
		area.Line(index - from).OnClick(func() {
			l.Select(index)
			l.Choose()
		})
	}
}

// itemDelegate is the [list.ItemDelegate] that renders an [Item] on one line.
type itemDelegate struct {
	theme                  *theme.Theme
	keyWidth, detailColumn int
}

func (itemDelegate) Height() int                         { return 1 }
func (itemDelegate) Spacing() int                        { return 0 }
func (itemDelegate) Update(tea.Msg, *list.Model) tea.Cmd { return nil }

func (d itemDelegate) Render(w io.Writer, model list.Model, index int, listed list.Item) {
	const minWidthForAside = 40
	item := listed.(*Item)
	isSelected := index == model.Index()
	mark := ""
	background, detailColour := theme.Plain, theme.Muted
	if isSelected {
		mark = string(d.theme.Glyph('▸'))
		background, detailColour = theme.Selection, theme.Plain
	}
	render := func(text string, colour theme.Role, isBold bool) string {
		return d.theme.Lipgloss(theme.Style{Colour: colour, Background: background, IsBold: isBold}).Render(text)
	}
	width := model.Width() - markWidth
	key := pad(d.theme.Fit(item.Key, width), min(d.keyWidth, width))
	width -= lipgloss.Width(key)
	aside := ""
	if item.Aside != "" && width >= minWidthForAside {
		aside = d.theme.Fit(" "+item.Aside+" ", width/3)
		width -= lipgloss.Width(aside)
	}
	label := d.theme.Fit(item.Label, width)
	label = pad(label, min(max(d.detailColumn-markWidth-d.keyWidth, lipgloss.Width(label)+1), width))
	width -= lipgloss.Width(label)
	fmt.Fprint(w,
		render(pad(mark, markWidth), theme.Accent, true),
		render(key, theme.Accent, true),
		render(label, item.Colour, isSelected),
		render(pad(d.theme.Fit(item.Detail, width), width)+aside, detailColour, false))
}

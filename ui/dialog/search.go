package dialog

import (
	"slices"
	"strings"
	"unicode"

	"github.com/charmbracelet/lipgloss"

	"scorelens/ui/canvas"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
)

// searchHeight is the lines above the results: the field and a gap.
const searchHeight = 2

// match says how well a search fits some text. Lower is better.
type match int

const (
	isTheName match = iota
	startsWordsOfName
	startsWordsOfText
	isWithinWords
	noMatch
)

func wordsOf(text string) []string {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.FieldsFunc(strings.ToLower(text), isSeparator)
}

// matchOf looks for every word of a search, in any order and letter case, in a name and its further text.
func matchOf(search, name, text string) match {
	wanted := wordsOf(search)
	hasAll := func(text string, has func(word, part string) bool) bool {
		words := wordsOf(text)
		return !slices.ContainsFunc(wanted, func(part string) bool {
			return !slices.ContainsFunc(words, func(word string) bool { return has(word, part) })
		})
	}
	switch {
	case strings.TrimSpace(search) == "", slices.Equal(wanted, wordsOf(name)):
		return isTheName
	case len(wanted) == 0:
		return noMatch
	case hasAll(name, strings.HasPrefix):
		return startsWordsOfName
	case hasAll(name+" "+text, strings.HasPrefix):
		return startsWordsOfText
	case hasAll(name+" "+text, strings.Contains):
		return isWithinWords
	}
	return noMatch
}

// bestFirst returns the values that match, the best first and otherwise in their order.
func bestFirst[T any](values []T, matchOf func(T) match) []T {
	var byMatch [noMatch + 1][]T
	for _, value := range values {
		found := matchOf(value)
		byMatch[found] = append(byMatch[found], value)
	}
	return slices.Concat(byMatch[:noMatch]...)
}

// searchContent puts a field above its results, which keep their height as they change.
func searchContent(t *theme.Theme, field *Field, results string, height int) string {
	if strings.TrimSpace(results) == "" {
		results = Paragraph(t, "Nothing matches. Try another word.", theme.Muted.Style(), field.width)
	}
	return field.View() + "\n\n" + lipgloss.PlaceVertical(height, lipgloss.Top, results)
}

// SearchList is a list that is narrowed by typing.
type SearchList struct {
	*Field
	title    string
	items    func() []Item
	list     *List
	searched string // the text that the list shows the matches of
}

// NewSearchList returns a list of items, which are found by their labels, their asides or their keys.
// It calls items after every message.
func NewSearchList(t *theme.Theme, title, placeholder string, items func() []Item) *SearchList {
	return &SearchList{Field: NewField(t, placeholder), title: title, items: items, list: NewList(t, nil)}
}

// Actions are the list's keys. Letters are left for typing.
func (s *SearchList) Actions() []keys.Action {
	if s.list.Len() == 0 {
		return nil
	}
	page := s.list.model.Paginator.PerPage
	return append(keys.ScrollWhileTyping("move the cursor", "move", page, s.list.Len(), s.list.Move),
		keys.On("enter", "run it", s.list.Choose, "enter").Hinted("run"))
}

// Update finds the matches, and lays the list out.
func (s *SearchList) Update(width, height int) {
	const maxLines = 24
	items := s.items()
	matches := bestFirst(items, func(item Item) match {
		if item.Key == strings.TrimSpace(s.Text()) {
			return isTheName
		}
		return matchOf(s.Text(), item.Label, item.Aside)
	})
	cursor := 0
	if selected, found := s.list.model.SelectedItem().(*Item); found && s.Text() == s.searched {
		isSelected := func(item Item) bool { return item.Key == selected.Key && item.Aside == selected.Aside }
		cursor = slices.IndexFunc(matches, isSelected)
	}
	s.searched = s.Text()
	s.list.SetItems(matches)
	s.list.Select(cursor)
	width, height = MaxSize(width, height)
	s.SetWidth(width)
	s.list.SetSize(width, max(min(height-searchHeight, len(items), maxLines), 1))
}

// Draw draws the list in a box.
func (s *SearchList) Draw(area canvas.Area) {
	content := searchContent(area.Theme(), s.Field, s.list.View(), s.list.model.Height())
	inside := Box{Title: s.title, Footer: s.list.Position()}.DrawCentred(area, content)
	_, items := inside.SplitTop(searchHeight)
	s.list.HandleClicks(items)
}

// SearchPage is a [Page] of terms that is narrowed by typing.
type SearchPage struct {
	*Field
	entries  []Entry
	page     *Page
	searched string // the text that the page shows the matches of
	height   int    // of the results
}

// NewSearchPage returns a page that shows all its entries until something is typed.
func NewSearchPage(t *theme.Theme, title, placeholder string, entries []Entry) *SearchPage {
	return &SearchPage{Field: NewField(t, placeholder), entries: entries, page: NewPage(t, title, entries...)}
}

// Actions are the page's keys. Letters are left for typing.
func (s *SearchPage) Actions() []keys.Action { return s.page.scrollActions(keys.ScrollWhileTyping) }

// Update finds the matches, and lays the page out.
func (s *SearchPage) Update(width, height int) {
	const maxLines = 30
	if s.Text() != s.searched {
		s.searched = s.Text()
		s.page = NewPage(s.page.theme, s.page.title, s.matches()...)
	}
	width, height = MaxSize(width, height)
	s.height = max(min(height-searchHeight, maxLines), 1)
	s.SetWidth(width)
	s.page.layOut(width, s.height)
}

func (s *SearchPage) matches() []Entry {
	if strings.TrimSpace(s.searched) == "" {
		return s.entries
	}
	return bestFirst(s.entries, func(entry Entry) match {
		if entry.IsHeading {
			return noMatch
		}
		return matchOf(s.searched, entry.Term, entry.Text)
	})
}

// Draw draws the page in a box.
func (s *SearchPage) Draw(area canvas.Area) {
	s.page.box().DrawCentred(area, searchContent(area.Theme(), s.Field, s.page.viewport.View(), s.height))
}

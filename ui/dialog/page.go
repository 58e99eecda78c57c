package dialog

import (
	"strings"

	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/viewport"
	"github.com/charmbracelet/lipgloss"

	"scorelens/ui/canvas"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
)

// Entry is a heading, or a term and its text. With no term the text takes
// the whole width.
type Entry struct {
	Term, Text string
	IsHeading  bool
	Keys       []key.Binding // listed under a heading
}

// KeyList is a heading with the keys of some actions under it.
func KeyList(heading string, actions []keys.Action) []Entry {
	bindings := keys.Bindings(actions)
	if len(bindings) == 0 {
		return nil
	}
	return []Entry{{Term: heading, IsHeading: true, Keys: bindings}}
}

// Page is text to read and scroll.
type Page struct {
	theme    *theme.Theme
	title    string
	entries  []Entry
	viewport viewport.Model
	isLight  bool // the background that the content was rendered for
}

// NewPage returns a page that shows some entries.
func NewPage(t *theme.Theme, title string, entries ...Entry) *Page {
	return &Page{theme: t, title: title, entries: entries, viewport: viewport.New(0, 0)}
}

// Actions are the page's keys. It has none if it all fits.
func (p *Page) Actions() []keys.Action { return p.scrollActions(keys.Scroll) }

// scrollDeclarer is [keys.Scroll] or [keys.ScrollWhileTyping].
type scrollDeclarer func(help, hint string, page, total int, move func(by int)) []keys.Action

func (p *Page) scrollActions(declare scrollDeclarer) []keys.Action {
	total := p.viewport.TotalLineCount()
	if total <= p.viewport.Height {
		return nil
	}
	return declare("scroll", "scroll", p.viewport.Height-1, total, p.scroll)
}

func (p *Page) scroll(by int) { p.viewport.SetYOffset(p.viewport.YOffset + by) }

// Update lays the page out.
func (p *Page) Update(width, height int) { p.layOut(MaxSize(width, height)) }

// layOut wraps the text again only if it must, since an entry may be very long.
func (p *Page) layOut(width, height int) {
	wasScrolledToEnd := p.viewport.AtBottom() && !p.viewport.AtTop()
	if width != p.viewport.Width || p.isLight != p.theme.IsLight() {
		p.viewport.Width = width
		p.isLight = p.theme.IsLight()
		p.viewport.SetContent(p.render(width))
	}
	p.viewport.Height = min(height, p.viewport.TotalLineCount())
	if wasScrolledToEnd || p.viewport.PastBottom() {
		p.viewport.GotoBottom()
	}
}

// Draw draws the page in a box.
func (p *Page) Draw(area canvas.Area) { p.box().DrawCentred(area, p.viewport.View()) }

func (p *Page) box() Box {
	box := Box{Title: p.title}
	if !p.viewport.AtBottom() {
		box.Footer = "↓ more"
	}
	return box
}

func (p *Page) render(width int) string {
	termWidth, keyWidth := p.columnWidths(width / 3)
	var blocks []string
	for i, entry := range p.entries {
		if !entry.IsHeading {
			blocks = append(blocks, p.renderText(entry, termWidth, width))
			continue
		}
		if i > 0 {
			blocks = append(blocks, "")
		}
		blocks = append(blocks, p.theme.Lipgloss(theme.Plain.Bold()).Render(p.theme.Fit(entry.Term, width)))
		if len(entry.Keys) > 0 {
			blocks = append(blocks, p.renderKeys(entry.Keys, keyWidth, width))
		}
	}
	return strings.Join(blocks, "\n")
}

// columnWidths measures the widest term and the widest key, up to a limit.
func (p *Page) columnWidths(limit int) (termWidth, keyWidth int) {
	for _, entry := range p.entries {
		if !entry.IsHeading {
			termWidth = max(termWidth, lipgloss.Width(p.theme.Fit(entry.Term, limit)))
		}
		for _, binding := range entry.Keys {
			keyWidth = max(keyWidth, lipgloss.Width(p.theme.Fit(binding.Help().Key, limit)))
		}
	}
	return termWidth, keyWidth
}

// renderText indents the text itself. Lip Gloss would measure each line several
// times over, and a cell of a user's file can run to many thousands of lines.
func (p *Page) renderText(entry Entry, termWidth, width int) string {
	if entry.Term == "" {
		return strings.Join(p.theme.Wrap(entry.Text, width), "\n")
	}
	indent := termWidth + 2
	term := p.theme.Lipgloss(theme.Accent.Style()).Render(p.theme.Fit(entry.Term, termWidth))
	return pad(term, indent) + strings.Join(p.theme.Wrap(entry.Text, width-indent), "\n"+pad("", indent))
}

// renderKeys wraps each description first, which the help component does not do.
func (p *Page) renderKeys(bindings []key.Binding, keyWidth, width int) string {
	wrapped := make([]key.Binding, len(bindings))
	for i, binding := range bindings {
		lines := p.theme.Wrap(binding.Help().Desc, width-keyWidth-2)
		label := pad(p.theme.Fit(binding.Help().Key, keyWidth), keyWidth+1)
		binding.SetHelp(label+strings.Repeat("\n", max(len(lines)-1, 0)), strings.Join(lines, "\n"))
		wrapped[i] = binding
	}
	return NewHelp(p.theme).FullHelpView([][]key.Binding{wrapped})
}

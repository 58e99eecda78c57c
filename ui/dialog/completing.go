package dialog

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"scorelens/model/format"
	"scorelens/ui/canvas"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
)

// Offers are the ways to finish the text of a prompt.
type Offers struct {
	Caption string   // says what they are, or what to type where there are none
	Words   []string // to show
	Texts   []string // the whole text with each word
}

// CompletingPrompt is a [Prompt] that shows ways to finish its text, and takes them in turn with tab.
type CompletingPrompt struct {
	*Prompt
	offer  func(text string) Offers
	offers Offers
	taken  int // the offer that the text is, or -1
}

// NewCompletingPrompt adds offers to a prompt. It calls offer after every message, so that must be quick.
func NewCompletingPrompt(prompt *Prompt, offer func(text string) Offers) *CompletingPrompt {
	return &CompletingPrompt{Prompt: prompt, offer: offer, taken: -1}
}

// Actions are the prompt's keys.
func (p *CompletingPrompt) Actions() []keys.Action {
	complete := keys.Pair("tab", "complete the text", p.take, []string{"shift+tab"}, []string{"tab"})
	if len(p.offers.Words) > 0 {
		complete = complete.Hinted("complete")
	}
	empty := keys.On("ctrl+u", "empty the line", func() { p.replace("", -1) }, "ctrl+u")
	if p.Text() != "" {
		empty = empty.Hinted("empty")
	}
	return append(p.Prompt.Actions(), complete, empty)
}

func (p *CompletingPrompt) take(direction int) {
	if count := len(p.offers.Texts); count > 0 {
		next := (max(p.taken+direction, -1) + count) % count
		p.replace(p.offers.Texts[next], next)
	}
}

func (p *CompletingPrompt) replace(text string, taken int) {
	p.SetText(text)
	p.taken = taken
	p.Err = nil
}

// Type edits the text, after which tab starts from the first offer.
func (p *CompletingPrompt) Type(pressed tea.KeyMsg) {
	before := p.Text()
	p.Prompt.Type(pressed)
	if p.Text() != before {
		p.taken = -1
	}
}

// Update lays the prompt out, and finds the offers unless tab is going through them.
func (p *CompletingPrompt) Update(width, height int) {
	p.Prompt.Update(width, height)
	if p.taken < 0 {
		p.offers = p.offer(p.Text())
	}
}

// Draw draws the prompt in a box, which keeps its height as the offers change. An error takes their place.
func (p *CompletingPrompt) Draw(area canvas.Area) {
	const offerLines = 2
	t := area.Theme()
	caption := t.Lipgloss(theme.Muted.Style()).Render(t.Fit(p.offers.Caption, p.width))
	middle := caption + "\n" + strings.Join(p.offerLines(t, offerLines), "\n")
	if p.Err != nil {
		middle = Paragraph(t, p.Err.Error(), theme.Warning.Style(), p.width)
	}
	middle = lipgloss.PlaceVertical(1+offerLines, lipgloss.Top, middle)
	help := Paragraph(t, p.help, theme.Muted.Style(), p.width)
	Box{Title: p.title}.DrawCentred(area, lipgloss.JoinVertical(lipgloss.Left, p.View(), "", middle, "", help))
}

// offerLines fills some lines with words, from the first or else from the page that has the one taken.
func (p *CompletingPrompt) offerLines(t *theme.Theme, count int) []string {
	const wordWidth, roomForRest = 30, len(" +10,000 more")
	lines := []string{""}
	for i, word := range p.offers.Words {
		word = t.Fit(word, min(wordWidth, p.width-2))
		room := p.width - lipgloss.Width(lines[len(lines)-1])
		if len(lines) == count && i+1 < len(p.offers.Words) {
			room -= roomForRest
		}
		switch {
		case format.Width(word)+2 <= room:
		case len(lines) < count:
			lines = append(lines, "")
		case i <= p.taken:
			lines = []string{""}
		default:
			lines[count-1] += t.Lipgloss(theme.Muted.Style()).Render(" +" + format.Count(len(p.offers.Words)-i) + " more")
			return lines
		}
		style := theme.Accent.Style()
		if i == p.taken {
			style = theme.Accent.Badge()
		}
		lines[len(lines)-1] += t.Lipgloss(style).Render(" " + word + " ")
	}
	return lines
}

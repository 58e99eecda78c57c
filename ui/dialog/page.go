package dialog

import (
	"scorelens/ui/canvas"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
)

// Entry is a heading, or a term and its text. With no term the text takes
// the whole width.
type Entry struct {
	Term, Text string
	IsHeading  bool
}

// Page is text to read and scroll.
type Page struct {
	Title   string
	Entries []Entry

	top, height, total int
	laidOut            []pageLine
	laidOutFor         int
}

type pageLine struct {
	term, text string
	indent     int
	isHeading  bool
}

// Actions are the page's keys.
func (p *Page) Actions() []keys.Action {
	if p.total <= p.height {
		return nil
	}
	return keys.Scroll("scroll", "scroll", p.height-1, p.total, func(by int) { p.top += by })
}

// Draw draws the page in a box.
func (p *Page) Draw(area canvas.Area) {
	if text := textArea(area); p.laidOut == nil || p.laidOutFor != text.W {
		p.laidOut, p.laidOutFor = p.layOut(text), text.W
	}
	inside := Box(area, p.Title, max(len(p.laidOut), 2))
	p.height, p.total = inside.H, len(p.laidOut)
	p.top = max(min(p.top, p.total-p.height), 0)
	for y, line := range p.laidOut[p.top:min(p.top+p.height, p.total)] {
		if line.isHeading {
			inside.Text(0, y, line.term, theme.Plain.Bold())
			continue
		}
		inside.Sub(0, y, line.indent-1, 1).Text(0, 0, line.term, theme.Accent.Style())
		inside.Text(line.indent, y, line.text, theme.Plain.Style())
	}
	if p.top+p.height < p.total {
		area.Right((area.W+inside.W)/2, area.H-1, " ↓ more ", theme.Muted.Style())
	}
}

func (p *Page) layOut(area canvas.Area) []pageLine {
	terms := 0
	for _, entry := range p.Entries {
		if !entry.IsHeading {
			terms = max(terms, min(area.Width(entry.Term), area.W/3)+2)
		}
	}
	lines := []pageLine{}
	for _, entry := range p.Entries {
		if entry.IsHeading {
			if len(lines) > 0 {
				lines = append(lines, pageLine{})
			}
			lines = append(lines, pageLine{term: entry.Term, isHeading: true})
			continue
		}
		indent := terms
		if entry.Term == "" {
			indent = 0
		}
		for _, text := range area.Sub(indent, 0, area.W, 1).Wrap(entry.Text) {
			lines, entry.Term = append(lines, pageLine{term: entry.Term, text: text, indent: indent}), ""
		}
	}
	return lines
}

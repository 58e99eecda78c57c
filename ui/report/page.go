package report

import (
	"strings"

	"scorelens/model/words"
)

const (
	pageWidth = 80
	indent    = "  "
)

// page lays out plain text. Everything written to it is cleaned of control
// characters.
type page struct {
	strings.Builder
	isASCII bool
}

func (p *page) spell(text string) string {
	if p.isASCII {
		text = words.ASCII(text)
	}
	return words.Clean(text)
}

func (p *page) line(text string) {
	p.WriteString(strings.TrimRight(p.spell(text), " ") + "\n")
}

func (p *page) heading(text string) {
	if p.Len() > 0 {
		p.line("")
	}
	p.line(text)
}

func (p *page) paragraph(text string) {
	for _, line := range words.Wrap(p.spell(text), pageWidth-len(indent)) {
		p.line(indent + line)
	}
}

// table aligns each column as its letter says: l for left, r for right.
func (p *page) table(alignments string, rows [][]string) {
	widths := make([]int, len(alignments))
	for _, row := range rows {
		for i := range row {
			row[i] = p.spell(row[i])
			widths[i] = max(widths[i], words.Width(row[i]))
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			padding := strings.Repeat(" ", widths[i]-words.Width(cell))
			if alignments[i] == 'r' {
				line.WriteString(indent + padding + cell)
			} else {
				line.WriteString(indent + cell + padding)
			}
		}
		p.line(line.String())
	}
}

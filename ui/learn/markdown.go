package learn

import (
	"fmt"
	"strings"
	"sync"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/cellbuf"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tableast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"scorelens/ui/theme"
)

var markdownParser = sync.OnceValue(func() parser.Parser {
	return goldmark.New(goldmark.WithExtensions(extension.Table)).Parser()
})

// markdown renders one text for the terminal. Everything in it is cleaned of control characters.
type markdown struct {
	theme  *theme.Theme
	source []byte
	style  theme.Style
	lead   string // rendered text that starts the first paragraph
}

// renderMarkdown returns styled lines of at most a width. lead is already rendered, and comes first.
func renderMarkdown(t *theme.Theme, lead, source string, style theme.Style, width int) []string {
	m := &markdown{theme: t, source: []byte(source), style: style, lead: lead}
	root := markdownParser().Parse(text.NewReader(m.source))
	var lines []string
	if _, startsWithText := root.FirstChild().(*ast.Paragraph); !startsWithText && lead != "" {
		lines = m.paragraph("", width)
	}
	return append(lines, m.blocks(root, width, true)...)
}

func (m *markdown) blocks(parent ast.Node, width int, hasGaps bool) []string {
	var lines []string
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		block := m.block(node, width)
		if hasGaps && len(lines) > 0 && len(block) > 0 && node.HasBlankPreviousLines() {
			lines = append(lines, "")
		}
		lines = append(lines, block...)
	}
	return lines
}

func (m *markdown) block(node ast.Node, width int) []string {
	switch node := node.(type) {
	case *ast.Paragraph, *ast.TextBlock:
		return m.paragraph(m.inlines(node, m.style), width)
	case *ast.Heading:
		return m.paragraph(m.inlines(node, m.style.Colour.Bold()), width)
	case *ast.List:
		return m.list(node, width)
	case *tableast.Table:
		return m.table(node)
	case *ast.Blockquote:
		bar := m.render("│ ", theme.Faint.Style())
		return indent(m.blocks(node, width-2, true), bar, bar)
	case *ast.HTMLBlock:
		if node.HTMLBlockType == ast.HTMLBlockType2 { // a comment
			return nil
		}
	}
	var lines []string
	for line := range strings.Lines(string(node.Lines().Value(m.source))) {
		line = strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", "    ")
		lines = append(lines, wrap(m.render(line, theme.Accent.Style()), width)...)
	}
	return lines
}

func (m *markdown) paragraph(rendered string, width int) []string {
	rendered, m.lead = m.lead+rendered, ""
	return wrap(rendered, width)
}

// wrap starts and ends the styles on each line, so that any line can be drawn without those above it.
func wrap(rendered string, width int) []string {
	return strings.Split(cellbuf.Wrap(rendered, max(width, 1), ""), "\n")
}

func (m *markdown) list(list *ast.List, width int) []string {
	var lines []string
	number := list.Start
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		marker := string(list.Marker) + " "
		if list.IsOrdered() {
			marker = fmt.Sprint(number) + marker
			number++
		}
		content := m.blocks(item, width-len(marker), false)
		if len(content) == 0 {
			content = []string{""}
		}
		lines = append(lines, indent(content, m.render(marker, m.style), strings.Repeat(" ", len(marker)))...)
	}
	return lines
}

// table lines up the columns, under a bold header.
func (m *markdown) table(table *tableast.Table) []string {
	columns := make([][]string, len(table.Alignments))
	style := m.style.Colour.Bold()
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		cell := row.FirstChild()
		for i := 0; i < len(columns) && cell != nil; i++ {
			columns[i] = append(columns[i], m.inlines(cell, style)+"   ")
			cell = cell.NextSibling()
		}
		style = m.style
	}
	blocks := make([]string, len(columns))
	for i, cells := range columns {
		position := lipgloss.Left
		if table.Alignments[i] == tableast.AlignRight {
			position = lipgloss.Right
		}
		blocks[i] = lipgloss.JoinVertical(position, cells...)
	}
	return strings.Split(lipgloss.JoinHorizontal(lipgloss.Top, blocks...), "\n")
}

func indent(lines []string, first, others string) []string {
	prefix := first
	for i := range lines {
		lines[i] = prefix + lines[i]
		prefix = others
	}
	return lines
}

func (m *markdown) inlines(parent ast.Node, style theme.Style) string {
	var rendered strings.Builder
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		rendered.WriteString(m.inline(node, style))
	}
	return rendered.String()
}

func (m *markdown) inline(node ast.Node, style theme.Style) string {
	switch node := node.(type) {
	case *ast.Text:
		return m.text(node, style)
	case *ast.CodeSpan:
		return m.inlines(node, theme.Accent.Style())
	case *ast.Emphasis:
		return m.inlines(node, style.Colour.Bold())
	case *ast.Link:
		return m.inlines(node, style) + m.render(" ("+string(node.Destination)+")", theme.Muted.Style())
	case *ast.AutoLink:
		return m.render(string(node.Label(m.source)), style)
	case *ast.RawHTML:
		if written := string(node.Segments.Value(m.source)); !strings.HasPrefix(written, "<!--") {
			return m.render(written, style)
		}
	}
	return m.inlines(node, style)
}

func (m *markdown) text(node *ast.Text, style theme.Style) string {
	written := node.Value(m.source)
	if !node.IsRaw() {
		written = util.UnescapePunctuations(util.ResolveEntityNames(util.ResolveNumericReferences(written)))
	}
	rendered := m.render(strings.ReplaceAll(string(written), "\n", " "), style)
	switch {
	case node.HardLineBreak():
		return rendered + "\n"
	case node.SoftLineBreak():
		return rendered + " "
	}
	return rendered
}

func (m *markdown) render(text string, style theme.Style) string { return styled(m.theme, text, style) }

// styled renders plain text on one line.
func styled(t *theme.Theme, text string, style theme.Style) string {
	return t.Lipgloss(style).Render(t.Printable(text))
}

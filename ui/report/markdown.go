package report

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"scorelens/model/format"
)

// maxCommentBytes keeps within the 65,536 characters of a comment on GitHub.
const maxCommentBytes = 65_000

// Markdown renders a document as GitHub Flavored Markdown that fits in a comment. What
// a reviewer needs first is open, and the rest is folded. To fit, it shortens the
// tables, and then leaves out the last sections before the notes.
func Markdown(d *Document) string {
	var text string
	for _, maxRows := range []int{math.MaxInt, 100, 30, 10} {
		text = renderMarkdown(d, maxRows)
		if len(text) <= maxCommentBytes {
			return text
		}
	}
	shorter := *d
	for len(text) > maxCommentBytes && len(shorter.Sections) > 0 {
		shorter.Sections = withoutLongestPart(shorter.Sections)
		text = renderMarkdown(&shorter, 10) + "\nSome sections are left out, to fit in a comment. The HTML report has them.\n"
	}
	return text
}

// MarkdownFile renders a document as a file of its own: whole, in its own order, and with nothing folded.
func MarkdownFile(d *Document) string {
	m := &markdownRenderer{maxRows: math.MaxInt, sectionMark: "## "}
	m.block("# " + escapeMarkdown(d.Title))
	m.block(escapeMarkdown(d.Subtitle))
	for _, section := range d.Sections {
		m.section(section)
	}
	return strings.TrimSuffix(m.String(), "\n")
}

// withoutLongestPart drops the later half of the part that takes the most room.
func withoutLongestPart(sections []Section) []Section {
	chapters := (&Document{Sections: sections}).chapters()
	sizes := make([]int, len(chapters))
	for i, chapter := range chapters {
		sizes[i] = len(renderMarkdown(&Document{Sections: chapter.Sections}, 10))
	}
	longest := &chapters[slices.Index(sizes, slices.Max(sizes))]
	longest.Sections = longest.Sections[:len(longest.Sections)/2]
	var kept []Section
	for _, chapter := range chapters {
		kept = append(kept, chapter.Sections...)
	}
	return kept
}

type markdownRenderer struct {
	strings.Builder
	maxRows     int
	sectionMark string // starts a section's heading
}

func renderMarkdown(d *Document, maxRows int) string {
	m := &markdownRenderer{maxRows: maxRows, sectionMark: "#### "}
	m.block("### " + escapeMarkdown(d.Title))
	m.block(escapeMarkdown(d.Subtitle))
	for _, chapter := range d.chapters() {
		isFolded := !slices.Contains([]Part{Decision, Models, Notes}, chapter.Part)
		if isFolded {
			m.block("<details><summary>" + chapter.Part.String() + "</summary>")
		}
		for _, section := range chapter.Sections {
			m.section(section)
		}
		if isFolded {
			m.block("</details>")
		}
	}
	return strings.TrimSuffix(m.String(), "\n")
}

func (m *markdownRenderer) block(lines ...string) { m.WriteString(strings.Join(lines, "\n") + "\n\n") }

func (m *markdownRenderer) section(section Section) {
	if heading := section.Heading(); heading != "" {
		m.block(m.sectionMark + escapeMarkdown(heading))
	}
	for _, block := range section.Blocks {
		switch block := block.(type) {
		case Paragraph:
			m.block(escapeMarkdown(string(block)))
		case Code:
			fence := "```"
			for strings.Contains(string(block), fence) {
				fence += "`"
			}
			m.block(fence+"sh", format.Clean(string(block)), fence)
		case Definitions:
			var items []string
			for _, entry := range block {
				items = append(items, listItem("", entry.Term, entry.Text))
			}
			m.block(items...)
		case Findings:
			var items []string
			for _, finding := range block {
				items = append(items, listItem(statusEmoji[finding.Status], finding.Label, finding.Text))
			}
			m.block(items...)
		case Headlines:
			m.table(block.table())
		case Table:
			m.table(block)
		case Plot:
			if block.Matrix != nil {
				m.table(matrixTable(block.Matrix))
			}
		}
	}
}

var statusEmoji = map[Status]string{Good: "✅ ", Bad: "❌ ", Caution: "⚠️ "}

func listItem(mark, term, text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = escapeMarkdown(line)
	}
	return "- " + mark + "**" + escapeMarkdown(term) + "**: " + strings.Join(lines, "<br>")
}

func (m *markdownRenderer) table(table Table) {
	const maxCellWidth = 200
	shown := min(len(table.Rows), m.maxRows)
	lines := slices.Repeat([]string{"|"}, 2+shown)
	for i, column := range table.Columns {
		rule := "---|"
		if column.IsNumeric {
			rule = "--:|"
		}
		lines[0] += " " + escapeMarkdown(column.Title) + " |"
		lines[1] += rule
		for row, cell := range table.textCells(i, false)[:shown] {
			if column.Estimates != nil { // a browser would collapse ordinary spaces
				cell = "`" + strings.ReplaceAll(cell, " ", "\u00a0") + "`"
			} else {
				cell = escapeMarkdown(format.TruncateMiddle(cell, maxCellWidth))
			}
			lines[2+row] += " " + cell + " |"
		}
	}
	m.block(lines...)
	if rest := len(table.Rows) - shown; rest > 0 {
		m.block(fmt.Sprintf("The HTML report has %s.", format.Plural(rest, "more row")))
	}
}

var (
	// GitHub finds mentions, references to issues, addresses, emoji and mathematics after
	// it has read the backslashes, so only a code span keeps them as text.
	activeWord = regexp.MustCompile(
		"(?i)[^ |\\\\`]*(?:[@$]|#\\d|\\bgh-\\d|://|www\\.|:[a-z0-9_+-]+:)[^ |\\\\`]*")
	// markup leaves out an underscore inside a word, which means nothing there.
	markup = regexp.MustCompile("[\\\\`*\\[\\]<>|~&#]|\\b_+|_+\\b|__+")
	// blockMarker starts a list or a rule when it starts a line.
	blockMarker = regexp.MustCompile(`^(\d*)([.)+-](?: |$)|-[- ]+$)`)
)

// escapeMarkdown makes any text one line that shows as it is, in a paragraph, a heading or a table's cell.
func escapeMarkdown(text string) string {
	text = strings.TrimSpace(format.Clean(text))
	var escaped strings.Builder
	end := 0
	for _, word := range activeWord.FindAllStringIndex(text, -1) {
		escaped.WriteString(escapeMarkup(text[end:word[0]]))
		escaped.WriteString("`" + text[word[0]:word[1]] + "`")
		end = word[1]
	}
	escaped.WriteString(escapeMarkup(text[end:]))
	return blockMarker.ReplaceAllString(escaped.String(), `$1\$2`)
}

func escapeMarkup(text string) string {
	escape := func(marks string) string { return strings.Repeat(`\`+marks[:1], len(marks)) }
	return markup.ReplaceAllStringFunc(text, escape)
}

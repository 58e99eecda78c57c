package worksheet

import (
	"io"

	"scorelens/model/message"
	"scorelens/ui/report"
)

// WriteMarkdown writes the sheet as Markdown, under a heading of its own.
func (s Sheet) WriteMarkdown(w io.Writer) error {
	document := &report.Document{Title: s.Title(), Subtitle: s.Subtitle()}
	for _, it := range s.items() {
		section := report.Section{Title: it.Heading}
		if it.Method != "" {
			section.Blocks = append(section.Blocks, report.Paragraph(it.Method))
		}
		section.Blocks = append(section.Blocks, report.Paragraph(it.Task))
		for _, table := range it.Tables {
			if table.Name != "" {
				section.Blocks = append(section.Blocks, report.Paragraph("Ranking "+table.Name+":"))
			}
			section.Blocks = append(section.Blocks, table.block())
		}
		var parts report.Definitions
		for _, part := range it.Parts {
			entry := message.ReadingEntry{Term: part.Letter, Text: part.Prompt}
			if s.IsKey {
				entry.Text = part.Working
			}
			parts = append(parts, entry)
		}
		section.Blocks = append(section.Blocks, parts)
		document.Sections = append(document.Sections, section)
	}
	_, err := io.WriteString(w, report.MarkdownFile(document))
	return err
}

func (t rankingTable) block() report.Table {
	table := report.Table{Columns: []report.Column{{Title: "rank"}}}
	for _, rank := range t.Ranks {
		table.Columns = append(table.Columns, report.Column{Title: rank, IsNumeric: true})
	}
	for _, line := range t.Lines {
		table.Rows = append(table.Rows, append([]string{line.Name}, line.Cells...))
	}
	return table
}

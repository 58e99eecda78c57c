package report

import (
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"scorelens/model/format"
	"scorelens/model/plot"
)

const (
	textWidth  = 80
	textIndent = 2
)

// Text renders a document as plain text that is safe for a terminal. Of its
// plots, it can show only confusion matrices.
func Text(d *Document, isASCII bool) string {
	t := &textRenderer{isASCII: isASCII}
	for i, section := range d.Sections {
		if i > 0 {
			t.line("")
		}
		t.section(section)
	}
	return t.String()
}

type textRenderer struct {
	strings.Builder
	isASCII bool
}

func (t *textRenderer) clean(text string) string {
	if t.isASCII {
		text = format.ASCII(text)
	}
	return format.Clean(text)
}

func (t *textRenderer) line(text string) { t.WriteString(strings.TrimRight(t.clean(text), " ") + "\n") }

func (t *textRenderer) section(section Section) {
	if section.IsDivider {
		t.line("== " + section.Title + " ==")
		return
	}
	t.title(section.Title)
	followsTable := false
	for _, block := range section.Blocks {
		table, isTable := block.(Table)
		if isTable && followsTable {
			t.line("")
		}
		followsTable = isTable
		switch block := block.(type) {
		case Table:
			t.table(table)
		case Paragraph:
			t.paragraph(string(block))
		case Code:
			t.line(strings.Repeat(" ", textIndent) + string(block))
		case Definitions:
			t.definitions(block)
		case Findings:
			t.definitions(block.definitions())
		case Headlines:
			t.table(block.table())
		case Plot:
			if block.Matrix != nil {
				t.table(matrixTable(block.Matrix))
			}
		}
	}
}

// title wraps one that is too long, and otherwise keeps its spaces.
func (t *textRenderer) title(text string) {
	text = t.clean(text)
	if format.Width(text) <= textWidth {
		t.line(text)
		return
	}
	t.WriteString(strings.Join(format.Wrap(text, textWidth), "\n") + "\n")
}

func (t *textRenderer) paragraph(text string) {
	for _, line := range format.Wrap(t.clean(text), textWidth-textIndent) {
		t.line(strings.Repeat(" ", textIndent) + line)
	}
}

// definitions wraps each text in a column beside the terms.
func (t *textRenderer) definitions(entries Definitions) {
	termWidth := 0
	for _, entry := range entries {
		termWidth = max(termWidth, format.Width(entry.Term))
	}
	table := Table{Columns: make([]Column, 2)}
	for _, entry := range entries {
		term := entry.Term
		for sentence := range strings.SplitSeq(entry.Text, "\n") {
			for _, line := range format.Wrap(t.clean(sentence), textWidth-2*textIndent-termWidth) {
				table.Rows = append(table.Rows, []string{term, line})
				term = ""
			}
		}
	}
	t.table(table)
}

// table styles whole columns and joins them, which for thousands of classes is
// far quicker than styling each cell.
func (t *textRenderer) table(table Table) {
	columns := make([]string, len(table.Columns))
	var linesAbove map[int]string
	for i, column := range slices.Backward(table.Columns) {
		var cells []string
		if table.hasHeader() {
			cells = append(cells, t.clean(column.Title))
		}
		for _, cell := range table.textCells(i, t.isASCII) {
			cells = append(cells, t.clean(cell))
		}
		if column.MayStandAlone {
			others := lipgloss.Width(lipgloss.JoinHorizontal(lipgloss.Top, columns...))
			linesAbove = takeWiderThan(cells, max(textWidth-textIndent-others, format.Width(column.Title)))
		}
		style := lipgloss.NewStyle().PaddingLeft(textIndent)
		if column.IsNumeric {
			style = style.Align(lipgloss.Right)
		}
		columns[i] = style.Render(strings.Join(cells, "\n"))
	}
	for i, line := range strings.Split(lipgloss.JoinHorizontal(lipgloss.Top, columns...), "\n") {
		if above, isTaken := linesAbove[i]; isTaken {
			t.paragraph(above)
		}
		t.line(line)
	}
}

// takeWiderThan empties the cells that exceed a width, and returns them by their indexes.
func takeWiderThan(cells []string, width int) map[int]string {
	taken := map[int]string{}
	for i, cell := range cells {
		if format.Width(cell) > width {
			taken[i], cells[i] = cell, ""
		}
	}
	return taken
}

func matrixTable(matrix *plot.Matrix) Table {
	table := Table{Columns: []Column{{Title: "actual ↓  predicted →"}}}
	for _, class := range matrix.Predicted {
		table.Columns = append(table.Columns, Column{Title: class, IsNumeric: true})
	}
	for actual, class := range matrix.Actual {
		row := []string{class}
		for _, count := range matrix.Cells[actual] {
			row = append(row, format.Count(count))
		}
		table.Rows = append(table.Rows, row)
	}
	if matrix.HasBackground {
		table.Rows[len(matrix.Actual)-1][len(matrix.Predicted)] = ""
	}
	return table
}

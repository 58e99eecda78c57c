// Package report presents an evaluation, and computes no metric of its own.
//
// For people, [Build] makes a [Document] of sections, tables and plots, and a
// renderer turns that into [Text]. A [Report] adds the decision and the command
// that reproduces it, for [Markdown] or [HTML]. For programs, [JSON] streams
// every value. Both take their metrics from the registry in package eval.
package report

import (
	"slices"

	"scorelens/model/message"
	"scorelens/model/plot"
)

// Document is a report apart from how it is rendered. Its text is raw: a
// renderer must make it safe for wherever it goes.
type Document struct {
	Title, Subtitle string // the text report has none
	Sections        []Section
}

// Section is a title and what stands under it.
type Section struct {
	Title string
	Part  Part
	Model string // the one that it is about, if there are several
	// IsDivider marks a title that introduces the sections after it, and has no
	// blocks of its own.
	IsDivider bool
	Blocks    []Block
}

// Heading is the title, with the model's name if it has one.
func (s Section) Heading() string {
	if s.Model == "" || s.Title == "" {
		return s.Model + s.Title
	}
	return s.Model + " · " + s.Title
}

// Block is a [Paragraph], [Code], [Definitions], [Findings], [Headlines], a [Table] or a [Plot].
type Block interface{ isBlock() }

// Paragraph is running text.
type Paragraph string

// Code is a line to be copied, such as a command. It is never wrapped.
type Code string

// Definitions are terms, each with running text that may have several lines.
type Definitions []message.ReadingEntry

// Findings are the sentences that a decision rests on.
type Findings []Finding

// Finding is a sentence with a label, which also says in words what its status is.
type Finding struct {
	Status      Status
	Label, Text string
}

// Status says whether a finding is good news. It is empty for a plain fact.
type Status string

// The statuses.
const (
	Good    Status = "good"
	Bad     Status = "bad"
	Caution Status = "caution"
)

func (f Findings) definitions() Definitions {
	entries := make(Definitions, len(f))
	for i, finding := range f {
		entries[i] = message.ReadingEntry{Term: finding.Label, Text: finding.Text}
	}
	return entries
}

// Headlines are the few numbers that a report leads with.
type Headlines []Headline

// Headline is a metric's value, with its interval or another remark.
type Headline struct{ Name, Value, Remark string }

func (f Headlines) table() Table {
	table := Table{Columns: []Column{{Title: "Metric"}, {Title: "Value", IsNumeric: true}, {}}}
	for _, headline := range f {
		table.Rows = append(table.Rows, []string{headline.Name, headline.Value, headline.Remark})
	}
	return table
}

// Table is rows of cells. A row may be shorter than the columns.
type Table struct {
	Columns []Column
	Rows    [][]string
}

func (t Table) hasHeader() bool {
	return slices.ContainsFunc(t.Columns, func(c Column) bool { return c.Title != "" })
}

// Column is a table's column. The table has a header if any column has a title.
type Column struct {
	Title     string
	IsNumeric bool
	// MayStandAlone lets plain text put a cell of the first column on a line of
	// its own, if it would make the table too wide.
	MayStandAlone bool
	// Estimates, one for each row, are drawn in place of the column's cells, on
	// an axis that they share and against a zero line.
	Estimates []Estimate
}

// Plot is a chart or a confusion matrix.
type Plot struct{ plot.Plot }

func (Paragraph) isBlock()   {}
func (Code) isBlock()        {}
func (Definitions) isBlock() {}
func (Findings) isBlock()    {}
func (Headlines) isBlock()   {}
func (Table) isBlock()       {}
func (Plot) isBlock()        {}

func (d *Document) add(title string, blocks ...Block) {
	d.Sections = append(d.Sections, Section{Title: title, Blocks: blocks})
}

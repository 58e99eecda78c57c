// Package report presents an evaluation, and computes no metric of its own.
//
// For people, [Build] makes a [Document] of sections, tables and plots, and a
// renderer such as [Text] turns that into text. For programs, [JSON] streams
// every value. Both take their metrics from the registry in package eval.
package report

import (
	"scorelens/model/message"
	"scorelens/model/plot"
)

// Document is a report apart from how it is rendered. Its text is raw: a
// renderer must make it safe for wherever it goes.
type Document struct{ Sections []Section }

// Section is a title and what stands under it.
type Section struct {
	Title string
	// IsDivider marks a title that introduces the sections after it, and has no
	// blocks of its own.
	IsDivider bool
	Blocks    []Block
}

// Block is a [Paragraph], [Code], [Definitions], a [Table] or a [Plot].
type Block interface{ isBlock() }

// Paragraph is running text.
type Paragraph string

// Code is a line to be copied, such as a command. It is never wrapped.
type Code string

// Definitions are terms, each with running text that may have several lines.
type Definitions []message.ReadingEntry

// Table is rows of cells. A row may be shorter than the columns.
type Table struct {
	Columns []Column
	Rows    [][]string
}

// Column is a table's column. The table has a header if any column has a title.
type Column struct {
	Title     string
	IsNumeric bool
	// Estimates, one for each row, are drawn in place of the column's cells, on
	// an axis that they share and against a zero line.
	Estimates []Estimate
}

// Plot is a chart or a confusion matrix.
type Plot struct{ plot.Plot }

func (Paragraph) isBlock()   {}
func (Code) isBlock()        {}
func (Definitions) isBlock() {}
func (Table) isBlock()       {}
func (Plot) isBlock()        {}

func (d *Document) add(title string, blocks ...Block) {
	d.Sections = append(d.Sections, Section{Title: title, Blocks: blocks})
}

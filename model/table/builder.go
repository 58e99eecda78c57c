package table

import (
	"fmt"

	"scorelens/metrics/parallel"
	"scorelens/model"
	"scorelens/model/message"
	"scorelens/model/table/vector"
)

// builder makes one column. Workers put disjoint runs of rows at the same time,
// each worker in ascending order, straight into the final slices.
type builder interface {
	// grow makes room for a number of rows in all. Nothing else runs meanwhile.
	grow(rows int)
	put(worker, first int, cells vector.Vector)
	finish(rows int) model.Column
}

// newBuilder also returns how many numbers the builder stores for a row, and about how many bytes besides.
func newBuilder(column tableColumn, kind model.ColumnKind) (b builder, numbers, otherBytes int) {
	switch kind {
	case model.Numbers:
		return newNumberBuilder(column), 1, 0
	case model.Times:
		return newTimeBuilder(column), 1, 0
	case model.Lists:
		lists := newListBuilder(column)
		return lists, len(lists.lists), 0
	case model.Categories:
		return newCategoryBuilder(column.room), 0, 1
	case model.Texts:
		return newTextBuilder(column.room), 0, 8
	case model.IDs:
		return newIDBuilder(false), 0, 8
	case model.SampledIDs:
		return newIDBuilder(true), 0, 8
	}
	panic(fmt.Sprint("unknown column kind ", kind))
}

// grown returns a copy of items that is n long. The added items may have any
// value, so a builder must write every row.
func grown[T parallel.Number](items []T, n int) []T {
	longer := parallel.Uncleared[T](n)
	copy(longer, items)
	return longer
}

// tableColumn is the column that a builder reads.
type tableColumn struct {
	table  *joinedTable
	only   *subset // nil for all the rows
	column int
	room   room
}

// head returns the first of the rows that are read.
func (c tableColumn) head() [][]string {
	if c.only != nil {
		return c.only.preview.Rows
	}
	return c.table.preview.Rows
}

func (c tableColumn) name() string { return model.ColumnName(c.table.preview.Names, c.column) }

// locate describes a cell for a message. The rows must have been indexed.
func (c tableColumn) locate(cell example) message.TableCell {
	if c.only != nil {
		cell.row = int(c.only.rows[cell.row])
	}
	file := c.table.memberOf(cell.row).in.Name
	return message.TableCell{File: file, Line: c.table.Line(cell.row), Column: c.name(), Text: cell.text}
}

// example is the first cell of some sort, kept for a message.
type example struct {
	isSet bool
	row   int
	text  string
}

// earlier returns whichever of two examples comes first.
func earlier(a, b example) example {
	if b.isSet && (!a.isSet || b.row < a.row) {
		return b
	}
	return a
}

package queries

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"unsafe"

	"scorelens/model"
	"scorelens/model/message"
	"scorelens/model/table"
)

// entries is a table's rows, gathered by query.
type entries struct {
	File
	layout
	queries model.Column // of categories
	items   string       // every row's item, end to end
	ends    []int        // nil if there are no items
	grades  []float64    // nil if there are none
	scores  []model.Column
	rowsOf  map[string][]uint32 // each query's rows, in file order
}

func (e *entries) item(row uint32) string {
	switch {
	case e.ends == nil:
		return ""
	case row == 0:
		return e.items[:e.ends[0]]
	}
	return e.items[e.ends[row-1]:e.ends[row]]
}

// grade is 1 in a table that only lists the relevant items.
func (e *entries) grade(row uint32) float64 {
	if e.grades == nil {
		return 1
	}
	return e.grades[row]
}

func (e *entries) columnName(column int) string {
	if column == noColumn {
		return ""
	}
	return model.ColumnName(e.Table.Columns(), column)
}

func (e *entries) fault(err *message.Error, row int) error { return err.At(e.Name, e.Table.Line(row)) }

// readEntries reads all of a layout's columns in one pass.
func readEntries(ctx context.Context, f File, l layout) (*entries, error) {
	requests := []model.ColumnRequest{{Column: l.query, Kind: model.Categories}}
	for _, column := range l.scores {
		requests = append(requests, model.ColumnRequest{Column: column, Kind: model.Numbers})
	}
	if l.item != noColumn {
		requests = append(requests, model.ColumnRequest{Column: l.item, Kind: model.Texts})
	}
	if l.grade != noColumn {
		requests = append(requests, model.ColumnRequest{Column: l.grade, Kind: model.Categories})
	}
	columns, err := f.Table.Read(ctx, requests)
	if err != nil {
		return nil, err
	}
	for _, column := range columns {
		if column.Err != nil {
			return nil, column.Err
		}
	}
	e := &entries{File: f, layout: l, queries: columns[0], scores: columns[1 : 1+len(l.scores)]}
	if l.item != noColumn {
		texts := columns[1+len(l.scores)].Texts
		// Nothing writes to these bytes again, and they are too many to copy.
		e.items, e.ends = unsafe.String(unsafe.SliceData(texts.Bytes), len(texts.Bytes)), texts.Ends
	}
	if l.grade != noColumn {
		err = e.parseGrades(&columns[len(columns)-1])
	}
	e.gatherQueries()
	return e, cmp.Or(err, e.checkComplete())
}

// parseGrades takes true and false as 1 and 0, and a missing grade as NaN.
func (e *entries) parseGrades(column *model.Column) error {
	values := make([]float64, len(column.Values))
	for code, text := range column.Values {
		grade, isNumber := table.ParseNumber(text)
		switch {
		case isNumber && !math.IsInf(grade, 0):
			values[code] = grade
		case strings.EqualFold(text, "true"):
			values[code] = 1
		case table.IsMissing(text):
			values[code] = math.NaN()
		case !strings.EqualFold(text, "false"):
			return e.fault(message.NotAGrade(e.columnName(e.layout.grade), text), firstRow(column, code))
		}
	}
	e.grades = make([]float64, column.Len)
	for row := range e.grades {
		e.grades[row] = values[column.Codes.At(row)]
	}
	return nil
}

func firstRow(column *model.Column, code int) (row int) {
	for column.Codes.At(row) != code {
		row++
	}
	return row
}

func (e *entries) gatherQueries() {
	sizes := make([]int, len(e.queries.Values))
	for row := range e.queries.Len {
		sizes[e.queries.Codes.At(row)]++
	}
	free := make([]uint32, e.queries.Len)
	rows := make([][]uint32, len(sizes))
	for code, size := range sizes {
		rows[code], free = free[:0:size], free[size:]
	}
	for row := range e.queries.Len {
		code := e.queries.Codes.At(row)
		rows[code] = append(rows[code], uint32(row))
	}
	e.rowsOf = make(map[string][]uint32, len(rows))
	for code, name := range e.queries.Values {
		e.rowsOf[name] = rows[code]
	}
}

// checkComplete refuses a row that lacks its query, its item or a score. In a table that also holds
// grades or another model's scores, though, a missing score says that the item was not retrieved.
func (e *entries) checkComplete() error {
	if rows := e.rowsOf[""]; rows != nil {
		return e.fault(message.RetrievalCellIsEmpty(e.columnName(e.query), "query"), int(rows[0]))
	}
	for row := range e.ends {
		if e.item(uint32(row)) == "" {
			return e.fault(message.RetrievalCellIsEmpty(e.columnName(e.layout.item), "item"), row)
		}
	}
	if len(e.scores) != 1 || e.grades != nil {
		return nil
	}
	if row := slices.IndexFunc(e.scores[0].Numbers, math.IsNaN); row >= 0 {
		return e.fault(message.RetrievalCellIsEmpty(e.columnName(e.layout.scores[0]), "score"), row)
	}
	return nil
}

// indexItems empties a map, and fills it with the row of each of a query's items.
func (e *entries) indexItems(query string, rowOf map[string]uint32) error {
	clear(rowOf)
	rows := e.rowsOf[query]
	for i := 0; i < len(rows) && e.ends != nil; i++ {
		item := e.item(rows[i])
		rowOf[item] = rows[i]
		if len(rowOf) <= i {
			first := rows[slices.IndexFunc(rows, func(row uint32) bool { return e.item(row) == item })]
			return e.fault(message.RepeatedItem(query, item, e.Table.Line(int(first))), int(rows[i]))
		}
	}
	return nil
}

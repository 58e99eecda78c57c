package queries

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"
	"strings"

	"scorelens/metrics/parallel"
	"scorelens/model"
	"scorelens/model/idindex"
	"scorelens/model/message"
	"scorelens/model/table"
)

// entries is a table's rows, gathered by query.
type entries struct {
	File
	layout
	queries model.Column      // of categories
	items   model.PackedTexts // empty if there are none
	grades  []float64         // nil if there are none
	scores  []model.Column
	rowsOf  map[string][]uint32 // each query's rows, in file order
}

func (e *entries) hasItems() bool { return e.items.Ends != nil }

func (e *entries) item(row uint32) []byte {
	if !e.hasItems() {
		return nil
	}
	return e.items.At(int(row))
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
		e.items = columns[1+len(l.scores)].Texts
	}
	if l.grade != noColumn {
		err = e.parseGrades(&columns[len(columns)-1])
	}
	var incomplete error
	parallel.For(2, func(_, task int) {
		if task == 0 {
			e.gatherQueries()
		} else {
			incomplete = e.checkComplete()
		}
	})
	return e, cmp.Or(err, incomplete)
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
	var rows [][]uint32
	if codes := e.queries.Codes; codes.Wide != nil {
		rows = rowsByCode(codes.Wide, len(e.queries.Values))
	} else {
		rows = rowsByCode(codes.Narrow, len(e.queries.Values))
	}
	e.rowsOf = make(map[string][]uint32, len(rows))
	for code, name := range e.queries.Values {
		e.rowsOf[name] = rows[code]
	}
}

// rowsByCode lists the rows that have each of some codes.
func rowsByCode[Code uint8 | uint32](codes []Code, count int) [][]uint32 {
	sizes := make([]int, count)
	for from, to := range runsOf(codes) {
		sizes[codes[from]] += to - from
	}
	free := parallel.Uncleared[uint32](len(codes))
	rows := make([][]uint32, count)
	for code, size := range sizes {
		rows[code], free = free[:0:size], free[size:]
	}
	for from, to := range runsOf(codes) {
		own := rows[codes[from]]
		for row := from; row < to; row++ {
			own = append(own, uint32(row))
		}
		rows[codes[from]] = own
	}
	return rows
}

// runsOf yields the bounds of each run of equal codes. Most files list a query's rows together.
func runsOf[Code uint8 | uint32](codes []Code) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for from, to := 0, 0; from < len(codes); from = to {
			for to < len(codes) && codes[to] == codes[from] {
				to++
			}
			if !yield(from, to) {
				return
			}
		}
	}
}

// checkComplete refuses a row that lacks its query, its item or a score. In a table that also holds
// grades or another model's scores, though, a missing score says that the item was not retrieved.
func (e *entries) checkComplete() error {
	if code := slices.Index(e.queries.Values, ""); code >= 0 {
		return e.fault(message.RetrievalCellIsEmpty(e.columnName(e.query), "query"), firstRow(&e.queries, code))
	}
	start := 0
	for row, end := range e.items.Ends {
		if end == start {
			return e.fault(message.RetrievalCellIsEmpty(e.columnName(e.layout.item), "item"), row)
		}
		start = end
	}
	if len(e.scores) != 1 || e.grades != nil {
		return nil
	}
	if row := slices.IndexFunc(e.scores[0].Numbers, math.IsNaN); row >= 0 {
		return e.fault(message.RetrievalCellIsEmpty(e.columnName(e.layout.scores[0]), "score"), row)
	}
	return nil
}

// indexItems makes an index hold the items of one query, and refuses one that repeats.
func (e *entries) indexItems(query string, index *idindex.Index) error {
	if !e.hasItems() {
		return nil
	}
	repeat := index.Reset(e.items, e.rowsOf[query])
	if repeat == nil {
		return nil
	}
	return e.fault(message.RepeatedItem(query, string(e.items.At(repeat[0])), e.Table.Line(repeat[0])), repeat[1])
}

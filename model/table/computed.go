package table

import (
	"context"

	"scorelens/model/table/paged"
	"scorelens/model/table/part"
	"scorelens/model/table/seq"
	"scorelens/model/table/source"
	"scorelens/model/table/vector"
)

// Computed describes a table whose cells are made on demand from what is in memory.
// It has at least one row, and its functions are safe for concurrent use.
type Computed struct {
	Name, Format string
	Columns      []string
	Rows         int
	Cells        func(column, from, to int) vector.Vector
	Line         func(row int) int
}

// Open returns the table, which needs no Read before its other methods, and no Close.
func (c Computed) Open(ctx context.Context) (Table, error) {
	const chunkRows = 4096
	in := &source.Input{Name: c.Name}
	layout := paged.Layout{
		Bounds: paged.EvenBounds(c.Rows, chunkRows),
		OpenRange: func(_ context.Context, _ *paged.Workspace, from, to int) paged.ColumnOpener {
			return func(column int) paged.Cursor {
				return paged.SinglePage(from, func() (vector.Vector, error) { return c.Cells(column, from, to), nil })
			}
		},
	}
	preview := Preview{Format: c.Format, Names: c.Columns, IsWhole: true}
	opened, err := paged.Open(in, preview, layout)
	if err != nil {
		return nil, err
	}
	m := &member{
		Part: computedPart{opened, c.Line}, in: in, names: c.Columns, columns: seq.Indexes(len(c.Columns)), rows: c.Rows,
	}
	t := &joinedTable{name: c.Name, preview: preview, members: []*member{m}}
	t.isIndexed.Store(true)
	return t, t.extendPreview(ctx, m)
}

type computedPart struct {
	part.Part
	line func(row int) int
}

func (p computedPart) Line(row int) int { return p.line(row) }

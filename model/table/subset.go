package table

import (
	"context"
	"slices"

	"scorelens/metrics/parallel"
	"scorelens/model"
	"scorelens/model/table/part"
	"scorelens/model/table/vector"
)

// subset is the [Table] of some of another's rows. The cells of the other rows
// never reach a builder, so they cannot make a column invalid.
type subset struct {
	*joinedTable
	rows    []uint32 // in ascending order
	preview Preview
}

func (t *joinedTable) Subset(ctx context.Context, rows []uint32) (Table, error) {
	s := &subset{t, rows, t.preview}
	head := make([]int, min(len(rows), part.PreviewRows(len(t.preview.Names))))
	for i := range head {
		head[i] = int(rows[i])
	}
	s.preview.IsWhole = len(head) == len(rows)
	s.preview.MayLackKeys = false
	var err error
	s.preview.Rows, err = t.Fetch(ctx, head)
	return s, err
}

func (s *subset) Subset(ctx context.Context, rows []uint32) (Table, error) {
	return s.joinedTable.Subset(ctx, parallel.Gather(s.rows, rows))
}

func (s *subset) Preview() Preview { return s.withLines(s.preview, s.Line) }
func (s *subset) Line(row int) int { return s.joinedTable.Line(int(s.rows[row])) }

// Close does nothing, since the whole table holds the files.
func (s *subset) Close() error { return nil }

func (s *subset) Read(ctx context.Context, requests []model.ColumnRequest) ([]model.Column, error) {
	return s.read(ctx, requests, s)
}

func (s *subset) Fetch(ctx context.Context, rows []int) ([][]string, error) {
	inWhole := make([]int, len(rows))
	for i, row := range rows {
		inWhole[i] = int(s.rows[row])
	}
	return s.joinedTable.Fetch(ctx, inWhole)
}

func (s *subset) Scan(ctx context.Context, visit model.RowVisitor) error {
	width := len(s.preview.Names)
	return s.joinedTable.Scan(ctx, func(worker, first int, cells [][]byte) error {
		from, indexes := s.within(first, len(cells)/width)
		if len(indexes) == 0 {
			return nil
		}
		kept := make([][]byte, 0, len(indexes)*width)
		for _, index := range indexes {
			kept = append(kept, cells[index*width:][:width]...)
		}
		return visit(worker, from, kept)
	})
}

// within finds the subset's rows in a run of the whole table's. It returns the
// subset's number for the first of them, and the index of each in the run.
func (s *subset) within(first, count int) (from int, indexes []int) {
	from, _ = slices.BinarySearch(s.rows, uint32(first))
	to, _ := slices.BinarySearch(s.rows, uint32(first+count))
	indexes = make([]int, to-from)
	for i, row := range s.rows[from:to] {
		indexes[i] = int(row) - first
	}
	return from, indexes
}

// take cuts a run of the whole table's cells down to the subset's.
func (s *subset) take(first int, cells vector.Vector) (int, vector.Vector) {
	from, indexes := s.within(first, cells.Len())
	return from, vector.Take(cells, indexes)
}

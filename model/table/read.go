package table

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sort"

	"scorelens/metrics/parallel"
	"scorelens/model"
	"scorelens/model/message"
	"scorelens/model/table/seq"
)

func (t *joinedTable) Read(ctx context.Context, requests []model.ColumnRequest) ([]model.Column, error) {
	return t.read(ctx, requests, nil)
}

// read takes the rows of a subset, or all of them for nil.
func (t *joinedTable) read(ctx context.Context, requests []model.ColumnRequest, only *subset,
) ([]model.Column, error) {
	if !t.isIndexed.Load() {
		select {
		case t.indexing <- struct{}{}:
			defer func() { <-t.indexing }()
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	progress := new(Progress)
	if t.progress != nil && t.isCounting.CompareAndSwap(false, true) {
		defer t.isCounting.Store(false)
		progress = t.progress
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	c := newCollector(t, only, requests, progress, room{ctx, stop})
	err := t.whileUnchanged(func() error { return t.readMembers(ctx, c) })
	var columns []model.Column
	if err == nil && ctx.Err() == nil {
		t.isIndexed.Store(true)
		columns = c.finish()
	}
	if refusal, isShort := errors.AsType[*message.Error](context.Cause(ctx)); isShort {
		return nil, refusal
	}
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	return columns, nil
}

func (t *joinedTable) readMembers(ctx context.Context, c *collector) error {
	for _, m := range t.members {
		rows, err := m.Read(ctx, c.beginMember(m), c)
		switch {
		case err != nil:
			return err
		case !t.isIndexed.Load():
			m.first = c.first
			m.rows = rows
		case rows != m.rows: // a change that kept the file's size and time
			return message.FileChanged(m.in.Name)
		}
		c.first += rows
	}
	return nil
}

// memberRange is a range that lies within one chunk of a part.
type memberRange struct {
	*member
	from, to int
}

func (t *joinedTable) Scan(ctx context.Context, visit model.RowVisitor) error {
	var chunks []memberRange
	for _, m := range t.members {
		bounds := append(slices.Clone(m.SeekPoints()), m.rows)
		for i := range len(bounds) - 1 {
			chunks = append(chunks, memberRange{m, bounds[i], bounds[i+1]})
		}
	}
	width := len(t.preview.Names)
	buffers := make([][][]byte, parallel.Workers())
	scanChunk := func(worker, i int) error {
		chunk := chunks[i]
		return chunk.Scan(ctx, chunk.from, chunk.to, func(first int, cells [][]byte) error {
			if chunk.fileWidth() != width || !slices.IsSorted(chunk.columns) {
				cells = appendArranged(buffers[worker][:0], cells, chunk.member, width)
				buffers[worker] = cells
			}
			return visit(worker, chunk.first+first, cells)
		})
	}
	return t.whileUnchanged(func() error { return parallel.Try(ctx, len(chunks), scanChunk) })
}

func (t *joinedTable) Fetch(ctx context.Context, rows []int) ([][]string, error) {
	last := t.members[len(t.members)-1]
	sorted := slices.Compact(slices.Sorted(slices.Values(rows)))
	local := make([]int, len(sorted)) // each row's number within its part
	var groups []memberRange          // of indexes into sorted
	for i, row := range sorted {
		if row < 0 || row >= last.first+last.rows {
			return nil, fmt.Errorf("%s has no row %d", t.name, row)
		}
		m := t.memberOf(row)
		local[i] = row - m.first
		if i == 0 || groups[len(groups)-1].member != m || !m.areClose(local[i-1], local[i]) {
			groups = append(groups, memberRange{member: m, from: i})
		}
		groups[len(groups)-1].to = i + 1
	}
	cells := make([][]string, len(sorted))
	fetchGroup := func(_, i int) error {
		group := groups[i]
		return group.Fetch(ctx, local[group.from:group.to], cells[group.from:group.to])
	}
	if err := t.whileUnchanged(func() error { return parallel.Try(ctx, len(groups), fetchGroup) }); err != nil {
		return nil, err
	}
	fetched := make([][]string, len(rows))
	for i, row := range rows {
		fetched[i] = appendArranged(nil, cells[sort.SearchInts(sorted, row)], t.memberOf(row), len(t.preview.Names))
	}
	return fetched, nil
}

// areClose reports whether it is cheaper to read on from one row to a later one than to seek.
func (m *member) areClose(row, later int) bool {
	const maxDistance = 1 << 17
	points := m.SeekPoints()
	return later-row <= maxDistance && seq.LastAtMost(points, row) == seq.LastAtMost(points, later)
}

// whileUnchanged checks the files before and after a read. A change is reported
// in place of the read's own error, which it may have caused.
func (t *joinedTable) whileUnchanged(read func() error) error {
	if err := t.checkUnchanged(); err != nil {
		return err
	}
	err := read()
	return cmp.Or(t.checkUnchanged(), err)
}

func (t *joinedTable) checkUnchanged() error {
	for _, m := range t.members {
		if err := m.in.CheckUnchanged(); err != nil {
			return err
		}
	}
	return nil
}

package slicing

import (
	"context"
	"math/rand/v2"
	"slices"

	"scorelens/metrics/parallel"
	"scorelens/metrics/subgroups"
	"scorelens/model"
	"scorelens/model/where"
)

const (
	// The columns of one pass over a file take at most this much memory before they are
	// binned: about what a report takes, or a fixed amount if that is more.
	batchBytesPerRow, minBatchBytes = 24, 48 << 20
	spanRows                        = 1 << 16
)

// attribute is a binned column, and how to write a condition on it.
type attribute struct {
	subgroups.Column
	name  string
	tests func(subgroups.Condition) []where.Condition
}

// plan is how a column is to be read. If a cell is not of the first kind, the next is tried.
type plan struct {
	column      int
	kinds       []model.ColumnKind
	bytesPerRow int
}

// readAttributes reads and bins a file's columns, in as many passes as the memory limit calls for.
func readAttributes(ctx context.Context, f *file, rows int, onProgress func(share float64)) ([]attribute, error) {
	plans, err := planColumns(ctx, f, rows)
	if err != nil {
		return nil, err
	}
	if len(plans) > 0 {
		f.findOrder(rows)
	}
	byColumn := make([][]attribute, len(f.Source.Columns()))
	for total := len(plans); len(plans) > 0; {
		onProgress(1 - float64(len(plans))/float64(total))
		batch := firstBatch(plans, rows)
		requests := make([]model.ColumnRequest, len(batch))
		for i, p := range batch {
			requests[i] = model.ColumnRequest{Column: p.column, Kind: p.kinds[0]}
		}
		columns, err := f.Source.Read(ctx, requests)
		if err != nil {
			return nil, err
		}
		plans = plans[len(batch):]
		for i, p := range batch {
			if columns[i].Err != nil && len(p.kinds) > 1 {
				plans = append(plans, plan{p.column, p.kinds[1:], p.bytesPerRow})
			}
		}
		parallel.For(len(batch), func(_, i int) {
			if columns[i].Err == nil {
				name := f.names[batch[i].column]
				byColumn[batch[i].column] = cells{&columns[i], name, f, rows}.attributes(requests[i].Kind)
			}
		})
	}
	return slices.Concat(byColumn...), nil
}

func firstBatch(plans []plan, rows int) []plan {
	size := 0
	for i, p := range plans {
		size += p.bytesPerRow * rows
		if size > max(batchBytesPerRow*rows, minBatchBytes) && i > 0 {
			return plans[:i]
		}
	}
	return plans
}

// cells is a column that has been read, on the rows of a dataset.
type cells struct {
	*model.Column
	name string
	file *file
	rows int
}

// sampleSize is how many rows choose a column's bounds and words.
const sampleSize = 20_000

// sampleRows spreads up to sampleSize of n rows over them all, in no order. It is the same
// on every run, and no regular pattern in the rows can fall in step with it.
func sampleRows(n int) []int {
	random := rand.New(rand.NewPCG(1, 2))
	rows := make([]int, min(n, sampleSize))
	for i := range rows {
		from, to := i*n/len(rows), (i+1)*n/len(rows)
		rows[i] = from + random.IntN(to-from)
	}
	random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	return rows
}

func (c cells) attributes(kind model.ColumnKind) []attribute {
	sameRow := func(row int) int { return row }
	switch kind {
	case model.Categories:
		return c.categories()
	case model.Texts:
		return c.texts(c.Len, sameRow, c.Texts.At)
	}
	return c.ranges(c.Numbers, sameRow, scale{isTime: kind == model.Times, isFloat32: c.IsFloat32})
}

// binned gives each of the dataset's rows the bin of its row in the file, or one bin if it has none there.
func (c cells) binned(binOf func(row int) uint8, absent uint8) []uint8 {
	return c.inDatasetOrder(c.binnedInFile(binOf), absent)
}

// binnedInFile gives each of the file's rows a bin. Reading the cells in their own order spares a cache miss for each.
func (c cells) binnedInFile(binOf func(row int) uint8) []uint8 {
	bins := parallel.Uncleared[uint8](c.Len)
	parallel.Spans(c.Len, spanRows, func(_, from, to int) {
		for row := from; row < to; row++ {
			bins[row] = binOf(row)
		}
	})
	return bins
}

func (c cells) inDatasetOrder(inFile []uint8, absent uint8) []uint8 {
	rows := c.file.order.rows
	if rows == nil {
		return inFile[:c.rows]
	}
	bins := parallel.Uncleared[uint8](c.rows)
	parallel.Spans(c.rows, spanRows, func(_, from, to int) {
		for i, row := range rows[from:to] {
			bin := absent
			if row != model.NoRow {
				bin = inFile[row]
			}
			bins[from+i] = bin
		}
	})
	return bins
}

// rowOrder is where a dataset's rows are in a file.
type rowOrder struct {
	rows   []uint32 // each one's number in the file, or NoRow; nil if those are their own numbers
	isUsed []bool   // of each of the file's rows, up to the last that is used
}

func (f *file) findOrder(rows int) {
	inFile := make([]uint32, rows)
	isSame, end := true, 0
	for row := range inFile {
		at := f.row(row)
		inFile[row] = model.NoRow
		if at >= 0 {
			inFile[row] = uint32(at)
		}
		isSame, end = isSame && at == row, max(end, at+1)
	}
	f.order = rowOrder{isUsed: make([]bool, end)}
	for _, at := range inFile {
		if at != model.NoRow {
			f.order.isUsed[at] = true
		}
	}
	if !isSame {
		f.order.rows = inFile
	}
}

package paged

import (
	"context"
	"math"
	"slices"

	"scorelens/metrics/parallel"
	"scorelens/model/memory"
	"scorelens/model/message"
	"scorelens/model/table/part"
	"scorelens/model/table/seq"
	"scorelens/model/table/vector"
)

func (p *pagedPart) LoadPreview(ctx context.Context) error {
	wanted := min(p.rows, part.PreviewRows(len(p.Names)))
	size := 0
	for chunk := 0; p.Bounds[chunk] < wanted && !part.IsPreviewTooLarge(len(p.Rows), size); chunk++ {
		rows := seq.Indexes(min(wanted, p.Bounds[chunk+1]))[p.Bounds[chunk]:]
		cells := make([][]string, len(rows))
		if err := p.fetchUntil(ctx, rows, cells, part.IsPreviewTooLarge); err != nil {
			return err
		}
		for _, row := range cells {
			if part.IsPreviewTooLarge(len(p.Rows), size) {
				break
			}
			for _, cell := range row {
				size += len(cell)
			}
			p.Rows = append(p.Rows, row)
		}
	}
	p.IsWhole = len(p.Rows) == p.rows
	return p.checkSomeColumnIsReadable(ctx)
}

// checkSomeColumnIsReadable returns the first column's error if the preview starts with unreadable cells only.
func (p *pagedPart) checkSomeColumnIsReadable(ctx context.Context) error {
	if slices.ContainsFunc(p.Rows[0], func(cell string) bool { return cell != message.UnreadableCell }) {
		return nil
	}
	workspace := takeWorkspace()
	defer workspace.release()
	pages := Seeker{Cursor: p.OpenRange(ctx, workspace, 0, min(len(p.Rows), p.Bounds[1]))(0)}
	defer pages.Close()
	return p.explain(0, pages.Seek(0))
}

// seekOrMark is Seek, except that after an error the rest of the column reads as unreadable cells.
func (s *Seeker) seekOrMark(row int) {
	if err := s.Seek(row); err != nil {
		s.First = row
		s.End = math.MaxInt
		s.Page = vector.Lazy(s.End-row, func(text []byte, _ int) []byte { return append(text, message.UnreadableCell...) })
	}
}

func (p *pagedPart) Fetch(ctx context.Context, rows []int, cells [][]string) error {
	return p.fetchUntil(ctx, rows, cells, func(int, int) bool { return false })
}

// fetchUntil leaves the rest of a column empty once its rows and bytes so far are enough.
func (p *pagedPart) fetchUntil(
	ctx context.Context, rows []int, cells [][]string, isEnough func(rows, bytes int) bool,
) error {
	for i := range cells {
		cells[i] = make([]string, len(p.Names))
	}
	workspace := takeWorkspace()
	defer workspace.release()
	open := p.OpenRange(ctx, workspace, rows[0], rows[len(rows)-1]+1)
	tasks := p.tasksPerChunk(len(p.Names))
	return parallel.Try(ctx, tasks, func(_, task int) error {
		var text []byte
		for column := task; column < len(p.Names); column += tasks {
			pages := Seeker{Cursor: open(column)}
			size, checked := 0, 0
			for i := 0; i < len(rows) && !isEnough(i, size); i++ {
				pages.seekOrMark(rows[i])
				text = pages.Page.AppendText(text[:0], rows[i]-pages.First)
				cells[i][column] = string(text)
				size += len(text)
				if size > checked+checked/4 { // a small file can repeat one long text in every row
					checked = size
					if err := memory.Check(size / 2); err != nil {
						return err
					}
				}
			}
			pages.Close()
		}
		return ctx.Err()
	})
}

// Scan sizes each batch by the bytes in a row of the batch before.
func (p *pagedPart) Scan(ctx context.Context, from, to int, visit part.Visitor) error {
	const usualMinRows, batchBytes, maxBatchBytes, spanBytes = 16, 256 << 10, 16 << 20, 8
	batch := takeWorkspace()
	defer batch.release()
	open := p.OpenRange(ctx, batch, from, to)
	columns := make([]Seeker, len(p.Names))
	for batchRows := 1; from < to; {
		end := min(to, from+batchRows)
		batch.text = batch.text[:0]
		batch.spans = seq.Resize(batch.spans, (end-from)*len(columns))
		for i := range columns {
			if columns[i].Cursor == nil {
				columns[i].Cursor = p.openVerified(ctx, open, i)
			}
			batch.appendColumn(&columns[i], from, end, batch.spans[i:], len(columns))
			if end == to { // release the column's last page before the next column is read
				columns[i].Close()
				columns[i] = Seeker{}
			}
		}
		batch.cells = vector.Cells(batch.cells, batch.text, batch.spans)
		if ctx.Err() != nil { // which may have made cells unreadable
			return ctx.Err()
		}
		if err := visit(from, batch.cells); err != nil {
			return err
		}
		rowBytes := (len(batch.text) + spanBytes*len(batch.spans)) / (end - from)
		batchRows = min(16*batchRows, max(1, batchBytes/rowBytes, min(usualMinRows, maxBatchBytes/rowBytes)))
		from = end
	}
	return nil
}

func (p *pagedPart) openVerified(ctx context.Context, open ColumnOpener, column int) Cursor {
	if err := p.verify(ctx, column); err != nil {
		return Unreadable(err)
	}
	return open(column)
}

// appendColumn adds the text of a range of a column's cells, with their spans stride apart.
func (w *Workspace) appendColumn(column *Seeker, from, to int, spans []vector.Span, stride int) {
	for row := from; row < to; {
		column.seekOrMark(row)
		for end := min(to, column.End); row < end; row++ {
			start := len(w.text)
			w.text = column.Page.AppendText(w.text, row-column.First)
			spans[(row-from)*stride] = vector.SpanOf(start, len(w.text))
		}
	}
}

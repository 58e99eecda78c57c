package model

import "context"

// RowSource reads a file's own cells again, so that only labels and scores need
// stay in memory. Its rows are numbered from 0 in file order, and include those
// that a dataset leaves out. Its methods are safe for concurrent use, and fail
// if the file has changed since it was first read.
type RowSource interface {
	// Columns names the columns. A name is empty where the file gives none.
	Columns() []string
	// Read takes whole typed columns, one for each request.
	Read(ctx context.Context, requests []ColumnRequest) ([]Column, error)
	// Line is where a row starts, from 1 as an editor or a spreadsheet counts.
	// In a format that has no lines it is the row's number from 1.
	Line(row int) int
	// Fetch reads a few rows as text, in the order asked.
	Fetch(ctx context.Context, rows []int) ([][]string, error)
	// Scan reads every row as text. It calls visit from several workers, in any order.
	Scan(ctx context.Context, visit RowVisitor) error
}

// RowVisitor receives the cells of rows first, first+1 and so on, row after row. They are valid
// during the call only, and must not be appended to. Workers are numbered as in package parallel.
type RowVisitor func(worker, first int, cells [][]byte) error

// SourceRow is a row's number in the dataset's source, or -1 for a row that
// is not there, because an edit added it or only the truth file has it.
func (d *Dataset) SourceRow(row int) int {
	switch {
	case d.SourceRows == nil && row < d.Rows:
		return row
	case row < len(d.SourceRows):
		return int(d.SourceRows[row])
	}
	return -1
}

// SourceEnd is one more than the highest [Dataset.SourceRow].
func (d *Dataset) SourceEnd() int {
	if d.SourceRows == nil {
		return d.Rows
	}
	return int(d.SourceRows[len(d.SourceRows)-1]) + 1
}

// Line is a row's line in the file, or 0 for a row that is not there.
func (d *Dataset) Line(row int) int {
	if d.SourceRow(row) < 0 {
		return 0
	}
	return d.Source.Line(d.SourceRow(row))
}

// CellsByFile reads rows again from each of [Dataset.Files]. It is indexed by row and then by file.
func (d *Dataset) CellsByFile(ctx context.Context, rows []int) ([][][]string, error) {
	all := make([][][]string, len(rows))
	for _, file := range d.Files() {
		cells, err := file.Cells(ctx, rows)
		if err != nil {
			return nil, err
		}
		for i := range rows {
			all[i] = append(all[i], cells[i])
		}
	}
	return all, nil
}

// File is one of the files that a dataset's rows come from.
type File struct {
	Name   string
	Source RowSource
	rows   []uint32 // each row's number in Source, or NoRow; nil when they are the same
	total  int      // the dataset's rows
}

// Files lists the file of the scores, and then the truth file if there is one.
func (d *Dataset) Files() []File {
	files := []File{{d.Origin.File, d.Source, d.SourceRows, d.Rows}}
	if d.TruthSource != nil {
		files = append(files, File{d.Origin.TruthFile, d.TruthSource, d.TruthRows, d.Rows})
	}
	return files
}

// Row is the number in the file of a dataset's row, or -1 if the file lacks it.
func (f File) Row(row int) int {
	switch {
	case f.rows == nil && row < f.total:
		return row
	case row < len(f.rows) && f.rows[row] != NoRow:
		return int(f.rows[row])
	}
	return -1
}

// End is one more than the highest [File.Row]. It may take a pass over the rows.
func (f File) End() int {
	if f.rows == nil {
		return f.total
	}
	end := 0
	for row := range f.rows {
		end = max(end, f.Row(row)+1)
	}
	return end
}

// Line is the line in the file of a dataset's row, or 0 if the file lacks it.
func (f File) Line(row int) int {
	if f.Row(row) < 0 {
		return 0
	}
	return f.Source.Line(f.Row(row))
}

// Cells reads some of a dataset's rows again. One that the file lacks has empty cells.
func (f File) Cells(ctx context.Context, rows []int) ([][]string, error) {
	var wanted []int
	for _, row := range rows {
		if f.Row(row) >= 0 {
			wanted = append(wanted, f.Row(row))
		}
	}
	fetched, err := f.Source.Fetch(ctx, wanted)
	if err != nil {
		return nil, err
	}
	cells := make([][]string, len(rows))
	for i, row := range rows {
		if f.Row(row) >= 0 {
			cells[i] = fetched[0]
			fetched = fetched[1:]
		} else {
			cells[i] = make([]string, len(f.Source.Columns()))
		}
	}
	return cells, nil
}

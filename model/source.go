package model

import "context"

// SourceRow is a row's number in the dataset's source, or -1 for a row that
// an edit added.
func (d *Dataset) SourceRow(row int) int {
	switch {
	case row >= d.Rows:
		return -1
	case d.SourceRows != nil:
		return int(d.SourceRows[row])
	}
	return row
}

// Line is a row's line in the file, or 0 for a row that an edit added.
func (d *Dataset) Line(row int) int {
	if row >= d.Rows {
		return 0
	}
	return d.Source.Line(d.SourceRow(row))
}

// Cells reads rows again from the source. An added row's cells are empty.
func (d *Dataset) Cells(ctx context.Context, rows []int) ([][]string, error) {
	var wanted []int
	for _, row := range rows {
		if row < d.Rows {
			wanted = append(wanted, d.SourceRow(row))
		}
	}
	fetched, err := d.Source.Fetch(ctx, wanted)
	if err != nil {
		return nil, err
	}
	cells := make([][]string, len(rows))
	for i, row := range rows {
		if row < d.Rows {
			cells[i], fetched = fetched[0], fetched[1:]
		} else {
			cells[i] = make([]string, len(d.Source.Columns()))
		}
	}
	return cells, nil
}

// matching marks the source's rows that pass a test; nil if there is no test.
func (d *Dataset) matching(ctx context.Context, test func(row [][]byte) bool) ([]bool, error) {
	if test == nil {
		return nil, nil
	}
	matches, width := make([]bool, d.SourceRow(d.Rows-1)+1), len(d.Source.Columns())
	err := d.Source.Scan(ctx, func(first int, cells [][]byte) error {
		for row := first; len(cells) > 0 && row < len(matches); row, cells = row+1, cells[width:] {
			matches[row] = test(cells[:width])
		}
		return nil
	})
	return matches, err
}

package export

import (
	"context"
	"io"
	"slices"

	"scorelens/metrics"
	"scorelens/model/format"
)

// neverFound lists a detector's objects that no detection matches, which are false negatives
// at every threshold, and gives the cells that the export adds to each.
func (s *seriesRows) neverFound(matches []bool) (rows []int, added string) {
	view := s.series.View
	if view.Data.Boxes == nil || s.export.Only != nil && *s.export.Only != metrics.FN {
		return nil, ""
	}
	for index := range view.Ranking.UnrankedLen(true) {
		if row := view.Ranking.UnrankedEntry(true, index).Row; matches == nil || matches[row] {
			rows = append(rows, row)
		}
	}
	return rows, metrics.FN.String() + "," + format.Exact(1/view.Ranking.TotalPositives())
}

// writeNeverFound ends a detector's rows with those objects. Their lines are those of the truth.
func (s *seriesRows) writeNeverFound(ctx context.Context, w io.Writer, matches []bool) error {
	view := s.series.View
	rows, added := s.neverFound(matches)
	prefix := s.export.linePrefix(s.series)
	for piece := range slices.Chunk(rows, pieceRows) {
		cellsByRow, err := view.Data.Files()[0].Cells(ctx, piece)
		if err != nil {
			return err
		}
		var text []byte
		for i, row := range cellsByRow {
			cells := make([][]byte, len(row))
			for column, cell := range row {
				cells[column] = []byte(cell)
			}
			text = appendLineNumber(append(text, prefix...), view.Data.Line(piece[i]))
			text = append(s.appendOwnCells(text, cells), added...)
			text = append(text, '\n')
		}
		if _, err := w.Write(text); err != nil {
			return err
		}
	}
	return nil
}

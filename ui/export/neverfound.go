package export

import (
	"context"
	"io"
	"slices"

	"scorelens/metrics"
	"scorelens/model/format"
)

// writeNeverFound ends a detector's rows with the objects that no detection matches, which
// are false negatives at every threshold. Their lines are those of the truth.
func (s *seriesRows) writeNeverFound(ctx context.Context, w io.Writer, matches []bool) error {
	view := s.series.View
	if view.Data.Boxes == nil || s.export.Only != nil && *s.export.Only != metrics.FN {
		return nil
	}
	var rows []int
	for index := range view.Ranking.UnrankedLen(true) {
		if row := view.Ranking.UnrankedEntry(true, index).Row; matches == nil || matches[row] {
			rows = append(rows, row)
		}
	}
	prefix := s.export.linePrefix(s.series)
	added := format.AppendExact([]byte(metrics.FN.String()+","), 1/view.Ranking.TotalPositives())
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

package export

import (
	"context"
	"io"
	"slices"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/session"
	"scorelens/ui/output"
)

// maxClassesReadApart is the most classes for which the file is read once for each.
const maxClassesReadApart = 12

// listsFewRowsOfManyClasses reports whether each class lists so few of the rows that
// it is quicker to note them all in memory, and then read the file once.
func (x Export) listsFewRowsOfManyClasses(e *eval.Evaluation) bool {
	first := e.Models[0]
	if len(first.Classes) <= maxClassesReadApart || x.listsTrueNegatives() {
		return false
	}
	return first.Data.Task == model.Multiclass || first.Data.Task == model.Detection ||
		first.Data.Task == model.Multilabel && !slices.ContainsFunc(e.Models, hasUnrankedRows)
}

func (x Export) listsTrueNegatives() bool { return x.Only != nil && *x.Only == metrics.TN }

func hasUnrankedRows(result *eval.Result) bool {
	return slices.ContainsFunc(result.Classes, func(c eval.ClassResult) bool { return c.Ranking.Rows() > c.Ranking.Len() })
}

// classLine is a line of the rows table without the file's own cells.
type classLine struct {
	class, row int
	added      string // the outcome and the AP cost
}

// writeRowsOfManyClasses writes what [Export.writeRowsOfSeries] does for every class.
func (x Export) writeRowsOfManyClasses(
	ctx context.Context, w io.Writer, e *eval.Evaluation, seriesOf func(index, class int) session.Series,
) error {
	layouts, err := x.writeRowsHeader(w)
	if err != nil {
		return err
	}
	for index, result := range e.Models {
		rows := seriesRows{export: x, series: x.Series[index], layout: layouts[result.Data.Source], omitsTrueNegatives: true}
		var lines []classLine
		if result.Data.HasScores || result.Data.Task == model.Multilabel {
			for class := range result.Classes {
				lines = rows.appendRanked(lines, seriesOf(index, class))
			}
		} else {
			lines = rows.predictedLines()
		}
		if err := rows.writeLines(ctx, w, lines); err != nil {
			return err
		}
	}
	return nil
}

// appendRanked appends the lines of one class, from the highest score down.
func (s seriesRows) appendRanked(lines []classLine, series session.Series) []classLine {
	ranking := series.View.Ranking
	s.flagged = series.Flagged()
	outcomes := outcomeCells{costs: ranking.Costs(), hasScores: series.View.Data.HasScores}
	for place := range ranking.Places(0, ranking.Len()) {
		if s.isWanted(place) {
			added := outcomes.next(place, s.flagged.Outcome(place))
			row := ranking.Side(place.IsPositive).Row(place.Index)
			lines = append(lines, classLine{series.View.Focus.Class, row, string(added)})
		} else {
			outcomes.pass(place)
		}
	}
	s.series = series
	rows, added := s.neverFound(nil)
	for _, row := range rows {
		lines = append(lines, classLine{series.View.Focus.Class, row, added})
	}
	return lines
}

// predictedLines lists, for each class of a model without scores, the rows
// that are predicted to be of it and then those that it missed.
func (s *seriesRows) predictedLines() []classLine {
	data := s.series.View.Data
	byClass := make([][]classLine, len(data.Classes))
	add := func(class uint16, row int, outcome metrics.Outcome) {
		if int(class) < len(byClass) && (s.export.Only == nil || *s.export.Only == outcome) {
			byClass[class] = append(byClass[class], classLine{int(class), row, outcome.String() + ","})
		}
	}
	for row, predicted := range data.Predictions {
		add(predicted, row, metrics.OutcomeOf(predicted == data.Truth[row], true))
	}
	for row, actual := range data.Truth {
		if actual != data.Predictions[row] {
			add(actual, row, metrics.FN)
		}
	}
	return slices.Concat(byClass...)
}

// writeLines reads the source once into an external sort, and writes the lines in their order.
func (s *seriesRows) writeLines(ctx context.Context, w io.Writer, lines []classLine) error {
	data := s.series.View.Data
	rowBytes, err := typicalRowBytes(ctx, data, len(lines))
	if err != nil {
		return err
	}
	sorted := newExternalSort(len(lines), rowBytes)
	defer sorted.close()
	if err := s.addLines(ctx, sorted, lines); err != nil {
		return err
	}
	prefixes := make([][]byte, len(data.Classes))
	for i, class := range data.Classes {
		prefixes[i] = s.export.linePrefix(session.Series{View: &session.View{Data: data, Class: class.Name}})
	}
	emptyCells := slices.Repeat([]byte{','}, 1+len(s.layout))
	return output.WriteInOrder(ctx, w, len(lines), sorted.binRows, func(text []byte, from, to int) ([]byte, error) {
		bin, err := sorted.readBin(from)
		if err != nil {
			return nil, err
		}
		defer sorted.releaseBin(bin)
		for i, line := range lines[from:to] {
			cells := bin.record(i)
			if cells == nil { // only the truth file has this row
				cells = emptyCells
			}
			text = append(text, prefixes[line.class]...)
			text = append(text, cells...)
			text = append(text, line.added...)
			text = append(text, '\n')
		}
		return text, nil
	})
}

// addLines encodes the line number and the cells of a row at each position where it is listed.
func (s *seriesRows) addLines(ctx context.Context, sorted *externalSort, lines []classLine) error {
	data := s.series.View.Data
	positions := make([][]int, data.SourceEnd())
	for position, line := range lines {
		if at := data.SourceRow(line.row); at >= 0 {
			positions[at] = append(positions[at], position)
		}
	}
	width := len(data.Source.Columns())
	return data.Source.Scan(ctx, func(worker, row int, cells [][]byte) error {
		var own recordBatch
		for ; len(cells) > 0 && row < len(positions); row++ {
			for _, position := range positions[row] {
				own.text = s.appendOwnCells(appendLineNumber(own.text, data.Source.Line(row)), cells)
				own.ends = append(own.ends, len(own.text))
				own.positions = append(own.positions, uint32(position))
			}
			cells = cells[width:]
		}
		return sorted.add(worker, &own)
	})
}

package export

import (
	"context"
	"io"
	"iter"
	"math"
	"slices"
	"strconv"

	"scorelens/metrics"
	"scorelens/metrics/parallel"
	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/message"
	"scorelens/model/session"
	"scorelens/model/table/seq"
	"scorelens/ui/output"
)

// notExported is the position of a source row that is left out.
const notExported = math.MaxUint32

// WriteRowsOf writes the rows table of every class of every model, in place of x.Series. It takes
// one class at a time, since without scores each needs a ranking of all the rows to be made.
func (x Export) WriteRowsOf(ctx context.Context, w io.Writer, e *eval.Evaluation) error {
	seriesOf := func(index, class int) session.Series {
		result := e.Models[index]
		return session.Series{
			View:            session.NewView(e, session.Focus{Model: index, Class: class, Group: session.AllRows}),
			Threshold:       result.Classes[class].InitialThreshold,
			UsesPredictions: result.UsesPredictions(),
		}
	}
	x.Series = nil
	for index := range e.Models {
		x.Series = append(x.Series, seriesOf(index, 0))
	}
	if x.listsFewRowsOfManyClasses(e) {
		return x.writeRowsOfManyClasses(ctx, w, e, seriesOf)
	}
	all := func(yield func(session.Series) bool) {
		for index, result := range e.Models {
			for class := range result.Classes {
				if !yield(seriesOf(index, class)) {
					return
				}
			}
		}
	}
	return x.writeRowsOfSeries(ctx, w, all, e.Models[0].HasSeveralClasses())
}

func (x Export) writeRows(ctx context.Context, w io.Writer) error {
	return x.writeRowsOfSeries(ctx, w, slices.Values(x.Series), false)
}

// writeRowsOfSeries writes the files' own rows from the highest score down, under the columns that x.Series needs.
func (x Export) writeRowsOfSeries(
	ctx context.Context, w io.Writer, all iter.Seq[session.Series], omitsTrueNegatives bool,
) error {
	layouts, err := x.writeRowsHeader(w)
	if err != nil {
		return err
	}
	for series := range all {
		data := series.View.Data
		rows := seriesRows{x, series, series.Flagged(), layouts[data.Source], omitsTrueNegatives || data.Boxes != nil}
		if err := rows.write(ctx, w); err != nil {
			return err
		}
	}
	return nil
}

// writeRowsHeader returns, for each source, its column for each exported one, or -1.
func (x Export) writeRowsHeader(w io.Writer) (map[model.RowSource][]int, error) {
	added := []string{"outcome", "ap_cost"}
	if x.Series[0].View.Data.Run != nil {
		added = runColumns
	}
	if x.Series[0].View.IsEdited() {
		added = append(added, "edited_score", "edited_truth")
	}
	leading, _ := x.leadingColumns(x.Series[0])
	reserved := slices.Concat(leading, added, []string{"line"})
	var merged []string
	layouts := map[model.RowSource][]int{}
	for _, series := range x.Series {
		if source := series.View.Data.Source; layouts[source] == nil {
			merged, layouts[source] = mergeColumns(merged, columnsOf(series.View.Data), reserved)
		}
	}
	for source, layout := range layouts {
		layouts[source] = append(layout, slices.Repeat([]int{-1}, len(merged)-len(layout))...)
	}
	return layouts, x.writeHeader(w, slices.Concat([]string{"line"}, merged, added))
}

// mergeColumns adds a file's columns to those of the files before it. The
// layout gives the file's column for each merged one, or -1. A name that the
// export has reserved gets "file_" in front.
func mergeColumns(merged, columns, reserved []string) (all []string, layout []int) {
	layout = slices.Repeat([]int{-1}, len(merged))
	indexes := map[string]int{}
	for i, name := range merged {
		indexes[name] = i
	}
	for column, name := range columns {
		if name == "" {
			name = "column_" + strconv.Itoa(column+1)
		}
		for slices.Contains(reserved, name) {
			name = "file_" + name
		}
		if at, found := indexes[name]; found && layout[at] < 0 {
			layout[at] = column
		} else {
			merged = append(merged, name)
			layout = append(layout, column)
		}
	}
	return merged, layout
}

// seriesRows is the rows table of one series.
type seriesRows struct {
	export  Export
	series  session.Series
	flagged session.Flagged
	layout  []int // the source's column for each exported one, or -1
	// omitsTrueNegatives holds unless they are asked for. Among several classes, each
	// row is a true negative of nearly all of them.
	omitsTrueNegatives bool
}

func (s *seriesRows) isWanted(place metrics.Place) bool {
	if s.export.Only == nil {
		return !s.omitsTrueNegatives || s.flagged.Outcome(place) != metrics.TN
	}
	return s.flagged.Outcome(place) == *s.export.Only
}

// write reads the source once, in its own order, into an external sort, and
// reads the rows back in the ranking's order.
func (s *seriesRows) write(ctx context.Context, w io.Writer) error {
	view := s.series.View
	matches, err := s.export.Search.Match(ctx, view.Data)
	if err != nil {
		return err
	}
	if cell := s.export.Cell; cell != nil {
		matches = view.KeepCell(*cell, matches)
	}
	rowBytes, err := typicalRowBytes(ctx, view.Data, s.mostLines(matches))
	if err != nil {
		return err
	}
	if view.Data.Run != nil {
		return s.writeRun(ctx, w, matches, rowBytes)
	}
	sorted := newExternalSort(view.Ranking.Len(), rowBytes)
	defer sorted.close()
	if err := s.addRows(ctx, sorted, s.positions(matches)); err != nil {
		return err
	}
	encode := s.encoder(sorted, matches != nil)
	if err := output.WriteInOrder(ctx, w, view.Ranking.Len(), sorted.binRows, encode); err != nil {
		return err
	}
	return s.writeNeverFound(ctx, w, matches)
}

// mostLines estimates the lines of the export, among which are the true negatives of every class if it asks for them.
func (s *seriesRows) mostLines(matches []bool) int {
	view := s.series.View
	lines := view.Ranking.Len()
	if matches != nil {
		lines = seq.Count(matches, func(isMatch bool) bool { return isMatch })
	}
	if s.omitsTrueNegatives && s.export.listsTrueNegatives() {
		return lines * len(view.Data.Classes)
	}
	return lines
}

// positions gives each source row's position in the ranking, or notExported.
func (s *seriesRows) positions(matches []bool) []uint32 {
	ranking, data := s.series.View.Ranking, s.series.View.Data
	positions := parallel.Filled[uint32](data.SourceEnd(), notExported)
	wantsAll := s.export.Only == nil && !s.omitsTrueNegatives
	parallel.Spans(ranking.Len(), pieceRows, func(_, from, to int) {
		// The rows are listed first, so that the scattered writes need not wait for one another.
		var buffer [pieceRows]int32
		rows := buffer[:0]
		for place := range ranking.Places(from, to) {
			row := ranking.Side(place.IsPositive).Row(place.Index)
			if !wantsAll && !s.isWanted(place) {
				row = -1
			}
			rows = append(rows, int32(row))
		}
		for i, row := range rows {
			if row < 0 || matches != nil && !matches[row] {
				continue
			}
			if at := data.SourceRow(int(row)); at >= 0 {
				positions[at] = uint32(from + i)
			}
		}
	})
	return positions
}

// encoder completes the lines of one bin with the columns that the export adds.
func (s *seriesRows) encoder(sorted *externalSort, isSearched bool) output.Encoder {
	view := s.series.View
	ranking := view.Ranking
	costs := ranking.Costs()
	changed := view.Changed()
	prefix := s.export.linePrefix(s.series)
	emptyCells := slices.Repeat([]byte{','}, 1+len(s.layout))
	return func(text []byte, from, to int) ([]byte, error) {
		bin, err := sorted.readBin(from)
		if err != nil {
			return nil, err
		}
		defer sorted.releaseBin(bin)
		outcomes := outcomeCells{costs: costs, hasScores: view.Data.HasScores, positivesBefore: ranking.Top(from).Pos}
		index := 0
		for place := range ranking.Places(from, to) {
			added := outcomes.next(place, s.flagged.Outcome(place))
			cells := bin.record(index)
			index++
			if cells == nil {
				if isSearched || !s.isWanted(place) {
					continue
				}
				cells = emptyCells // an edit added this row, so it is not in the file
			}
			if len(prefix) > 0 {
				text = append(text, prefix...)
			}
			text = append(text, cells...)
			text = append(text, added...)
			if view.IsEdited() {
				text = appendEdit(text, view.Data, changed, ranking.Entry(place))
			}
			text = append(text, '\n')
		}
		return text, nil
	}
}

// appendEdit appends a row's score and label if an edit has changed it, and
// otherwise two empty cells.
func appendEdit(text []byte, data *model.Dataset, changed map[int]metrics.Entry, entry metrics.Entry) []byte {
	if _, isChanged := changed[entry.Row]; !isChanged {
		return append(text, ",,"...)
	}
	text = append(text, ',')
	text = appendScore(text, data, entry.Score)
	return append(text, message.Label(entry.IsPositive)...)
}

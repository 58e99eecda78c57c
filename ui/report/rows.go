package report

import (
	"context"
	"io"
	"math"
	"slices"
	"strconv"

	"scorelens/metrics"
	"scorelens/metrics/parallel"
	"scorelens/model"
)

// absent marks a source row that is not exported.
const absent = math.MaxUint32

// writeRows writes the files' own rows from the highest score down.
func (x Export) writeRows(ctx context.Context, w io.Writer) error {
	own, added := []string{}, []string{"outcome", "ap_cost"}
	if x.Series[0].View.IsEdited() {
		added = append(added, "edited_score", "edited_truth")
	}
	lead, _ := x.leadCells(x.Series[0])
	taken := slices.Concat(lead, added, []string{"line"})
	layouts := map[model.RowSource][]int{}
	for _, series := range x.Series {
		if source := series.View.Data.Source; layouts[source] == nil {
			own, layouts[source] = mergeColumns(own, source.Columns(), taken)
		}
	}
	if err := x.writeHeader(w, slices.Concat([]string{"line"}, own, added)); err != nil {
		return err
	}
	for _, series := range x.Series {
		layout := layouts[series.View.Data.Source]
		layout = append(layout, slices.Repeat([]int{-1}, len(own)-len(layout))...)
		if err := x.writeSeriesRows(ctx, w, series, layout); err != nil {
			return err
		}
	}
	return nil
}

// mergeColumns adds a file's columns to those of the files before it. The
// layout gives the file's column for each merged one, or -1. A name that the
// export itself has taken gets "file_" in front.
func mergeColumns(merged, columns, taken []string) (all []string, layout []int) {
	layout = slices.Repeat([]int{-1}, len(merged))
	places := map[string]int{}
	for i, name := range merged {
		places[name] = i
	}
	for column, name := range columns {
		if name == "" {
			name = "column_" + strconv.Itoa(column+1)
		}
		for slices.Contains(taken, name) {
			name = "file_" + name
		}
		if at, found := places[name]; found && layout[at] < 0 {
			layout[at] = column
		} else {
			merged, layout = append(merged, name), append(layout, column)
		}
	}
	return merged, layout
}

// writeSeriesRows reads the source once, in its own order, into a shelf, and
// takes the rows off it in the ranking's order.
func (x Export) writeSeriesRows(ctx context.Context, w io.Writer, series model.Series, layout []int) error {
	view := series.View
	r, data := view.Ranking, view.Data
	cut, costs, changed, lead := r.CutAt(series.Threshold), r.Costs(), view.Changed(), x.lead(series)
	isWanted := func(place metrics.Place) bool { return x.Only == nil || series.Outcome(place, cut) == *x.Only }

	positions := slices.Repeat([]uint32{absent}, data.SourceRow(data.Rows-1)+1)
	parallel.Spans(r.Len(), 16*pieceRows, func(_, from, to int) {
		for place := range r.Places(from, to) {
			if row := data.SourceRow(r.Side(place.IsPositive).Row(place.Index)); row >= 0 && isWanted(place) {
				positions[row] = uint32(from)
			}
			from++
		}
	})
	shelf, err := x.shelve(ctx, data, positions, r.Len(), layout)
	if err != nil {
		return err
	}
	defer shelf.close()

	blank := slices.Repeat([]byte{','}, 1+len(layout))
	return writeInOrder(w, r.Len(), shelf.binRows, func(text []byte, from, to int) ([]byte, error) {
		bin, err := shelf.take(from)
		if err != nil {
			return nil, err
		}
		defer shelf.release(bin)
		tail := tailSpeller{costs: costs, isHard: data.IsHard, positivesBefore: r.Top(from).Pos}
		at := -1
		for place := range r.Places(from, to) {
			at++
			outcome := series.Outcome(place, cut)
			spelled, cells := tail.next(place, outcome), bin.record(at)
			if cells == nil { // it is not wanted, or an edit added it
				if x.Filter != nil || !isWanted(place) {
					continue
				}
				cells = blank
			}
			if len(lead) > 0 {
				text = append(text, lead...)
			}
			if text = append(append(text, cells...), spelled...); view.IsEdited() {
				text = appendEdit(text, data, changed, r.Entry(place))
			}
			text = append(text, '\n')
		}
		return text, ctx.Err()
	})
}

func appendEdit(text []byte, data *model.Dataset, changed map[int]metrics.Entry, entry metrics.Entry) []byte {
	if _, isChanged := changed[entry.Row]; !isChanged {
		return append(text, ",,"...)
	}
	return append(appendNumbers(append(text, ','), data.FileScore(entry.Score)), model.SideName(entry.IsPositive)...)
}

// shelve spells each wanted row's line and cells, and files them by position.
func (x Export) shelve(ctx context.Context, data *model.Dataset, positions []uint32, n int, layout []int) (*shelf, error) {
	const sampled = 16
	rows := make([]int, sampled)
	for i := range rows {
		rows[i] = i * data.Rows / sampled
	}
	sample, err := data.Cells(ctx, rows)
	if err != nil {
		return nil, err
	}
	size := 0
	for _, cell := range slices.Concat(sample...) {
		size += len(cell) + 1
	}
	shelf, width := newShelf(n, size/sampled), len(data.Source.Columns())
	err = data.Source.Scan(ctx, func(first int, cells [][]byte) error {
		hand := shelf.borrow()
		defer shelf.giveBack(hand)
		lines, row := lineSpeller{}, first
		firstLine, last := data.Source.Line(first), max(len(cells)/width-1, 0)
		isUnbroken := data.Source.Line(first+last) == firstLine+last
		spell := func(text []byte) []byte {
			line := firstLine + row - first
			if !isUnbroken {
				line = data.Source.Line(row)
			}
			text = lines.append(text, line)
			for _, column := range layout {
				if column >= 0 {
					text = appendCell(text, cells[column], x.MayBeShown)
				}
				text = append(text, ',')
			}
			return text
		}
		for ; len(cells) > 0 && row < len(positions); row, cells = row+1, cells[width:] {
			if positions[row] != absent && (x.Filter == nil || x.Filter(cells[:width])) {
				if err := shelf.put(hand, int(positions[row]), spell); err != nil {
					return err
				}
			}
		}
		return nil
	})
	if err != nil {
		shelf.close()
		return nil, err
	}
	return shelf, nil
}

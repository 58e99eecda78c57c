package export

import (
	"cmp"
	"context"
	"io"
	"math"
	"slices"
	"sort"

	"scorelens/metrics"
	"scorelens/metrics/retrieval"
	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/session"
	"scorelens/ui/output"
)

// writeCutoffs writes the curve of search results: a line for each k, with the means over the queries.
func (x Export) writeCutoffs(ctx context.Context, w io.Writer) error {
	columns := []string{"k", "tp", "fp", "fn"}
	for _, m := range eval.CutoffMetrics {
		columns = append(columns, m.Key)
	}
	if err := x.writeHeader(w, columns); err != nil {
		return err
	}
	for _, series := range x.Series {
		prefix, result := x.linePrefix(series), series.View.Result()
		err := output.WriteInOrder(ctx, w, result.Depth(), pieceRows, func(text []byte, from, to int) ([]byte, error) {
			for k := from + 1; k <= to; k++ {
				counts, at := series.View.Ranking.ConfusionAt(retrieval.Threshold(k)), result.AtCutoff(k)
				text = appendNumbers(append(text, prefix...), float64(k), counts.TP, counts.FP, counts.FN)
				for _, m := range eval.CutoffMetrics {
					text = appendNumbers(text, m.Of(at))
				}
				text = endLine(text)
			}
			return text, nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// writeQueryRanks writes what each relevant item adds to its query's AP, and loses.
func (x Export) writeQueryRanks(ctx context.Context, w io.Writer) error {
	const pieceQueries = 256
	if err := x.writeHeader(w, []string{"query", "rank", "line", "score", "precision", "adds", "loses"}); err != nil {
		return err
	}
	for _, series := range x.Series {
		prefix, queries := x.linePrefix(series), series.View.Result().Queries()
		err := output.WriteInOrder(ctx, w, len(queries), pieceQueries, func(text []byte, from, to int) ([]byte, error) {
			for _, query := range queries[from:to] {
				start := append(appendCell(slices.Clone(prefix), []byte(query.Name), x.MayBeShown), ',')
				text = appendQueryRanks(text, start, query)
			}
			return text, nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// appendQueryRanks ends with the items that were never retrieved, so that a query's adds and losses sum to 1.
func appendQueryRanks(text, prefix []byte, query *eval.Result) []byte {
	r, data := query.Classes[0].Ranking, query.Data
	for i := range r.Positives.Len() {
		step, row := r.StepOf(i), r.Positives.Row(i)
		counts, share := r.Confusion(step.Through), r.ShareOf(step, 1)
		text = appendNumbers(append(text, prefix...), counts.Flagged())
		text = appendLineNumber(text, data.Line(row))
		switch run := data.Run; {
		case run.Scores == nil:
			text = append(text, ',')
		case run.IsFloat32:
			text = append(format.AppendShortest(text, run.FileScore(row), 32), ',')
		default:
			text = appendNumbers(text, run.FileScore(row))
		}
		text = endLine(appendNumbers(text, counts.Precision(), share.Adds, share.Loses))
	}
	for range r.UnrankedLen(true) {
		text = append(append(text, prefix...), ",,,,"...)
		text = endLine(appendNumbers(text, 0, 1/r.TotalPositives()))
	}
	return text
}

// runColumns follow the file's own in the rows table of search results.
var runColumns = []string{"rank", "grade", "outcome", "ap_cost"}

// columnsOf names the columns of a dataset's file. In a run without a header, some are named by their roles.
func columnsOf(data *model.Dataset) []string {
	names := data.Source.Columns()
	if data.Run == nil {
		return names
	}
	roles := map[string]string{data.Run.Query: "query", data.Run.Item: "item"}
	if data.Run.Scores != nil {
		roles[data.Origin.Scores[0]] = "score"
	}
	named := make([]string, len(names))
	for column, name := range names {
		named[column] = cmp.Or(name, roles[model.ColumnName(names, column)])
	}
	return named
}

// runRows is the rows table of one run. It goes query by query, each by rank and
// then with its relevant items that were never retrieved.
type runRows struct {
	*seriesRows
	queries []*eval.Result
	starts  []int // each query's first position, and then the end
	matches []bool
	costs   []float64
}

func (s *seriesRows) writeRun(ctx context.Context, w io.Writer, matches []bool, rowBytes int) error {
	result, data := s.series.View.Result(), s.series.View.Data
	r := runRows{seriesRows: s, queries: result.Queries(), starts: []int{0}, matches: matches}
	r.costs = result.CostsInQueries()
	positions := slices.Repeat([]uint32{notExported}, data.SourceEnd())
	total := 0
	for _, query := range r.queries {
		for index, row := range query.Retrieved() {
			if _, isWanted := r.outcomeAt(query, index); isWanted {
				positions[data.SourceRow(int(row))] = uint32(total + index)
			}
		}
		total += query.QueryLen()
		r.starts = append(r.starts, total)
	}
	sorted := newExternalSort(total, rowBytes)
	defer sorted.close()
	if err := s.addRows(ctx, sorted, positions); err != nil {
		return err
	}
	return output.WriteInOrder(ctx, w, total, sorted.binRows, func(text []byte, from, to int) ([]byte, error) {
		return r.encode(ctx, sorted, text, from, to)
	})
}

// outcomeAt is the outcome of one of a query's rows, and whether it is exported.
func (r runRows) outcomeAt(query *eval.Result, index int) (outcome metrics.Outcome, isWanted bool) {
	row := query.QueryRow(index)
	outcome = metrics.FN
	if index < len(query.Retrieved()) {
		outcome = metrics.OutcomeOf(query.Data.Classes[0].IsPositive[row], index < r.series.CutoffOf(query))
	}
	return outcome, (r.export.Only == nil || outcome == *r.export.Only) && (r.matches == nil || r.matches[row])
}

// each visits the exported rows at the positions in [from, to).
func (r runRows) each(from, to int, visit func(position int, query *eval.Result, index int, outcome metrics.Outcome)) {
	at := sort.SearchInts(r.starts, from+1) - 1
	for position := from; position < to; position++ {
		for position >= r.starts[at+1] {
			at++
		}
		query, index := r.queries[at], position-r.starts[at]
		if outcome, isWanted := r.outcomeAt(query, index); isWanted {
			visit(position, query, index, outcome)
		}
	}
}

func (r runRows) encode(ctx context.Context, sorted *externalSort, text []byte, from, to int) ([]byte, error) {
	data := r.series.View.Data
	var notRetrieved []int
	r.each(from, to, func(_ int, query *eval.Result, index int, _ metrics.Outcome) {
		if index >= len(query.Retrieved()) {
			notRetrieved = append(notRetrieved, query.QueryRow(index))
		}
	})
	items, err := data.Items(ctx, notRetrieved)
	if err != nil {
		return nil, err
	}
	bin, err := sorted.readBin(from)
	if err != nil {
		return nil, err
	}
	defer sorted.releaseBin(bin)
	prefix := r.export.linePrefix(r.series)
	r.each(from, to, func(position int, query *eval.Result, index int, outcome metrics.Outcome) {
		text = append(text, prefix...)
		rank := float64(index + 1)
		if index < len(query.Retrieved()) {
			text = append(text, bin.record(position-from)...)
		} else {
			text = r.appendOwnCells(append(text, ','), cellsNaming(r.series, query.Name, items[0]))
			items, rank = items[1:], math.NaN()
		}
		row := query.QueryRow(index)
		text = appendNumbers(text, rank, data.Run.Grades[row])
		if outcome != metrics.TN { // the results below the cut-off are not all the negatives there are
			text = append(text, outcome.String()...)
		}
		text = endLine(appendNumbers(append(text, ','), r.costs[row]))
	})
	return text, nil
}

// cellsNaming makes a line of a run's file that has only a query and an item.
func cellsNaming(series session.Series, query, item string) [][]byte {
	data := series.View.Data
	names := data.Source.Columns()
	cells := make([][]byte, len(names))
	for column := range names {
		switch model.ColumnName(names, column) {
		case data.Run.Query:
			cells[column] = []byte(query)
		case data.Run.Item:
			cells[column] = []byte(item)
		}
	}
	return cells
}

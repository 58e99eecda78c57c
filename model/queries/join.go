package queries

import (
	"bytes"
	"cmp"
	"context"
	"math"
	"slices"

	"scorelens/metrics/parallel"
	"scorelens/metrics/retrieval"
	"scorelens/model"
	"scorelens/model/idindex"
	"scorelens/model/message"
	"scorelens/model/table/seq"
)

const spanRows = 1 << 16

// joined is a run's results with their grades, on the queries that count.
type joined struct {
	run, truth *entries // the same if the results hold their own grades
	names      []string // of the queries, in natural order
	isRelevant func(grade float64) bool
	scores     []float64 // of the run's rows, with higher ones better; NaN where an item was not retrieved

	judgementOf  []uint32   // each result's row in the truth, or NoRow
	notRetrieved [][]uint32 // each query's relevant rows of the truth that the run lacks
	ideal        [][]float64
}

// join matches each query's results with its judgements.
func (j *joined) join(ctx context.Context) error {
	j.judgementOf = parallel.Filled[uint32](j.run.queries.Len, model.NoRow)
	j.notRetrieved = make([][]uint32, len(j.names))
	j.ideal = make([][]float64, len(j.names))
	failures := make([]error, len(j.names))
	parallel.Spans(len(j.names), 1+len(j.names)/64, func(_, from, to int) {
		var items idindex.Index
		for query := from; query < to && ctx.Err() == nil; query++ {
			failures[query] = j.joinQuery(query, &items)
		}
	})
	return cmp.Or(ctx.Err(), cmp.Or(failures...))
}

func (j *joined) joinQuery(query int, items *idindex.Index) error {
	name := j.names[query]
	if j.truth != j.run {
		if err := j.truth.indexItems(name, items); err != nil {
			return err
		}
	}
	if err := j.run.indexItems(name, items); err != nil {
		return err
	}
	for _, judgement := range j.truth.rowsOf[name] {
		grade := j.truth.grade(judgement)
		if grade > 0 {
			j.ideal[query] = append(j.ideal[query], grade)
		}
		result := judgement
		if j.truth != j.run {
			result = items.Find(j.truth.item(judgement))
		}
		if result != model.NoRow && !math.IsNaN(j.scores[result]) {
			j.judgementOf[result] = judgement
		} else if j.isRelevant(grade) {
			j.notRetrieved[query] = append(j.notRetrieved[query], judgement)
		}
	}
	slices.SortFunc(j.ideal[query], func(a, b float64) int { return cmp.Compare(b, a) })
	return nil
}

// queriesByCode returns the query of each of the run's codes, which is NoRow if it does not count.
func (j *joined) queriesByCode() []uint32 {
	queryOf := map[string]uint32{}
	for query, name := range j.names {
		queryOf[name] = uint32(query)
	}
	queries := make([]uint32, len(j.run.queries.Values))
	for code, name := range j.run.queries.Values {
		query, counts := queryOf[name]
		queries[code] = query
		if !counts {
			queries[code] = model.NoRow
		}
	}
	return queries
}

// countedResults lists the results that count, with their queries and judgements.
// The last two have room for the relevant items that were not retrieved.
func (j *joined) countedResults() (rows, queries, judgements []uint32) {
	queryOfCode, scores := j.queriesByCode(), j.scores
	queryOf := func(row int) uint32 { // NoRow if the result does not count
		if math.IsNaN(scores[row]) {
			return model.NoRow
		}
		return queryOfCode[j.run.queries.Codes.At(row)]
	}
	starts := make([]int, parallel.SpanCount(len(scores), spanRows)+1)
	parallel.Spans(len(scores), spanRows, func(span, from, to int) {
		count := 0
		for row := from; row < to; row++ {
			count += seq.OneIf(queryOf(row) != model.NoRow)
		}
		starts[span+1] = count
	})
	for span := range len(starts) - 1 {
		starts[span+1] += starts[span]
	}
	results := starts[len(starts)-1]
	room := results
	for _, missed := range j.notRetrieved {
		room += len(missed)
	}
	rows = parallel.Uncleared[uint32](results)
	queries, judgements = parallel.Uncleared[uint32](room)[:results], parallel.Uncleared[uint32](room)[:results]
	parallel.Spans(len(scores), spanRows, func(span, from, to int) {
		for row, next := from, starts[span]; row < to; row++ {
			if query := queryOf(row); query != model.NoRow {
				rows[next], queries[next], judgements[next] = uint32(row), query, j.judgementOf[row]
				next++
			}
		}
	})
	return rows, queries, judgements
}

// labelled returns the run's dataset, without scores.
// It also gives the dataset's row for each of the run's, which is nil if they are the same.
func (j *joined) labelled() (d model.Dataset, rowOf []uint32) {
	sourceRows, queries, truthRows := j.countedResults()
	groups := &model.Groups{Names: j.names, Kind: model.Queries, Of: queries}
	results := len(sourceRows)
	class := model.Class{Name: message.RelevantClass, Rows: sourceRows}
	if results < len(j.judgementOf) {
		rowOf = model.InvertRows(sourceRows, len(j.judgementOf))
		class.Rows = parallel.Gather(rowOf, sourceRows)
	}
	for query, judgements := range j.notRetrieved {
		for _, judgement := range judgements {
			class.Unranked = append(class.Unranked, uint32(len(groups.Of)))
			groups.Of = append(groups.Of, uint32(query))
			truthRows = append(truthRows, judgement)
		}
	}
	if class.Unranked == nil {
		class.Rows = nil
	}
	grades, isRelevant := j.judge(truthRows)
	class.IsPositive = isRelevant[:results]
	d = model.Dataset{
		Task: model.Retrieval, Rows: len(groups.Of), Classes: []model.Class{class}, HasScores: true, LowerIsPositive: true,
		Groups: groups, Source: j.run.Table, SourceRows: sourceRows, Run: &model.Run{Grades: grades, Ideal: j.ideal},
	}
	if j.truth != j.run || class.Unranked != nil {
		d.TruthSource, d.TruthRows = j.truth.Table, truthRows
	}
	return d, rowOf
}

// judge returns the grade in each of some rows of the truth, which is NaN for NoRow, and whether it is relevant.
func (j *joined) judge(truthRows []uint32) (grades []float64, isRelevant []bool) {
	grades, isRelevant = parallel.Uncleared[float64](len(truthRows)), make([]bool, len(truthRows))
	parallel.Spans(len(truthRows), spanRows, func(_, from, to int) {
		for row := from; row < to; row++ {
			grades[row] = math.NaN()
			if judgement := truthRows[row]; judgement != model.NoRow {
				grades[row] = j.truth.grade(judgement)
				isRelevant[row] = !math.IsNaN(grades[row]) && j.isRelevant(grades[row])
			}
		}
	})
	return grades, isRelevant
}

// rank orders each query's results by score, and ties by item, highest first as text.
// It returns each query's rows of the dataset, best first, and each row's rank, negated.
func (j *joined) rank(rowOf []uint32, results int) (byRank [][]uint32, negatedRanks []float64) {
	scores := j.scores
	byRank, negatedRanks = make([][]uint32, len(j.names)), parallel.Uncleared[float64](results)
	free := parallel.Uncleared[uint32](len(scores))
	for query, name := range j.names {
		size := len(j.run.rowsOf[name])
		byRank[query], free = free[:0:size], free[size:]
	}
	bestFirst := func(a, b uint32) int {
		if order := cmp.Compare(scores[b], scores[a]); order != 0 {
			return order
		}
		return cmp.Or(bytes.Compare(j.run.item(b), j.run.item(a)), cmp.Compare(a, b))
	}
	parallel.Spans(len(j.names), 16, func(_, from, to int) {
		for query := from; query < to; query++ {
			rows := byRank[query]
			for _, row := range j.run.rowsOf[j.names[query]] {
				if !math.IsNaN(scores[row]) {
					rows = append(rows, row)
				}
			}
			sortResults(rows, scores, bestFirst)
			for i, row := range rows {
				if rowOf != nil {
					rows[i] = rowOf[row]
				}
				negatedRanks[rows[i]] = retrieval.Threshold(i + 1)
			}
			byRank[query] = rows
		}
	})
	return byRank, negatedRanks
}

// sortResults sorts only the ties if the rows are already in order of score, as most runs are written.
func sortResults(rows []uint32, scores []float64, bestFirst func(a, b uint32) int) {
	tieStart := 0
	for i := 1; i <= len(rows); i++ {
		switch {
		case i < len(rows) && scores[rows[i]] > scores[rows[tieStart]]:
			slices.SortFunc(rows, bestFirst)
			return
		case i == len(rows) || scores[rows[i]] < scores[rows[tieStart]]:
			if i-tieStart > 1 {
				slices.SortFunc(rows[tieStart:i], bestFirst)
			}
			tieStart = i
		}
	}
}

package queries

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"scorelens/metrics/parallel"
	"scorelens/metrics/retrieval"
	"scorelens/model"
	"scorelens/model/message"
)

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
	j.judgementOf = slices.Repeat([]uint32{model.NoRow}, j.run.queries.Len)
	j.notRetrieved = make([][]uint32, len(j.names))
	j.ideal = make([][]float64, len(j.names))
	failures := make([]error, len(j.names))
	parallel.Spans(len(j.names), 1+len(j.names)/64, func(_, from, to int) {
		rowOf := map[string]uint32{}
		for query := from; query < to && ctx.Err() == nil; query++ {
			failures[query] = j.joinQuery(query, rowOf)
		}
	})
	return cmp.Or(ctx.Err(), cmp.Or(failures...))
}

func (j *joined) joinQuery(query int, rowOf map[string]uint32) error {
	name := j.names[query]
	if j.truth != j.run {
		if err := j.truth.indexItems(name, rowOf); err != nil {
			return err
		}
	}
	if err := j.run.indexItems(name, rowOf); err != nil {
		return err
	}
	for _, judgement := range j.truth.rowsOf[name] {
		grade := j.truth.grade(judgement)
		if grade > 0 {
			j.ideal[query] = append(j.ideal[query], grade)
		}
		result, isRetrieved := judgement, true
		if j.truth != j.run {
			result, isRetrieved = rowOf[j.truth.item(judgement)]
		}
		if isRetrieved && !math.IsNaN(j.scores[result]) {
			j.judgementOf[result] = judgement
		} else if j.isRelevant(grade) {
			j.notRetrieved[query] = append(j.notRetrieved[query], judgement)
		}
	}
	slices.SortFunc(j.ideal[query], func(a, b float64) int { return cmp.Compare(b, a) })
	return nil
}

// labelled returns the run's dataset, without scores.
// It also gives the dataset's row for each of the run's, which is nil if they are the same.
func (j *joined) labelled() (d model.Dataset, rowOf []uint32) {
	queryOf := map[string]uint32{}
	rows := 0
	for query, name := range j.names {
		queryOf[name] = uint32(query)
		rows += len(j.run.rowsOf[name]) + len(j.notRetrieved[query])
	}
	queryOfCode := make([]uint32, len(j.run.queries.Values))
	for code, name := range j.run.queries.Values {
		query, counts := queryOf[name]
		queryOfCode[code] = query
		if !counts {
			queryOfCode[code] = model.NoRow
		}
	}
	groups := &model.Groups{Names: j.names, Kind: model.Queries, Of: make([]uint32, 0, rows)}
	sourceRows, truthRows := make([]uint32, 0, rows), make([]uint32, 0, rows)
	for row, judgement := range j.judgementOf {
		if query := queryOfCode[j.run.queries.Codes.At(row)]; query != model.NoRow && !math.IsNaN(j.scores[row]) {
			groups.Of = append(groups.Of, query)
			sourceRows = append(sourceRows, uint32(row))
			truthRows = append(truthRows, judgement)
		}
	}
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
	grades, isRelevant = make([]float64, len(truthRows)), make([]bool, len(truthRows))
	parallel.Spans(len(truthRows), 1<<16, func(_, from, to int) {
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
	byRank, negatedRanks = make([][]uint32, len(j.names)), make([]float64, results)
	bestFirst := func(a, b uint32) int {
		if order := cmp.Compare(scores[b], scores[a]); order != 0 {
			return order
		}
		return cmp.Or(strings.Compare(j.run.item(b), j.run.item(a)), cmp.Compare(a, b))
	}
	parallel.Spans(len(j.names), 16, func(_, from, to int) {
		for query := from; query < to; query++ {
			rows := slices.DeleteFunc(slices.Clone(j.run.rowsOf[j.names[query]]),
				func(row uint32) bool { return math.IsNaN(scores[row]) })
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

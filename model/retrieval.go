package model

import "context"

// Run is what a dataset of search results has besides its one class, the relevant items.
//
// The dataset's groups are the queries, and its scores are the ranks within each query,
// negated. So one threshold is a cut-off for all the queries, and each group's AP is its
// query's. Its rows are the results of the queries that count, and then the relevant
// items that were never retrieved.
type Run struct {
	// Scores are the results' own, with higher ones better. They are nil if the file has only ranks.
	Scores []float64
	// LowerIsBetter says that Scores have been negated.
	LowerIsBetter bool
	IsFloat32     bool      // the file stores them in 32 bits
	Grades        []float64 // of each row; NaN if it is not judged
	// ByRank has each query's results, best first, and Ideal the grades above 0 of its judged items, highest first.
	ByRank [][]uint32
	Ideal  [][]float64

	Cutoffs []int // those to report, in ascending order
	// Threshold, if set, is the score in the file's own units from which results are flagged.
	// The class's predictions then follow from it.
	Threshold *float64

	Query, Item string // the columns; Item is empty if there is none
	TruthItem   string // the column of items in the dataset's TruthSource
	Relevance   string // which grades are relevant, in words
	// Missing counts the judged queries that have no results, and Unjudged the queries that have only results.
	Missing, Unjudged int
}

// FileScore is a result's own score, as its file has it.
func (r *Run) FileScore(row int) float64 {
	if r.LowerIsBetter {
		return 0 - r.Scores[row]
	}
	return r.Scores[row]
}

// Items reads the names of some of a run's rows again. They are empty if it has no column of items.
func (d *Dataset) Items(ctx context.Context, rows []int) ([]string, error) {
	cells, err := d.CellsByFile(ctx, rows)
	if err != nil {
		return nil, err
	}
	items := make([]string, len(rows))
	for i, row := range rows {
		items[i] = d.ItemAmong(row, cells[i])
	}
	return items, nil
}

// ItemAmong picks the name of a run's row from its cells in each file.
func (d *Dataset) ItemAmong(row int, cellsByFile [][]string) string {
	source, name, cells := d.Source, d.Run.Item, cellsByFile[0]
	if d.SourceRow(row) < 0 {
		source, name, cells = d.TruthSource, d.Run.TruthItem, cellsByFile[1]
	}
	names := source.Columns()
	for column := range names {
		if ColumnName(names, column) == name {
			return cells[column]
		}
	}
	return ""
}

package tabs

import (
	"context"
	"math"
	"slices"

	"scorelens/metrics"
	"scorelens/metrics/boxes"
	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/session"
	"scorelens/model/table"
)

type searchKey struct {
	data   *model.Dataset
	search session.Search
}

// searchResult says which rows have the text. It outlives edits, which change no cell.
type searchResult struct {
	matches []bool
	err     error
}

func (k searchKey) find(ctx context.Context) *searchResult {
	matches, err := k.search.Match(ctx, k.data)
	return &searchResult{matches, err}
}

type listingKey struct {
	view        *session.View
	found       *searchResult
	byCost      bool
	predictedAs int    // a class, or anyClass
	thresholds  string // of a detector's classes, if the rows are those of a cell
}

func (k listingKey) list(cell *session.Cell) *session.Listing {
	matches := k.found.matches
	if cell != nil {
		matches = k.view.KeepCell(*cell, matches)
	}
	return k.view.List(matches, k.byCost)
}

type pageKey struct {
	listingKey
	listing         *session.Listing
	outcome         metrics.Outcome
	flagged         session.Flagged
	usesPredictions bool
	offset, size    int
	boxThresholds   string // of a detector's classes
}

// rowPage is the rows on screen, and some before and after them so that no key waits for the file.
type rowPage struct {
	pageKey
	total   int // rows with the outcome, on all pages
	rows    []pageRow
	columns []fileColumn // of the files, for the list
	all     []fileColumn // for a row in full
	width   int          // that the list has needed for all its columns
	err     error
	pairing *boxes.Pairing // for a detector's missed objects
}

// pageRow is a listed row with all that is shown of it.
type pageRow struct {
	session.ListedRow
	actual, predicted []string
	cells             [][]string // in each file
}

// at returns the row at an index of the whole list, or nil if it is not on the page.
func (p *rowPage) at(index int) *pageRow {
	if index < p.offset || index >= p.offset+len(p.rows) {
		return nil
	}
	return &p.rows[index-p.offset]
}

// indexOf is the index in the whole list of one of the dataset's rows, or -1 if it is not on the page.
func (p *rowPage) indexOf(row int) int {
	at := slices.IndexFunc(p.rows, func(listed pageRow) bool { return listed.Row == row })
	if at < 0 {
		return -1
	}
	return p.offset + at
}

// read reads a page. From the previous one it takes the cells of the rows that both
// have, and the order of the columns, which then stays still.
func (k pageKey) read(
	ctx context.Context, models []*eval.Result, classes session.RowClasses, previous *rowPage,
) *rowPage {
	page := &rowPage{pageKey: k}
	known := map[int][][]string{}
	if previous.view != nil && previous.view.Data == k.view.Data && previous.err == nil {
		for _, row := range previous.rows {
			known[row.Row] = row.cells
		}
		isSameClass := previous.view.Focus.Class == k.view.Focus.Class && previous.predictedAs == k.predictedAs
		if isSameClass && len(previous.rows) > 0 {
			page.columns, page.all, page.width = previous.columns, previous.all, previous.width
		}
	}
	var listed []session.ListedRow
	listed, page.total = k.listing.Page(k.outcome, k.flagged, k.offset, k.size)
	if k.view.Data.Task == model.Detection { // a box is described from the matching, which is in memory
		for _, row := range listed {
			page.rows = append(page.rows, pageRow{ListedRow: row})
		}
		return page
	}
	var missing []int
	for _, row := range listed {
		if known[row.Row] == nil {
			missing = append(missing, row.Row)
		}
	}
	fetched, err := k.view.Data.CellsByFile(ctx, missing)
	if err != nil {
		page.err = err
		return page
	}
	for i, row := range missing {
		known[row] = fetched[i]
	}
	for _, row := range listed {
		predicted := classes.Predicted(row.Entry, k.outcome.IsFlagged())
		page.rows = append(page.rows, pageRow{row, classes.Actual(row.Entry), predicted, known[row.Row]})
	}
	if page.all == nil {
		page.columns = columnsToRead(k.view.Data, models, cellsOfRows(page.rows), page.repeatsOwnColumn)
		page.all = columnsToRead(k.view.Data, models, cellsOfRows(page.rows), nil)
		if k.view.Data.Run != nil { // a result's own fields come first, and are not repeated
			page.all = append([]fileColumn{}, page.columns...)
		}
		page.putPairFirst()
	}
	page.width = max(page.width, page.fullWidth())
	return page
}

// fullWidth is what the page's table takes with all its columns, or more than a list is ever narrowed to.
func (p *rowPage) fullWidth() int {
	const ample = 400
	table := rowTableKey{page: p, from: p.offset, to: p.offset + len(p.rows), width: ample}.build()
	if table.hasMore {
		return ample
	}
	return table.width()
}

func (p *rowPage) hasProse() bool {
	return slices.ContainsFunc(p.columns, func(column fileColumn) bool { return column.use == proseColumn })
}

func cellsOfRows(rows []pageRow) [][][]string {
	cells := make([][][]string, len(rows))
	for i, row := range rows {
		cells[i] = row.cells
	}
	return cells
}

// repeatsOwnColumn reports whether Actual, Predicted or Score says all that a file's column does.
func (p *rowPage) repeatsOwnColumn(column fileColumn) bool {
	data := p.view.Data
	origin := data.Origin
	switch {
	case data.Run != nil:
		return repeatsResultColumn(data, column)
	case slices.Contains(origin.Labels, column.name) && column.file == len(data.Files())-1:
		return data.Task != model.Binary || origin.Negative != ""
	case column.file > 0:
		return false
	case column.name == origin.Prediction:
		return data.Task == model.Multiclass || !data.HasScores
	case !slices.Contains(origin.Scores, column.name):
		return false
	case !data.HasScores:
		return true
	case len(origin.Scores) > 1 && slices.Index(origin.Scores, column.name) != p.view.Focus.Class:
		return false
	}
	// The scores differ from the cells after a softmax, for one.
	return slices.ContainsFunc(p.rows, func(row pageRow) bool {
		const tolerance = 1e-6 // of a score that is stored in 32 bits
		value, isNumber := table.ParseNumber(column.of(row.cells))
		score := data.FileScore(row.Score)
		return isNumber && (value == score || math.Abs(value-score) <= tolerance*math.Abs(value))
	})
}

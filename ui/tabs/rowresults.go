package tabs

import (
	"cmp"
	"math"
	"slices"

	"scorelens/metrics/retrieval"
	"scorelens/model"
	"scorelens/model/format"
	"scorelens/model/session"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// These are the Rows tab's own columns and fields for search results.

// showsQuery reports whether the selected result's query is drawn as the overview.
func (t *rowList) showsQuery() bool {
	data := t.session.View.Data
	return data.Run != nil && !t.layout.overview.isEmpty() && t.selected() != nil && t.page.view.Data == data
}

func (t *rowList) previewQuery() {
	if t.showsQuery() {
		t.query.marked = t.selected()
		t.query.preview(int(t.page.view.Data.Groups.Of[t.query.marked.Row]), t.layout.overview)
	}
}

func resultColumns() []widget.Column {
	return []widget.Column{
		{Title: "Query", Kind: widget.NameColumn}, {Title: "Item", Kind: widget.NameColumn}, {Title: "Rank"},
		{Title: "Score", Kind: widget.ScoreColumn, DropOrder: 1}, {Title: "Grade"}, {Title: "AP cost", DropOrder: 2},
	}
}

func (k rowTableKey) resultCells(row *pageRow) []widget.Cell {
	data := k.page.view.Data
	short := func(name string) widget.Cell { return textCell(format.Snippet(name, max(k.width/4, 8))) }
	colour := theme.OfOutcome(k.page.outcome)
	rank := "none"
	if row.IsRanked() {
		rank = format.Count(retrieval.Cutoff(row.Score))
	}
	return []widget.Cell{
		short(data.Groups.Names[data.Groups.Of[row.Row]]),
		short(itemOrLine(data, row.Row, data.ItemAmong(row.Row, row.cells))),
		{Text: rank, Colour: colour}, textCell(session.FormatResultScore(data.Run, row.Row)),
		textCell(formatGrade(data, row.Row)), {Text: format.Metric(row.Cost), Colour: colour},
	}
}

func summariseResult(page *rowPage, row *pageRow) []fieldLine {
	data := page.view.Data
	colour := theme.OfOutcome(page.outcome)
	rank := "never retrieved"
	if row.IsRanked() {
		rank = format.Count(retrieval.Cutoff(row.Score))
	}
	grade := formatGrade(data, row.Row)
	if judged := judgementOf(data, row.Row); judged != unjudged {
		grade += ", " + judged.name
	}
	return []fieldLine{
		{name: "Query", text: data.Groups.Names[data.Groups.Of[row.Row]]},
		{name: "Item", text: itemOrLine(data, row.Row, data.ItemAmong(row.Row, row.cells))},
		{"Rank", rank, colour},
		{name: "Score", text: cmp.Or(session.FormatResultScore(data.Run, row.Row), "none")},
		{name: "Grade", text: grade},
		{"AP cost", format.Metric(row.Cost) + " of its query's AP", colour},
	}
}

// repeatsResultColumn reports whether the columns above say all that a file's column does.
// A TREC file's other columns, which have no names, tell nothing of a result.
func repeatsResultColumn(data *model.Dataset, column fileColumn) bool {
	run, origin := data.Run, data.Origin
	own := slices.Concat([]string{run.Query, run.Item, run.TruthItem}, origin.Labels)
	file := data.Files()[column.file]
	isNamed := file.Source.Columns()[column.index] != ""
	isOfRun := column.file == 0 || file.Name == "" // a run may be judged in its own file
	return !isNamed || slices.Contains(own, column.name) || isOfRun && column.name == origin.Scores[0]
}

// itemOrLine tells a row by its line, where the results have no column of items.
func itemOrLine(data *model.Dataset, row int, item string) string {
	if data.Run.Item != "" {
		return item
	}
	files := data.Files()
	return "line " + format.Count(max(files[0].Line(row), files[len(files)-1].Line(row)))
}

func formatGrade(data *model.Dataset, row int) string {
	if grade := data.Run.Grades[row]; !math.IsNaN(grade) {
		return format.Exact(grade)
	}
	return unjudged.name
}

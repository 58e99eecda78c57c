package report

import (
	"fmt"
	"math"
	"slices"

	"scorelens/model/eval"
	"scorelens/model/format"
)

// addLeaderboard gives one line to each of several models.
func (d *Document) addLeaderboard(e *eval.Evaluation) {
	if len(e.Models) < 2 {
		return
	}
	board := e.Leaderboard()
	title := format.Plural(len(e.Models), "model") + " against " + e.Models[0].Name
	if board.IsMacro {
		title += " (means over the classes)"
	}
	summary := board.Summary()
	if slices.ContainsFunc(board.Entries, func(entry eval.LeaderboardEntry) bool { return entry.IsBest }) {
		summary = bestMark + " " + summary
	}
	d.add(title, leaderboardTable(board), Paragraph(summary))
}

// addPointerToDetail ends the leaderboard with how to get what a report of many models leaves out.
func (d *Document) addPointerToDetail(e *eval.Evaluation) {
	text := "Add --detail for each model's own report."
	if e.Models[0].Groups != nil && e.Models[0].Data.Run == nil {
		text = "Add --detail for each model's own report, with its groups."
	}
	last := &d.Sections[len(d.Sections)-1]
	last.Blocks = append(last.Blocks, Paragraph(text))
}

// bestMark follows the best value.
const bestMark = "*"

// filledColumn is a column with its cells.
type filledColumn struct {
	Column
	cells []string
}

// width is what it takes in text, with the gap before it.
func (c filledColumn) width() int {
	width := format.Width(c.Title)
	if c.Estimates != nil {
		width = axisWidth
	}
	for _, cell := range c.cells {
		width = max(width, format.Width(cell))
	}
	return textIndent + width
}

// leaderboardTable has as many other metrics as fit a line of text beside the names.
func leaderboardTable(board eval.Leaderboard) Table {
	names := filledColumn{Column: Column{Title: "Model"}}
	for _, entry := range board.Entries {
		names.cells = append(names.cells, entry.Name)
	}
	values, differences := primaryColumns(board), differenceColumns(board)
	free := textWidth
	for _, column := range slices.Concat(values, differences) {
		free -= column.width()
	}
	names.cells = shortened(names.cells, free-textIndent)
	free -= names.width()
	others := []*eval.Metric{
		eval.MeanAP50, eval.NDCG, eval.ReciprocalRank, eval.ROCAUC, eval.F1, eval.Recall, eval.Precision,
	}
	for _, m := range others {
		column := leaderboardColumn(board, m)
		isDefined := func(entry eval.LeaderboardEntry) bool { return !math.IsNaN(entry.Result.Of(m)) }
		if column.width() <= free && slices.ContainsFunc(board.Entries, isDefined) {
			values = append(values, column)
			free -= column.width()
		}
	}
	table := Table{Rows: make([][]string, len(board.Entries))}
	for _, column := range slices.Concat([]filledColumn{names}, values, differences) {
		table.Columns = append(table.Columns, column.Column)
		for row, cell := range column.cells {
			table.Rows[row] = append(table.Rows[row], cell)
		}
	}
	return table
}

// shortened fits names to a width, unless two would then look alike.
func shortened(names []string, width int) []string {
	short := make([]string, len(names))
	for i, name := range names {
		short[i] = format.TruncateMiddle(format.Clean(name), width)
		if slices.Contains(short[:i], short[i]) {
			return names
		}
	}
	return short
}

func leaderboardColumn(board eval.Leaderboard, m *eval.Metric) filledColumn {
	column := filledColumn{Column: Column{Title: m.ShortName, IsNumeric: true}}
	if name := m.NameIn(board.Entries[0].Result); name != m.Name {
		column.Title = name
	}
	for _, entry := range board.Entries {
		column.cells = append(column.cells, format.Metric(entry.Result.Of(m)))
	}
	return column
}

// primaryColumns have the leaderboard's own metric, and its interval if it has one.
func primaryColumns(board eval.Leaderboard) []filledColumn {
	values := leaderboardColumn(board, board.Metric)
	values.IsNumeric = false // the mark stands out to the right
	intervals := filledColumn{Column{Title: "95% CI"}, make([]string, len(board.Entries))}
	for i, entry := range board.Entries {
		if entry.IsBest {
			values.cells[i] += bestMark
		}
		if ends := entry.Result.Interval(board.Metric); ends.IsDefined() {
			intervals.cells[i] = format.Interval(ends)
		}
	}
	if slices.Max(intervals.cells) == "" {
		return []filledColumn{values}
	}
	return []filledColumn{values, intervals}
}

// differenceColumns draw each difference and give its outcome. There are none if no model has one.
func differenceColumns(board eval.Leaderboard) []filledColumn {
	if !slices.ContainsFunc(board.Entries, func(e eval.LeaderboardEntry) bool { return e.Difference.Outcome != "" }) {
		return nil
	}
	outcomes := filledColumn{Column: Column{Title: "Difference"}}
	drawn := filledColumn{Column{Title: "with its 95% CI"}, make([]string, len(board.Entries))}
	width := 0
	for _, entry := range board.Entries {
		if entry.Difference.Outcome != "" {
			width = max(width, len(format.Signed(entry.Difference.Value)))
		}
	}
	for i, entry := range board.Entries {
		d := entry.Difference
		drawn.Estimates = append(drawn.Estimates, Estimate{d.Value, d.Interval})
		switch {
		case i == 0:
			outcomes.cells = append(outcomes.cells, "baseline")
		case d.Outcome == "":
			outcomes.cells = append(outcomes.cells, "not compared")
		default:
			outcomes.cells = append(outcomes.cells, fmt.Sprintf("%-*s %s", width, format.Signed(d.Value), d.Outcome))
		}
	}
	return []filledColumn{outcomes, drawn}
}

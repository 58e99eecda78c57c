// Package export writes tables as CSV: the curve, the positives' ranks, the file's own rows,
// and the metrics of slices, groups, classes and models.
// Text from a file stays text when a spreadsheet opens them.
package export

import (
	"context"
	"io"
	"slices"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/format"
	"scorelens/model/session"
	"scorelens/ui/output"
)

// pieceRows is how many lines of a table one task encodes.
const pieceRows = 1 << 14

// Table is a kind of export, with the value that names it on the command line.
type Table string

// The tables.
const (
	Curve  Table = "curve"
	Ranks  Table = "ranks"
	Rows   Table = "rows"
	Slices Table = "slices" // written by [WriteSlices]

	// These are written by [WriteSummary].
	Groups  Table = "groups"
	Classes Table = "classes"
	Models  Table = "models"
)

// Tables lists them all.
var Tables = []Table{Curve, Ranks, Rows, Slices, Groups, Classes, Models}

// Export is a table of some series, to be written as CSV.
type Export struct {
	Table  Table
	Series []session.Series
	Only   *metrics.Outcome // for the rows table; nil keeps every outcome
	Search session.Search   // for the rows table
	// Cell is, for the rows table, the one cell of the confusion matrix to keep; nil keeps all.
	Cell *session.Cell
	// MayBeShown says that the output may reach a terminal, so control characters
	// other than tab and newline are replaced.
	MayBeShown bool
}

// Write streams the table. The curve and the ranks need scores.
func (x Export) Write(ctx context.Context, w io.Writer) error {
	if x.Table == Rows {
		return x.writeRows(ctx, w)
	}
	if isRun := x.Series[0].View.Data.Run != nil; isRun && x.Table == Curve {
		return x.writeCutoffs(ctx, w)
	} else if isRun {
		return x.writeQueryRanks(ctx, w)
	}
	columns := []string{"threshold", "tp", "fp", "fn", "tn", "precision", "recall"}
	if !x.Series[0].View.Data.Task.HasTrueNegatives() {
		columns = slices.DeleteFunc(columns, func(name string) bool { return name == "tn" })
	}
	appendLines := appendCurve
	if x.Table == Ranks {
		columns = []string{"rank", "line", "score", "precision", "adds", "loses"}
		appendLines = appendRanks
	}
	if err := x.writeHeader(w, columns); err != nil {
		return err
	}
	for _, series := range x.Series {
		n := series.View.Ranking.Len()
		if x.Table == Ranks {
			n = series.View.Ranking.Positives.Len()
		}
		prefix := x.linePrefix(series)
		err := output.WriteInOrder(ctx, w, n, pieceRows, func(text []byte, from, to int) ([]byte, error) {
			return appendLines(text, prefix, series.View, from, to), nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// leadingColumns are those that tell the series apart and mark edited or restated data,
// with one series' values in them.
func (x Export) leadingColumns(series session.Series) (names, values []string) {
	view := series.View
	add := func(applies bool, name, value string) {
		if applies {
			names = append(names, name)
			values = append(values, value)
		}
	}
	add(view.IsEdited(), "what_if", "edited")
	add(view.Data.Prevalence > 0, "at_prevalence", format.Exact(view.Data.Prevalence))
	add(x.Series[0].View.Data != x.Series[len(x.Series)-1].View.Data, "model", view.Data.Name)
	add(view.Data.Task.HasSeveralClasses(), "class", view.Class)
	add(view.Group != "" && view.Data.Run == nil, "group", view.Group)
	add(view.Group != "" && view.Data.Run != nil && x.Table == Curve, "query", view.Group) // the others have it already
	return names, values
}

// linePrefix is the text of the leading columns, which starts each line of a series.
func (x Export) linePrefix(series session.Series) []byte {
	var text []byte
	_, values := x.leadingColumns(series)
	for _, value := range values {
		text = append(appendCell(text, []byte(value), x.MayBeShown), ',')
	}
	return text
}

func (x Export) writeHeader(w io.Writer, columns []string) error {
	names, _ := x.leadingColumns(x.Series[0])
	_, err := w.Write(appendRecord(nil, append(names, columns...), x.MayBeShown))
	return err
}

// appendCurve appends a line for each distinct score whose first row is at a
// position in [from, to).
func appendCurve(text, prefix []byte, view *session.View, from, to int) []byte {
	r := view.Ranking
	withTies := func(rows int) metrics.Cut { return r.CutAt(r.LowestFlagged(r.Top(rows))) }
	// Recall changes only at a positive, so its text is kept from line to line.
	var recall []byte
	positives := -1
	hasTrueNegatives := view.Data.Task.HasTrueNegatives()
	for cut := range r.Cuts(withTies(from), withTies(to)) {
		c := r.Confusion(cut)
		if cut.Pos != positives {
			positives = cut.Pos
			recall = format.AppendExact(recall[:0], c.Recall())
		}
		text = append(text, prefix...)
		text = appendScore(text, view.Data, r.LowestFlagged(cut))
		text = appendNumbers(text, c.TP, c.FP, c.FN)
		if hasTrueNegatives {
			text = appendNumbers(text, c.TN)
		}
		text = appendNumbers(text, c.Precision())
		text = append(text, recall...)
		text = append(text, '\n')
	}
	return text
}

// appendRanks appends a line for each positive in [from, to).
func appendRanks(text, prefix []byte, view *session.View, from, to int) []byte {
	r := view.Ranking
	for i := from; i < to; i++ {
		step := r.StepOf(i)
		c := r.Confusion(step.Through)
		share := r.ShareOf(step, r.Positives.Weight(i))
		text = append(text, prefix...)
		text = appendNumbers(text, c.Flagged())
		text = appendLineNumber(text, view.Data.Line(r.Positives.Row(i)))
		text = appendScore(text, view.Data, r.Positives.Score(i))
		text = appendNumbers(text, c.Precision(), share.Adds, share.Loses)
		text = endLine(text)
	}
	return text
}

// appendScore appends a score in the file's own units and precision, and a comma.
func appendScore(text []byte, data *model.Dataset, score float64) []byte {
	if data.IsFloat32(score) {
		return append(format.AppendShortest(text, data.FileScore(score), 32), ',')
	}
	return appendNumbers(text, data.FileScore(score))
}

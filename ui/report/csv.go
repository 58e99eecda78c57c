package report

import (
	"bytes"
	"context"
	"io"
	"strconv"
	"unicode"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/table"
	"scorelens/model/words"
)

// pieceRows is how many lines of a table one task spells.
const pieceRows = 1 << 14

// Table is a kind of export, spelled as on the command line.
type Table string

// The tables.
const (
	CurveTable Table = "curve"
	RanksTable Table = "ranks"
	RowsTable  Table = "rows"
)

// Export is a table of some series, to be written as CSV.
type Export struct {
	Table  Table
	Series []model.Series
	Only   *model.Outcome          // for the rows table
	Filter func(row [][]byte) bool // for the rows table; nil keeps all
	// MayBeShown says that the output may end on a terminal, so that control
	// characters other than tab and newline are replaced.
	MayBeShown bool
}

// Write streams the table. The curve and the ranks need scores.
func (x Export) Write(ctx context.Context, w io.Writer) error {
	if x.Table == RowsTable {
		return x.writeRows(ctx, w)
	}
	columns, lines := []string{"threshold", "tp", "fp", "fn", "tn", "precision", "recall"}, curveLines
	if x.Table == RanksTable {
		columns, lines = []string{"rank", "line", "score", "precision", "adds", "loses"}, rankLines
	}
	if err := x.writeHeader(w, columns); err != nil {
		return err
	}
	for _, series := range x.Series {
		n, lead := series.View.Ranking.Len(), x.lead(series)
		if x.Table == RanksTable {
			n = series.View.Ranking.Positives.Len()
		}
		err := writeInOrder(w, n, pieceRows, func(text []byte, from, to int) ([]byte, error) {
			return lines(text, lead, series.View, from, to), ctx.Err()
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// leadCells are the columns that tell the series apart and mark edited data,
// with one series' values in them.
func (x Export) leadCells(series model.Series) (names, values []string) {
	view := series.View
	add := func(applies bool, name, value string) {
		if applies {
			names, values = append(names, name), append(values, value)
		}
	}
	add(view.IsEdited(), "what_if", "edited")
	add(x.Series[0].View.Data != x.Series[len(x.Series)-1].View.Data, "model", view.Data.Name)
	add(view.Data.Task != model.Binary, "class", view.Class)
	add(view.Group != "", "group", view.Group)
	return names, values
}

// lead is how each of a series' lines starts.
func (x Export) lead(series model.Series) []byte {
	var text []byte
	_, values := x.leadCells(series)
	for _, value := range values {
		text = append(appendCell(text, []byte(value), x.MayBeShown), ',')
	}
	return text
}

func (x Export) writeHeader(w io.Writer, columns []string) error {
	names, _ := x.leadCells(x.Series[0])
	_, err := w.Write(appendRecord(nil, append(names, columns...), x.MayBeShown))
	return err
}

func appendRecord(text []byte, cells []string, mayBeShown bool) []byte {
	for _, cell := range cells {
		text = append(appendCell(text, []byte(cell), mayBeShown), ',')
	}
	return endLine(text)
}

// endLine turns a line's last comma into a newline.
func endLine(text []byte) []byte {
	text[len(text)-1] = '\n'
	return text
}

func appendNumbers(text []byte, values ...float64) []byte {
	for _, value := range values {
		text = append(words.AppendExact(text, value), ',')
	}
	return text
}

// appendLine appends a row's line in the file, which an added row lacks.
func appendLine(text []byte, line int) []byte {
	if line > 0 {
		text = strconv.AppendInt(text, int64(line), 10)
	}
	return append(text, ',')
}

// curveLines spells each distinct score that starts at a position in [from, to).
func curveLines(text, lead []byte, view *model.View, from, to int) []byte {
	r := view.Ranking
	through := func(rows int) metrics.Cut { return r.CutAt(r.Lowest(r.Top(rows))) }
	var recall []byte // it changes only at positives, so is seldom spelled anew
	found := -1
	for cut := range r.Cuts(through(from), through(to)) {
		c := r.Confusion(cut)
		if cut.Pos != found {
			found, recall = cut.Pos, words.AppendExact(recall[:0], c.Recall())
		}
		text = appendNumbers(append(text, lead...), view.Data.FileScore(r.Lowest(cut)), c.TP, c.FP, c.FN, c.TN, c.Precision())
		text = append(append(text, recall...), '\n')
	}
	return text
}

func rankLines(text, lead []byte, view *model.View, from, to int) []byte {
	r := view.Ranking
	for i := from; i < to; i++ {
		step := r.StepOf(i)
		c, share := r.Confusion(step.Through), r.ShareOf(step, r.Positives.Weight(i))
		text = appendLine(appendNumbers(append(text, lead...), c.Flagged()), view.Data.Line(r.Positives.Row(i)))
		text = endLine(appendNumbers(text, view.Data.FileScore(r.Positives.Score(i)), c.Precision(), share.Adds, share.Loses))
	}
	return text
}

// The traits of a byte in a cell.
const (
	needsQuotes = 1 << iota
	mayBeControl
	startsFormula
)

var byteTraits = func() (traits [256]uint8) {
	for b := range traits {
		if b < ' ' && b != '\t' && b != '\n' || b > '~' {
			traits[b] = mayBeControl
		}
	}
	for _, b := range []byte(",\"\r\n\t;") { // spreadsheets also split at tabs and semicolons
		traits[b] |= needsQuotes
	}
	for _, b := range []byte("=+-@\t\r") {
		traits[b] |= startsFormula
	}
	return traits
}()

// appendCell appends text as a CSV cell that stays text in a spreadsheet: what
// would run as a formula gets an apostrophe in front.
func appendCell(text, cell []byte, mayBeShown bool) []byte {
	var traits uint8
	for _, b := range cell {
		traits |= byteTraits[b]
	}
	if traits == 0 {
		return append(text, cell...)
	}
	if byteTraits[cell[0]]&startsFormula != 0 && !isNumber(cell) {
		cell = append([]byte{'\''}, cell...)
	}
	if mayBeShown && traits&mayBeControl != 0 {
		cell = bytes.Map(func(r rune) rune {
			if unicode.IsControl(r) && r != '\t' && r != '\n' {
				return unicode.ReplacementChar
			}
			return r
		}, bytes.ReplaceAll(cell, []byte("\r\n"), []byte("\n")))
	}
	if traits&needsQuotes == 0 {
		return append(text, cell...)
	}
	text = append(text, '"')
	for {
		before, after, found := bytes.Cut(cell, []byte{'"'})
		if text = append(append(text, before...), '"'); !found {
			return text
		}
		text, cell = append(text, '"'), after
	}
}

func isNumber(cell []byte) bool {
	if cell[0] != '-' && cell[0] != '+' {
		return false
	}
	_, isNumber := table.ParseNumber(string(cell))
	return isNumber
}

package tabs

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"scorelens/model"
	"scorelens/model/detect"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/session"
	"scorelens/model/table"
	"scorelens/ui/widget"
)

// columnUse says how much a file's column helps to read a mistake. The most helpful come first.
type columnUse uint8

const (
	proseColumn columnUse = iota // free text or JSON
	otherColumn
	timeColumn // it takes the room of several others
	idColumn
	labelColumn // the labels or the predictions
	scoreColumn
)

// fileColumn is a column of one of a dataset's files.
type fileColumn struct {
	file, index int // among [model.Dataset.Files], and in that file
	name        string
	use         columnUse
	scored      *model.Dataset // the model whose scores it holds, or nil
	repeat      *fileColumn    // the same column in the truth file, which may have rows that this one lacks
}

func (c fileColumn) of(cellsByFile [][]string) string {
	cell := cellsByFile[c.file][c.index]
	if cell == "" && c.repeat != nil {
		return c.repeat.of(cellsByFile)
	}
	return cell
}

// columnsToRead lists the columns of a dataset's files, the most helpful first, judging by the
// cells of some rows and by which hold some models' scores. It leaves out those that the truth
// file repeats, and any that isShown accepts.
func columnsToRead(
	data *model.Dataset, models []*eval.Result, sample [][][]string, isShown func(fileColumn) bool,
) []fileColumn {
	uses := map[string]columnUse{data.Origin.ID: idColumn, data.Origin.Prediction: labelColumn}
	for _, name := range data.Origin.Labels {
		uses[name] = labelColumn
	}
	scored := map[string]*model.Dataset{}
	for _, result := range models {
		for _, name := range result.Data.Origin.Scores {
			scored[name] = result.Data
		}
		for _, name := range slices.Concat(result.Data.Origin.Scores, result.Data.Origin.Ignored) {
			uses[name] = scoreColumn
		}
	}
	var columns []fileColumn
	inScores := map[string]int{} // indexes into columns
	for at, file := range data.Files() {
		names := file.Source.Columns()
		for index := range names {
			column := fileColumn{file: at, index: index, name: model.ColumnName(names, index)}
			use, hasRole := uses[column.name]
			if !hasRole {
				use = useOf(column, sample)
			}
			column.use, column.scored = use, scored[column.name]
			namesake, isRepeated := inScores[column.name]
			switch {
			case isShown != nil && isShown(column):
				continue
			case at == 0:
				inScores[column.name] = len(columns)
			case isRepeated && !slices.ContainsFunc(sample, column.differsFrom(columns[namesake])):
				columns[namesake].repeat = &column
				continue
			case isRepeated:
				column.name += " (" + filepath.Base(file.Name) + ")"
			}
			columns = append(columns, column)
		}
	}
	slices.SortStableFunc(columns, func(a, b fileColumn) int { return cmp.Compare(a.use, b.use) })
	return columns
}

// differsFrom returns a test of whether a row has something in both columns, and not the same.
func (c fileColumn) differsFrom(other fileColumn) func([][]string) bool {
	return func(row [][]string) bool { return c.of(row) != other.of(row) && c.of(row) != "" && other.of(row) != "" }
}

// useOf tells prose by its length and its words, which a date and a time do not have enough of.
func useOf(column fileColumn, sample [][][]string) columnUse {
	const minLength, minSpaces, longCell, enoughBytes = 12, 2, 48, 256
	use := otherColumn
	for _, row := range sample {
		cell := column.of(row)
		cell = cell[:min(len(cell), enoughBytes)]
		hasWords := len(cell) >= minLength && strings.Count(cell, " ") >= minSpaces || len(cell) >= longCell
		if hasWords && strings.Trim(cell, "0123456789.,eE+-[]() :") != "" {
			return proseColumn
		}
		if _, isTime := table.ParseTime(cell); isTime {
			use = timeColumn
		}
	}
	if detect.NamesAnID(column.name) {
		return idColumn
	}
	return use
}

// fileTable is a table that starts with columns of its own, and ends with a file's.
type fileTable struct {
	columns []widget.Column
	rows    []widget.Row
}

// The measures of a [widget.Table].
const tableGap, tableMargin = 2, 2

// width is what the table takes with every cell in full.
func (t *fileTable) width() int {
	total := tableMargin - tableGap
	for i, column := range t.columns {
		width := max(column.MinWidth, format.Width(column.Title))
		for _, row := range t.rows {
			width = max(width, format.Width(row.Cells[i].Text))
		}
		total += width + tableGap
	}
	return total
}

// shownColumn is a file's column with its cells ready to draw.
type shownColumn struct {
	widget.Column
	texts     []string
	fullWidth int
}

func newShownColumn(column fileColumn, cells [][][]string, room int) shownColumn {
	const maxTitleWidth, maxCodeWidth, minTextWidth = 24, 40, 32
	raw := make([]string, len(cells))
	for i, row := range cells {
		raw[i] = column.of(row)
	}
	width := max(room, 1)
	if column.use != proseColumn {
		width = min(width, maxCodeWidth)
	}
	texts, areNumbers := format.Cells(raw, width)
	if column.scored != nil && areNumbers {
		for i, cell := range raw { // a score that is shortened reads as it does in its own model's lists
			if score, err := strconv.ParseFloat(strings.TrimSpace(cell), 64); err == nil && len(texts[i]) < len(cell) {
				texts[i] = session.FormatScore(column.scored, column.scored.FileScore(score))
			}
		}
	}
	if column.use == idColumn {
		for i, cell := range raw {
			texts[i] = format.Snippet(cell, maxCodeWidth)
		}
	}
	title := format.TruncateMiddle(format.Snippet(column.name, 4*maxTitleWidth), maxTitleWidth)
	shown := shownColumn{Column: widget.Column{Title: title}, texts: texts, fullWidth: max(format.Width(title), 1)}
	for _, text := range texts {
		shown.fullWidth = max(shown.fullWidth, format.Width(text))
	}
	shown.MinWidth = shown.fullWidth
	if !areNumbers {
		shown.Kind = widget.TextColumn
	}
	if column.use == proseColumn {
		shown.MinWidth = min(shown.fullWidth, minTextWidth)
	}
	return shown
}

// add appends as many of a file's columns as fit a width, given the cells of each of the
// table's rows. It reports whether they all do. Prose has the first claim on two thirds of
// the room, and gives up none of the rest to labels and scores.
func (t *fileTable) add(columns []fileColumn, cells [][][]string, width int) (hasAll bool) {
	room := width - t.width()
	var shown []shownColumn
	var prose []int
	proseNeeds := 0 // beyond its least width
	free := room
	for _, column := range columns {
		next := newShownColumn(column, cells, room-tableGap)
		reserved := proseNeeds
		if column.use < labelColumn {
			reserved = min(proseNeeds, max(room*2/3-(room-free), 0))
		}
		if column.use == proseColumn {
			reserved = 0
		}
		if next.MinWidth+tableGap > free-reserved && len(shown) > 0 {
			break
		}
		if next.Kind == widget.TextColumn { // the first may not fit
			next.MinWidth = min(next.MinWidth, max(free-tableGap, 1))
		}
		free -= next.MinWidth + tableGap
		if column.use == proseColumn {
			proseNeeds += next.fullWidth - next.MinWidth
			prose = append(prose, len(shown))
		}
		shown = append(shown, next)
	}
	// The columns of prose share what is left, and the table gives any remainder to the first.
	for _, at := range prose {
		shown[at].MinWidth = min(shown[at].MinWidth+max(free, 0)/len(prose), shown[at].fullWidth)
	}
	for i, column := range shown {
		column.DropOrder = min(i, 1)
		t.columns = append(t.columns, column.Column)
		for row := range t.rows {
			t.rows[row].Cells = append(t.rows[row].Cells, textCell(column.texts[row]))
		}
	}
	return len(shown) == len(columns)
}

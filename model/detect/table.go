package detect

import (
	"slices"
	"strconv"
	"strings"

	"scorelens/model"
	"scorelens/model/message"
	"scorelens/model/table"
)

// Table is what is known of one table: its preview, and the whole columns
// added so far. It is not safe for concurrent use.
type Table struct {
	file    string
	lineOf  func(row int) int
	preview table.Preview
	columns []*column
	byName  map[string]int // -1 for a name that several columns have
	wanted  []model.ColumnRequest
	isRead  bool
	rows    int // known once a column has been added

	lastRow      []string
	wantsLastRow bool

	combinedIDs map[string]*model.Column // the ids made of several columns, by name
}

// NewTable returns a table of which only the preview is known. The function line says
// where a row starts, and is not called until a column has been added.
func NewTable(file string, preview table.Preview, line func(row int) int) *Table {
	t := &Table{
		file: file, lineOf: line, preview: preview,
		byName: indexNames(preview.Names), combinedIDs: map[string]*model.Column{},
	}
	for index, title := range preview.Names {
		t.columns = append(t.columns, &column{table: t, index: index, title: title})
	}
	return t
}

// Wanted returns the columns that the rules need in full, and clears that list.
func (t *Table) Wanted() []model.ColumnRequest {
	wanted := t.wanted
	for _, request := range wanted {
		t.columns[request.Column].isWanted[request.Kind] = false
	}
	t.wanted = nil
	return wanted
}

// Add supplies a whole column.
func (t *Table) Add(request model.ColumnRequest, whole model.Column) {
	t.columns[request.Column].whole[request.Kind] = &whole
	t.isRead = true
	t.rows = whole.Len
}

// WantsLastRow reports whether the rules need the last row, and a column has been added to say which that is.
func (t *Table) WantsLastRow() bool { return t.wantsLastRow && t.lastRow == nil && t.isRead }

// AddLastRow supplies the cells of the last row.
func (t *Table) AddLastRow(cells []string) { t.lastRow = cells }

// last returns the last row. If that has not been added yet, it records it as wanted and returns nil.
func (t *Table) last() []string {
	t.wantsLastRow = true
	return t.lastRow
}

func (t *Table) line(row int) int {
	if !t.isRead {
		return 0
	}
	return t.lineOf(row)
}

// FlagValues names each of a table's columns so that [ColumnIndex] finds it.
func FlagValues(names []string) []string {
	return flagValues(NewTable("", table.Preview{Names: names}, nil).columns)
}

// ColumnIndex resolves a flag's value: the name of just one column, else a number from 1, else a
// [model.NumberedName] or what pandas calls an unnamed column, else just one column's name in
// another letter case.
func ColumnIndex(names []string, column string) (int, bool) {
	return resolve(names, indexNames(names), column)
}

func indexNames(names []string) map[string]int {
	byName := make(map[string]int, len(names))
	for index, name := range names {
		if _, isRepeated := byName[name]; isRepeated || name == "" {
			index = -1
		}
		byName[name] = index
	}
	return byName
}

func resolve(names []string, byName map[string]int, value string) (int, bool) {
	value = strings.TrimSpace(value)
	if index, ok := byName[value]; ok && index >= 0 {
		return index, true
	}
	if number, err := strconv.Atoi(value); err == nil && number >= 1 && number <= len(names) {
		return number - 1, true
	}
	if value == "" { // as for a flag that is not given, which must not cost a search
		return 0, false
	}
	if index, ok := resolveNumbered(names, value); ok {
		return index, true
	}
	matches := func(name string) bool { return name != "" && strings.EqualFold(name, value) }
	index := slices.IndexFunc(names, matches)
	if index < 0 || slices.ContainsFunc(names[index+1:], matches) {
		return 0, false
	}
	return index, true
}

// resolveNumbered finds a column by its [model.NumberedName], or an unnamed one as pandas names it.
func resolveNumbered(names []string, value string) (int, bool) {
	if number, err := strconv.Atoi(value[strings.LastIndex(value, "#")+1:]); err == nil {
		return number - 1, number >= 1 && number <= len(names) && model.NumberedName(names, number-1) == value
	}
	level := 0
	for index, name := range names {
		if name != "" {
			continue
		}
		if value == "Unnamed: "+strconv.Itoa(index) || value == "__index_level_"+strconv.Itoa(level)+"__" {
			return index, true
		}
		level++
	}
	return 0, false
}

func (t *Table) lookUp(value string) *column {
	if index, ok := resolve(t.preview.Names, t.byName, value); ok {
		return t.columns[index]
	}
	return nil
}

// Find resolves a flag's value as [ColumnIndex] does, or lists the columns in an error.
func (t *Table) Find(flag, value string) (int, error) {
	c := t.lookUp(value)
	if c == nil {
		return 0, t.unknownColumn(flag, value)
	}
	return c.index, nil
}

// Name is a column as a flag would give it.
func (t *Table) Name(index int) string { return t.columns[index].FlagValue() }

// findAll resolves a repeated flag, counting each column once.
func (t *Table) findAll(flag string, values []string) ([]*column, error) {
	var found []*column
	isFound := map[*column]bool{}
	for _, value := range values {
		c := t.lookUp(value)
		if c == nil {
			return nil, t.unknownColumn(flag, value)
		}
		if !isFound[c] {
			found = append(found, c)
			isFound[c] = true
		}
	}
	return found, nil
}

// findOptional resolves a flag in the first table that has the column.
// It returns nil for a flag that is empty or [None].
func findOptional(flag, value string, tables ...*Table) (*column, error) {
	for _, t := range tables {
		if c := t.lookUp(value); c != nil {
			return c, nil
		}
	}
	if value == "" || value == None {
		return nil, nil
	}
	return nil, tables[0].unknownColumn(flag, value)
}

func (t *Table) unknownColumn(flag, value string) error {
	namesakes := filter(t.columns, func(c *column) bool { return c.title == value })
	if value != "" && len(namesakes) > 1 {
		return message.FlagNamesSeveralColumns(flag, value, flagValues(namesakes)).At(t.file, 0)
	}
	return message.FlagNamesNoColumn(flag, value, flagValues(t.columns)).At(t.file, 0)
}

// ask fills in the file of a question.
func (t *Table) ask(question *message.Question) error {
	question.File = t.file
	return question
}

package detect

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"scorelens/model"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/table"
)

// kinds is the number of kinds that detection reads a column as.
const kinds = model.SampledIDs + 1

// column is what is known of one column. Whatever is derived from it is cached.
type column struct {
	table *Table
	index int
	title string

	whole    [kinds]*model.Column
	isWanted [kinds]bool

	cache struct {
		name                      *name
		cells                     []string
		hasDistinctHead           *bool
		headProfile, wholeProfile *profile
		headLabels, wholeLabels   *labels
		headSeries                [][]float64
	}
}

// read returns the whole column. If that has not been added yet, it records it as wanted and returns nil.
func (c *column) read(kind model.ColumnKind) *model.Column {
	if c.whole[kind] == nil && !c.isWanted[kind] {
		c.isWanted[kind] = true
		c.table.wanted = append(c.table.wanted, model.ColumnRequest{Column: c.index, Kind: kind})
	}
	return c.whole[kind]
}

// readError says why the column cannot be read as a kind. It is nil until the column has been read.
func (c *column) readError(kind model.ColumnKind) error {
	whole := c.read(kind)
	if whole == nil {
		return nil
	}
	code := slices.IndexFunc(whole.Values, func(value string) bool { return !utf8.ValidString(value) })
	if code < 0 || whole.Err != nil {
		return whole.Err
	}
	row := 0
	for whole.Codes.At(row) != code {
		row++
	}
	return c.errorAt(row, message.CategoryNotUTF8(whole.Values[code]))
}

func (c *column) name() *name {
	if c.cache.name == nil {
		c.cache.name = parseName(c.title)
	}
	return c.cache.name
}

// cells returns the column's part of the preview. It must not be changed.
func (c *column) cells() []string {
	if c.cache.cells == nil {
		c.cache.cells = make([]string, len(c.table.preview.Rows))
		for i, row := range c.table.preview.Rows {
			if c.index < len(row) {
				c.cache.cells[i] = row[c.index]
			}
		}
	}
	return c.cache.cells
}

// hasDistinctHead reports whether no two cells of the head are the same.
func (c *column) hasDistinctHead() bool {
	if c.cache.hasDistinctHead == nil {
		c.cache.hasDistinctHead = new(areDistinct(c.cells()))
	}
	return *c.cache.hasDistinctHead
}

// head returns the profile of the column's head.
func (c *column) head() profile {
	if c.cache.headProfile == nil {
		c.cache.headProfile = profileCells(c.cells())
	}
	return *c.cache.headProfile
}

// profile returns the profile of the whole column. It reads the column only if the head
// could mislead, by being empty or holding just a few integers.
func (c *column) profile() profile {
	const fewValues = 12
	head := c.head()
	isConclusive := c.table.preview.IsWhole || head.hasFraction || head.cellType > numberCells
	if isConclusive || len(c.headLabels().names) > fewValues {
		return head
	}
	whole := c.read(model.Categories)
	if whole == nil {
		return head
	}
	if c.cache.wholeProfile == nil {
		c.cache.wholeProfile = profileCells(whole.Values)
	}
	return *c.cache.wholeProfile
}

func (c *column) cellType() cellType {
	if head := c.head(); head.cellType != emptyCells {
		return head.cellType
	}
	return c.profile().cellType
}

func (c *column) isNumeric() bool { return c.cellType() == numberCells || c.cellType() == listCells }

// isFractional reports whether the column is numeric and holds more than integers.
func (c *column) isFractional() bool { return c.isNumeric() && c.profile().hasFraction }

func (c *column) numberKind() model.ColumnKind {
	if c.cellType() == listCells {
		return model.Lists
	}
	return model.Numbers
}

// series returns the column's numbers: one slice, or one for each element of a list. They
// come from the head until the whole column has been read without error.
func (c *column) series() [][]float64 {
	kind := c.numberKind()
	switch whole := c.read(kind); {
	case whole == nil || whole.Err != nil:
	case kind == model.Numbers:
		return [][]float64{whole.Numbers}
	case len(whole.Lists) > 0:
		return whole.Lists
	}
	return c.headSeries()
}

func (c *column) headSeries() [][]float64 {
	if c.cache.headSeries == nil {
		c.cache.headSeries = parseSeries(c.cells())
	}
	return c.cache.headSeries
}

func seriesOf(columns []*column) [][]float64 {
	return flatMapped(columns, (*column).series)
}

func headSeriesOf(columns []*column) [][]float64 {
	return flatMapped(columns, (*column).headSeries)
}

// headLabels returns the head's cells as classes.
func (c *column) headLabels() *labels {
	if c.cache.headLabels == nil {
		c.cache.headLabels = labelsOfCells(c, c.cells())
	}
	return c.cache.headLabels
}

// labels returns the cells as classes. They come from the head until the whole column has
// been read without error.
func (c *column) labels() *labels {
	whole := c.read(model.Categories)
	if whole == nil || whole.Err != nil {
		return c.headLabels()
	}
	if c.cache.wholeLabels == nil {
		c.cache.wholeLabels = newLabels(c, whole, false)
	}
	return c.cache.wholeLabels
}

// isCounter reports whether the head holds consecutive row numbers.
func (c *column) isCounter() bool {
	rows := c.table.preview.Rows
	if len(rows) < 3 || c.head() != (profile{cellType: numberCells}) {
		return false
	}
	cells := c.cells()
	first, _ := strconv.Atoi(cells[0])
	for row, cell := range cells {
		if cell != strconv.Itoa(first+row) {
			return false
		}
	}
	return first <= 1
}

// FlagValue is the column's name, with its number where the name would not find it.
func (c *column) FlagValue() string {
	if c.table.byName[c.title] == c.index {
		return c.title
	}
	if name := model.NumberedName(c.table.preview.Names, c.index); c.table.lookUp(name) == c {
		return name
	}
	number := strconv.Itoa(c.index + 1)
	for c.table.lookUp(number) != c { // another column has the number as its name
		number = "0" + number
	}
	return number
}

// String names the column in a sentence.
func (c *column) String() string {
	return message.ColumnPhrase(c.title, c.index)
}

func (c *column) place() Place { return Place{c.table, c.FlagValue()} }

// Examples lists the first few distinct cells.
func (c *column) Examples() string {
	const shown, width = 3, 12
	var values []string
	for _, cell := range c.cells() {
		if number, ok := table.ParseNumber(cell); ok && len(cell) > width {
			cell = strconv.FormatFloat(number, 'g', 4, 64)
		}
		cell = format.Truncate(cell, width)
		if cell == "" || slices.Contains(values, cell) {
			continue
		}
		if len(values) == shown {
			return strings.Join(values, ", ") + ", ..."
		}
		values = append(values, cell)
	}
	return strings.Join(values, ", ")
}

// errorAt fills in the file, line and column of an error about one cell.
func (c *column) errorAt(row int, fault *message.Error) error {
	fault.Column = c.FlagValue()
	return fault.At(c.table.file, c.table.line(row))
}

// error fills in the file and column of an error about the whole column.
func (c *column) error(fault *message.Error) error {
	fault.Column = c.FlagValue()
	return fault.At(c.table.file, 0)
}

func flagValues(columns []*column) []string { return mapped(columns, (*column).FlagValue) }

// refs converts columns for use in a message.
func refs(columns []*column) []message.ColumnRef {
	return mapped(columns, func(c *column) message.ColumnRef { return c })
}

func isList(c *column) bool { return c.cellType() == listCells }

func isNameless(c *column) bool { return c.title == "" }

func (c *column) isFloat32() bool {
	whole := c.whole[c.numberKind()]
	return whole != nil && whole.IsFloat32
}

// columnsSumToOne is sumToOne for columns. It reads them only if their heads pass.
func columnsSumToOne(columns []*column) bool {
	if len(columns) < 2 {
		return false
	}
	heads := headSeriesOf(columns)
	return (sumToOne(heads) || len(sampleRows(heads)) == 0) && sumToOne(seriesOf(columns))
}

// firstReadError asks for some columns as numbers, and returns the first one's bad cell.
func firstReadError(columns []*column) error {
	numeric := filter(columns, func(c *column) bool { return !holdsClassLists(c) || c.name().has(scoreWord) })
	return cmp.Or(mapped(numeric, func(c *column) error { return c.readError(c.numberKind()) })...)
}

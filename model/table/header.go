package table

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// layout is where a table lies in its text.
type layout struct {
	names       []string
	headerCells int // 0 if there is no header
	start       position
}

func isNumber(cell string) bool {
	_, ok := ParseNumber(cell)
	return ok
}

func isWord(cell string) bool { return !isNumber(cell) && !IsMissing(cell) }

// layout finds the header, if there is one, below any titles and comments.
func (s *sample) layout() layout {
	numeric := s.numericColumns()
	header, firstData := s.findHeader(numeric)
	if header >= 0 {
		row := s.rows[header]
		return layout{s.fitNames(row.cells, s.rows[header+1:]), len(row.cells), row.next}
	}
	found := layout{names: make([]string, s.width), start: s.rows[firstData].start}
	if firstData == 0 {
		return found
	}
	above := s.rows[firstData-1]
	switch names := s.uncomment(above.cells); {
	case above.isComment && len(names) == s.width: // as numpy.savetxt writes a header
		found.names, found.headerCells = names, len(names)
	case above.isComment || s.rows[firstData].isAfterBlank:
	case !slices.ContainsFunc(above.cells, isWord): // a row of the wrong width is no title
		found.start = above.start
	case len(above.cells) > 1 && s.dialect.delimiter != ' ' && above.cells[1] != "": // nor is such a header
		found.names = above.cells
	}
	return found
}

func (s *sample) uncomment(cells []string) []string {
	first := strings.TrimSpace(strings.TrimLeft(cells[0], "#"))
	if first == "" && s.dialect.delimiter == ' ' {
		return cells[1:]
	}
	return append([]string{first}, cells[1:]...)
}

// numericColumns marks the columns that hold mostly numbers.
func (s *sample) numericColumns() []bool {
	balance := make([]int, s.width)
	for _, row := range s.lowerRows() {
		for column, cell := range row.cells[:oneIf(len(row.cells) == s.width)*s.width] {
			if isNumber(cell) {
				balance[column]++
			} else if !IsMissing(cell) {
				balance[column]--
			}
		}
	}
	numeric := make([]bool, s.width)
	for column := range numeric {
		numeric[column] = balance[column] > 0
	}
	return numeric
}

// findHeader returns the header's row or else -1 and the first row of data.
// Of the rows above the data, the header is the one with the most names.
func (s *sample) findHeader(numeric []bool) (header, firstData int) {
	header, firstData = -1, -1
	mostNames, dataRows := 0, 0
	for i, row := range s.rows {
		if s.isData(i, numeric) {
			if dataRows++; firstData < 0 {
				firstData = i
			}
			if dataRows == 3 || header >= 0 && mostNames*2 > s.width {
				break
			}
			continue
		}
		names := countFunc(row.cells, func(cell string) bool { return cell != "" })
		if names > 1 && names == len(row.cells)-1 && row.cells[0] == "" { // an unnamed index
			names++
		}
		isFit := len(row.cells) == s.width || len(row.cells) > s.width && names <= s.width ||
			len(row.cells) == s.width-1 && (names > 1 || s.hasRowNames(s.rows[i+1:]))
		isBadData := header >= 0 && !row.isAfterBlank && slices.ContainsFunc(row.cells, isNumber) && countFunc(s.rows[header].cells, isWord) > 1
		if row.isComment || !isFit || isBadData || dataRows > 0 && !row.isAfterBlank {
			continue
		}
		// Of two equally full rows the upper is the header, so that a bad first row is reported.
		if names = min(names, s.width); names > mostNames || s.outdoes(row, header, names == mostNames) {
			header, mostNames = i, names
		}
	}
	return header, max(0, firstData)
}

// outdoes reports whether a row is a likelier header than an earlier one, which is then a title.
func (s *sample) outdoes(row sampleRow, earlier int, isAsFull bool) bool {
	words := countFunc(row.cells, isWord)
	switch {
	case earlier < 0:
		return false
	case s.rows[earlier].next == row.start && isAsFull && words > 1 && words == len(row.cells) && s.rows[earlier].padding()-row.padding() == words-1:
		return !s.recurs(row) // only the upper has a space after each comma, as prose does
	case s.rows[earlier].next == row.start:
		return isAsFull && words > countFunc(s.rows[earlier].cells, func(cell string) bool { return !isNumber(cell) }) && !s.recurs(row)
	}
	return row.isAfterBlank && words >= s.width-1 && !slices.ContainsFunc(row.cells, isNumber) && !s.recurs(row)
}

// padding counts a row's bytes that are in no cell.
func (r sampleRow) padding() int {
	return int(r.next.offset-r.start.offset) - len(strings.Join(r.cells, ""))
}

// isData reports whether a row looks like those in the body of the table.
func (s *sample) isData(i int, numeric []bool) bool {
	row := s.rows[i]
	if len(row.cells) != s.width {
		return false
	}
	if !slices.Contains(numeric, true) {
		return !row.isComment && s.recurs(row)
	}
	hasValue := false
	for column, cell := range row.cells {
		if numeric[column] && isWord(cell) {
			return false
		}
		hasValue = hasValue || numeric[column] && cell != ""
	}
	if !hasValue {
		return s.recurs(row)
	}
	isTop := i == 0 || len(s.rows[i-1].cells) != s.width || s.rows[i-1].isComment && s.dialect.delimiter != ' '
	return !isTop || !s.isNumberedHeader(row, s.rows[i+1:])
}

// recurs reports whether one of a row's words comes again in its column, as a name would not.
func (s *sample) recurs(row sampleRow) bool {
	for _, other := range s.rows {
		if other.start.offset <= row.start.offset || len(other.cells) != len(row.cells) || slices.Equal(other.cells, row.cells) && len(row.cells) > 2 {
			continue
		}
		for column, cell := range row.cells {
			if cell == other.cells[column] && isWord(cell) {
				return true
			}
		}
	}
	return false
}

// isNumberedHeader reports whether a row counts 0, 1, 2... above fractions, as
// pandas names columns, or from 1 beside a name, as classes may be named.
func (s *sample) isNumberedHeader(row sampleRow, below []sampleRow) bool {
	words := countFunc(row.cells, isWord)
	first := oneIf(words > 0 && !slices.Contains(row.cells, "0"))
	count, overFractions := 0, 0
	for column, cell := range row.cells {
		if !isNumber(cell) {
			continue
		}
		if cell != strconv.Itoa(first+count) {
			return false
		}
		count++
		overFractions += oneIf(slices.ContainsFunc(below, func(other sampleRow) bool {
			value, _ := ParseNumber(other.cells[min(column, len(other.cells)-1)])
			return value != math.Trunc(value)
		}))
	}
	if words > 0 {
		return count > 1 && overFractions == count && !s.recurs(row)
	}
	return overFractions > 0
}

// fitNames makes a header as wide as the rows below, where there is a known reason that it is not.
func (s *sample) fitNames(names []string, below []sampleRow) []string {
	switch {
	case len(names) > s.width && strings.Join(names[s.width:], "") == "":
		return names[:s.width]
	case len(names) != s.width-1:
		return names
	case !slices.ContainsFunc(below, func(row sampleRow) bool { return len(row.cells) == s.width && row.cells[s.width-1] != "" }):
		return append(slices.Clone(names), "") // each row ends with a delimiter
	case s.hasRowNames(below):
		return append([]string{""}, names...)
	}
	return names
}

// hasRowNames reports whether the first cells of some rows all differ, as R's row names do.
func (s *sample) hasRowNames(rows []sampleRow) bool {
	seen := map[string]bool{}
	for _, row := range rows {
		value, _ := ParseNumber(row.cells[0])
		if !row.isComment && (seen[row.cells[0]] || len(row.cells) != s.width || value != math.Trunc(value)) {
			return false
		}
		seen[row.cells[0]] = true
	}
	return true
}

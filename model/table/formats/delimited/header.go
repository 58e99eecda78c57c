package delimited

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"scorelens/model/table/number"
	"scorelens/model/table/records"
	"scorelens/model/table/seq"
)

// layout is where a table lies in its text.
type layout struct {
	names       []string
	headerCells int              // 0 if there is no header
	start       records.Position // of the first row of data
}

func isFilled(cell string) bool { return cell != "" }

func isNumber(cell string) bool {
	_, isValid := number.ParseString(cell)
	return isValid
}

func isFraction(cell string) bool {
	value, _ := number.ParseString(cell)
	return value != math.Trunc(value)
}

func isWord(cell string) bool { return !isNumber(cell) && !number.IsMissing(cell) }

// findLayout finds the header, if there is one, below any titles and comments.
func (s *Sample) findLayout() layout {
	header, firstData := s.findHeader()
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
		found.names = names
		found.headerCells = len(names)
	case above.isComment || s.rows[firstData].isAfterBlank:
	case !slices.ContainsFunc(above.cells, isWord): // data of the wrong width, which must be reported
		found.start = above.start
	case len(above.cells) > 1 && s.dialect.Delimiter != ' ' && above.cells[1] != "": // a header of the wrong width
		found.names = above.cells
	}
	return found
}

func (s *Sample) uncomment(cells []string) []string {
	first := strings.TrimSpace(strings.TrimLeft(cells[0], "#"))
	if first == "" && s.dialect.Delimiter == ' ' {
		return cells[1:]
	}
	return append([]string{first}, cells[1:]...)
}

// numericColumns marks the columns that hold more numbers than words.
func (s *Sample) numericColumns() []bool {
	balance := make([]int, s.width)
	for _, row := range s.bodyRows() {
		if len(row.cells) != s.width {
			continue
		}
		for column, cell := range row.cells {
			if isNumber(cell) {
				balance[column]++
			} else if !number.IsMissing(cell) {
				balance[column]--
			}
		}
	}
	isNumeric := make([]bool, s.width)
	for column := range isNumeric {
		isNumeric[column] = balance[column] > 0
	}
	return isNumeric
}

// findHeader returns the header's row, or else -1 and the first row of data.
// Of the rows above the data, the header is the one with the most names.
func (s *Sample) findHeader() (header, firstData int) {
	isNumeric := s.numericColumns()
	header = -1
	mostNames := 0
	dataRows := 0
	for i, row := range s.rows {
		if s.isData(i, isNumeric) {
			if dataRows == 0 {
				firstData = i
			}
			dataRows++
			if dataRows == 3 || header >= 0 && mostNames*2 > s.width {
				break
			}
			continue
		}
		if dataRows > 0 && !row.isAfterBlank || !s.couldBeHeader(i, header) {
			continue
		}
		// Of two equally full rows the upper is the header, so that a bad first row is reported.
		names := min(row.nameCount(), s.width)
		if names > mostNames || header >= 0 && s.isTitleAbove(s.rows[header], row, names == mostNames) {
			header = i
			mostNames = names
		}
	}
	return header, firstData
}

// nameCount counts the cells that are not empty, and an unnamed index before them.
func (r sampleRow) nameCount() int {
	names := seq.Count(r.cells, isFilled)
	if names > 1 && names == len(r.cells)-1 && r.cells[0] == "" {
		return names + 1
	}
	return names
}

// couldBeHeader reports whether row i has the width of a header, and is not a
// bad row of data below the header found so far, which is -1 if there is none.
func (s *Sample) couldBeHeader(i, header int) bool {
	row := s.rows[i]
	isBadData := header >= 0 && !row.isAfterBlank &&
		slices.ContainsFunc(row.cells, isNumber) && seq.Count(s.rows[header].cells, isWord) > 1
	switch {
	case row.isComment || isBadData:
		return false
	case len(row.cells) == s.width-1:
		return row.nameCount() > 1 || s.hasRowNames(s.rows[i+1:])
	}
	return len(row.cells) >= s.width && row.nameCount() <= s.width
}

// isTitleAbove reports whether the upper of two rows is a title, and the lower the likelier header.
func (s *Sample) isTitleAbove(upper, lower sampleRow, areEquallyFull bool) bool {
	words := seq.Count(lower.cells, isWord)
	if upper.next != lower.start {
		return lower.isAfterBlank && words >= s.width-1 && !slices.ContainsFunc(lower.cells, isNumber) && !s.recurs(lower)
	}
	// Prose has a space after each comma.
	isUpperProse := words > 1 && words == len(lower.cells) && upper.padding()-lower.padding() == words-1
	hasMoreWords := words > len(upper.cells)-seq.Count(upper.cells, isNumber)
	return areEquallyFull && (isUpperProse || hasMoreWords) && !s.recurs(lower)
}

// padding counts a row's bytes that are in no cell.
func (r sampleRow) padding() int {
	return int(r.next.Offset-r.start.Offset) - len(strings.Join(r.cells, ""))
}

// isData reports whether row i looks like those in the body of the table.
func (s *Sample) isData(i int, isNumeric []bool) bool {
	row := s.rows[i]
	if len(row.cells) != s.width {
		return false
	}
	if !slices.Contains(isNumeric, true) {
		return !row.isComment && s.recurs(row)
	}
	hasValue := false
	for column, cell := range row.cells {
		if isNumeric[column] && isWord(cell) {
			return i == 0 && s.sharesAConstant(row, isNumeric)
		}
		hasValue = hasValue || isNumeric[column] && cell != ""
	}
	if !hasValue {
		return s.recurs(row)
	}
	isTop := i == 0 || len(s.rows[i-1].cells) != s.width || s.rows[i-1].isComment && s.dialect.Delimiter != ' '
	return !isTop || !s.isNumberedHeader(row, s.rows[i+1:])
}

// sharesAConstant reports whether a row ends as data does, in the last numeric column, and has the very cell
// that fills another column. That shows it to be data although one of its ids is a word, as in a TREC file.
func (s *Sample) sharesAConstant(row sampleRow, isNumeric []bool) bool {
	last := len(isNumeric) - 1
	for !isNumeric[last] {
		last--
	}
	for column, cell := range row.cells {
		differs := func(other sampleRow) bool { return len(other.cells) == s.width && other.cells[column] != cell }
		if cell != "" && column != last && !slices.ContainsFunc(s.rows, differs) {
			return isNumber(row.cells[last])
		}
	}
	return false
}

// recurs reports whether one of a row's words occurs again further down its
// column, as a column's name would not. A repeated header does not count.
func (s *Sample) recurs(row sampleRow) bool {
	for _, other := range s.rows {
		isRepeat := slices.Equal(other.cells, row.cells) && len(row.cells) > 2
		if other.start.Offset <= row.start.Offset || len(other.cells) != len(row.cells) || isRepeat {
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
// pandas names columns, or counts from 1 beside a name, as classes may be named.
func (s *Sample) isNumberedHeader(row sampleRow, below []sampleRow) bool {
	hasWords := slices.ContainsFunc(row.cells, isWord)
	first := seq.OneIf(hasWords && !slices.Contains(row.cells, "0"))
	numbers := 0
	aboveFractions := 0
	for column, cell := range row.cells {
		if !isNumber(cell) {
			continue
		}
		if cell != strconv.Itoa(first+numbers) {
			return false
		}
		numbers++
		hasFraction := func(other sampleRow) bool { return isFraction(other.cells[min(column, len(other.cells)-1)]) }
		if slices.ContainsFunc(below, hasFraction) {
			aboveFractions++
		}
	}
	if hasWords {
		return numbers > 1 && aboveFractions == numbers && !s.recurs(row)
	}
	return aboveFractions > 0
}

// fitNames makes a header as wide as the rows below, where there is a known reason that it is not.
func (s *Sample) fitNames(names []string, below []sampleRow) []string {
	fillsLastColumn := func(row sampleRow) bool { return len(row.cells) == s.width && row.cells[s.width-1] != "" }
	switch {
	case len(names) > s.width && !slices.ContainsFunc(names[s.width:], isFilled):
		return names[:s.width]
	case len(names) != s.width-1:
		return names
	case !slices.ContainsFunc(below, fillsLastColumn): // each row ends with a delimiter
		return append(slices.Clone(names), "")
	case s.hasRowNames(below):
		return append([]string{""}, names...)
	}
	return names
}

// hasRowNames reports whether the first cells of some rows all differ, as R's row names do.
func (s *Sample) hasRowNames(rows []sampleRow) bool {
	isSeen := map[string]bool{}
	for _, row := range rows {
		name := row.cells[0]
		if !row.isComment && (isSeen[name] || len(row.cells) != s.width || isFraction(name)) {
			return false
		}
		isSeen[name] = true
	}
	return true
}

package where

import (
	"math"
	"slices"
	"strings"
	"time"

	"scorelens/metrics/parallel"
	"scorelens/model"
	"scorelens/model/message"
	"scorelens/model/table"
	"scorelens/model/table/number"
)

// spanRows is how many rows one task of a parallel pass takes.
const spanRows = 1 << 16

// Column is a column that tests are applied to.
type Column struct {
	Head []string // its first cells, which suggest how to read it
	// Read returns the whole column as a kind.
	Read func(model.ColumnKind) (*model.Column, error)
}

// Match reports for each row whether the condition holds. A test that does not
// suit the column is a [*message.Error], which may lack its file.
func (c Condition) Match(column Column) ([]bool, error) {
	switch {
	case c.OfLength:
		return c.matchLengths(column)
	case c.Operator == Contains:
		return column.matchText(containing(c.Value))
	case c.Operator.isComparison():
		return c.matchOrder(column)
	}
	matches, err := c.matchEqual(column)
	if c.Operator == NotEqual {
		for row, isMatch := range matches {
			matches[row] = !isMatch
		}
	}
	return matches, err
}

// ordered reads a column as numbers or as times. It returns nil if the first
// cells are neither, and a column with an error if a later one is not.
func (column Column) ordered() (values *model.Column, kind model.ColumnKind, err error) {
	for _, kind = range []model.ColumnKind{model.Numbers, model.Times} {
		if !column.startsAs(kind) {
			continue
		}
		values, err = column.Read(kind)
		if err != nil || values.Err == nil {
			break
		}
	}
	return values, kind, err
}

// startsAs reports whether most of the first cells that have a value are numbers, or are times.
func (column Column) startsAs(kind model.ColumnKind) bool {
	majority := 0
	for _, cell := range column.Head {
		if _, isOfKind := table.ParseAs(kind, cell); isOfKind {
			majority++
		} else if !table.IsMissingTime(cell) {
			majority--
		}
	}
	return majority >= 0
}

func (c Condition) matchOrder(column Column) ([]bool, error) {
	values, kind, err := column.ordered()
	switch {
	case err != nil:
		return nil, err
	case values == nil:
		return nil, c.comparesText(column)
	case values.Err != nil:
		return nil, values.Err
	}
	first, last, isValid := c.bounds(values, kind)
	if !isValid {
		return nil, message.TestValueDoesNotSuit(c.String(), kind == model.Times)
	}
	return c.Operator.keeping(first, last).match(values.Numbers), nil
}

func (c Condition) matchEqual(column Column) ([]bool, error) {
	if isCode(c.Value) || slices.ContainsFunc(column.Head, table.IsPaddedCode) {
		return c.matchEqualText(column)
	}
	values, kind, err := column.ordered()
	if err != nil {
		return nil, err
	}
	if values == nil || values.Err != nil {
		return c.matchEqualText(column)
	}
	if c.Value == "" {
		return mark(values.Len, func(row int) bool { return math.IsNaN(values.Numbers[row]) }), nil
	}
	first, last, isValid := c.bounds(values, kind)
	if !isValid {
		return c.matchEqualText(column)
	}
	return interval{first, last}.match(values.Numbers), nil
}

// isCode reports whether a value is digits that would lose something as a
// number: a leading zero, or more of them than a float holds.
func isCode(value string) bool {
	const exactDigits = 15
	digits := strings.TrimPrefix(value, "-")
	return len(digits) > 1 && strings.Trim(digits, "0123456789") == "" && (digits[0] == '0' || len(digits) > exactDigits)
}

// bounds returns the first and the last of a column's possible values that the
// condition's value stands for. They differ for a date, a month or a year.
func (c Condition) bounds(values *model.Column, kind model.ColumnKind) (first, last float64, isValid bool) {
	if kind == model.Times {
		return timeBounds(c.Value)
	}
	value, form := number.Parse([]byte(c.Value), 0)
	if values.IsFloat32 && math.Abs(value) <= math.MaxFloat32 {
		value = float64(float32(value))
	}
	return value, value, !math.IsNaN(value) && form != number.Ambiguous
}

func timeBounds(value string) (first, last float64, isValid bool) {
	for _, period := range []struct {
		layout              string
		years, months, days int
	}{{time.DateOnly, 0, 0, 1}, {"2006-01", 0, 1, 0}, {"2006", 1, 0, 0}} {
		if start, err := time.Parse(period.layout, value); err == nil {
			end := start.AddDate(period.years, period.months, period.days)
			return float64(start.Unix()), math.Nextafter(float64(end.Unix()), math.Inf(-1)), true
		}
	}
	seconds, isTime := table.ParseTime(value)
	return seconds, seconds, isTime
}

// interval is the numbers from low to high, with both of those.
type interval struct{ low, high float64 }

// keeping returns what an operator keeps, given a value that runs from first to last.
func (o Operator) keeping(first, last float64) interval {
	lowest, highest := math.Inf(-1), math.Inf(1)
	switch {
	case o == Less && first == lowest, o == Greater && last == highest:
		return interval{highest, lowest}
	case o == Less:
		return interval{lowest, math.Nextafter(first, lowest)}
	case o == AtMost:
		return interval{lowest, last}
	case o == Greater:
		return interval{math.Nextafter(last, highest), highest}
	case o == AtLeast:
		return interval{first, highest}
	}
	return interval{first, last}
}

func (i interval) has(value float64) bool { return value >= i.low && value <= i.high }

func (i interval) match(values []float64) []bool {
	matches := make([]bool, len(values))
	parallel.Spans(len(values), spanRows, func(_, from, to int) {
		for row := from; row < to; row++ {
			// Two plain comparisons compile without a branch, which could not be predicted.
			isAbove, isBelow := values[row] >= i.low, values[row] <= i.high
			matches[row] = isAbove && isBelow
		}
	})
	return matches
}

func mark(rows int, holds func(row int) bool) []bool {
	matches := make([]bool, rows)
	parallel.Spans(rows, spanRows, func(_, from, to int) {
		for row := from; row < to; row++ {
			matches[row] = holds(row)
		}
	})
	return matches
}

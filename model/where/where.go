// Package where selects rows by a condition on a column. It is the one place
// where such conditions are parsed, printed and applied.
package where

import (
	"context"
	"slices"
	"strings"

	"scorelens/model"
	"scorelens/model/table"
)

// Operator is how a cell is compared with a value.
type Operator string

// The operators. Text is compared in any letter case.
const (
	Equal    Operator = "="
	Less     Operator = "<"
	AtMost   Operator = "<="
	Greater  Operator = ">"
	AtLeast  Operator = ">="
	Contains Operator = "~"
)

// operators lists each operator before any that is a prefix of it.
var operators = []Operator{AtMost, AtLeast, Less, Greater, Equal}

// Condition is a test of one column, such as amount>100.
type Condition struct {
	Column   int // numbered from 0
	Name     string
	Operator Operator
	Value    string
	OfLength bool // it tests how many characters a cell has, and is written len(COL)
}

// ParseCondition reads COLUMN=TEXT, or a column compared with a number or a
// time. It reports false if the text is not of that form, or names none of
// the columns.
func ParseCondition(text string, columns []string) (Condition, bool) {
	at := strings.IndexAny(text, "=<>")
	if at < 1 {
		return Condition{}, false
	}
	name := strings.TrimSpace(text[:at])
	column := slices.IndexFunc(columns, func(column string) bool { return strings.EqualFold(column, name) })
	if column < 0 {
		return Condition{}, false
	}
	operator := operators[slices.IndexFunc(operators, func(o Operator) bool {
		return strings.HasPrefix(text[at:], string(o))
	})]
	c := Condition{column, columns[column], operator, strings.TrimSpace(text[at+len(operator):]), false}
	_, _, isOrdered := c.bound()
	return c, operator == Equal || isOrdered
}

// String prints the condition as [ParseCondition] reads it.
func (c Condition) String() string {
	if c.OfLength {
		return "len(" + c.Name + ")" + string(c.Operator) + c.Value
	}
	return c.Name + string(c.Operator) + c.Value
}

// bound reads the value as something that can be ordered, and says what kind
// of column it can be compared with.
func (c Condition) bound() (bound float64, kind model.ColumnKind, isOrdered bool) {
	if number, isNumber := table.ParseNumber(c.Value); isNumber {
		return number, model.Numbers, true
	}
	seconds, isTime := table.ParseTime(c.Value)
	return seconds, model.Times, isTime
}

// Match reports, for each of the source's rows, whether the condition holds.
// A missing value is neither above nor below any bound.
func (c Condition) Match(ctx context.Context, source model.RowSource) ([]bool, error) {
	bound, kind, _ := c.bound()
	if c.Operator == Equal {
		kind = model.Categories
	}
	columns, err := source.Read(ctx, []model.ColumnRequest{{Column: c.Column, Kind: kind}})
	if err != nil {
		return nil, err
	}
	column := &columns[0]
	switch {
	case column.Err != nil:
		return nil, column.Err
	case c.Operator == Equal:
		return c.matchCategories(column), nil
	}
	matches := make([]bool, column.Len)
	holds := c.Operator.comparing(bound)
	for row, value := range column.Numbers {
		matches[row] = holds(value)
	}
	return matches, nil
}

func (c Condition) matchCategories(column *model.Column) []bool {
	isWanted := make([]bool, len(column.Values))
	for code, value := range column.Values {
		isWanted[code] = strings.EqualFold(value, c.Value)
	}
	matches := make([]bool, column.Len)
	for row := range matches {
		matches[row] = isWanted[column.Codes.At(row)]
	}
	return matches
}

// comparing returns the test of a value against a bound, for any operator but [Equal].
func (o Operator) comparing(bound float64) func(value float64) bool {
	keepsBelow := o == Less || o == AtMost
	keepsEqual := o == AtMost || o == AtLeast
	return func(value float64) bool {
		return keepsBelow && value < bound || !keepsBelow && value > bound || keepsEqual && value == bound
	}
}

// ParseComparison reads a comparison with a number that names no column, such as "<500".
func ParseComparison(text string) (holds func(value float64) bool, isComparison bool) {
	c, isCondition := ParseCondition("value"+text, []string{"value"})
	bound, kind, _ := c.bound()
	return c.Operator.comparing(bound), isCondition && c.Operator != Equal && kind == model.Numbers
}

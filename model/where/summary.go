package where

import (
	"slices"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/message"
	"scorelens/model/table"
)

// maxValues limits how many of a column's values are offered or searched for near matches.
const maxValues = 10_000

// Summary says what a column holds, to help with writing a test of it.
type Summary struct {
	// Values are the distinct cells in order of first use, or some of them if there
	// are very many. A column of many numbers or times has the two ends of its range instead.
	Values          []string
	Lowest, Highest string
}

// Summarise reads the column.
func (column Column) Summarise() (Summary, error) {
	const fewValues = 12
	if column.distinctInHead() > fewValues {
		values, kind, err := column.ordered()
		if err != nil {
			return Summary{}, err
		}
		if values != nil && values.Err == nil {
			return rangeOf(values, kind), nil
		}
	}
	cells, err := column.text()
	if err != nil {
		return Summary{}, err
	}
	values := slices.Clone(cells.Values[:min(maxValues, len(cells.Values))])
	isListed := map[string]bool{}
	for row := range min(maxValues, len(cells.Texts.Ends)) {
		if value := string(cells.Texts.At(row)); !isListed[value] {
			isListed[value] = true
			values = append(values, value)
		}
	}
	if cells.IsFloat32 {
		for i, value := range values {
			values[i] = table.ShortenFloat32(value)
		}
	}
	return Summary{Values: slices.DeleteFunc(values, func(value string) bool { return value == "" })}, nil
}

func (column Column) distinctInHead() int {
	return len(slices.Compact(slices.Sorted(slices.Values(column.Head))))
}

func rangeOf(values *model.Column, kind model.ColumnKind) Summary {
	span := metrics.RangeOfNumbers(values.Numbers)
	if kind == model.Times {
		return Summary{Lowest: FormatTime(span.Low), Highest: FormatTime(span.High)}
	}
	return Summary{Lowest: FormatNumber(span.Low, values.IsFloat32), Highest: FormatNumber(span.High, values.IsFloat32)}
}

// KeepsNoRow is the error for a condition that holds on no row of a column. It
// gives the range of numbers or times, or else the values that are most like the condition's.
func (c Condition) KeepsNoRow(column Column) error {
	summary, err := column.Summarise()
	switch {
	case err != nil:
		return err
	case c.OfLength:
		return message.TestKeepsNoRow(c.String(), c.Name, c.Value, nil)
	case summary.Lowest != "":
		return message.TestIsOutOfRange(c.String(), c.Name, summary.Lowest, summary.Highest)
	case len(summary.Values) == 0:
		return message.TestedColumnIsEmpty(c.String(), c.Name)
	}
	return message.TestKeepsNoRow(c.String(), c.Name, c.Value, summary.Values)
}

func (c Condition) comparesText(column Column) error {
	summary, err := column.Summarise()
	if err != nil {
		return err
	}
	return message.ComparisonOnText(c.String(), c.Name, c.Value, summary.Values)
}

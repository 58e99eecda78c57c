package model

import (
	"cmp"
	"strconv"

	"scorelens/metrics"
)

// ColumnKind is the type that a column's cells are read as.
type ColumnKind uint8

// The kinds of column.
const (
	Numbers    ColumnKind = iota // one number in each cell
	Lists                        // the same count of numbers in each cell
	Categories                   // text with few distinct values
	Texts                        // text with many distinct values, such as ids
	Times                        // a date, or a date and a time of day
	IDs                          // cells that are only compared with one another
	SampledIDs                   // the same, but only of a sample of a long column whose first rows are distinct
)

// ColumnRequest asks for one column, numbered from 0. A column may be asked
// for as several kinds at once.
type ColumnRequest struct {
	Column int
	Kind   ColumnKind
}

// Column is a whole column in file order. Only its kind's fields are set.
type Column struct {
	Len int
	// Numbers is NaN where a value is missing. For [Times] it holds seconds since
	// 1970 on the clock that the file shows: a zone's offset is not applied.
	Numbers   []float64
	Lists     [][]float64 // Lists[k][row] is element k; NaN where missing
	IsFloat32 bool        // the file stores the Numbers, the Lists or the Values in 32 bits
	Codes     Codes       // each row's index into Values
	Values    []string    // the distinct cells, as text, in order of first use
	Texts     PackedTexts
	// Clusters numbers the distinct [IDs] or [SampledIDs]. Each blank has a number of its own.
	Clusters *metrics.Clusters
	// Err describes the first cell that is not of the kind, or is a question about
	// the column. It does not fail the read, since the column may not matter.
	Err error
}

// Codes holds a small number for each row, in one byte where they all fit.
type Codes struct {
	Narrow []uint8
	Wide   []uint32 // set instead of Narrow past 256 values
}

// At returns a row's code.
func (c Codes) At(row int) int {
	if c.Wide != nil {
		return int(c.Wide[row])
	}
	return int(c.Narrow[row])
}

// PackedTexts holds many short texts end to end.
type PackedTexts struct {
	Bytes []byte
	Ends  []int
}

// At returns a row's text.
func (p PackedTexts) At(row int) []byte {
	if row == 0 {
		return p.Bytes[:p.Ends[0]]
	}
	return p.Bytes[p.Ends[row-1]:p.Ends[row]]
}

// ColumnName is a column's name, or its [NumberedName] if it has none.
func ColumnName(names []string, column int) string {
	if names[column] == "" {
		return NumberedName(names, column)
	}
	return names[column]
}

// NumberedName stands for a column whose name is empty or is not its own, as unnamed#1 and
// age#15 do. In a table with no header it is just the column's number from 1.
func NumberedName(names []string, column int) string {
	number := strconv.Itoa(column + 1)
	if names[column] == "" && !HasHeader(names) {
		return number
	}
	return cmp.Or(names[column], "unnamed") + "#" + number
}

// HasHeader reports whether a table's columns have names. To take constant time it looks only at
// the ends and the middle, since a header's unnamed columns are at its ends.
func HasHeader(names []string) bool {
	return cmp.Or(names[0], names[len(names)/2], names[len(names)-1]) != ""
}

// DistinctColumnNames lists the [ColumnName] of every column of some files, each name once.
func DistinctColumnNames(headers [][]string) []string {
	var names []string
	isListed := map[string]bool{}
	for _, header := range headers {
		for column := range header {
			if name := ColumnName(header, column); !isListed[name] {
				isListed[name] = true
				names = append(names, name)
			}
		}
	}
	return names
}

package fit

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"scorelens/model/detect"
	"scorelens/model/table"
)

const otherTarget = "Give a column of classes as --target"

func (m *measurements) findTarget(target string) (int, error) {
	names := m.table.Columns()
	if column, ok := detect.ColumnIndex(names, target); ok {
		return column, nil
	}
	cause := fmt.Sprintf("there is no single column %.60q", target)
	if target == "" {
		cause = "no column is given to predict"
	}
	const mostListed = 40
	var listed []string
	for column := range min(len(names), mostListed) {
		listed = append(listed, fmt.Sprintf("%.60q", m.nameOf(column)))
	}
	if len(names) > mostListed {
		listed = append(listed, "...")
	}
	remedy := fmt.Sprintf("Give --target a number from 1 to %d or one of: %s", len(names), strings.Join(listed, ", "))
	return 0, &table.Error{File: m.file, Cause: cause, Remedy: remedy}
}

// takeTarget sets the classes and the labels.
func (m *measurements) takeTarget(column int, cells table.Column) error {
	if cells.Err != nil {
		return cells.Err
	}
	faultAt := func(row int, cause, remedy string) error {
		return m.fault(row, column, fmt.Sprintf(cause, cells.Values[cells.Codes.At(row)]), remedy)
	}
	m.classes = classesOf(cells)
	classOf := map[string]int{}
	for class, name := range m.classes {
		classOf[detect.ClassKey(name)] = class
	}

	var labelOf []int // for each code met so far
	m.labels = make([]int, cells.Len)
	for row := range m.labels {
		code := cells.Codes.At(row)
		if code == len(labelOf) { // its first use
			value := cells.Values[code]
			class, isClass := classOf[detect.ClassKey(value)]
			switch number, _ := table.ParseNumber(value); {
			case !utf8.ValidString(value):
				return faultAt(row, "%.60q is not UTF-8 text", "Give the file's --encoding")
			case number != math.Trunc(number):
				return faultAt(row, "%.60q is a quantity, not a class", otherTarget)
			case !isClass && table.IsMissing(value):
				return m.fault(row, column, describeMissing(value), "Fill in the class, or remove the row")
			}
			labelOf = append(labelOf, class)
		}
		m.labels[row] = labelOf[code]
	}

	switch len(m.classes) {
	case 0:
		return m.fault(0, column, fmt.Sprintf("its %d different values cannot be classes", len(cells.Values)), otherTarget)
	case 1:
		return faultAt(0, "every row is of class %.60q", "Give a --target with two classes or more")
	}
	if class := slices.Index(countClasses(m.labels, len(m.classes)), 1); class >= 0 {
		return faultAt(slices.Index(m.labels, class), "class %.60q has only one row, too few to split",
			"Correct or remove the row, add more of its class, or give another --target")
	}
	return nil
}

// classesOf lists a column's classes in sorted order, just as the explorer
// would read them. There are none if it would not take the column as a truth.
func classesOf(cells table.Column) []string {
	preview := table.Preview{Names: []string{"truth"}, Rows: [][]string{cells.Values[:1]}}
	alone := detect.NewTable("", preview, func(int) int { return 0 })
	alone.Add(table.Want{Kind: table.Categories}, cells)
	// With no scores detection fails, but only after it has settled the classes.
	roles, _ := detect.Detect(detect.Request{Flags: detect.Flags{Labels: preview.Names}, Scores: alone, Truth: alone})
	return roles.TruthValues
}

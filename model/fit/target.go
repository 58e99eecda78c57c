package fit

import (
	"fmt"
	"math"
	"slices"
	"unicode/utf8"

	"scorelens/model/detect"
	"scorelens/model/table"
)

const otherTarget = "Give a column of classes as --target"

// takeTarget sets the classes and the labels.
func (m *measurements) takeTarget(column int, cells table.Column) error {
	if cells.Err != nil {
		return cells.Err
	}
	faultAt := func(row int, cause, remedy string) error {
		return m.fault(row, column, fmt.Sprintf(cause, cells.Values[cells.Codes.At(row)]), remedy)
	}
	var marks detect.Marks
	m.classes, marks = detect.Classes(&cells)
	m.labels = make([]int, cells.Len)
	met := 0 // codes count up in order of first use
	for row := range m.labels {
		if m.labels[row] = int(marks.At(row)); cells.Codes.At(row) < met {
			continue
		}
		value := cells.Values[met]
		switch number, _ := table.ParseNumber(value); {
		case !utf8.ValidString(value):
			return faultAt(row, "%.60q is not UTF-8 text", "Give the file's --encoding")
		case number != math.Trunc(number):
			return faultAt(row, "%.60q is a quantity, not a class", otherTarget)
		case m.labels[row] == detect.Missing:
			return m.fault(row, column, describeMissing(value), "Fill in the class, or remove the row")
		}
		met++
	}

	switch {
	case len(m.classes) > detect.MaxClasses:
		return m.fault(0, column, fmt.Sprintf("its %d different values cannot be classes", len(m.classes)), otherTarget)
	case len(m.classes) == 1:
		return faultAt(0, "every row is of class %.60q", "Give a --target with two classes or more")
	}
	if class := slices.Index(countClasses(m.labels, len(m.classes)), 1); class >= 0 {
		return faultAt(slices.Index(m.labels, class), "class %.60q has only one row, too few to split",
			"Correct or remove the row, add more of its class, or give another --target")
	}
	return nil
}

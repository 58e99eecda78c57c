package detect

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"scorelens/model/table"
)

// labels is a column's cells as classes.
type labels struct {
	Marks
	column *column
	values []string       // each code's cell
	names  []string       // in sorted order, as first spelled
	index  map[string]int // by key
}

// ClassKey is the same for all spellings of one label: whatever its letter
// case and outer spaces, and for 1, 1.0 and +1.
func ClassKey(label string) string {
	const exactBelow = 1 << 53
	label = strings.TrimSpace(label)
	if label != "" && strings.Contains("+-.0123456789", label[:1]) {
		if number, ok := table.ParseNumber(label); ok && max(number, -number) < exactBelow {
			return strconv.FormatFloat(number+0, 'f', -1, 64) // adding 0 drops the sign of -0
		}
	}
	return strings.ToLower(label)
}

func isNumber(label string) bool {
	_, ok := table.ParseNumber(label)
	return ok
}

// encode gives each distinct cell a code.
func encode(cells []string) *table.Column {
	encoded := &table.Column{Len: len(cells), Codes: table.Codes{Wide: make([]uint32, len(cells))}}
	codes := map[string]uint32{}
	for row, cell := range cells {
		code, ok := codes[cell]
		if !ok {
			code = uint32(len(encoded.Values))
			codes[cell], encoded.Values = code, append(encoded.Values, cell)
		}
		encoded.Codes.Wide[row] = code
	}
	return encoded
}

// Classes reads a whole column as the truth is read: its classes in sorted
// order, and each row's class or [Missing].
func Classes(cells *table.Column) ([]string, Marks) {
	l := newLabels(nil, cells, false)
	return l.names, l.Marks
}

func labelsOfCells(c *column, cells []string) *labels { return newLabels(c, encode(cells), false) }

// newLabels merges the spellings of each class. "None" is missing, unless
// keepsNone or the other values say that it is a class.
func newLabels(c *column, cells *table.Column, keepsNone bool) *labels {
	l := &labels{Marks: Marks{Codes: cells.Codes, Rows: cells.Len}, column: c, values: cells.Values}
	names := distinct(filter(cells.Values, func(value string) bool { return !table.IsMissing(value) }))
	if none := slices.IndexFunc(cells.Values, isNone); none >= 0 && (keepsNone || isClassBeside(cells.Values[none], names)) {
		names = distinct(append(names, cells.Values[none]))
	}
	l.names = sorted(names)
	l.index = indexClasses(l.names)
	l.ClassOf = make([]int32, len(cells.Values))
	for code, value := range cells.Values {
		l.ClassOf[code] = int32(l.find(value))
	}
	return l
}

// isClassBeside takes "None" beside one other word, and "none", which is not
// how Python writes a missing value, beside such as mild and severe too.
func isClassBeside(none string, others []string) bool {
	if len(others) == 0 || slices.ContainsFunc(others, isNumber) {
		return false
	}
	_, isPair := conventionalPositive(others)
	return len(others) == 1 || none == "none" && !isPair
}

func isNone(label string) bool { return strings.EqualFold(label, "none") }

// distinct keeps the first spelling of each class.
func distinct(names []string) []string {
	isSeen := make(map[string]bool, len(names))
	return filter(names, func(name string) bool {
		key := ClassKey(name)
		isNew := !isSeen[key]
		isSeen[key] = true
		return isNew
	})
}

// sorted orders names as numbers when they all are, else by code point.
func sorted(names []string) []string {
	type numbered struct {
		number float64
		name   string
	}
	pairs := make([]numbered, len(names))
	for i, name := range names {
		number, ok := table.ParseNumber(name)
		if !ok {
			return slices.Sorted(slices.Values(names))
		}
		pairs[i] = numbered{number, name}
	}
	slices.SortFunc(pairs, func(a, b numbered) int {
		if a.number != b.number {
			return cmp.Compare(a.number, b.number)
		}
		return strings.Compare(a.name, b.name)
	})
	return mapped(pairs, func(pair numbered) string { return pair.name })
}

func indexClasses(names []string) map[string]int {
	index := make(map[string]int, len(names))
	for i, name := range names {
		index[ClassKey(name)] = i
	}
	return index
}

func withoutClasses(classes, others []string) []string {
	index := indexClasses(others)
	return filter(classes, func(class string) bool {
		_, isOther := index[ClassKey(class)]
		return !isOther
	})
}

// find returns a label's class, or Missing.
func (l *labels) find(label string) int {
	if class, ok := l.index[ClassKey(label)]; ok {
		return class
	}
	return Missing
}

func (l *labels) has(label string) bool { return l.find(label) != Missing }

// marks renumbers the classes by their names.
func (l *labels) marks(classOf func(name string) int32) Marks {
	marks := Marks{Codes: l.Codes, Rows: l.Rows, ClassOf: make([]int32, len(l.ClassOf))}
	for code, class := range l.ClassOf {
		marks.ClassOf[code] = Missing
		if class != Missing {
			marks.ClassOf[code] = classOf(l.names[class])
		}
	}
	return marks
}

// among numbers the rows by a list that holds all their classes.
func (l *labels) among(classes []string) Marks {
	index := indexClasses(classes)
	return l.marks(func(name string) int32 { return int32(index[ClassKey(name)]) })
}

// against marks one class as positive.
func (l *labels) against(positive string) Marks {
	key := ClassKey(positive)
	return l.marks(func(name string) int32 {
		if ClassKey(name) == key {
			return 1
		}
		return 0
	})
}

// sizes counts each class's rows, or sums their counts if there are any.
func (l *labels) sizes(counts []float64) []float64 {
	sizes := make([]float64, len(l.names))
	for row := range l.Rows {
		switch class := l.At(row); {
		case class == Missing:
		case row >= len(counts):
			sizes[class]++
		case counts[row] > 0:
			sizes[class] += counts[row]
		}
	}
	return sizes
}

func (l *labels) firstRow(class int) int {
	for row := range l.Rows {
		if int(l.At(row)) == class {
			return row
		}
	}
	return 0
}

// isTwoValued allows a stray third value beside a conventional pair, so that
// one bad cell does not hand the truth to another column.
func (l *labels) isTwoValued() bool {
	if len(l.names) != 3 {
		return len(l.names) == 2
	}
	if all(l.names, isNumber) && !l.areFlagsMostly() {
		return false
	}
	for skipped := range l.names {
		if _, ok := conventionalPositive(slices.Delete(slices.Clone(l.names), skipped, skipped+1)); ok {
			return true
		}
	}
	return false
}

// areFlagsMostly tells 0 and 1 with a few strays from three classes 0, 1 and 2.
func (l *labels) areFlagsMostly() bool {
	const strayShare = 0.05
	return slices.Min(l.sizes(nil)) <= max(1, strayShare*float64(l.Rows))
}

// areFractions says that the column measures something. A stray 0.5 among labels does not.
func (l *labels) areFractions() bool {
	fractions := filter(l.names, func(name string) bool {
		number, ok := table.ParseNumber(name)
		return ok && isFraction(number)
	})
	return 2*len(fractions) >= len(l.names) && len(fractions) > 0
}

// dividesLike says that two columns put the rows in the same sets.
func (l *labels) dividesLike(other *labels) bool {
	if len(l.names) != len(other.names) {
		return false
	}
	partner := slices.Repeat([]int32{Missing}, len(l.names))
	for row := range min(l.Rows, other.Rows) {
		switch mine, theirs := l.At(row), other.At(row); {
		case mine == Missing || theirs == Missing:
		case partner[mine] == Missing:
			partner[mine] = theirs
		case partner[mine] != theirs:
			return false
		}
	}
	return true
}

// check refuses labels that cannot be used.
func (l *labels) check(flag string) error {
	switch err := l.column.fault(table.Categories); {
	case err != nil:
		return err
	case len(l.names) == 0:
		return l.column.error("every value is missing", fmt.Sprintf("Name another column with --%s", flag))
	case len(l.names) > MaxClasses:
		return tooManyClasses(l.column, len(l.names), flag)
	}
	return nil
}

package detect

import (
	"slices"
	"strconv"
	"strings"

	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/message"
	"scorelens/model/table"
)

// labels is a column's cells as classes.
type labels struct {
	RowClasses
	column *column
	values []string       // each code's cell
	names  []string       // in sorted order, as the file first writes them
	index  map[string]int // by [ClassKey]
}

// ClassKey is the same for every way of writing one label. It ignores letter case and
// outer spaces, and treats 1, 1.0, +1 and tensor(1) alike.
func ClassKey(label string) string {
	const maxExactInteger = 1 << 53
	label = strings.TrimSpace(label)
	if label != "" && (strings.Contains("+-.0123456789", label[:1]) || strings.HasSuffix(label, ")")) {
		if number, ok := table.ParseNumber(label); ok && max(number, -number) < maxExactInteger {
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
func encode(cells []string) *model.Column {
	encoded := &model.Column{Len: len(cells), Codes: model.Codes{Wide: make([]uint32, len(cells))}}
	codes := map[string]uint32{}
	for row, cell := range cells {
		code, ok := codes[cell]
		if !ok {
			code = uint32(len(encoded.Values))
			codes[cell] = code
			encoded.Values = append(encoded.Values, cell)
		}
		encoded.Codes.Wide[row] = code
	}
	return encoded
}

// Classes reads a whole column as the truth is read: its classes in sorted
// order, and each row's class or [Missing].
func Classes(cells *model.Column) ([]string, RowClasses) {
	l := newLabels(nil, cells, false)
	return l.names, l.RowClasses
}

func labelsOfCells(c *column, cells []string) *labels { return newLabels(c, encode(cells), false) }

// newLabels merges the cells that have the same [ClassKey]. "None" is a missing value,
// unless keepsNone is set or the other values show that it is a class.
func newLabels(c *column, cells *model.Column, keepsNone bool) *labels {
	l := &labels{RowClasses: RowClasses{Codes: cells.Codes, Rows: cells.Len}, column: c, values: cells.Values}
	names := distinct(filter(cells.Values, func(value string) bool { return !isMissingLabel(value) }))
	none := slices.IndexFunc(cells.Values, isNone)
	if none >= 0 && (keepsNone || isNoneAClass(cells.Values[none], names)) {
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

// isNoneAClass reports whether "None" is a class and not a missing value. It is when there
// is just one other word. Lower-case "none", which is not how Python writes a missing
// value, is also a class beside words such as mild and severe.
func isNoneAClass(none string, others []string) bool {
	if len(others) == 0 || slices.ContainsFunc(others, isNumber) {
		return false
	}
	_, isPair := conventionalPositive(others)
	return len(others) == 1 || none == "none" && !isPair
}

func isNone(label string) bool { return strings.EqualFold(label, "none") }

// distinct keeps the first name of each class.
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
	return mapped(sortedOrder(names), func(i uint32) string { return names[i] })
}

// sortedOrder returns the indexes of names in the order of [sorted].
func sortedOrder(names []string) []uint32 {
	negated := make([]float64, len(names)) // all 0 unless every name is a number
	for i, name := range names {
		number, ok := table.ParseNumber(name)
		if !ok {
			clear(negated)
			break
		}
		negated[i] = -number
	}
	order := metrics.Descending(negated)
	// Names that tie as numbers go by code point.
	for from, to := 0, 0; from < len(order); from = to {
		for to < len(order) && negated[order[to]] == negated[order[from]] {
			to++
		}
		slices.SortFunc(order[from:to], func(a, b uint32) int { return strings.Compare(names[a], names[b]) })
	}
	return order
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

// renumbered renumbers the classes by their names.
func (l *labels) renumbered(classOf func(name string) int32) RowClasses {
	marks := RowClasses{Codes: l.Codes, Rows: l.Rows, ClassOf: make([]int32, len(l.ClassOf))}
	for code, class := range l.ClassOf {
		marks.ClassOf[code] = Missing
		if class != Missing {
			marks.ClassOf[code] = classOf(l.names[class])
		}
	}
	return marks
}

// indexedBy gives each row its class's index in a list, which must hold every class.
func (l *labels) indexedBy(classes []string) RowClasses {
	index := indexClasses(classes)
	return l.renumbered(func(name string) int32 { return int32(index[ClassKey(name)]) })
}

// oneVsRest numbers the rows of some classes 1, and the rest 0.
func (l *labels) oneVsRest(positives ...string) RowClasses {
	index := indexClasses(positives)
	return l.renumbered(func(name string) int32 {
		if _, isPositive := index[ClassKey(name)]; isPositive {
			return 1
		}
		return 0
	})
}

// stemKey is the stem of the column's name, if the labels come from a column.
func (l *labels) stemKey() string {
	if l.column == nil {
		return ""
	}
	return l.column.name().stemKey()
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

// isTwoValued reports whether there are two classes. It allows a third value beside a
// conventional pair, so that one bad cell does not make another column the truth.
func (l *labels) isTwoValued() bool {
	if len(l.names) != 3 {
		return len(l.names) == 2
	}
	hasMiddle := slices.ContainsFunc(middleLabels, l.has)
	if (hasMiddle || all(l.names, isNumber)) && !l.hasRareClass() {
		return false
	}
	for skipped := range l.names {
		if _, ok := conventionalPositive(slices.Delete(slices.Clone(l.names), skipped, skipped+1)); ok {
			return true
		}
	}
	return false
}

// hasRareClass distinguishes 0 and 1 with a few bad cells from three classes 0, 1 and 2.
func (l *labels) hasRareClass() bool {
	const rareShare = 0.05
	return slices.Min(l.sizes(nil)) <= max(1, rareShare*float64(l.Rows))
}

// areFractions reports whether at least half of the distinct values are non-integers. So
// one 0.5 among labels does not make a column continuous.
func (l *labels) areFractions() bool {
	fractions := filter(l.names, func(name string) bool {
		number, ok := table.ParseNumber(name)
		return ok && isFraction(number)
	})
	return 2*len(fractions) >= len(l.names) && len(fractions) > 0
}

// partitionsLike reports whether two columns divide the rows into the same sets.
func (l *labels) partitionsLike(other *labels) bool {
	if len(l.names) != len(other.names) {
		return false
	}
	partner := slices.Repeat([]int32{Missing}, len(l.names))
	for row := range min(l.Rows, other.Rows) {
		switch class, otherClass := l.At(row), other.At(row); {
		case class == Missing || otherClass == Missing:
		case partner[class] == Missing:
			partner[class] = otherClass
		case partner[class] != otherClass:
			return false
		}
	}
	return true
}

// validate returns an error if the labels cannot be used. The flag is the one that would
// name another column.
func (l *labels) validate(flag string) error {
	switch err := l.column.readError(model.Categories); {
	case err != nil:
		return err
	case len(l.names) == 0:
		return l.column.error(message.AllClassesMissing(flag))
	case len(l.names) > MaxClasses:
		return l.column.error(message.ClassLimitExceeded(len(l.names), MaxClasses, flag))
	}
	return nil
}

// ignoreIndex is the label that PyTorch and Hugging Face give to a row that has none.
const ignoreIndex = -100

func isMissingLabel(cell string) bool {
	return table.IsMissing(cell) || strings.HasPrefix(cell, "-100") && ClassKey(cell) == strconv.Itoa(ignoreIndex)
}

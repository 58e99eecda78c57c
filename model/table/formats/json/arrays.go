package json

import (
	"context"
	"slices"
	"strings"

	"scorelens/model/message"
	"scorelens/model/table/part"
)

// addArrays finds the table among the arrays in or below an object.
func (l *layoutFinder) addArrays(ctx context.Context, object *sequence) error {
	below := l.arraysBelow(object)
	if len(below) == 0 {
		return nil
	}
	if l.sheet != "" {
		l.acceptSheet()
		if slices.ContainsFunc(object.arrays(), func(q *sequence) bool { return q.path == l.sheet }) {
			below = l.columnsOf(object)
		}
		return l.chooseArrays(ctx, object, below)
	}
	largest := longestOf(below)
	// A short array is a setting, unless it is named as the largest is, and so may be a small group.
	isLong := func(q *sequence) bool {
		return q.count > min(fewItems, largest.count/4) || q.count > 0 && q.name == largest.name
	}
	holders := filter(l.findHolders(object), func(q *sequence) bool { return slices.ContainsFunc(q.arrays(), isLong) })
	switch {
	case len(holders) == 0:
		return part.ErrNoRows
	case len(holders) == 1 && holders[0] != object:
		return l.addTable(ctx, holders[0])
	case len(holders) == 1:
		return l.stackOrChoose(ctx, object, l.columnsOf(object))
	case all(holders, func(q *sequence) bool { return len(filter(q.arrays(), isLong)) == 1 }):
		// Arrays that are each alone in an object, as in {"a": {"rows": [...]}, "b": ...}, count as siblings.
		return l.stackOrChoose(ctx, object, filter(below, isLong))
	}
	tables := make([]message.NamedArray, len(holders))
	for i, holder := range holders {
		tables[i] = message.NamedArray{Name: holder.path, Rows: longest(holder.arrays())}
	}
	return message.WhichArrays(l.in.Name, tables)
}

// findHolders returns the outermost objects whose own arrays could be a table,
// rather than short lists beside a table that lies deeper.
func (l *layoutFinder) findHolders(object *sequence) (holders []*sequence) {
	most := longest(l.arraysBelow(object))
	couldBeTable := func(q *sequence) bool {
		return q.count*2 > most || q.count > fewItems && (q.isRecordList() || q.hasEqualSibling())
	}
	if slices.ContainsFunc(object.arrays(), couldBeTable) {
		return []*sequence{object}
	}
	for _, member := range object.members {
		if member.opener == '{' {
			holders = append(holders, l.findHolders(member)...)
		}
	}
	return holders
}

// columnsOf returns an object's own arrays, and the deeper ones that are as long
// as one of its columns, as in {"label": [...], "scores": {"a": [...], "b": [...]}}.
func (l *layoutFinder) columnsOf(object *sequence) []*sequence {
	isColumnLength := columnLengths(object.arrays())
	most := longest(object.arrays())
	return filter(l.arraysBelow(object), func(q *sequence) bool {
		return q.parent == object || q.count == most && isColumnLength[most]
	})
}

// stackOrChoose puts sibling arrays one below another if they are groups or classes, and otherwise side by side.
func (l *layoutFinder) stackOrChoose(ctx context.Context, object *sequence, arrays []*sequence) error {
	arrays = filter(arrays, func(q *sequence) bool { return q.count > 0 })
	if groups := l.findRecordGroups(arrays); groups != nil {
		return l.addRecordGroups(ctx, groups)
	}
	if classes := l.findClassLists(arrays); classes != nil {
		keys := distinctKeys(classes)
		l.addKeyColumn("label", classes, func(i int) string { return keys[i] })
		return l.addGroup(ctx, &rowSplitter{name: "score"}, 0, classes...)
	}
	return l.chooseArrays(ctx, object, arrays)
}

// chooseArrays takes an array for each column, or one array that holds the rows.
func (l *layoutFinder) chooseArrays(ctx context.Context, object *sequence, arrays []*sequence) error {
	candidates := make([]part.Array, len(arrays))
	isColumnLength := columnLengths(arrays)
	for i, q := range arrays {
		candidates[i] = part.Array{Name: q.path, Rows: q.count, IsTable: !isColumnLength[q.count]}
	}
	chosen, err := part.ChooseArrays(l.in.Name, candidates, l.sheet)
	if err != nil {
		return err
	}
	if len(chosen) == 1 {
		return l.addRows(ctx, arrays[chosen[0]])
	}
	for _, i := range chosen {
		if err := l.addColumn(ctx, arrays[i], strings.TrimPrefix(arrays[i].path, object.pathPrefix()), 0); err != nil {
			return err
		}
	}
	return nil
}

// columnLengths marks the lengths of the arrays that hold no records. A list of
// records of such a length is some columns beside them, and any other is a whole table.
func columnLengths(arrays []*sequence) map[int]bool {
	isColumnLength := map[int]bool{}
	for _, q := range arrays {
		isColumnLength[q.count] = isColumnLength[q.count] || !q.isRecordList()
	}
	return isColumnLength
}

// longestOf needs at least one sequence.
func longestOf(sequences []*sequence) *sequence {
	return slices.MaxFunc(sequences, func(a, b *sequence) int { return a.count - b.count })
}

// longest is the most items in any of some sequences.
func longest(sequences []*sequence) int {
	if len(sequences) == 0 {
		return 0
	}
	return longestOf(sequences).count
}

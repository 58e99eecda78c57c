package load

import (
	"math"
	"slices"

	"scorelens/model"
	"scorelens/model/detect"
	"scorelens/model/format"
	"scorelens/model/grouping"
	"scorelens/model/message"
	"scorelens/model/table"
	"scorelens/model/table/seq"
)

// groupColumn is a column to group by, on a block's rows.
type groupColumn struct {
	detect.GroupColumn
	byValue *model.Groups // nil if the column is binned
	numbers []float64
	// divide bins some of the numbers. The first dataset that needs it fixes its bounds or period.
	divide func(numbers []float64) *model.Groups
}

// distributeRegroup leaves each table the columns to regroup by that it has. One that has none borrows its groups.
func distributeRegroup(tables []*tableImporter, values []string) {
	if values == nil {
		return
	}
	for _, t := range tables {
		t.options.Regroup = slices.DeleteFunc(slices.Clone(values), func(value string) bool {
			has := func(other *tableImporter) bool { return other.hasColumn(message.FlagGroup, value) }
			return !has(t) && slices.ContainsFunc(tables, has)
		})
	}
}

func (b *block) takeGroups() {
	var (
		columns []*groupColumn
		names   []string
	)
	for _, g := range b.roles.Groups {
		column := &groupColumn{GroupColumn: g, numbers: gather(g.Numbers, b.rowsIn(g.Table), math.NaN())}
		if g.ByValue != nil {
			column.byValue = b.groupsOf(inNaturalOrder(g.ByValue))
		}
		columns = append(columns, column)
		names = append(names, g.Name)
	}
	if columns != nil {
		isGiven := b.options.Groups != nil || b.options.Regroup != nil
		b.groups = optionalColumn[[]*groupColumn]{columns, message.CrossedColumns(names), b.tableImporter, isGiven}
	}
}

// inNaturalOrder puts step_2 before step_10. Names that are all numbers are in order already.
func inNaturalOrder(g *detect.Grouping) *detect.Grouping {
	isText := func(name string) bool {
		_, isNumber := table.ParseNumber(name)
		return !isNumber
	}
	if !slices.ContainsFunc(g.Names, isText) {
		return g
	}
	order := seq.Indexes(len(g.Names))
	format.SortNaturally(order, func(i int) string { return g.Names[i] })
	sorted := *g
	sorted.Names = make([]string, len(order))
	placeOf := make([]int32, len(order))
	for place, i := range order {
		sorted.Names[place] = g.Names[i]
		placeOf[i] = int32(place)
	}
	sorted.ClassOf = make([]int32, len(g.ClassOf))
	for code, class := range g.ClassOf {
		sorted.ClassOf[code] = placeOf[class]
	}
	return &sorted
}

// borrowGroups takes another block's columns if they outrank its own, or are its own and more.
func (b *block) borrowGroups(other *block, partners func() []uint32) {
	isOnlyHere := func(c *groupColumn) bool { return other.groupColumnLike(c) == nil }
	hasMore := len(other.groups.values) > len(b.groups.values) && !slices.ContainsFunc(b.groups.values, isOnlyHere)
	if !hasMore && !other.groups.outranks(b.groups) {
		return
	}
	rows := partners()
	b.groups = other.groups
	b.groups.values = nil
	for _, c := range other.groups.values {
		b.groups.values = append(b.groups.values, &groupColumn{
			GroupColumn: c.GroupColumn, byValue: groupsAt(c.byValue, rows), numbers: gather(c.numbers, rows, math.NaN()),
		})
	}
}

// groupColumnLike returns the block's column that has the same name and bins as another, or nil.
func (b *block) groupColumnLike(other *groupColumn) *groupColumn {
	for _, c := range b.groups.values {
		if c.Name == other.Name && c.Bins == other.Bins && c.IsTime == other.IsTime {
			return c
		}
	}
	return nil
}

// groupsOn divides some of the block's rows, or all of them for nil. A block that pairs
// with the first takes its ranges and periods from it. It returns nil if there are no groups.
func (b *block) groupsOn(rows []uint32) *model.Groups {
	var crossed *model.Groups
	for _, c := range b.groups.values {
		if first := b.pairing.first.groupColumnLike(c); first != nil && b.isPaired() {
			c.divide = first.divide
		}
		if crossed == nil {
			crossed = c.groupsOn(rows)
		} else {
			crossed = grouping.Cross(crossed, c.groupsOn(rows))
		}
	}
	return crossed
}

func (c *groupColumn) groupsOn(rows []uint32) *model.Groups {
	if c.byValue != nil {
		return groupsAt(c.byValue, rows)
	}
	kept := gather(c.numbers, rows, math.NaN())
	switch {
	case c.divide != nil:
	case c.IsTime:
		period := c.Bins.Period
		if c.NeedsPeriod {
			period = grouping.SuitablePeriod(kept)
		}
		c.divide = func(times []float64) *model.Groups { return grouping.ByPeriod(times, period) }
	default:
		bounds := grouping.Bounds(kept, c.Bins.Ranges)
		c.divide = func(numbers []float64) *model.Groups { return grouping.ByRanges(numbers, bounds) }
	}
	return c.divide(kept)
}

func (b *block) groupsOf(g *detect.Grouping) *model.Groups {
	rows := b.rowsIn(g.Table)
	groups := &model.Groups{Names: g.Names, Of: decode(g.RowClasses, rows, groupNumber), Kind: g.Kind}
	if rows == nil {
		return groups
	}
	return compacted(groups)
}

func groupNumber(class int32) uint32 {
	if class == detect.Missing {
		return model.NoRow
	}
	return uint32(class)
}

// groupsAt returns the groups of some rows, or all of them, uncopied, for nil.
func groupsAt(groups *model.Groups, rows []uint32) *model.Groups {
	if groups == nil || rows == nil {
		return groups
	}
	return compacted(&model.Groups{Names: groups.Names, Of: gather(groups.Of, rows, model.NoRow), Kind: groups.Kind})
}

// compacted leaves out the groups that have no rows, and puts the rows whose
// group is NoRow in the group without a name.
func compacted(groups *model.Groups) *model.Groups {
	names := groups.Names
	unnamed := slices.Index(names, message.UnnamedGroup)
	if unnamed < 0 {
		unnamed = len(names)
		names = append(slices.Clip(names), message.UnnamedGroup)
	}
	hasRows := make([]bool, len(names))
	for _, group := range groups.Of {
		if group == model.NoRow {
			group = uint32(unnamed)
		}
		hasRows[group] = true
	}
	result := &model.Groups{Kind: groups.Kind}
	renumbered := make([]uint32, len(names))
	for group, name := range names {
		renumbered[group] = uint32(len(result.Names))
		if hasRows[group] {
			result.Names = append(result.Names, name)
		}
	}
	result.Of = gather(renumbered, groups.Of, renumbered[unnamed])
	return result
}

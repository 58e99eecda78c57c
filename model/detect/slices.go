package detect

import (
	"cmp"
	"slices"
)

func filter[T any](items []T, test func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if test(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func mapped[T, U any](items []T, change func(T) U) []U {
	var changed []U
	for _, item := range items {
		changed = append(changed, change(item))
	}
	return changed
}

// areDistinct reports whether no two items are equal.
func areDistinct[T cmp.Ordered](items []T) bool {
	ordered := slices.Clone(items)
	slices.Sort(ordered)
	return len(slices.Compact(ordered)) == len(items)
}

func all[T any](items []T, test func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}

func setOf(columns []*column) map[*column]bool {
	set := make(map[*column]bool, len(columns))
	for _, c := range columns {
		set[c] = true
	}
	return set
}

func without(columns, others []*column) []*column {
	isOther := setOf(others)
	return filter(columns, func(c *column) bool { return !isOther[c] })
}

// inColumnOrder sorts columns as their table has them, and removes duplicates.
func inColumnOrder(columns []*column) []*column {
	byIndex := func(a, b *column) int { return cmp.Compare(a.index, b.index) }
	return slices.Compact(slices.SortedFunc(slices.Values(columns), byIndex))
}

// preferring puts the columns that pass a test first.
func preferring(columns []*column, test func(*column) bool) []*column {
	first := filter(columns, test)
	return append(first, without(columns, first)...)
}

func flatMapped[T, U any](items []T, expand func(T) []U) []U {
	return slices.Concat(mapped(items, expand)...)
}

// groupByKey gathers the columns that have the same key, in the order of their first members.
func groupByKey(columns []*column, key func(*column) string) [][]*column {
	var groups [][]*column
	indexes := map[string]int{}
	for _, c := range columns {
		at, isKnown := indexes[key(c)]
		if !isKnown {
			at = len(groups)
			indexes[key(c)] = at
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], c)
	}
	return groups
}

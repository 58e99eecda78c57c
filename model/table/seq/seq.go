// Package seq holds the small functions for slices and counting that the
// packages under model share.
package seq

import "slices"

// OneIf is 1 for true and 0 for false. It compiles without a branch, which random conditions would mispredict.
func OneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// Count returns how many items pass a test.
func Count[T any](items []T, test func(T) bool) int {
	count := 0
	for _, item := range items {
		count += OneIf(test(item))
	}
	return count
}

// Resize returns n items of unspecified value, in the memory of items if they fit.
func Resize[T any](items []T, n int) []T { return slices.Grow(items[:0], n)[:n] }

// Indexes returns the numbers from 0 to n-1.
func Indexes(n int) []int {
	indexes := make([]int, n)
	for i := range indexes {
		indexes[i] = i
	}
	return indexes
}

// LastAtMost returns the index of the last of some ascending numbers that is at most n, or -1.
func LastAtMost(ascending []int, n int) int {
	i, isFound := slices.BinarySearch(ascending, n)
	if isFound {
		return i
	}
	return i - 1
}

// Strings copies each cell into a string.
func Strings(cells [][]byte) []string {
	texts := make([]string, len(cells))
	for i, cell := range cells {
		texts[i] = string(cell)
	}
	return texts
}

// HasPrefix reports whether data starts with prefix.
func HasPrefix(data []byte, prefix string) bool {
	return len(data) >= len(prefix) && string(data[:len(prefix)]) == prefix
}

package format

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

var numberInName = regexp.MustCompile(`0\.\d+|\d+`)

// SortNaturally puts step_2 before step_10, and lr=0.05 before lr=0.1.
func SortNaturally[T any](items []T, nameOf func(T) string) {
	const width = 20
	keys := make(map[string]string, len(items))
	for _, item := range items {
		keys[nameOf(item)] = numberInName.ReplaceAllStringFunc(nameOf(item), func(number string) string {
			whole, _, _ := strings.Cut(number, ".")
			return strings.Repeat("0", max(0, width-len(whole))) + number
		})
	}
	slices.SortFunc(items, func(a, b T) int {
		return cmp.Or(strings.Compare(keys[nameOf(a)], keys[nameOf(b)]), strings.Compare(nameOf(a), nameOf(b)))
	})
}

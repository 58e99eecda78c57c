package format

import (
	"slices"
	"strings"
)

// Nearest returns the few names that a mistyped one may stand for, the likeliest
// first: those within a slip or two of it, and then those that hold it or are in it.
func Nearest(typed string, names []string) []string {
	const most, minPart = 3, 3
	typed = strings.ToLower(typed)
	letters := []rune(typed)
	allowed := min((len(letters)+2)/4, 3)
	byDistance := make([][]string, allowed+2)
	for _, name := range names {
		lower := strings.ToLower(name)
		distance := editDistance(letters, []rune(lower), allowed+1)
		overlaps := strings.Contains(lower, typed) || len(lower) >= minPart && strings.Contains(typed, lower)
		if distance <= allowed || overlaps && len(letters) > 1 {
			byDistance[distance] = append(byDistance[distance], name)
		}
	}
	nearest := slices.Concat(byDistance...)
	return nearest[:min(most, len(nearest))]
}

// IsOneSlipApart reports whether two texts differ, apart from their case, by at most one
// letter that is added, removed or replaced, or by two neighbours that are swapped.
func IsOneSlipApart(a, b string) bool {
	return editDistance([]rune(strings.ToLower(a)), []rune(strings.ToLower(b)), 2) <= 1
}

// editDistance counts the letters to add, remove, replace or swap with a neighbour, up to a limit.
func editDistance(a, b []rune, limit int) int {
	if max(len(a)-len(b), len(b)-len(a)) >= limit {
		return limit
	}
	older, previous, current := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range previous {
		previous[j] = j
	}
	for i := range a {
		current[0] = i + 1
		for j := range b {
			replaced := previous[j]
			if a[i] != b[j] {
				replaced++
			}
			current[j+1] = min(replaced, previous[j+1]+1, current[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				current[j+1] = min(current[j+1], older[j-1]+1)
			}
		}
		older, previous, current = previous, current, older
	}
	return min(previous[len(b)], limit)
}

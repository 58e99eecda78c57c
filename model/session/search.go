package session

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"scorelens/model"
)

// Search is text to find in any cell of a row, in any letter case. It narrows
// a list of rows, and changes no metric.
type Search string

// Match reports, for each row of a dataset, whether the text is in the row's
// cells or in those that the truth file has for it. It returns nil for an empty search.
func (s Search) Match(ctx context.Context, data *model.Dataset) ([]bool, error) {
	text := []byte(strings.ToLower(strings.TrimSpace(string(s))))
	if len(text) == 0 {
		return nil, nil
	}
	matches := make([]bool, data.Rows)
	for _, file := range data.Files() {
		found, err := findIn(ctx, file.Source, file.End(), text)
		if err != nil {
			return nil, err
		}
		for row := range matches {
			if at := file.Row(row); at >= 0 && found[at] {
				matches[row] = true
			}
		}
	}
	return matches, nil
}

// findIn searches the first n rows of a source.
func findIn(ctx context.Context, source model.RowSource, n int, lowerCase []byte) ([]bool, error) {
	mayBeUpperCase := func(b byte) bool { return b >= utf8.RuneSelf || b >= 'A' && b <= 'Z' }
	holdsText := func(cell []byte) bool {
		return bytes.Contains(cell, lowerCase) ||
			slices.ContainsFunc(cell, mayBeUpperCase) && bytes.Contains(bytes.ToLower(cell), lowerCase)
	}
	found := make([]bool, n)
	width := len(source.Columns())
	err := source.Scan(ctx, func(_, first int, cells [][]byte) error {
		for row := first; len(cells) > 0 && row < n; row++ {
			found[row] = slices.ContainsFunc(cells[:width], holdsText)
			cells = cells[width:]
		}
		return nil
	})
	return found, err
}

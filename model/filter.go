package model

import (
	"bytes"
	"context"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// matching marks the source's rows that match a filter; nil if it is empty.
func (d *Dataset) matching(ctx context.Context, filter string) ([]bool, error) {
	if filter = strings.TrimSpace(filter); filter == "" {
		return nil, nil
	}
	columns := d.Source.Columns()
	matches, test := make([]bool, d.SourceRow(d.Rows-1)+1), parseFilter(filter, columns)
	err := d.Source.Scan(ctx, func(first int, cells [][]byte) error {
		for row := first; len(cells) > 0 && row < len(matches); row, cells = row+1, cells[len(columns):] {
			matches[row] = test(cells[:len(columns)])
		}
		return nil
	})
	return matches, err
}

// parseFilter reads COLUMN=TEXT, COLUMN<NUMBER or COLUMN>NUMBER. Anything
// else is text to look for in every cell. Letter case never matters.
func parseFilter(filter string, columns []string) func(row [][]byte) bool {
	if at := strings.IndexAny(filter, "=<>"); at > 0 {
		name, value := strings.TrimSpace(filter[:at]), strings.TrimSpace(filter[at+1:])
		column := slices.IndexFunc(columns, func(column string) bool { return strings.EqualFold(column, name) })
		if wanted := []byte(value); column >= 0 && filter[at] == '=' {
			return func(row [][]byte) bool { return bytes.EqualFold(row[column], wanted) }
		}
		value, orEqual := strings.CutPrefix(value, "=")
		if limit, err := ParseThreshold(value); column >= 0 && err == nil {
			return func(row [][]byte) bool {
				number, err := strconv.ParseFloat(string(row[column]), 64)
				return err == nil && (filter[at] == '<' && number < limit || filter[at] == '>' && number > limit || orEqual && number == limit)
			}
		}
	}
	wanted := []byte(strings.ToLower(filter))
	isCapital := func(b byte) bool { return b >= utf8.RuneSelf || b >= 'A' && b <= 'Z' }
	return func(row [][]byte) bool {
		return slices.ContainsFunc(row, func(cell []byte) bool {
			return bytes.Contains(cell, wanted) || slices.ContainsFunc(cell, isCapital) && bytes.Contains(bytes.ToLower(cell), wanted)
		})
	}
}

// Package filter reads what a user types to narrow a list of rows.
package filter

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"scorelens/model/table"
)

// Parse reads COLUMN=TEXT, COLUMN<NUMBER or COLUMN>NUMBER. Anything
// else is text to look for in every cell. Letter case never matters. An empty
// filter gives nil.
func Parse(filter string, columns []string) func(row [][]byte) bool {
	if filter = strings.TrimSpace(filter); filter == "" {
		return nil
	}
	if at := strings.IndexAny(filter, "=<>"); at > 0 {
		name, value := strings.TrimSpace(filter[:at]), strings.TrimSpace(filter[at+1:])
		column := slices.IndexFunc(columns, func(column string) bool { return strings.EqualFold(column, name) })
		if wanted := []byte(value); column >= 0 && filter[at] == '=' {
			return func(row [][]byte) bool { return bytes.EqualFold(row[column], wanted) }
		}
		value, orEqual := strings.CutPrefix(value, "=")
		if limit, isNumber := table.ParseNumber(strings.TrimSpace(value)); column >= 0 && isNumber {
			return func(row [][]byte) bool {
				number, isNumber := table.ParseNumber(string(row[column]))
				return isNumber && (filter[at] == '<' && number < limit || filter[at] == '>' && number > limit || orEqual && number == limit)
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

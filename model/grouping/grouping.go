// Package grouping divides rows into groups: by ranges of a number, by periods
// of time, and by two divisions crossed.
package grouping

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"scorelens/model"
	"scorelens/model/message"
)

// MaxRanges is the most ranges that may be asked for.
const MaxRanges = 1000

// Bins says how to bin a column. With neither field set, each value is a group.
type Bins struct {
	Ranges int
	Period model.Period
}

// Cut splits COL:N or COL:day. If the text ends otherwise, it is returned whole.
func Cut(text string) (column string, bins Bins) {
	column, suffix, _ := CutSuffix(text)
	if period := model.Period(strings.ToLower(suffix)); slices.Contains(model.Periods, period) {
		return column, Bins{Period: period}
	}
	if ranges, err := strconv.Atoi(suffix); err == nil && ranges >= 2 && ranges <= MaxRanges {
		return column, Bins{Ranges: ranges}
	}
	return text, Bins{}
}

// CutSuffix splits a text at its last colon.
func CutSuffix(text string) (before, after string, isFound bool) {
	colon := strings.LastIndexByte(text, ':')
	if colon < 0 {
		return text, "", false
	}
	return text[:colon], text[colon+1:], true
}

// Of writes a column with its bins, as [Cut] reads them.
func (b Bins) Of(column string) string {
	switch {
	case b.Ranges > 0:
		return column + ":" + strconv.Itoa(b.Ranges)
	case b.Period != "":
		return column + ":" + string(b.Period)
	}
	return column
}

// Cross makes a group of each pair of groups that has rows, in the order of the first and then of the second.
func Cross(first, second *model.Groups) *model.Groups {
	crossed := &model.Groups{IsCrossed: true, IsOrdered: first.IsOrdered || second.IsOrdered}
	if first.Kind == model.Splits || second.Kind == model.Splits {
		crossed.Kind = model.Splits
	}
	width := int64(len(second.Names))
	var pairs []int64
	pairs, crossed.Of = indexKeys(len(first.Of), func(row int) int64 {
		return int64(first.Of[row])*width + int64(second.Of[row])
	})
	for _, pair := range pairs {
		crossed.Names = append(crossed.Names, message.CrossedGroup(first.Names[pair/width], second.Names[pair%width]))
	}
	return crossed
}

// indexKeys returns the distinct keys of some rows in ascending order, and each row's index among them.
func indexKeys(rows int, keyOf func(row int) int64) (keys []int64, indexes []uint32) {
	// Most look-ups end in this table, which is several times quicker than the map.
	const tableBits = 12
	var recent [1 << tableBits]struct {
		key     int64
		code    uint32
		isKnown bool
	}
	const hashFactor = 0x9e3779b97f4a7c15 // Fibonacci hashing
	codes := map[int64]uint32{}
	indexes = make([]uint32, rows)
	for row := range indexes {
		key := keyOf(row)
		entry := &recent[uint64(key)*hashFactor>>(64-tableBits)]
		if !entry.isKnown || entry.key != key {
			code, isKnown := codes[key]
			if !isKnown {
				code = uint32(len(codes))
				codes[key] = code
			}
			entry.key, entry.code, entry.isKnown = key, code, true
		}
		indexes[row] = entry.code
	}
	keys = slices.Sorted(maps.Keys(codes))
	indexOfCode := make([]uint32, len(keys))
	for index, key := range keys {
		indexOfCode[codes[key]] = uint32(index)
	}
	for row, code := range indexes {
		indexes[row] = indexOfCode[code]
	}
	return keys, indexes
}

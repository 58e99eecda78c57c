package slicing

import (
	"slices"
	"strings"

	"scorelens/metrics/subgroups"
	"scorelens/model/table/seq"
	"scorelens/model/where"
)

const (
	// The commonest categories are searched in pairs with other columns, and more of them by themselves.
	pairedCategories = 48
	maxCategories    = 2000
	// categoriesPerColumn leaves one of 256 bins for the other values.
	categoriesPerColumn = 255
)

// categories offers each common value and, if the values are phrases, their words too.
func (c cells) categories() []attribute {
	counts := make([]int, len(c.Values))
	for row, isUsed := range c.file.order.isUsed {
		if isUsed {
			counts[c.Codes.At(row)]++
		}
	}
	var common []int
	words := 0
	for code, count := range counts {
		if count > 1 && count < c.rows {
			common = append(common, code)
			words += 1 + strings.Count(c.Values[code], " ")
		}
	}
	slices.SortStableFunc(common, func(a, b int) int { return counts[b] - counts[a] })
	var attributes []attribute
	for codes := range slices.Chunk(common[:min(len(common), maxCategories)], categoriesPerColumn) {
		next := c.someCategories(codes)
		next.IsUnpaired = attributes != nil
		attributes = append(attributes, next)
	}
	if arePhrases(words, len(common)) {
		valueOf := func(code int) []byte { return []byte(c.Values[code]) }
		attributes = append(attributes, c.texts(len(c.Values), c.Codes.At, valueOf)...)
	}
	return attributes
}

func (c cells) someCategories(codes []int) attribute {
	other := uint8(len(codes))
	binOfCode := slices.Repeat([]uint8{other}, len(c.Values))
	values := make([]string, len(codes))
	for bin, code := range codes {
		binOfCode[code] = uint8(bin)
		values[bin] = strings.Clone(c.Values[code]) // so that the other values can be freed
	}
	column := subgroups.Column{Kind: subgroups.Categories, Bins: len(codes) + 1}
	column.Of = c.binned(func(row int) uint8 { return binOfCode[c.Codes.At(row)] }, other)
	if len(codes) > pairedCategories {
		column.PairBins = append(seq.Indexes(pairedCategories+1), len(codes))
	}
	name := c.name
	return attribute{column, name, func(condition subgroups.Condition) []where.Condition {
		return []where.Condition{{Name: name, Operator: where.Equal, Value: values[condition.From]}}
	}}
}

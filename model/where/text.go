package where

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"scorelens/metrics/parallel"
	"scorelens/model"
	"scorelens/model/message"
)

// textTest makes a test of a cell, for one goroutine to use.
type textTest func() func(cell []byte) bool

func shared(test func(cell []byte) bool) textTest { return func() func([]byte) bool { return test } }

// lowerASCII puts a byte in lower case without a branch.
var lowerASCII = func() (lower [256]byte) {
	for c := range rune(utf8.RuneSelf) {
		lower[c] = byte(unicode.ToLower(c))
	}
	return lower
}()

// containing tests for a text within a cell, once both are in lower case.
func containing(text string) textTest {
	wanted := []byte(strings.ToLower(text))
	return func() func([]byte) bool {
		var lower []byte
		return func(cell []byte) bool {
			lower = append(lower[:0], cell...)
			var bits byte
			for i, c := range lower {
				bits |= c
				lower[i] = lowerASCII[c]
			}
			if bits >= utf8.RuneSelf {
				return bytes.Contains(bytes.ToLower(cell), wanted)
			}
			return bytes.Contains(lower, wanted)
		}
	}
}

func (c Condition) matchEqualText(column Column) ([]bool, error) {
	matches, err := column.matchText(shared(func(cell []byte) bool { return string(cell) == c.Value }))
	if err != nil || slices.Contains(matches, true) {
		return matches, err
	}
	value := []byte(c.Value)
	return column.matchText(shared(func(cell []byte) bool { return bytes.EqualFold(cell, value) }))
}

func (c Condition) matchLengths(column Column) ([]bool, error) {
	length, err := strconv.Atoi(c.Value)
	if err != nil || c.Operator == Contains {
		return nil, message.LengthNeedsNumber(c.String())
	}
	kept := c.Operator.keeping(float64(length), float64(length))
	isNegated := c.Operator == NotEqual
	return column.matchText(shared(func(cell []byte) bool { return kept.has(float64(utf8.RuneCount(cell))) != isNegated }))
}

// text reads the column as categories, unless most of its first cells are distinct.
func (column Column) text() (*model.Column, error) {
	const fewValues = 100
	if column.distinctInHead() > max(fewValues, len(column.Head)*9/10) {
		return column.Read(model.Texts)
	}
	return column.Read(model.Categories)
}

func (column Column) matchText(newTest textTest) ([]bool, error) {
	cells, err := column.text()
	if err != nil {
		return nil, err
	}
	if cells.Values != nil {
		holds := newTest()
		ofCode := make([]bool, len(cells.Values))
		for code, value := range cells.Values {
			ofCode[code] = holds([]byte(value))
		}
		return mark(cells.Len, func(row int) bool { return ofCode[cells.Codes.At(row)] }), nil
	}
	matches := make([]bool, cells.Len)
	parallel.Spans(cells.Len, spanRows, func(_, from, to int) {
		holds := newTest()
		for row := from; row < to; row++ {
			matches[row] = holds(cells.Texts.At(row))
		}
	})
	return matches, nil
}

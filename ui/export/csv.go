package export

import (
	"bytes"
	"strconv"
	"unicode"

	"scorelens/model/format"
	"scorelens/model/table"
)

// The functions here append CSV to a buffer. Those that take numbers end each
// cell with a comma, and endLine then turns the last comma into a newline.

func appendRecord(text []byte, cells []string, mayBeShown bool) []byte {
	for _, cell := range cells {
		text = append(appendCell(text, []byte(cell), mayBeShown), ',')
	}
	return endLine(text)
}

func endLine(text []byte) []byte {
	text[len(text)-1] = '\n'
	return text
}

func appendNumbers(text []byte, values ...float64) []byte {
	for _, value := range values {
		text = append(format.AppendExact(text, value), ',')
	}
	return text
}

// appendLineNumber appends a row's line in the file. It is empty for line 0,
// which stands for a row that an edit added.
func appendLineNumber(text []byte, line int) []byte {
	if line > 0 {
		text = strconv.AppendInt(text, int64(line), 10)
	}
	return append(text, ',')
}

// The traits of a byte in a cell.
const (
	needsQuotes = 1 << iota
	mayBeControl
	startsFormula
)

// quotedBytes put a cell in quotes. Spreadsheets also split at tabs and semicolons.
const quotedBytes = ",\"\r\n\t;"

var byteTraits = func() (traits [256]uint8) {
	for b := range traits {
		if b < ' ' && b != '\t' && b != '\n' || b > '~' {
			traits[b] = mayBeControl
		}
	}
	for _, b := range []byte(quotedBytes) {
		traits[b] |= needsQuotes
	}
	for _, b := range []byte("=+-@\t\r") {
		traits[b] |= startsFormula
	}
	return traits
}()

// appendCell appends text as a CSV cell that stays text in a spreadsheet: what
// would run as a formula gets an apostrophe in front.
func appendCell(text, cell []byte, mayBeShown bool) []byte {
	var traits uint8
	for _, b := range cell {
		traits |= byteTraits[b]
	}
	if traits == 0 {
		return append(text, cell...)
	}
	if byteTraits[cell[0]]&startsFormula != 0 && !isSignedNumber(cell) {
		cell = append([]byte{'\''}, cell...)
	}
	if mayBeShown && traits&mayBeControl != 0 {
		cell = bytes.Map(func(r rune) rune {
			if format.IsControl(r) && r != '\t' && r != '\n' {
				return unicode.ReplacementChar
			}
			return r
		}, bytes.ReplaceAll(cell, []byte("\r\n"), []byte("\n")))
	}
	if traits&needsQuotes == 0 {
		return append(text, cell...)
	}
	text = append(text, '"')
	for {
		before, after, found := bytes.Cut(cell, []byte{'"'})
		text = append(text, before...)
		text = append(text, '"')
		if !found {
			return text
		}
		text = append(text, '"')
		cell = after
	}
}

func isSignedNumber(cell []byte) bool {
	if cell[0] != '-' && cell[0] != '+' {
		return false
	}
	_, isNumber := table.ParseNumber(string(cell))
	return isNumber
}

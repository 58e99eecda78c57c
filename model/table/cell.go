package table

import (
	"math"
	"os"
	"strings"

	"scorelens/model/table/number"
	"scorelens/model/table/spool"
)

// IsMissing reports whether a cell is empty or a word such as NA or null, in any case.
func IsMissing(cell string) bool { return number.IsMissing(strings.TrimSpace(cell)) }

// ParseNumber reads one cell without regard to its column, so "1,104" is
// 1.104. It reports false for a missing value or text.
func ParseNumber(cell string) (float64, bool) {
	value, _ := number.Parse([]byte(cell), 0)
	if math.IsNaN(value) {
		return 0, false
	}
	return value, true
}

// ParseBoolean reads true or false, in any case, as the 1 or 0 that it is in a list.
func ParseBoolean(element string) (float64, bool) {
	element = strings.TrimSpace(element)
	if strings.EqualFold(element, "true") {
		return 1, true
	}
	return 0, strings.EqualFold(element, "false")
}

// Scratch returns a temporary file that vanishes however the program ends.
func Scratch() (*os.File, error) { return spool.Scratch() }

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

// Scratch returns a temporary file that vanishes however the program ends.
func Scratch() (*os.File, error) { return spool.Scratch() }

package format

import (
	"math"
	"path/filepath"
	"strconv"
)

// Money formats a cost, in whatever currency, with two decimals unless it is whole.
// One below 1 keeps three significant digits.
func Money(amount float64) string {
	switch {
	case math.IsNaN(amount):
		return Undefined
	case amount < 1 || amount >= 1e15:
		return strconv.FormatFloat(amount, 'g', 3, 64)
	case math.Abs(amount-math.Round(amount)) < 0.005:
		return Count(math.Round(amount))
	}
	return Thousands(strconv.FormatFloat(amount, 'f', 2, 64))
}

// ShortPath is a file's name without its folders, cut to fit beside other words.
func ShortPath(path string) string { return TruncateMiddle(Clean(filepath.Base(path)), 20) }

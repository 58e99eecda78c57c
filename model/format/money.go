package format

import (
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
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

// MoneyColumn formats amounts that stand one under another, so that their decimal points line up.
func MoneyColumn(amounts ...float64) []string {
	texts := make([]string, len(amounts))
	for i, amount := range amounts {
		texts[i] = Money(amount)
	}
	if !slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, ".") }) {
		return texts
	}
	for i, text := range texts {
		if strings.Trim(text, "0123456789,") == "" {
			texts[i] += ".00"
		}
	}
	return texts
}

// ShortPath is a file's name without its folders, cut to fit beside other words.
func ShortPath(path string) string { return TruncateMiddle(Clean(filepath.Base(path)), 20) }

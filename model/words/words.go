// Package words spells numbers and users' text for people, the same way in
// notes, reports, figures and the explorer.
package words

import (
	"math"
	"strconv"
	"strings"
	"unicode"
)

// Undefined stands for 0/0.
const Undefined = "undefined"

// Ratio spells a figure to three decimals, or more where three would make it
// look like exactly 0 or 1. It is at most eight characters, or [Undefined].
func Ratio(value float64) string {
	switch size := math.Abs(value); {
	case math.IsNaN(value):
		return Undefined
	case size == 0:
		return "0.000"
	case size < 0.000095:
		return strconv.FormatFloat(value, 'e', 1, 64)
	case size < 0.00095:
		return strconv.FormatFloat(value, 'f', 5, 64)
	case size < 0.0095:
		return strconv.FormatFloat(value, 'f', 4, 64)
	case size >= 0.9995 && size < 0.99995:
		return strconv.FormatFloat(value, 'f', 4, 64)
	case size >= 0.99995 && size < 1-1e-14:
		return strconv.FormatFloat(math.Copysign(min(size, 0.99999), value), 'f', 5, 64)
	}
	return strconv.FormatFloat(value, 'f', 3, 64)
}

// Signed is [Ratio] with a plus sign where it has no minus.
func Signed(value float64) string {
	if value >= 0 {
		return "+" + Ratio(value)
	}
	return Ratio(value)
}

// Span spells an interval.
func Span(low, high float64) string {
	if math.IsNaN(low) || math.IsNaN(high) {
		return Undefined
	}
	return Ratio(low) + "–" + Ratio(high)
}

// Percent spells a share with at least two significant digits.
func Percent(share float64) string {
	if math.IsNaN(share) {
		return Undefined
	}
	if share > 0.995 && share < 1 {
		return strconv.FormatFloat(min(99.9, 100*share), 'f', 1, 64) + "%"
	}
	if share >= 0.095 {
		return strconv.FormatFloat(100*share, 'f', 0, 64) + "%"
	}
	return strconv.FormatFloat(100*share, 'g', 2, 64) + "%"
}

// Count spells a number of rows with thousands separators. A sum of weights
// keeps about four significant digits of its fraction.
func Count[N int | float64](n N) string {
	value := float64(n)
	if value != math.Trunc(value) && value < 1000 || value >= 1e18 {
		return strconv.FormatFloat(value, 'g', 4, 64)
	}
	return Grouped(strconv.FormatInt(int64(math.Round(value)), 10))
}

// Grouped puts commas between the thousands of a number written out in full.
func Grouped(number string) string {
	whole, _, _ := strings.Cut(number, ".")
	for at := len(whole) - 3; at > 0 && whole[at-1] != '-'; at -= 3 {
		number = number[:at] + "," + number[at:]
	}
	return number
}

// Fraction spells one count over another.
func Fraction(part, whole float64) string { return Compact(part) + "/" + Compact(whole) }

// Brief is [Count] in about five characters: 12.3k, 4.56M.
func Brief(value float64) string {
	if value < 10_000 {
		return Count(value)
	}
	const units = "kMBT"
	unit := 0
	for value /= 1000; value >= 999.5 && unit < len(units)-1; value /= 1000 {
		unit++
	}
	decimals := 0
	for _, limit := range []float64{99.95, 9.995} {
		if value < limit {
			decimals++
		}
	}
	return strconv.FormatFloat(value, 'f', decimals, 64) + units[unit:unit+1]
}

// Compact is [Count] until that would crowd a line, and then [Brief].
func Compact(value float64) string {
	if value < 1e8 {
		return Count(value)
	}
	return Brief(value)
}

// Counted spells a count with its noun: "1 row", "2 rows", "3 classes".
func Counted[N int | float64](n N, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case strings.HasSuffix(noun, "s"):
		return Count(n) + " " + noun + "es"
	}
	return Count(n) + " " + noun + "s"
}

// Exact spells a number with the fewest digits that read back as it.
func Exact(value float64) string { return string(AppendExact(nil, value)) }

// AppendExact appends [Exact], or nothing for an undefined value.
func AppendExact(text []byte, value float64) []byte {
	switch size := math.Abs(value); {
	case math.IsNaN(value):
		return text
	case math.IsInf(value, 1):
		return append(text, "inf"...)
	case math.IsInf(value, -1):
		return append(text, "-inf"...)
	case size < 1e15 && size == math.Trunc(size):
		return strconv.AppendInt(text, int64(value), 10)
	case size < 1e-4 || size >= 1e15:
		return strconv.AppendFloat(text, value, 'e', -1, 64)
	}
	return strconv.AppendFloat(text, value, 'f', -1, 64)
}

// Score spells a score in a column, where four significant digits will do.
func Score(value float64) string {
	if exact := Exact(value); len(exact) <= 6 {
		return exact
	}
	if size := math.Abs(value); size >= 1000 && size < 1e7 {
		return strconv.FormatFloat(value, 'f', 0, 64)
	}
	if value > 0.9999 && value < 1 {
		return strconv.FormatFloat(min(value, 0.9999999), 'f', 7, 64)
	}
	return strconv.FormatFloat(value, 'g', 4, 64)
}

// List joins the first few names and counts the rest.
func List(names []string, most int) string {
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return strings.Join(names[:most], ", ") + " and " + Count(len(names)-most) + " more"
}

// Clean makes text safe for one line of a terminal. White space becomes a
// space. Other control characters, marks that turn the direction of writing
// and invalid bytes become U+FFFD.
func Clean(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\r' || r == '\t' || r == '\u2028' || r == '\u2029':
			return ' '
		case unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// ASCII spells the signs that the product uses without Unicode. Letters stay.
func ASCII(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return text
	}
	return plainSigns.Replace(text)
}

var plainSigns = strings.NewReplacer(
	// Where arrows are keys they go by name, since < and > are keys too.
	"←→", "Lt/Rt", "↑↓", "Up/Dn", "← →", "Lt/Rt", "↑ ↓", "Up/Dn", "press ←", "press Left", "press →", "press Right", "press ↓", "press Down",
	"≥", ">=", "≤", "<=", "→", ">", "←", "<", "↑", "^", "↓", "v", "–", "-", "−", "-", "·", "|", "×", "x", "…", "~")

// CleanLines is [Clean] for text that keeps its line breaks.
func CleanLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = Clean(line)
	}
	return strings.Join(lines, "\n")
}

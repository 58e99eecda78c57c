// Package format writes numbers and users' text for people, in the same way in
// notes, reports, plots and the explorer.
package format

import (
	"math"
	"strconv"
	"strings"

	"scorelens/metrics"
)

// Undefined stands for 0/0.
const Undefined = "undefined"

// Metric formats a metric to three decimals, or more where three would make it
// look like exactly 0 or 1. It is at most eight characters, or [Undefined].
func Metric(value float64) string {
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

// Signed is [Metric] with a plus sign where it has no minus.
func Signed(value float64) string {
	if value >= 0 {
		return "+" + Metric(value)
	}
	return Metric(value)
}

// Interval formats the ends of a confidence interval.
func Interval(interval metrics.Interval) string {
	if !interval.IsDefined() {
		return Undefined
	}
	if interval.Low > 0 && interval.Low < 0.0001 && interval.High >= 0.01 { // an exponent would only distract
		interval.Low = 0
	}
	return Metric(interval.Low) + "–" + Metric(interval.High)
}

// Percent formats a share with at least two significant digits.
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

// Count formats a number of rows with thousands separators. A sum of weights
// keeps about four significant digits of its fraction.
func Count[N int | float64](n N) string {
	value := float64(n)
	if value != math.Trunc(value) && value < 1000 || value >= 1e18 {
		return strconv.FormatFloat(value, 'g', 4, 64)
	}
	return Thousands(strconv.FormatInt(int64(math.Round(value)), 10))
}

// Thousands puts commas between the thousands of a number written out in full.
func Thousands(number string) string {
	whole, _, _ := strings.Cut(number, ".")
	for at := len(whole) - 3; at > 0 && whole[at-1] != '-'; at -= 3 {
		number = number[:at] + "," + number[at:]
	}
	return number
}

// Fraction formats one count over another.
func Fraction(part, whole float64) string { return CompactCount(part) + "/" + CompactCount(whole) }

// ShortCount is [Count] in about five characters: 12.3k, 4.56M.
func ShortCount(value float64) string {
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

// CompactCount is [Count] until that would crowd a line, and then [ShortCount].
func CompactCount(value float64) string {
	if value < 1e8 {
		return Count(value)
	}
	return ShortCount(value)
}

// Plural formats a count with its noun: "1 row", "2 rows", "3 classes".
func Plural[N int | float64](n N, noun string) string { return Count(n) + " " + Noun(n, noun) }

// Noun returns the singular or the plural of a noun, to follow a count.
func Noun[N int | float64](n N, noun string) string {
	switch {
	case n == 1:
		return noun
	case strings.HasSuffix(noun, "s"):
		return noun + "es"
	}
	return noun + "s"
}

// Exact formats a number with the fewest digits that read back as it.
func Exact(value float64) string { return string(AppendExact(nil, value)) }

// AppendExact appends [Exact], or nothing for an undefined value.
func AppendExact(text []byte, value float64) []byte { return AppendShortest(text, value, 64) }

// AppendShortest is [AppendExact] for a value that is stored in 32 or 64 bits.
func AppendShortest(text []byte, value float64, bits int) []byte {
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
		return strconv.AppendFloat(text, value, 'e', -1, bits)
	}
	return strconv.AppendFloat(text, value, 'f', -1, bits)
}

// Score formats a score in a column, where four significant digits will do.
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

// RoundDown returns the highest number with that many significant digits that
// is not above value.
func RoundDown(value float64, digits int) float64 {
	round := func(value float64) float64 {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'e', digits-1, 64), 64)
		return rounded
	}
	if rounded := round(value); !(rounded > value) {
		return rounded
	}
	unit := math.Pow(10, math.Floor(math.Log10(math.Abs(value)))-float64(digits-1))
	return min(value, round(value-unit/2))
}

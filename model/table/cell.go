package table

import (
	"math"
	"strings"
	"time"

	"scorelens/model"
	"scorelens/model/format"
	"scorelens/model/table/number"
	"scorelens/model/table/vector"
)

// IsMissing reports whether a cell is empty or a word such as NA or null, in any letter case.
func IsMissing(cell string) bool { return number.IsMissing(cell) }

// ParseNumber reads one cell without regard to its column, so "1,104" is
// 1.104. It reports false for a missing value or text.
func ParseNumber(cell string) (float64, bool) { return number.ParseString(cell) }

// ParseList reads one cell as a [model.Lists] column does, with NaN for a missing
// element. It reports false for a missing value, a bare number or text.
func ParseList(cell string) ([]float64, bool) { return number.AppendList(nil, []byte(cell)) }

// ParseAs is [ParseTime] for a column of times, and [ParseNumber] for any other.
func ParseAs(kind model.ColumnKind, cell string) (float64, bool) {
	if kind == model.Times {
		return ParseTime(cell)
	}
	return ParseNumber(cell)
}

// IsMissingTime is [IsMissing], and also holds for NaT, as pandas writes a missing time.
func IsMissingTime(cell string) bool { return IsMissing(cell) || cell == "NaT" }

// ShortenFloat32 gives 0.1 for 0.10000000149011612, which is how a
// 32-bit number reads as a cell. It returns any other cell as it is.
func ShortenFloat32(cell string) string {
	value, isNumber := ParseNumber(cell)
	if !isNumber || value == math.Trunc(value) || string(vector.Floats32{float32(value)}.AppendText(nil, 0)) != cell {
		return cell
	}
	return string(format.AppendShortest(nil, value, 32))
}

// timeLayouts are the ISO 8601 forms, with a T between the date and the time.
// Parsing accepts a fraction of a second after any of them that has seconds.
var timeLayouts = []string{
	"2006-01-02T15:04:05", "2006-01-02T15:04:05Z07:00", "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05Z07",
	"2006-01-02T15:04", "2006-01-02T15:04Z07:00",
}

// ParseTime reads an ISO 8601 date or time, as seconds since 1970 on the clock
// that the cell shows: a zone's offset is not applied.
func ParseTime(cell string) (seconds float64, isTime bool) {
	if seconds, isPlain := parsePlainTime([]byte(cell)); isPlain {
		return seconds, true
	}
	return parseAnyTime(cell)
}

func parseAnyTime(cell string) (seconds float64, isTime bool) {
	cell = strings.Replace(strings.TrimSpace(cell), " ", "T", 1)
	layouts := timeLayouts
	if len(cell) == len(time.DateOnly) {
		layouts = []string{time.DateOnly}
	}
	for _, layout := range layouts {
		if moment, err := time.Parse(layout, cell); err == nil {
			_, offset := moment.Zone()
			return float64(moment.Unix()+int64(offset)) + float64(moment.Nanosecond())/1e9, true
		}
	}
	return 0, false
}

// IsPaddedCode reports whether a cell is digits padded with zeros, as a postcode is. Such
// cells name things, so ranges of them mean nothing. An hour or a month is too short to count.
func IsPaddedCode(cell string) bool {
	const minDigits = 3
	return len(cell) >= minDigits && cell[0] == '0' && strings.Trim(cell, "0123456789") == ""
}

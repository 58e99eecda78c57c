package format

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// longNumber is the most characters in a number that a table never rounds.
	longNumber = 10
	// longestNumber is the most characters in anything that is taken for a number.
	longestNumber = 40
)

var numberPattern = regexp.MustCompile(`^[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?$`)

func isNumber(text string) bool { return len(text) <= longestNumber && numberPattern.MatchString(text) }

// Cells prepares some cells of a file's column for a table, and reports whether they
// are numbers, to be aligned right and never cut. If any fraction is long, the fractions
// are rounded. Whole numbers, which may be ids or codes, stay as they are written. Text is
// cleaned, and truncated to a width.
func Cells(cells []string, width int) (texts []string, areNumbers bool) {
	const longestBlank = len("null")
	hasText, hasLongFraction := false, false
	for _, cell := range cells {
		cell = strings.TrimSpace(cell)
		if isNumber(cell) {
			areNumbers = true
			hasLongFraction = hasLongFraction || len(cell) > longNumber && strings.ContainsAny(cell, ".,")
		} else if len(cell) > longestBlank {
			hasText = true
		}
	}
	areNumbers = areNumbers && !hasText
	texts = make([]string, len(cells))
	for i, cell := range cells {
		if areNumbers {
			cell = strings.TrimSpace(cell)
		}
		if hasLongFraction && isNumber(cell) {
			cell = roundFraction(cell)
		}
		if areNumbers {
			texts[i] = Clean(cell)
		} else {
			texts[i] = Snippet(cell, width)
		}
	}
	return texts, areNumbers
}

// roundFraction shortens a number that has a decimal point or comma. It keeps the whole part.
func roundFraction(number string) string {
	at := strings.IndexAny(number, ".,")
	if at < 0 {
		return number
	}
	value, err := strconv.ParseFloat(number[:at]+"."+number[at+1:], 64)
	if err != nil || value == 0 && strings.ContainsAny(number, "eE") { // it may be out of range
		return number
	}
	rounded := Score(value)
	if size := math.Abs(value); size >= 100 && size < 1e13 {
		rounded = strconv.FormatFloat(value, 'f', 2, 64)
	}
	if len(rounded) >= len(number) {
		return number
	}
	return strings.Replace(rounded, ".", number[at:at+1], 1)
}

// cutOutsideNumber moves a cut in some text back to the start of the number that it
// would divide, since the first digits of a number read as another number.
func cutOutsideNumber(text string, cut int) int {
	isNumeric := func(b byte) bool { return b >= '0' && b <= '9' || strings.IndexByte(".eE+-", b) >= 0 }
	start, end := cut, cut
	for start > 0 && isNumeric(text[start-1]) {
		start--
	}
	for end < len(text) && isNumeric(text[end]) {
		end++
	}
	before, _ := utf8.DecodeLastRuneInString(text[:start])
	after, _ := utf8.DecodeRuneInString(text[end:])
	isInWord := unicode.In(before, unicode.Latin) || before == '_' || unicode.In(after, unicode.Latin)
	number := strings.TrimRight(text[start:end], ".")
	isCode := len(number) > longestNumber && !strings.Contains(number, ".")
	if isInWord || isCode || start+len(number) <= cut || !numberPattern.MatchString(number) {
		return cut
	}
	return start
}

// ClassInWords keeps a class that has only a number from reading as a count.
func ClassInWords(name string) string {
	if _, err := strconv.ParseFloat(name, 64); err == nil {
		return "class " + name
	}
	return name
}

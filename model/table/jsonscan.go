package table

import (
	"encoding/binary"
	"math/bits"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// scanner walks the JSON text of a block. Each method takes a position and
// returns the one after what it read, or -1 once it has noted a failure.
//
// It accepts Python's NaN and Infinity and a comma before a closing bracket,
// and leaves it to the reader of a cell to judge a number's spelling.
type scanner struct {
	data     []byte // with a block's padding
	size     int
	lines    int
	failedAt int
	expected string // empty if the failure is nesting too deep
}

func (s *scanner) fail(at int, expected string) int {
	s.failedAt, s.expected = at, expected
	return -1
}

// isCutOff reports whether the failure came of reaching the end of the text.
func (s *scanner) isCutOff() bool { return s.failedAt >= s.size }

func (s *scanner) fault() *Error {
	switch {
	case s.expected == "":
		return &Error{Cause: "the JSON is nested deeper than the limit of 100", Remedy: "Save flat records, such as {\"label\": 1, \"score\": 0.9}"}
	case s.isCutOff():
		return &Error{Cause: "the JSON is cut off", Remedy: "Save or copy the file again"}
	}
	found, _, _ := strings.Cut(string(s.data[s.failedAt:min(s.size, s.failedAt+30)]), "\n")
	return &Error{Cause: "the JSON has " + quoted(found) + " where " + s.expected + " should be", Remedy: "Mend it, or give --format if the file is not JSON"}
}

func (s *scanner) space(at int) int {
	if s.data[at] > ' ' {
		return at
	}
	return s.longSpace(at)
}

func (s *scanner) longSpace(at int) int {
	for ; at < s.size && isSpace(s.data[at]); at++ {
		if c := s.data[at]; c == '\n' || c == '\r' && (s.data[at+1] != '\n' || at+1 == s.size) {
			s.lines++
		}
	}
	return at
}

// text skips a string, and reports whether it has escapes.
func (s *scanner) text(at int) (end int, isEscaped bool) {
	if s.data[at] != '"' {
		return s.fail(at, "a name in quotes"), false
	}
	for at++; ; {
		word := binary.LittleEndian.Uint64(s.data[at : at+8])
		stops := ((word ^ ones*'"' - ones) | (word ^ ones*'\\' - ones) | (word ^ ones*'\n' - ones)) &^ word & highs
		if at += bits.TrailingZeros64(stops) >> 3; stops == 0 {
			continue
		}
		switch c := s.data[at]; {
		case c == '"':
			return at + 1, isEscaped
		case c == '\n' || s.data[at+1] == '\n':
			return s.fail(at+oneIf(c != '\n'), "a closing quote"), false
		}
		at, isEscaped = at+2, true
	}
}

var startsBare = [256]bool{
	'0': true, '1': true, '2': true, '3': true, '4': true, '5': true, '6': true, '7': true, '8': true, '9': true,
	'-': true, 't': true, 'f': true, 'n': true, 'N': true, 'I': true,
}

// bare skips a number or a word.
func (s *scanner) bare(at int) int {
	for {
		word := binary.LittleEndian.Uint64(s.data[at : at+8])
		stops := ((word - ones*(','+1)) | (word | ones*0x20 ^ ones*'}' - ones)) &^ word & highs
		if at += bits.TrailingZeros64(stops) >> 3; stops == 0 {
			continue
		}
		if s.data[at] != '+' {
			return at
		}
		at++
	}
}

// value skips any value that lies inside depth others.
func (s *scanner) value(at, depth int) int {
	switch c := s.data[at]; {
	case startsBare[c]:
		return s.bare(at)
	case c == '"':
		at, _ = s.text(at)
		return at
	case c != '[' && c != '{':
		return s.fail(at, "a value")
	case depth >= maxDepth:
		return s.fail(at, "")
	}
	closer := closerOf(s.data[at])
	for at = s.space(at + 1); s.data[at] != closer; {
		if closer == '}' {
			if _, at = s.key(at); at < 0 {
				return -1
			}
		}
		if at = s.separator(s.value(at, depth+1), closer); at < 0 {
			return -1
		}
	}
	return at + 1
}

func closerOf(opener byte) byte { return opener + ']' - '[' }

// key skips a member's name and colon, and returns the name, still escaped.
func (s *scanner) key(at int) (name span, next int) {
	end, _ := s.text(at)
	if end < 0 {
		return name, -1
	}
	return spanOf(at+1, end-1), s.colon(end)
}

func (s *scanner) colon(at int) int {
	if at = s.space(at); s.data[at] != ':' {
		return s.fail(at, "a colon")
	}
	return s.space(at + 1)
}

// separator goes from the end of an item to the next one or to the closer. It passes a failure on.
func (s *scanner) separator(at int, closer byte) int {
	if at < 0 {
		return -1
	}
	switch at = s.space(at); s.data[at] {
	case ',':
		return s.space(at + 1)
	case closer:
		return at
	}
	return s.fail(at, "a comma or "+string(closer))
}

// cell reads a value as a cell's text, rewriting it in place where need be.
func (s *scanner) cell(at, depth int) (cell span, end int) {
	switch c := s.data[at]; {
	case c == '"':
		end, isEscaped := s.text(at)
		if end < 0 {
			return cell, -1
		}
		to := end - 1
		if isEscaped {
			to = at + 1 + len(appendUnescaped(s.data[at+1:at+1], s.data[at+1:to]))
		}
		return trimmed(s.data, at+1, to), end
	case startsBare[c]:
		if end = s.bare(at); c == 'n' && string(s.data[at:end]) == "null" {
			return cell, end
		}
		return spanOf(at, end), end
	}
	lines := s.lines
	if end = s.value(at, depth); end < 0 || s.lines == lines {
		return spanOf(at, end), end
	}
	return spanOf(at, at+unindent(s.data[at:end])), end
}

// unindent puts a value on one line, in place, and returns its new length.
func unindent(text []byte) (length int) {
	for at := 0; at < len(text); at++ {
		if !isLineEnd(text[at]) {
			text[length] = text[at]
			length++
			continue
		}
		for isSpace(text[at+1]) {
			at++
		}
		if text[length-1] == ',' {
			text[length] = ' '
			length++
		}
	}
	return length
}

// appendUnescaped appends the inside of a JSON string, which may share text's
// memory. Invalid bytes and escapes stay as they are.
func appendUnescaped(text, escaped []byte) []byte {
	for at := 0; at < len(escaped); at++ {
		c := escaped[at]
		if r, ok := unicodeEscape(escaped[at:]); ok {
			low, _ := unicodeEscape(escaped[at+6:])
			if pair := utf16.DecodeRune(r, low); pair != utf8.RuneError {
				r, at = pair, at+6
			}
			text, at = utf8.AppendRune(text, r), at+5
			continue
		}
		if c == '\\' && at+1 < len(escaped) {
			if kind := strings.IndexByte(`"\/bfnrt`, escaped[at+1]); kind >= 0 {
				c, at = "\"\\/\b\f\n\r\t"[kind], at+1
			}
		}
		text = append(text, c)
	}
	return text
}

func unicodeEscape(text []byte) (r rune, ok bool) {
	if len(text) < 6 || text[0] != '\\' || text[1] != 'u' {
		return 0, false
	}
	code, err := strconv.ParseUint(string(text[2:6]), 16, 16)
	return rune(code), err == nil
}

// name returns the text of a key.
func (s *scanner) name(key span) string { return string(appendUnescaped(nil, s.data[key.From:key.To])) }

// Package where selects rows by a test of a column, such as amount>100. It is
// the one place where such tests are parsed, printed and applied.
//
// A [Condition] is one test (where.go), a line holds several (line.go), and
// [Condition.Match] applies one to a column (match.go, text.go).
package where

import (
	"slices"
	"strconv"
	"strings"

	"scorelens/model/message"
	"scorelens/model/table"
)

// Operator is how a cell is compared with a value.
type Operator string

// The operators.
const (
	Equal    Operator = "="
	NotEqual Operator = "!="
	Less     Operator = "<"
	AtMost   Operator = "<="
	Greater  Operator = ">"
	AtLeast  Operator = ">="
	Contains Operator = "~"
)

// doubleEqual is read as [Equal], since programmers type it.
const doubleEqual Operator = "=="

// operators lists each operator before any that is a prefix of it.
var operators = []Operator{doubleEqual, NotEqual, AtMost, AtLeast, Less, Greater, Equal, Contains}

const (
	operatorCharacters = "=!<>~"
	quotes             = `"'`
	lengthPrefix       = "len("
)

func (o Operator) isComparison() bool { return o != Equal && o != NotEqual && o != Contains }

// Condition is a test of one column, such as amount>100.
type Condition struct {
	Name     string // the column, as a flag would give it
	Operator Operator
	Value    string // empty for a missing value
	OfLength bool   // it tests how many characters a cell has, and is written len(COL)
}

// Parse reads one test. A name or a value may be in quotes, and within double
// quotes a backslash escapes as it does in Go.
func Parse(text string) (Condition, error) {
	c, isTest := parse(text)
	if !isTest || c.Name == "" {
		return Condition{}, message.NotATest(text)
	}
	return c, nil
}

func parse(text string) (c Condition, hasOperator bool) {
	text = strings.TrimSpace(text)
	at, operator := findOperator(text)
	if at < 0 {
		return Condition{}, false
	}
	name := strings.TrimSpace(text[:at])
	if strings.HasPrefix(name, lengthPrefix) && strings.HasSuffix(name, ")") {
		c.OfLength = true
		name = strings.TrimSpace(name[len(lengthPrefix) : len(name)-1])
	}
	c.Name = unquote(name)
	c.Value = unquote(strings.TrimSpace(text[at+len(operator):]))
	c.Operator = operator
	if operator == doubleEqual {
		c.Operator = Equal
	}
	return c, true
}

// findOperator returns the first operator that is not within a quoted name, or else -1.
func findOperator(text string) (int, Operator) {
	name := strings.TrimPrefix(text, lengthPrefix)
	for at := len(text) - len(name) + quotedLength(name); at < len(text); at++ {
		isHere := func(o Operator) bool { return strings.HasPrefix(text[at:], string(o)) }
		if i := slices.IndexFunc(operators, isHere); i >= 0 {
			return at, operators[i]
		}
	}
	return -1, ""
}

// quotedLength is the length of the quotation that a text starts with, or 0 if it starts with none.
func quotedLength(text string) int {
	if text == "" || !strings.Contains(quotes, text[:1]) {
		return 0
	}
	if quoted, err := strconv.QuotedPrefix(text); err == nil && text[0] == '"' {
		return len(quoted)
	}
	if end := strings.IndexByte(text[1:], text[0]); end >= 0 {
		return end + 2
	}
	return 0
}

func unquote(text string) string {
	if text == "" || quotedLength(text) != len(text) {
		return text
	}
	if plain, err := strconv.Unquote(text); err == nil && text[0] == '"' {
		return plain
	}
	return text[1 : len(text)-1]
}

// String prints the condition as [Parse] reads it. The result holds no control characters.
func (c Condition) String() string { return c.print(func(string) bool { return false }) }

// print quotes the name and the value where [Parse] needs that, or where alsoQuotes says to.
func (c Condition) print(alsoQuotes func(string) bool) string {
	quoted := func(text string, isAmbiguous bool) string {
		isPlain := text == strings.TrimSpace(text) && strings.IndexAny(text, quotes) != 0 &&
			strings.ToValidUTF8(text, "") == text && !strings.ContainsFunc(text, isUnprintable)
		if isPlain && !isAmbiguous && !alsoQuotes(text) {
			return text
		}
		return strconv.Quote(text)
	}
	name := quoted(c.Name, strings.ContainsAny(c.Name, operatorCharacters) || strings.HasPrefix(c.Name, lengthPrefix))
	if c.OfLength {
		name = lengthPrefix + name + ")"
	}
	return name + string(c.Operator) + quoted(c.Value, strings.HasPrefix(c.Value, "="))
}

func isUnprintable(r rune) bool { return !strconv.IsPrint(r) }

// ParseComparison reads a comparison with a number that names no column, such as "<500".
func ParseComparison(text string) (holds func(value float64) bool, isComparison bool) {
	c, hasOperator := parse(text)
	bound, isNumber := table.ParseNumber(c.Value)
	kept := c.Operator.keeping(bound, bound)
	return kept.has, hasOperator && c.Name == "" && c.Operator.isComparison() && isNumber
}

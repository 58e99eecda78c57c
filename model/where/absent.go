package where

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"scorelens/model/format"
)

// RemovesNothing reports whether the condition leaves out a value that a column does not have.
func (c Condition) RemovesNothing(column Column) bool {
	if c.Operator != NotEqual || c.OfLength || c.Value == "" {
		return false
	}
	matches, err := c.Match(column)
	return err == nil && !slices.Contains(matches, false)
}

// Misspells reports whether the condition's value looks like another with one slip of the fingers.
// Short codes and numbered names, as in EU and AU or fold1 and fold2, are that close by design.
func (c Condition) Misspells(value string) bool {
	const minLength = 4
	digits := func(text string) []string {
		return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) })
	}
	return utf8.RuneCountInString(value) >= minLength && strings.ContainsFunc(value, unicode.IsLetter) &&
		slices.Equal(digits(c.Value), digits(value)) && format.IsOneSlipApart(c.Value, value)
}

// WithQuotedValue prints the condition so that [HasQuotedValue] holds.
func (c Condition) WithQuotedValue() string {
	return c.print(func(text string) bool { return text == c.Value })
}

// HasQuotedValue reports whether a test, as it was typed, has its value in quotes.
func HasQuotedValue(test string) bool {
	test = strings.TrimSpace(test)
	at, operator := findOperator(test)
	value := strings.TrimSpace(test[max(at, 0)+len(operator):])
	return at >= 0 && unquote(value) != value
}

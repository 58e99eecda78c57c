package where

import (
	"slices"
	"strings"
)

// Completion is one way to finish what is being typed at the end of a line.
type Completion struct {
	Word string // the column or the value
	Line string // the whole line with it
}

// Complete offers the values that may finish a line's last test, or else the
// columns that may start another. For values it also returns their column.
func Complete(line string, columns []string, valuesOf func(column string) []string) (string, []Completion) {
	starts := testStarts(line, columns)
	if len(starts) == 0 {
		return "", completeColumn(line, len(line), columns)
	}
	start := starts[len(starts)-1]
	text := line[start:]
	at, operator := findOperator(text)
	if at < 0 && withoutShellQuotes(strings.TrimSpace(text)) == strings.TrimSpace(text) {
		return "", completeColumn(line, start, columns)
	}
	if c, isTest := parse(text); isTest {
		typed := text[at+len(operator):]
		if strings.HasSuffix(text[:at], " ") {
			typed = strings.TrimLeft(typed, " ")
		}
		offers := completeValue(line[:start], c, typed, valuesOf)
		if len(offers) > 0 || !strings.Contains(typed, " ") {
			return c.Name, offers
		}
	}
	return "", completeColumn(line, strings.LastIndexByte(line, ' ')+1, columns)
}

func completeValue(before string, c Condition, typed string, valuesOf func(column string) []string) []Completion {
	if c.OfLength {
		return nil
	}
	var offers []Completion
	for _, value := range matching(typed, valuesOf(c.Name)) {
		c.Value = value
		offers = append(offers, Completion{value, before + Line([]Condition{c})})
	}
	return offers
}

func completeColumn(line string, start int, columns []string) []Completion {
	if strings.HasPrefix(line[start:], lengthPrefix) {
		start += len(lengthPrefix)
	}
	var offers []Completion
	for _, column := range matching(line[start:], columns) {
		offers = append(offers, Completion{column, line[:start] + Line([]Condition{{Name: column}})})
	}
	return offers
}

// matching lists the words that start with a text, in any letter case, and then those that hold it further on.
func matching(typed string, words []string) []string {
	typed = strings.ToLower(strings.Trim(typed, quotes))
	var first, later []string
	for _, word := range words {
		switch at := strings.Index(strings.ToLower(word), typed); {
		case at == 0:
			first = append(first, word)
		case at > 0 && !strings.HasPrefix(typed, " "):
			later = append(later, word)
		}
	}
	return slices.Concat(first, later)
}

package where

import (
	"slices"
	"strings"
	"unicode"
)

// Line prints tests as a line that [ParseLine] reads back.
func Line(tests []Condition) string {
	printed := make([]string, len(tests))
	for i, c := range tests {
		printed[i] = c.print(splitsLine)
	}
	return strings.Join(printed, " ")
}

func splitsLine(text string) bool {
	return strings.ContainsFunc(text, unicode.IsSpace) || strings.ContainsAny(text, quotes)
}

// ParseLine reads tests that are separated by spaces. A whole test may be quoted
// as for a shell. A space needs no quotes around an operator, within one of the
// columns' names, or within a value whose later words hold no operator.
func ParseLine(line string, columns []string) ([]Condition, error) {
	var tests []Condition
	starts := testStarts(line, columns)
	for i, start := range starts {
		text := line[start:]
		if i+1 < len(starts) {
			text = withoutAnd(line[start:starts[i+1]])
		}
		c, err := Parse(withoutShellQuotes(strings.TrimSpace(text)))
		if err != nil {
			return nil, err
		}
		tests = append(tests, c)
	}
	return tests, nil
}

// withoutAnd removes an "and" that follows a test's value.
func withoutAnd(text string) string {
	words := splitWords(text)
	last := words[len(words)-1]
	if c, _ := parse(text[:last.start]); strings.EqualFold(last.text, "and") && c.Value != "" {
		return text[:last.start]
	}
	return text
}

// shellApostrophe is how a shell writes an apostrophe between apostrophes.
const shellApostrophe = `'\''`

// withoutShellQuotes returns what a text quotes, if it is all one quotation.
func withoutShellQuotes(text string) string {
	if plain := strings.ReplaceAll(text, shellApostrophe, ""); plain != text && quotedLength(plain) == len(plain) {
		return strings.ReplaceAll(text[1:len(text)-1], shellApostrophe, "'")
	}
	return unquote(text)
}

type word struct {
	start int
	text  string
}

// splitWords splits at spaces outside quotes. A quote within a word, as in O'Brien, is a plain character.
func splitWords(line string) []word {
	var words []word
	start := 0
	for at := 0; at <= len(line); at++ {
		switch {
		case at == len(line) || line[at] == ' ':
			if at > start {
				words = append(words, word{start, line[start:at]})
			}
			start = at + 1
		case at == start || strings.ContainsRune(operatorCharacters+"(", rune(line[at-1])) ||
			strings.HasSuffix(line[:at], `'\'`):
			at += max(quotedLength(line[at:])-1, 0)
		}
	}
	return words
}

func (w word) operatorAt() int {
	at, _ := findOperator(w.text)
	return at
}

// testStarts finds where each test of a line begins.
func testStarts(line string, columns []string) []int {
	words := splitWords(line)
	if len(words) == 0 {
		return nil
	}
	starts := []int{words[0].start}
	free := 0 // the first word that an earlier test does not need
	for i, w := range words {
		at := w.operatorAt()
		isName := i+1 < len(words) && words[i+1].operatorAt() == 0
		isValue := i > 1 && i == free && words[i-1].operatorAt() == 0 && isOperator(words[i-1].text)
		isQuotedTest := at < 0 && !isName && !isValue && word{text: withoutShellQuotes(w.text)}.operatorAt() > 0
		if at < 0 && !isQuotedTest {
			continue
		}
		first := i
		if at == 0 {
			first--
		}
		if at >= 0 {
			first = nameStart(line, words[free:max(first, free)], w.start+at, columns, first-free) + free
		}
		if free > 0 && first >= free {
			starts = append(starts, words[first].start)
		}
		free = i + 1
	}
	return starts
}

func isOperator(text string) bool { return slices.Contains(operators, Operator(text)) }

// nameStart returns the first of some words from which the line up to end is a column's name, or else a default.
func nameStart(line string, words []word, end int, columns []string, otherwise int) int {
	for i, w := range words {
		c, _ := parse(line[w.start:end] + string(Equal))
		if slices.ContainsFunc(columns, func(column string) bool { return strings.EqualFold(column, c.Name) }) {
			return i
		}
	}
	return otherwise
}

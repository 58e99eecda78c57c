package slicing

import (
	"bytes"
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"scorelens/metrics/parallel"
	"scorelens/metrics/subgroups"
	"scorelens/model/where"
)

const (
	// The commonest words are searched in pairs with other columns, and more of them by themselves.
	pairedWords, maxWords = 24, 120
	// A column of flags that is searched in pairs has few bits, to keep the tables of pairs small.
	pairedWordsPerColumn, wordsPerColumn = 6, 8
	minWordLength                        = 3
)

// wordSet has a bit for each of a column's common words.
type wordSet [2]uint64

// texts offers the common words of n texts, and their lengths. indexOf gives each file row's text.
func (c cells) texts(n int, indexOf func(row int) int, textAt func(index int) []byte) []attribute {
	words := c.commonWords(func(row int) []byte { return textAt(indexOf(row)) })
	sets, lengths := make([]wordSet, n), make([]float64, n)
	parallel.Spans(n, 1<<15, func(_, from, to int) {
		finder := wordFinder{words, map[string]wordSet{}}
		for i := from; i < to; i++ {
			text := textAt(i)
			sets[i] = finder.wordsIn(text)
			lengths[i] = float64(utf8.RuneCount(text))
		}
	})
	attributes := c.ranges(lengths, indexOf, scale{isLength: true})
	for first := 0; first < len(words); {
		size := wordsPerColumn
		if first < pairedWords {
			size = pairedWordsPerColumn
		}
		some := words[first:min(first+size, len(words))]
		column := subgroups.Column{Kind: subgroups.Flags, Bins: 1 << len(some), IsUnpaired: first >= pairedWords}
		column.Of = c.binned(func(row int) uint8 {
			return uint8(sets[indexOf(row)][first/64]>>(first%64)) & uint8(column.Bins-1)
		}, 0)
		name := c.name
		attributes = append(attributes, attribute{column, name, func(condition subgroups.Condition) []where.Condition {
			return []where.Condition{{Name: name, Operator: where.Contains, Value: some[condition.From]}}
		}})
		first += size
	}
	return attributes
}

// lowerCaseWords yields the runs of letters in a text.
func lowerCaseWords(text []byte) iter.Seq[[]byte] {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) }
	return bytes.FieldsFuncSeq(bytes.ToLower(text), isSeparator)
}

// commonWords lists the words that most rows have, commonest first, leaving out any that more than half have.
func (c cells) commonWords(textOf func(row int) []byte) []string {
	const minRows = 5
	type tally struct{ rows, lastRow int }
	tallies := map[string]*tally{}
	sample := sampleRows(c.rows)
	for _, row := range sample {
		if c.file.row(row) < 0 {
			continue
		}
		for word := range lowerCaseWords(textOf(c.file.row(row))) {
			if t := tallies[string(word)]; t == nil {
				tallies[string(word)] = &tally{1, row}
			} else if t.lastRow != row {
				*t = tally{t.rows + 1, row}
			}
		}
	}
	maps.DeleteFunc(tallies, func(word string, t *tally) bool {
		return t.rows < minRows || 2*t.rows > len(sample) || utf8.RuneCountInString(word) < minWordLength
	})
	words := slices.SortedFunc(maps.Keys(tallies), func(a, b string) int {
		return cmp.Or(tallies[b].rows-tallies[a].rows, strings.Compare(a, b))
	})
	return words[:min(len(words), maxWords)]
}

// wordFinder finds words as a test for containing them does, so "refund" is in
// "refunded". It remembers what each run of letters holds.
type wordFinder struct {
	words []string
	known map[string]wordSet
}

func (f wordFinder) wordsIn(text []byte) (found wordSet) {
	for run := range lowerCaseWords(text) {
		set, isKnown := f.known[string(run)]
		if !isKnown {
			letters := string(run)
			for i, word := range f.words {
				if strings.Contains(letters, word) {
					set[i/64] |= 1 << (i % 64)
				}
			}
			f.known[letters] = set
		}
		found[0] |= set[0]
		found[1] |= set[1]
	}
	return found
}

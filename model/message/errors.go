package message

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"scorelens/model/format"
)

// Error says what is wrong with an input, where it is, and what would help.
type Error struct {
	File   string
	Line   int    // from 1; 0 when the fault has no line
	Column string // empty when the fault has no column
	Cell   string // the text of the cell at fault, where it is known
	Cause  string // quotes the value at fault
	Remedy string
	// Err lets code recognise the fault with [errors.Is]. It is never shown.
	Err error
}

func (e *Error) Error() string {
	place := e.File
	if e.Line > 0 {
		place += fmt.Sprintf(", line %d", e.Line)
	}
	if e.Column != "" {
		place += fmt.Sprintf(", column %q", e.Column)
	}
	return fmt.Sprintf("%s: %s. %s", place, e.Cause, e.Remedy)
}

// Flags lists the flags that the remedy names, without their dashes.
func (e *Error) Flags() (flags []string) {
	for _, found := range regexp.MustCompile(`--([a-z][a-z-]*)`).FindAllStringSubmatch(e.Remedy, -1) {
		if !slices.Contains(flags, found[1]) {
			flags = append(flags, found[1])
		}
	}
	return flags
}

// Unwrap returns Err.
func (e *Error) Unwrap() error { return e.Err }

// At returns a copy of the error with its file and line filled in.
func (e *Error) At(file string, line int) *Error {
	placed := *e
	placed.File, placed.Line = file, line
	return &placed
}

// Question is the error for an input that can be read in more than one way.
// Giving any of its answers as a flag settles it.
type Question struct {
	File    string
	Prompt  string   // a sentence or two, ending in the question
	Answers []Answer // the likeliest first
}

// Answer is one way to settle a [Question].
type Answer struct {
	Flag  string   // without dashes; it may follow a switch, as in "lower-is-positive --score"
	Value string   // empty when the user must type it, as for a path
	More  []string // further values, for a flag that is repeated
	Hint  string   // a few words that help to choose
	// IsAdded says that the value goes beside those already given for the flag.
	IsAdded bool
}

// LastFlag is the flag that takes the value, without any switch before it.
func (a Answer) LastFlag() string { return strings.TrimPrefix(a.Flag, lowerIsPositiveFirst) }

// String is the answer as it is typed in a shell.
func (a Answer) String() string {
	if a.Value == "" {
		return Argument(a.Flag) + " FILE"
	}
	text := Argument(a.Flag) + " " + format.ShellQuote(a.Value)
	for _, more := range a.More {
		text += " " + Argument(a.LastFlag()) + " " + format.ShellQuote(more)
	}
	return text
}

func (q *Question) Error() string {
	const listed = 12
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s", q.File, q.Prompt)
	for _, answer := range q.Answers[:min(listed, len(q.Answers))] {
		fmt.Fprintf(&text, "\n  %s", answer)
		if answer.Hint != "" {
			fmt.Fprintf(&text, "   (%s)", answer.Hint)
		}
	}
	if rest := len(q.Answers) - listed; rest > 0 {
		fmt.Fprintf(&text, "\n  and %d more", rest)
	}
	return text.String()
}

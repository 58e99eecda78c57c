package format

import (
	"strings"
	"unicode"
)

// List joins the first few names and counts the rest.
func List(names []string, most int) string {
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return strings.Join(names[:most], ", ") + " and " + Count(len(names)-most) + " more"
}

// Clean makes text safe for one line of a terminal. White space becomes a
// space. Other control characters, marks that turn the direction of writing
// and invalid bytes become U+FFFD.
func Clean(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\r' || r == '\t' || r == '\u2028' || r == '\u2029':
			return ' '
		case IsControl(r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// IsControl reports whether a character acts on a terminal in place of being
// shown: a control character, or a mark that turns the direction of writing.
func IsControl(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r)
}

// ASCII writes the signs that the product uses without Unicode. Letters stay.
func ASCII(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return text
	}
	return asciiSigns.Replace(text)
}

var asciiSigns = strings.NewReplacer(
	// Where arrows are keys they go by name, since < and > are keys too.
	"←→", "Lt/Rt", "↑↓", "Up/Dn", "← →", "Lt/Rt", "↑ ↓", "Up/Dn",
	"press ←", "press Left", "press →", "press Right", "press ↓", "press Down",
	"Δ", "d", "₂", "2", "²", "^2", "“", `"`, "”", `"`,
	"≥", ">=", "≤", "<=", "→", ">", "←", "<", "↑", "^", "↓", "v",
	"–", "-", "−", "-", "·", "|", "×", "x", "±", "+-", "…", "~", "●", "@", "○", "o",
	"▼", "v", "▲", "^", "░", ".", "█", "#")

// CleanLines is [Clean] for text that keeps its line breaks.
func CleanLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = Clean(line)
	}
	return strings.Join(lines, "\n")
}

// Alternatives joins one or more choices: "a, b or c".
func Alternatives(choices []string) string {
	last := len(choices) - 1
	if last == 0 {
		return choices[0]
	}
	return strings.Join(choices[:last], ", ") + " or " + choices[last]
}

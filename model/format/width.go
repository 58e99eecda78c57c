package format

import (
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// Width is how many terminal cells clean text takes.
func Width(text string) int {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return uniseg.StringWidth(text)
		}
	}
	return len(text)
}

// split returns as much of text as fits in width cells, and the rest.
func split(text string, width int) (head, rest string) {
	rest = text
	for state := -1; rest != ""; {
		_, after, cells, next := uniseg.FirstGraphemeClusterInString(rest, state)
		width -= cells
		if width < 0 {
			break
		}
		rest, state = after, next
	}
	return text[:len(text)-len(rest)], rest
}

// Truncate shortens clean text to width cells, ending in an ellipsis if it must.
// It leaves a number out rather than show a part of it.
func Truncate(text string, width int) string {
	if len(text) <= width {
		return text
	}
	if _, rest := split(text, width); rest == "" {
		return text
	}
	if width < 1 {
		return ""
	}
	head, _ := split(text, width-1)
	return text[:cutOutsideNumber(text, len(head))] + "…"
}

// Snippet cleans and truncates a file's text, in a time that does not grow with it.
func Snippet(text string, width int) string {
	const mostBytesPerCell = 16
	return Truncate(Clean(text[:min(len(text), mostBytesPerCell*max(width, 1))]), width)
}

// TruncateMiddle shortens a clean name to width cells by leaving out its middle,
// since names that start alike often end differently.
func TruncateMiddle(name string, width int) string {
	if Width(name) <= width || width < 5 {
		return Truncate(name, width)
	}
	head, rest := split(name, width/2)
	for over := Width(name) + 1 - width; over > 0 && rest != ""; {
		_, after, cells, _ := uniseg.FirstGraphemeClusterInString(rest, -1)
		rest = after
		over -= cells
	}
	return head + "…" + rest
}

// Wrap breaks clean text into lines of at most width cells, between words
// where it can. Line breaks in the text are kept.
func Wrap(text string, width int) []string {
	var lines []string
	for paragraph := range strings.SplitSeq(text, "\n") {
		for {
			head, rest := split(paragraph, max(width, 2))
			if space := strings.LastIndexByte(head, ' '); rest != "" && rest[0] != ' ' && space > 0 {
				head, rest = head[:space], paragraph[space:]
			}
			lines = append(lines, head)
			paragraph = strings.TrimLeft(rest, " ")
			if paragraph == "" || head == "" {
				break
			}
		}
	}
	return lines
}

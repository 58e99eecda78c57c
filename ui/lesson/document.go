package lesson

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// excerpt is a part of the lesson's file, and the line on which it starts.
type excerpt struct {
	text string
	line int
}

// document is a lesson's file in its parts. Text before the first step is for the file's readers, and is not kept.
type document struct {
	header   excerpt
	bodyLine int
	steps    []section
}

// section is one step of a document.
type section struct {
	title    excerpt
	prose    excerpt // with blank lines in place of the settings, so that lines can be counted
	settings excerpt // empty if there are none
}

const headerFence = "---"

// plainSpacing undoes what editors and web pages do to line ends and spaces, which Markdown and YAML depend on.
var plainSpacing = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ")

func (r *reader) split() document {
	lines := strings.Split(plainSpacing.Replace(r.source.Text), "\n")
	if bad := slices.IndexFunc(lines, func(line string) bool { return !utf8.ValidString(line) }); bad >= 0 {
		r.fail(bad+1, "the text is not UTF-8", "Save the file as UTF-8.")
		return document{}
	}
	isFence := func(line string) bool { return strings.TrimRight(line, " \t") == headerFence }
	start := max(slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) != "" }), 0)
	length := slices.IndexFunc(lines[start+1:], isFence)
	if !isFence(lines[start]) || length < 0 {
		r.fail(start+1, "a lesson starts with a header between two lines of ---",
			"To see one, run: scorelens learn ap --print")
		return document{}
	}
	end := start + 1 + length
	header := excerpt{strings.Join(lines[start+1:end], "\n"), start + 2}
	clear(lines[:end+1])
	return document{header: header, bodyLine: end + 1, steps: r.splitSteps(lines)}
}

// splitSteps divides Markdown at its second-level headings, and takes each part's block of YAML out of its text.
func (r *reader) splitSteps(lines []string) []section {
	source := []byte(strings.Join(lines, "\n"))
	var lineStarts []int
	offset := 0
	for _, line := range lines {
		lineStarts = append(lineStarts, offset)
		offset += len(line) + 1
	}
	lineAt := func(offset int) int { // from 1
		before, _ := slices.BinarySearch(lineStarts, offset+1)
		return before
	}

	var sections []section
	root := goldmark.DefaultParser().Parse(text.NewReader(source))
	for node := root.FirstChild(); node != nil; node = node.NextSibling() {
		if heading, isHeading := node.(*ast.Heading); isHeading && heading.Level == 2 {
			line := lineAt(heading.Pos())
			if !strings.HasPrefix(strings.TrimSpace(lines[line-1]), "#") {
				r.fail(line, "a line of dashes turns the text above it into a heading",
					"Start a step with ##, or put a blank line before the dashes.")
			}
			sections = append(sections, section{title: excerpt{string(heading.Lines().Value(source)), line}})
		}
		block, isFenced := node.(*ast.FencedCodeBlock)
		if !isFenced {
			continue
		}
		line := lineAt(block.Pos())
		settings := excerpt{string(block.Lines().Value(source)), line + 1}
		if r.isSettings(string(block.Language(source)), line, sections) {
			r.checkEnd(block, settings, lineAt)
			sections[len(sections)-1].settings = settings
			clear(lines[line-1 : min(line+block.Lines().Len()+1, len(lines))])
		}
	}
	for i := range sections {
		from, to := sections[i].title.line, len(lines)
		if i+1 < len(sections) {
			to = sections[i+1].title.line - 1
		}
		sections[i].prose = excerpt{strings.Join(lines[from:to], "\n"), from + 1}
	}
	return sections
}

// isSettings reports whether a fenced block holds the settings of the last of some sections.
func (r *reader) isSettings(language string, line int, sections []section) bool {
	switch language = strings.ToLower(language); {
	case language == "" && len(sections) > 0: // settings that were shown as text would give their answer away
		r.fail(line, "the block does not say what it holds", "Start it with ```yaml for settings, or ```text to show it.")
	case language != "yaml" && language != "yml":
	case len(sections) == 0:
		r.fail(line, "these settings are in no step", "Put a heading before them, such as: ## The first step")
	case sections[len(sections)-1].settings.line > 0:
		r.fail(line, "the step has two blocks of settings", "Join them, or start another step with a ## heading.")
	default:
		return true
	}
	return false
}

// checkEnd refuses settings that are not closed, and text after them, which would be shown before the task.
func (r *reader) checkEnd(block ast.Node, settings excerpt, lineAt func(offset int) int) {
	if strings.Contains("\n"+settings.text, "\n## ") {
		r.fail(settings.line-1, "the block of settings is not closed", "End it with a line of ```.")
	}
	next := block.NextSibling()
	if next != nil && (next.Kind() == ast.KindParagraph || next.Kind() == ast.KindList) {
		r.fail(lineAt(next.Pos()), "there is text after the step's settings",
			`Move it before them, into "then", or under a ## heading of its own.`)
	}
}

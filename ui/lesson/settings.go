package lesson

import (
	"fmt"
	"reflect"
	"slices"
	"sort"
	"strings"

	"go.yaml.in/yaml/v3"

	"scorelens/model/format"
	"scorelens/model/message"
)

// reader reads one lesson. It keeps the first mistake, and gives zero values
// for what it cannot read, so that its callers need not check each call.
type reader struct {
	source Source
	lesson *Lesson
	err    error
}

func (r *reader) fail(line int, cause, remedy string) {
	if r.err == nil {
		r.err = &message.Error{File: r.source.Name, Line: line, Cause: cause, Remedy: remedy}
	}
}

// failWith reports an error from another package as a mistake in a setting, unless it is nil.
func (r *reader) failWith(s setting, err error) {
	if err != nil {
		r.fail(s.line, strings.TrimSuffix(err.Error(), "."), fmt.Sprintf("Correct %q.", s.key))
	}
}

// setting is a key of a block of YAML, and its value. The zero setting is one that was not given.
type setting struct {
	key         string
	line        int
	value       *yaml.Node
	linesBefore int // the block
}

func (s setting) isSet() bool { return s.value != nil }

// child is a part of the setting's value.
func (s setting) child(key string, at, value *yaml.Node) setting {
	if value.Kind == yaml.AliasNode {
		value = value.Alias
	}
	return setting{key: key, line: s.linesBefore + at.Line, value: value, linesBefore: s.linesBefore}
}

const quoteRemedy = `Put text in straight "quotes" if it has a colon, or starts with a sign such as {{ or *.`

func (r *reader) parseYAML(block excerpt) setting {
	var root yaml.Node
	if yaml.Unmarshal([]byte(block.text), &root) != nil {
		// The library often names the line on which the block began, so this finds where it stops being valid.
		lines := strings.SplitAfter(block.text, "\n")
		bad := sort.Search(len(lines)-1, func(last int) bool {
			return yaml.Unmarshal([]byte(strings.Join(lines[:last+1], "")), new(yaml.Node)) != nil
		})
		r.fail(block.line+bad, "this is not valid YAML", quoteRemedy+" Indent with spaces.")
		return setting{}
	}
	if len(root.Content) == 0 {
		return setting{}
	}
	return setting{key: "the block", line: block.line, value: root.Content[0], linesBefore: block.line - 1}
}

// entries lists the keys under a setting, in order.
func (r *reader) entries(s setting) []setting {
	if !s.isSet() {
		return nil
	}
	if s.value.Kind != yaml.MappingNode {
		r.fail(s.line, s.key+" should hold lines of the form key: value", "Put a space after each colon.")
		return nil
	}
	var entries []setting
	isGiven := map[string]bool{}
	for pair := range slices.Chunk(s.value.Content, 2) {
		entry := s.child(pair[0].Value, pair[0], pair[1])
		if isGiven[entry.key] {
			r.fail(entry.line, fmt.Sprintf("%q is given twice", entry.key), "Remove one of them.")
		}
		isGiven[entry.key] = true
		entries = append(entries, entry)
	}
	return entries
}

func lookUp(entries []setting, key string) setting {
	if index := slices.IndexFunc(entries, func(s setting) bool { return s.key == key }); index >= 0 {
		return entries[index]
	}
	return setting{}
}

// settings returns the keys under a setting, each of which must be a known one.
func (r *reader) settings(s setting, known ...string) map[string]setting {
	settings := map[string]setting{}
	for _, entry := range r.entries(s) {
		if !slices.Contains(known, entry.key) {
			r.failUnknown(entry.line, "setting", entry.key, known)
		}
		settings[entry.key] = entry
	}
	return settings
}

func (r *reader) failUnknown(line int, noun, name string, known []string) {
	remedy := "Use " + format.Alternatives(known) + "."
	if nearest := format.Nearest(name, known); len(nearest) > 0 {
		remedy = "Did you mean " + format.Alternatives(nearest) + "?"
	}
	r.fail(line, fmt.Sprintf("there is no %s %q", noun, name), remedy)
}

// text is a setting's value as it is written, so that 0.10 and yes stay as they are.
func (r *reader) text(s setting) string {
	switch {
	case !s.isSet():
		return ""
	case s.value.Kind != yaml.ScalarNode:
		r.fail(s.line, fmt.Sprintf("%q should be one value", s.key), quoteRemedy)
	case s.value.Value == "":
		r.fail(s.line, fmt.Sprintf("%q has no value", s.key), "Give it one, or remove it.")
	}
	// A word processor curls the quotes that were meant for YAML.
	inner, isOpened := strings.CutPrefix(s.value.Value, "“")
	if inner, isClosed := strings.CutSuffix(inner, "”"); isOpened && isClosed && !strings.Contains(inner, "”") {
		return inner
	}
	return s.value.Value
}

// prose is text for the student to read.
func (r *reader) prose(s setting) string {
	if s.isSet() && s.value.Style == 0 && s.value.LineComment != "" {
		r.fail(s.line, "the # starts a comment, which would cut the text short", `Put the text in "quotes".`)
	}
	return r.text(s)
}

// formula is a value or a condition that is written without braces.
func (r *reader) formula(s setting) excerpt {
	if s.value.Kind == yaml.MappingNode || strings.Contains(s.value.Value, "{{") {
		r.fail(s.line, fmt.Sprintf("%q is written without {{ and }}", s.key), "Remove the braces.")
	}
	return excerpt{r.text(s), s.line}
}

// names is items for a list of names, which may be written without its brackets.
func (r *reader) names(s setting) []setting {
	if !s.isSet() || s.value.Kind != yaml.ScalarNode {
		return r.items(s)
	}
	var names []setting
	for name := range strings.SplitSeq(s.value.Value, ",") {
		names = append(names, s.child(s.key, s.value, &yaml.Node{Kind: yaml.ScalarNode, Value: strings.TrimSpace(name)}))
	}
	return names
}

// items lists the values of a setting that has one, or a list of them.
func (r *reader) items(s setting) []setting {
	if !s.isSet() {
		return nil
	}
	if s.value.Kind != yaml.SequenceNode {
		return []setting{s}
	}
	items := make([]setting, len(s.value.Content))
	for i, item := range s.value.Content {
		items[i] = s.child(s.key, item, item)
	}
	return items
}

func (r *reader) texts(s setting) []string {
	var texts []string
	for _, item := range r.items(s) {
		texts = append(texts, r.text(item))
	}
	return texts
}

// decode puts a setting's value, if it was given, in a number or a boolean.
func decode[T int | uint32 | uint64 | float64 | bool](r *reader, s setting, into *T) {
	if !s.isSet() || s.value.Decode(into) == nil {
		return
	}
	expected := "a whole number"
	switch reflect.TypeFor[T]().Kind() {
	case reflect.Bool:
		expected = "true or false"
	case reflect.Float64:
		expected = "a number such as 0.25"
	}
	r.fail(s.line, fmt.Sprintf("%q cannot be %q", s.key, s.value.Value), "Give "+expected+".")
}

// refuse reports any of some settings that was given.
func (r *reader) refuse(settings map[string]setting, reason string, keys ...string) {
	for _, key := range keys {
		if s := settings[key]; s.isSet() {
			r.fail(s.line, fmt.Sprintf("%q %s", key, reason), "Remove it.")
		}
	}
}

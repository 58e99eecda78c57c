package lesson

import (
	"fmt"
	"strings"

	"scorelens/model/format"
	"scorelens/ui/lesson/expression"
)

// Text is Markdown with live values, each of which is an expression between {{ and }}.
type Text struct {
	pieces []string // one more than the values, which come between them
	values []*expression.Expression
}

// Fill returns the Markdown with the values that it has now.
func (t Text) Fill(state *expression.State) string {
	var filled strings.Builder
	for i, piece := range t.pieces {
		filled.WriteString(piece)
		if i == len(t.values) {
			break
		}
		if value, err := t.values[i].Evaluate(state); err == nil {
			filled.WriteString(value.String())
		} else { // a what-if edit has taken away the row that it names
			filled.WriteString(format.Undefined)
		}
	}
	return strings.TrimSpace(filled.String())
}

// readText finds the live values in some Markdown, and checks each in a state.
func (r *reader) readText(markdown excerpt, state *expression.State) Text {
	var text Text
	rest, line := markdown.text, markdown.line
	for {
		before, after, hasValue := strings.Cut(rest, "{{")
		text.pieces = append(text.pieces, before)
		if !hasValue {
			return text
		}
		line += strings.Count(before, "\n")
		written, after, isClosed := strings.Cut(after, "}}")
		if !isClosed || strings.Contains(written, "{{") {
			r.fail(line, "a live value starts with {{ and does not end", "Close it with }}.")
			return text
		}
		text.values = append(text.values, r.readNumber(excerpt{written, line}, state))
		line += strings.Count(written, "\n")
		rest = after
	}
}

// textOf is readText for a setting, which need not have been given.
func (r *reader) textOf(s setting, state *expression.State) Text {
	if !s.isSet() {
		return Text{}
	}
	return r.readText(excerpt{r.prose(s), s.line}, state)
}

// readExpression parses an expression and evaluates it once, which finds any wrong name.
func (r *reader) readExpression(written excerpt, state *expression.State) (*expression.Expression, expression.Value) {
	var value expression.Value
	parsed, err := expression.Parse(written.text)
	if err == nil {
		value, err = parsed.Evaluate(state)
	}
	if err != nil {
		r.failInExpression(written, strings.TrimSuffix(err.Error(), "."), "Correct the expression.")
	}
	return parsed, value
}

func (r *reader) readNumber(written excerpt, state *expression.State) *expression.Expression {
	parsed, value := r.readExpression(written, state)
	if value.IsCondition() {
		r.failInExpression(written, "a number is needed, and this is a comparison", "Name a value, such as recall.")
	}
	return parsed
}

func (r *reader) failInExpression(written excerpt, cause, remedy string) {
	const maxWidth = 40
	snippet := format.Snippet(strings.TrimSpace(written.text), maxWidth)
	r.fail(written.line, fmt.Sprintf("in %q, %s", snippet, cause), remedy)
}

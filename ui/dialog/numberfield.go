package dialog

import (
	"strings"

	"scorelens/model/answer"
	"scorelens/ui/canvas"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
)

// NumberField is a line on which an answer is typed, for [answer.Parse]. It takes only the characters of
// arithmetic, so the letters stay free for its screen's keys. The zero value is an empty field.
type NumberField struct {
	// Placeholder is shown while the field is empty.
	Placeholder string

	text string
}

// Text is what has been typed.
func (f *NumberField) Text() string { return f.text }

// Clear empties the field.
func (f *NumberField) Clear() { f.text = "" }

// Actions are the keys that edit the field. None is hinted, and its screen adds the key that submits it.
func (f *NumberField) Actions() []keys.Action {
	var actions []keys.Action
	for _, character := range strings.Split("0123456789.,/+-*^()% ", "") {
		actions = append(actions, keys.On("", "", func() { f.add(character) }, character))
	}
	for typed, sign := range map[rune]string{'x': "*", '×': "*", '÷': "/", '−': "-", '²': "^2"} {
		actions = append(actions, keys.On("", "", func() { f.add(sign) }, string(typed)))
	}
	return append(actions,
		keys.On("bksp", "delete the last character", f.deleteLast, "backspace", "ctrl+h"),
		keys.On("ctrl+u", "clear the answer", f.Clear, "ctrl+u"),
	)
}

func (f *NumberField) add(character string) {
	if len(f.text) < answer.MaxLength {
		f.text = strings.TrimLeft(f.text+character, " ")
	}
}

func (f *NumberField) deleteLast() { f.text = f.text[:max(len(f.text)-1, 0)] }

// Draw draws a prompt, the text and a cursor on the area's first line. Of a long text it shows the end.
func (f *NumberField) Draw(line canvas.Area) {
	const prompt = 2
	line.Set(0, 0, '▸', theme.Accent.Bold())
	room := max(line.W-prompt-1, 0)
	end := line.Text(prompt, 0, f.text[max(len(f.text)-room, 0):], theme.Plain.Bold())
	line.Set(end, 0, ' ', theme.Accent.Badge())
	if f.text == "" {
		line.Text(end+2, 0, f.Placeholder, theme.Muted.Style())
	}
}

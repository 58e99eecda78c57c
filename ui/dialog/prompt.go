package dialog

import (
	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"scorelens/ui/canvas"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
)

// Field is a line of text being typed.
type Field struct{ input textinput.Model }

// NewField returns a field that holds some text.
func NewField(text string) Field {
	input := textinput.New()
	input.Cursor.SetMode(cursor.CursorStatic)
	input.KeyMap.Paste.SetEnabled(false) // it would read this machine's clipboard; the terminal's paste works
	input.Focus()
	input.SetValue(text)
	return Field{input}
}

// Text is what has been typed.
func (f *Field) Text() string { return f.input.Value() }

// Type edits the text.
func (f *Field) Type(pressed tea.KeyMsg) { f.input, _ = f.input.Update(pressed) }

// DrawField draws the text on a line, scrolled to keep the cursor in sight.
func (f *Field) DrawField(line canvas.Area) {
	text := []rune(f.Text() + " ")
	at := f.input.Position()
	start := max(at-line.W, 0)
	for start < at && line.Width(string(text[start:at+1])) > line.W-2 {
		start++
	}
	line.Tint(theme.Selection)
	line.Set(0, 0, '▸', theme.Accent.Bold())
	line.Spans(2, 0, canvas.Span{Text: string(text[start:at])},
		canvas.Span{Text: string(text[at]), Style: theme.Style{IsReversed: true}}, canvas.Span{Text: string(text[at+1:])})
}

// Prompt asks for a line of text.
type Prompt struct {
	Field
	Title, Help string
	// Submit takes the text. Its error is shown, and the prompt stays for
	// another try.
	Submit  func(text string) error
	Problem error
}

// Actions are the prompt's keys.
func (p *Prompt) Actions() []keys.Action {
	return []keys.Action{keys.On("enter", "take the text", func() {
		p.Problem = nil
		if err := p.Submit(p.Text()); err != nil {
			p.Problem = err
		}
	}, "enter").Hinted("accept")}
}

// Draw draws the prompt in a box.
func (p *Prompt) Draw(area canvas.Area) {
	text, style := p.Help, theme.Muted.Style()
	if p.Problem != nil {
		text, style = p.Problem.Error(), theme.Warning.Style()
	}
	inside := Box(area, p.Title, 2+len(textArea(area).Wrap(text)))
	p.DrawField(inside.Line(0))
	inside.Paragraph(2, text, style)
}

package dialog

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"scorelens/ui/canvas"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
)

// Field is a line of text being typed.
type Field struct {
	input textinput.Model
	width int
}

// NewField returns an empty field, which shows a placeholder until it has text.
func NewField(t *theme.Theme, placeholder string) *Field {
	style := func(colour theme.Role) lipgloss.Style {
		return t.Lipgloss(theme.Style{Colour: colour, Background: theme.Selection})
	}
	input := textinput.New()
	input.Prompt = "> "
	input.PromptStyle = style(theme.Accent).Bold(true)
	input.TextStyle = style(theme.Plain)
	input.Placeholder = placeholder
	input.PlaceholderStyle = style(theme.Muted)
	input.Cursor.Style = t.Lipgloss(theme.Plain.Style())
	input.Cursor.SetMode(cursor.CursorStatic) // a blinking cursor would keep an idle program awake
	input.KeyMap.Paste.SetEnabled(false)      // it would read this machine's clipboard; the terminal's paste works
	input.Focus()
	return &Field{input: input}
}

// Text is what has been typed.
func (f *Field) Text() string { return f.input.Value() }

// SetText replaces the text, without its control characters, and puts the
// cursor at its end.
func (f *Field) SetText(text string) {
	f.input.Reset()
	f.input.SetValue(text)
}

// Type edits the text.
func (f *Field) Type(pressed tea.KeyMsg) { f.input, _ = f.input.Update(pressed) }

// SetWidth sets the width of the whole line.
func (f *Field) SetWidth(width int) {
	if width == f.width {
		return
	}
	f.width = width
	f.input.Width = max(width-markWidth-1, 1) // the cursor takes a cell after the text
	// The input scrolls only when its cursor leaves the visible part.
	position := f.input.Position()
	f.input.CursorEnd()
	f.input.SetCursor(position)
}

// View renders the line.
func (f *Field) View() string {
	view := strings.TrimRight(f.input.View(), " ") // the padding after a placeholder has no background
	return view + f.input.TextStyle.Render(pad("", f.width-lipgloss.Width(view)))
}

// Prompt asks for a line of text.
type Prompt struct {
	*Field
	// Err is shown in place of the help.
	Err error

	title, help string
	submit      func(text string) error
}

// NewPrompt returns a prompt that starts with some text. Enter passes the text
// to submit. The prompt shows any error from it, and never closes by itself.
func NewPrompt(t *theme.Theme, title, help, text string, submit func(text string) error) *Prompt {
	field := NewField(t, "")
	field.SetText(text)
	return &Prompt{Field: field, title: title, help: help, submit: submit}
}

// Actions are the prompt's keys.
func (p *Prompt) Actions() []keys.Action {
	accept := keys.On("enter", "accept the text", p.accept, "enter")
	if p.Err == nil {
		accept = accept.Hinted("accept")
	}
	return []keys.Action{accept}
}

// Type edits the text, after which an error about the old text is no longer shown.
func (p *Prompt) Type(pressed tea.KeyMsg) {
	before := p.Text()
	p.Field.Type(pressed)
	if p.Text() != before {
		p.Err = nil
	}
}

func (p *Prompt) accept() {
	p.Err = nil
	// Success must not overwrite Err, which submit may have set itself.
	if err := p.submit(p.Text()); err != nil {
		p.Err = err
	}
}

// Update lays the prompt out.
func (p *Prompt) Update(width, height int) {
	width, _ = MaxSize(width, height)
	p.SetWidth(width)
}

// Draw draws the prompt in a box.
func (p *Prompt) Draw(area canvas.Area) {
	below := Paragraph(area.Theme(), p.help, theme.Muted.Style(), p.width)
	if p.Err != nil {
		below = Paragraph(area.Theme(), p.Err.Error(), theme.Warning.Style(), p.width)
	}
	Box{Title: p.title}.DrawCentred(area, lipgloss.JoinVertical(lipgloss.Left, p.View(), "", below))
}

// ExpandHome replaces the ~ at the start of a typed path, as a shell would.
func ExpandHome(path string) string {
	const separator = string(filepath.Separator)
	if rest, isHome := strings.CutPrefix(path, "~"+separator); isHome {
		if home, err := os.UserHomeDir(); err == nil {
			return home + separator + rest
		}
	}
	return path
}

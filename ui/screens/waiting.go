package screens

import (
	"scorelens/model/message"
	"scorelens/ui/canvas"
	"scorelens/ui/dialog"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
)

// Waiting is the screen of a watched input that has no rows yet.
type Waiting struct {
	host  Navigator
	cause *message.Error
}

// NewWaiting returns the screen for an error that says that nothing has been written.
func NewWaiting(host Navigator, cause *message.Error) *Waiting { return &Waiting{host, cause} }

// Back is what esc does.
func (w *Waiting) Back() func() { return w.host.ShowHome }

// Actions are none: the root's keys are enough.
func (*Waiting) Actions() []keys.Action { return nil }

// Update has nothing to do.
func (*Waiting) Update(_, _ int) {}

// Draw names the input, and says why it is not open.
func (w *Waiting) Draw(area canvas.Area) {
	width, _ := dialog.MaxSize(area.W, area.H)
	text := dialog.Paragraph(area.Theme(), "So far "+w.cause.Cause+".", theme.Plain.Style(), width)
	dialog.Box{Title: "Waiting for rows in " + w.cause.File}.DrawCentred(area, "\n"+text+"\n")
}

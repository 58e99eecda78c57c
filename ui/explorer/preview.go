package explorer

import (
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
)

// Preview is the tab that a session opens on, under the line that says what it holds. It takes no keys.
type Preview struct{ explorer *Explorer }

// NewPreview returns the preview of a session.
func NewPreview(host Host, s *session.Session) Preview { return Preview{New(host, s, Source{})} }

// Actions is empty.
func (p Preview) Actions() []keys.Action { return nil }

// Update lays the tab out.
func (p Preview) Update(width, height int) { p.explorer.tab().Update(width, height-1) }

// Draw draws the line and the tab.
func (p Preview) Draw(area canvas.Area) {
	context, area := area.SplitTop(1)
	_, context = context.SplitLeft(context.Text(1, 0, "Preview: ", theme.Muted.Style()))
	p.explorer.drawContext(context)
	p.explorer.tab().Draw(area)
}

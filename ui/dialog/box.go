package dialog

import (
	"strings"

	"github.com/charmbracelet/lipgloss"

	"scorelens/ui/canvas"
	"scorelens/ui/theme"
)

const (
	// dialogWidth just fits 80 columns with a margin.
	dialogWidth = 78
	// A box's border and padding take this many columns and lines.
	frameWidth, frameHeight = 4, 2
	// A smaller box has no border.
	minBoxWidth, minBoxHeight = 16, 4
)

// Box is a titled border around rendered text.
type Box struct {
	Title  string
	Footer string     // at the right of the bottom border
	Colour theme.Role // of the border and the title, if not the usual ones
}

// InsideSize is the room for text in a box of a size.
func InsideSize(width, height int) (insideWidth, insideHeight int) {
	if width < minBoxWidth || height < minBoxHeight {
		return width, height
	}
	return width - frameWidth, height - frameHeight
}

// MaxSize is the most room for text in a dialog, on a screen of a size.
func MaxSize(width, height int) (insideWidth, insideHeight int) {
	return InsideSize(min(dialogWidth, width), height)
}

// DrawCentred draws the box as a dialog: as tall as its content, in the middle
// of an area and over whatever is there. It returns the content's area.
func (b Box) DrawCentred(area canvas.Area, content string) canvas.Area {
	width := min(dialogWidth, area.W)
	height := min(max(lipgloss.Height(content)+frameHeight, minBoxHeight), area.H)
	x := (area.W - width) / 2
	y := (area.H - height) / 2
	border, margin := lipgloss.RoundedBorder(), 0
	if !area.Theme().HasColours() { // what is behind cannot fade, so the shape sets the dialog apart
		border, margin = lipgloss.DoubleBorder(), 1
	}
	area.Sub(x-1, y-margin, width+2, height+2*margin).Clear()
	return b.draw(area.Sub(x, y, width, height), content, border, theme.Accent)
}

// Draw fills an area with the box, and returns the content's area.
func (b Box) Draw(area canvas.Area, content string) canvas.Area {
	return b.draw(area, content, lipgloss.RoundedBorder(), theme.Faint)
}

func (b Box) draw(area canvas.Area, content string, border lipgloss.Border, colour theme.Role) canvas.Area {
	width, height := InsideSize(area.W, area.H)
	t := area.Theme()
	if width == area.W {
		area.Rendered(content)
		return area
	}

	titleStyle := theme.Plain.Bold()
	if b.Colour != theme.Plain {
		colour = b.Colour
		titleStyle = b.Colour.Bold()
	}
	if t.IsASCII {
		border = lipgloss.ASCIIBorder()
	}
	// Lip Gloss cannot put a label in a border, and would measure each line several times over.
	edge := t.Lipgloss(colour.Style())
	title, afterTitle := label(t, b.Title, titleStyle, width)
	footer, beforeFooter := label(t, b.Footer, theme.Muted.Style(), width)
	top := edge.Render(border.TopLeft+border.Top) + title +
		edge.Render(strings.Repeat(border.Top, afterTitle+1)+border.TopRight)
	bottom := edge.Render(border.BottomLeft+strings.Repeat(border.Bottom, beforeFooter+1)) + footer +
		edge.Render(border.Bottom+border.BottomRight)
	sides := edge.Render(border.Left) + pad("", area.W-2) + edge.Render(border.Right) + "\n"
	area.Rendered(top + "\n" + strings.Repeat(sides, height) + bottom)
	inside := area.Inset(frameWidth/2, frameHeight/2)
	inside.Rendered(content)
	return inside
}

// label renders text for a border of a width, and returns the width left over.
func label(t *theme.Theme, text string, style theme.Style, width int) (rendered string, rest int) {
	if text != "" {
		rendered = t.Lipgloss(style).Render(" " + t.Fit(text, width-2) + " ")
	}
	return rendered, max(width-lipgloss.Width(rendered), 0)
}

// Paragraph renders text, wrapped to a width.
func Paragraph(t *theme.Theme, text string, style theme.Style, width int) string {
	return t.Lipgloss(style).Render(strings.Join(t.Wrap(text, width), "\n"))
}

// pad adds spaces to text that is narrower than width.
func pad(text string, width int) string {
	return text + strings.Repeat(" ", max(width-lipgloss.Width(text), 0))
}

// Package widget draws the small parts that screens are made of. Values and
// an area go in; only [Cursor] keeps anything.
package widget

import (
	"math"

	"scorelens/ui/canvas"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
)

// Panel is a titled box.
type Panel struct {
	Title string
	Aside string // at the right of the title, if there is room
	IsLit bool
}

// Draw draws the box and returns its inside, which has a margin at each side.
// An area too small for a box is returned whole.
func (p Panel) Draw(area canvas.Area) canvas.Area {
	if area.H < 4 || area.W < 16 {
		return area
	}
	border, title := theme.Faint.Style(), theme.Plain.Bold()
	if p.IsLit {
		border, title = theme.Lit.Bold(), theme.Lit.Badge()
	}
	right, bottom := area.W-1, area.H-1
	for y, corners := range map[int][2]rune{0: {'╭', '╮'}, bottom: {'╰', '╯'}} {
		area.Repeat(1, y, right-1, '─', border)
		area.Set(0, y, corners[0], border)
		area.Set(right, y, corners[1], border)
	}
	for y := 1; y < bottom; y++ {
		area.Set(0, y, '│', border)
		area.Set(right, y, '│', border)
	}
	top := area.Inset(2, 0)
	end := top.Text(0, 0, " "+p.Title+" ", title)
	if aside := " " + p.Aside + " "; p.Aside != "" && end+top.Width(aside) < top.W {
		top.Right(top.W, 0, aside, theme.Muted.Style())
	}
	return area.Inset(2, 1)
}

// Bar fills a share of a line with one colour, and the rest with a faint
// track. A share above 0 never vanishes, and one below 1 never fills it.
func Bar(line canvas.Area, share float64, colour theme.Role) {
	if math.IsNaN(share) {
		return
	}
	filled := int(math.Round(share * float64(line.W)))
	if share > 0 && share < 1 && line.W > 2 {
		filled = min(max(filled, 1), line.W-1)
	}
	line.Repeat(0, 0, filled, '━', colour.Style())
	line.Repeat(filled, 0, line.W-filled, '─', theme.Faint.Style())
}

// Pillar fills a share of column x of an area from the bottom up. A share
// above 0 never vanishes.
func Pillar(area canvas.Area, x int, share float64, colour theme.Role) {
	if !(share > 0) {
		return
	}
	eighths := max(1, int(math.Round(share*float64(8*area.H))))
	for y := area.H - 1; eighths > 0; y, eighths = y-1, eighths-8 {
		area.Set(x, y, '▁'+rune(min(eighths, 8)-1), colour.Style())
	}
}

// Hints lists the hinted actions on a line. Those of last always show; of the
// others, as many as fit.
func Hints(line canvas.Area, actions, last []keys.Action) {
	spans := func(actions []keys.Action, room int) (spans []canvas.Span, width int) {
		for _, action := range actions {
			hint := []canvas.Span{{Text: action.Help().Key, Style: theme.Plain.Bold()}, {Text: " " + action.Hint + "  ", Style: theme.Muted.Style()}}
			if size := line.SpansWidth(hint...); action.Hint != "" && width+size <= room {
				spans, width = append(spans, hint...), width+size
			}
		}
		return spans, width
	}
	room := line.W + 2 // the last hint's gap may overhang
	tail, width := spans(last, room)
	head, _ := spans(actions, room-width)
	all := append(head, tail...)
	if len(all) > 0 {
		end := &all[len(all)-1].Text
		*end = (*end)[:len(*end)-2]
	}
	line.Spans(0, 0, all...)
}

package tabs

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"scorelens/metrics"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

const maxAxisRows = 100

// needsFewScoredRows is met if one mark on the axis can stand for each row.
func needsFewScoredRows(s *session.Session) error {
	view := s.View
	switch rows := view.Ranking.Len(); {
	case view.Data.Weights != nil:
		return errors.New("draws each row once, and these rows have weights or counts")
	case float64(rows) != view.Ranking.TotalPositives()+view.Ranking.TotalNegatives():
		return errors.New("needs a score for every row")
	default:
		return unless(rows <= maxAxisRows,
			fmt.Sprintf(`can draw %d rows, and this data has %d; show "scores" instead`, maxAxisRows, rows))
	}
}

// DrawsSlider reports whether one of the panels has the slider on its own axis, so that it needs no line.
func (p *Panels) DrawsSlider() bool {
	return !p.hidesThreshold && slices.ContainsFunc(p.panels, func(shown panel) bool {
		_, isAxis := shown.(axisPanel)
		return isAxis
	})
}

// axisPanel stands each row on the axis of scores.
type axisPanel struct {
	plainPanel
	base
}

func newAxisPanel(b base) panel { return axisPanel{base: b} }

func (axisPanel) room(width, _ int) room { return room{width: max(width, 40), height: 8} }

// hasCut reports whether a threshold divides the rows.
func (p axisPanel) hasCut() bool { return !p.hidesThreshold && !p.session.Series().UsesPredictions }

func (p axisPanel) Draw(area canvas.Area) {
	const maxMarkSize = 5
	inside := p.drawFrame(area)
	above, foot := inside.SplitBottom(2)
	heading, marks := above.SplitTop(min(above.H/4, 1))
	l := layOutAxis(p.session.View, marks.W, marks.H, largestMark(area.Theme(), maxMarkSize))
	drawScoreAxis(foot, l)
	if !p.hidesThreshold {
		knob := p.knobColumn(l)
		if p.hasCut() {
			flagged, isFlaggedOnRight := p.session.Series().Flagged(), !p.session.View.Data.LowerIsPositive
			l.part(knob, func(place metrics.Place) bool { return flagged.Outcome(place).IsFlagged() == isFlaggedOnRight })
			p.drawCut(above, heading, knob)
		}
		p.drawKnob(foot, l, knob)
		inside.OnDrag(func(x, _ int) {
			p.session.SlideTo(l.axis.At(min(max(float64(x-l.left)/float64(max(l.cells-1, 1)), 0), 1)))
		})
	}
	p.drawRows(marks, l)
	if l.levels > marks.H && inside.H < area.H {
		area.Inset(2, 0).Text(0, area.H-1, " + more rows than fit ", theme.Muted.Style())
	}
}

// drawFrame draws the panel, with the legend on its top border.
func (p axisPanel) drawFrame(area canvas.Area) canvas.Area {
	const title = "Scores"
	inside := widget.Panel{Title: title}.Draw(area)
	if inside.H == area.H {
		return inside
	}
	border := area.Sub(len(title)+5, 0, area.W-len(title)-7, 1)
	legend := func(nameWidth int, remarks ...string) []canvas.Span {
		spans := []canvas.Span{{Text: " "}}
		for i, name := range p.classNames(nameWidth) {
			mark := classMark(i == 0)
			if !p.hidesThreshold { // the marks are then in the colours of their outcomes
				mark.colour = theme.Plain
			}
			spans = append(spans, mark.span(area.Theme()), canvas.Span{Text: " " + name},
				canvas.Span{Text: remarks[i], Style: theme.Muted.Style()})
		}
		return spans
	}
	spans := legend(border.W, " (positive)   ", " (negative) ")
	if border.SpansWidth(spans...) > border.W {
		spans = legend(max(border.W/2-4, 1), "  ", " ")
	}
	border.Spans(max(border.W-border.SpansWidth(spans...), 0), 0, spans...)
	return inside
}

// drawScoreAxis draws the axis on the first line of an area, and its labels on the second.
func drawScoreAxis(foot canvas.Area, l *axisLayout) {
	foot.Repeat(l.left, 0, l.cells, '─', theme.Faint.Style())
	for _, tick := range l.ticks() {
		foot.Set(tick.column, 0, '┬', theme.Faint.Style())
		foot.Text(tick.start, 1, tick.label, theme.Muted.Style())
	}
}

func (p axisPanel) knobColumn(l *axisLayout) int {
	threshold := p.session.Threshold()
	if math.IsNaN(threshold) { // nothing is flagged
		threshold = math.Inf(1)
	}
	return l.columnOf(p.session.View.Data.FileScore(threshold))
}

// drawCut draws the threshold as a line through the plot, and names its sides.
func (p axisPanel) drawCut(above, heading canvas.Area, knob int) {
	for y := range above.H {
		above.Set(knob, y, '┃', theme.Flagged.Style())
	}
	left := canvas.Span{Text: "not flagged", Style: theme.Muted.Style()}
	right := canvas.Span{Text: "flagged", Style: theme.Flagged.Bold()}
	if p.session.View.Data.LowerIsPositive {
		left, right = right, left
	}
	if text := "← " + left.Text; heading.Width(text) < knob {
		heading.Right(knob-1, 0, text, left.Style)
	}
	if text := right.Text + " →"; knob+2+heading.Width(text) <= heading.W {
		heading.Text(knob+2, 0, text, right.Style)
	}
}

// drawKnob makes the axis a slider. With predictions, a hollow knob shows where the threshold would start.
func (p axisPanel) drawKnob(foot canvas.Area, l *axisLayout, knob int) {
	glyph := '▲'
	switch {
	case !p.hasCut():
		glyph = '△'
	case p.session.View.Data.LowerIsPositive:
		foot.Repeat(l.left, 0, knob-l.left, '━', theme.Flagged.Style())
	default:
		foot.Repeat(knob, 0, l.left+l.cells-knob, '━', theme.Flagged.Style())
	}
	foot.Set(knob, 0, glyph, theme.Flagged.Bold())

	text := " flag " + p.session.Series().Criterion() + " "
	line := foot.Line(1)
	width := line.Width(text)
	x := max(min(knob-width/2, line.W-width), 0)
	for _, tick := range l.ticks() { // a label that is partly covered would be misread
		if tick.end > x-1 && tick.start < x+width+1 {
			line.Sub(tick.start, 0, tick.end-tick.start, 1).Clear()
		}
	}
	line.Text(x, 0, text, theme.Flagged.Badge())
}

// drawRows stands the marks on the bottom of an area, each on a stem at its score.
func (p axisPanel) drawRows(area canvas.Area, l *axisLayout) {
	flagged := p.session.Series().Flagged()
	stem := '│'
	if area.Theme().IsASCII { // the threshold's line is the only bar
		stem = '.'
	}
	stemHeight := max(area.H-l.levels*l.levelHeight(), 0) / 2
	topOf := func(row axisRow) int { return area.H - stemHeight - row.level*l.levelHeight() - int(l.size) }
	for _, row := range l.rows {
		for y := topOf(row) + int(l.size); y < area.H; y++ {
			area.Set(row.column, y, stem, theme.Faint.Style())
		}
	}
	for _, row := range l.rows {
		mark := classMark(row.place.IsPositive)
		if !p.hidesThreshold {
			mark.colour = theme.OfOutcome(flagged.Outcome(row.place))
		}
		mark.draw(area, row.middle, topOf(row), l.size)
		if l.hasLabels {
			area.Text(row.middle-len(row.label)/2, topOf(row)-1, row.label, theme.Muted.Style())
		}
	}
	for _, row := range l.rows {
		if topOf(row) < 0 { // the stack goes on above the area
			area.Set(row.middle, 0, '+', theme.Plain.Bold())
		}
	}
}

package tabs

import (
	"scorelens/metrics"
	"scorelens/model/format"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// The strip draws the ranking across the Ranks tab, in the order of the slider.

// fromLeft turns an index among n, best first, into one from the left. Scores rise to the
// right as on the slider, so that a key moves the threshold the same way on both.
func (t *ranks) fromLeft(index, n int) int {
	if t.session.View.Data.LowerIsPositive {
		return index
	}
	return n - 1 - index
}

func (t *ranks) stripTitle() string {
	if t.session.View.Data.LowerIsPositive {
		return "The ranking, best on the left"
	}
	return "The ranking, best on the right"
}

// fitsEveryRow reports whether a strip of some width has a cell for each row.
func (t *ranks) fitsEveryRow(width int) bool { return t.ranking().Len() <= width-4 }

// stripLabelWidth is the room for the names of a strip's lines, and for a row's score.
const stripLabelWidth = 6

// stripHeight includes lines for the rows' ranks and scores if those fit.
func (t *ranks) stripHeight(tab region) int {
	if tab.height >= 26 && (t.ranking().Len()+1)*stripLabelWidth <= tab.width-4 {
		return 6
	}
	return 4
}

func (t *ranks) selectedPosition() int { return t.ranking().Position(t.placeAt(t.cursor.At)) }

// spread centres the ranking's rows across an area, and returns how far apart they are,
// with the column of the row at each position.
func (t *ranks) spread(area canvas.Area) (spacing int, columnOf func(position int) int) {
	const maxSpacing = 12
	n := t.ranking().Len()
	spacing = min(max(area.W/n, 1), maxSpacing)
	left := (area.W-n*spacing)/2 + spacing/2
	return spacing, func(position int) int { return left + t.fromLeft(position, n)*spacing }
}

// drawCentred draws a short label whose middle is at a column.
func drawCentred(area canvas.Area, x, y int, text string, style theme.Style) {
	area.Text(max(min(x-(len(text)-1)/2, area.W-len(text)), 0), y, text, style)
}

func rowGlyph(place metrics.Place) rune {
	if place.IsPositive {
		return '●'
	}
	return '○'
}

// drawStrip draws a dot for each row, a heavy line under the flagged ones, and marks the selected one.
func (t *ranks) drawStrip(area canvas.Area) {
	view := t.session.View
	muted := theme.Muted.Style()
	positive, _ := t.rankedWords()
	rows := widget.Panel{
		Title: t.stripTitle(),
		Aside: "filled: " + positive + " · heavy line: flagged",
	}.Draw(area)
	hasLabels := rows.H > 2
	dotY := 0
	if hasLabels {
		var labels canvas.Area
		labels, rows = rows.SplitLeft(stripLabelWidth)
		labels.Text(0, 0, "rank", muted)
		labels.Text(0, 1, "score", muted)
		dotY = 2
	}
	flagged := t.session.Series().Flagged()
	spacing, columnOf := t.spread(rows)
	position := 0
	for place := range view.Ranking.Places(0, view.Ranking.Len()) {
		x := columnOf(position)
		position++
		outcome := flagged.Outcome(place)
		colour := theme.OfOutcome(outcome)
		if outcome == metrics.TN && !view.Data.Task.HasTrueNegatives() {
			colour = noOutcomeColour
		}
		rows.Set(x, dotY, rowGlyph(place), colour.Style())
		cell := rows.Sub(x-spacing/2, 0, spacing, rows.H)
		cell.OnClick(func() { t.selectPlace(place) })
		if outcome.IsFlagged() {
			cell.Repeat(0, dotY+1, spacing, '━', theme.Flagged.Style())
		} else {
			cell.Repeat(0, dotY+1, spacing, '─', theme.Faint.Style())
		}
		if hasLabels {
			score := view.Ranking.Entry(place).Score
			rank := format.CompactCount(view.Ranking.ConfusionAt(score).Flagged())
			for y, label := range []string{rank, view.FormatScore(score)} {
				drawCentred(rows, x, y, format.Truncate(label, spacing-1), muted)
			}
		}
	}
	rows.Set(columnOf(t.selectedPosition()), dotY+1, '▲', theme.Highlight.Style())
}

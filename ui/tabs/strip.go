package tabs

import (
	"math"

	"scorelens/metrics"
	"scorelens/model/format"
	"scorelens/model/plot"
	"scorelens/ui/canvas"
	"scorelens/ui/chart"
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
		Title:         t.stripTitle(),
		Aside:         "filled: " + positive + " · heavy line: flagged",
		IsHighlighted: t.host.IsHighlighted(StripPart),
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

// drawLabelledStrip fills the tab with a short ranking, for a lesson. Each row has a bar
// as tall as its score and, under that, its dot and its rank.
func (t *ranks) drawLabelledStrip(area canvas.Area) {
	const dotY, rankY, cutY, footHeight = 0, 1, 2, 4
	view := t.session.View
	muted := theme.Muted.Style()
	inside := widget.Panel{
		Title: t.stripTitle(), Aside: "● positive  ○ negative", IsHighlighted: t.host.IsHighlighted(StripPart),
	}.Draw(area)
	showsCut := t.host.IsHighlighted(SliderPart)
	above, below := inside.SplitBottom(footHeight)
	t.drawScoreBars(above, showsCut)

	labels, rows := below.SplitLeft(stripLabelWidth)
	labels.Text(0, rankY, "rank", muted)
	flagged := t.session.Cut().Rows()
	spacing, columnOf := t.spread(rows)
	for position := range view.Ranking.Len() {
		place := view.Ranking.Place(position)
		x := columnOf(position)
		style := theme.Plain.Style()
		if place.IsPositive {
			style = theme.Accent.Bold()
		}
		rows.Set(x, dotY, rowGlyph(place), style)
		drawCentred(rows, x, rankY, format.Count(position+1), muted)
		switch {
		case showsCut && position < flagged:
			rows.Repeat(x-spacing/2, cutY, spacing, '━', theme.Flagged.Style())
		case showsCut:
			rows.Repeat(x-spacing/2, cutY, spacing, '─', theme.Faint.Style())
		}
	}
	if showsCut {
		middle := (columnOf(0) + columnOf(max(flagged-1, 0))) / 2
		drawCentred(rows, middle, cutY+1, format.Count(flagged)+" flagged", theme.Flagged.Bold())
	}
}

// drawScoreBars draws the bars of [ranks.drawLabelledStrip], with their scores on top if there
// is room between them. The threshold is a line that the flagged rows' bars reach.
func (t *ranks) drawScoreBars(area canvas.Area, showsCut bool) {
	view := t.session.View
	muted := theme.Muted.Style()
	axis := plot.ScoreAxis(view)
	labels, rows := area.SplitLeft(stripLabelWidth)
	_, bars := rows.SplitTop(1)
	lineOf := func(score float64) int {
		return min(area.H-int(math.Ceil(axis.Share(score)*float64(bars.H))), area.H-1)
	}
	labels.Text(0, 0, "score", muted)
	for _, score := range []float64{axis.Min, axis.At(0.5), axis.Max} {
		labels.Right(labels.W-1, lineOf(score), format.Score(score), muted)
	}
	if showsCut {
		threshold := view.Data.FileScore(t.session.Threshold())
		y := lineOf(threshold)
		rows.Repeat(0, y, rows.W, '┄', theme.Flagged.Style())
		labels.Line(y).Clear()
		labels.Right(labels.W-1, y, format.Truncate(format.Score(threshold), labels.W-1), theme.Flagged.Bold())
	}
	spacing, columnOf := t.spread(rows)
	reach := max(spacing-2, 0) / 3 // of a bar, on each side of its dot
	for position := range view.Ranking.Len() {
		place := view.Ranking.Place(position)
		score := view.Ranking.Entry(place).Score
		fileScore := view.Data.FileScore(score)
		middle := columnOf(position)
		for x := middle - reach; x <= middle+reach; x++ {
			if place.IsPositive {
				chart.Column(bars, x, axis.Share(fileScore), theme.Accent)
			} else {
				chart.ShadedColumn(bars, x, axis.Share(fileScore))
			}
		}
		if spacing >= stripLabelWidth {
			drawCentred(rows, middle, lineOf(fileScore)-1, view.FormatScore(score), theme.Plain.Style())
		}
	}
}

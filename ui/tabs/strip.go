package tabs

import (
	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/format"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/chart"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// The strip draws the ranking from left to right, above the Ranks tab's list.

// fitsEveryRow reports whether a strip of some width has a cell for each row.
func (t *ranks) fitsEveryRow(width int) bool { return t.ranking().Len() <= width-4 }

func (t *ranks) stripHeight(tab region) int {
	if t.fitsEveryRow(tab.width) {
		return 4
	}
	return 6 + tab.height/12
}

func (t *ranks) drawStrip(area canvas.Area) {
	selected := t.ranking().Position(t.placeAt(t.cursor.At))
	if t.fitsEveryRow(area.W) {
		t.drawRowStrip(area, selected)
	} else {
		t.drawRangeStrip(area, selected)
	}
}

func rowGlyph(place metrics.Place) rune {
	if place.IsPositive {
		return '●'
	}
	return '○'
}

// drawRowStrip draws a dot for each row, and marks the selected position.
func (t *ranks) drawRowStrip(area canvas.Area, selected int) {
	positive, _ := t.rankedWords()
	inside := widget.Panel{
		Title:         "The ranking, best first",
		Aside:         "filled: " + positive + " · underlined: flagged",
		IsHighlighted: t.host.IsHighlighted(StripPart),
	}.Draw(area)
	ranking := t.ranking()
	flagged := t.session.Series().Flagged()
	spacing := min(max(inside.W/ranking.Len(), 1), 3)
	x := 0
	followsFlagged := false
	for place := range ranking.Places(0, ranking.Len()) {
		outcome := flagged.Outcome(place)
		colour := theme.OfOutcome(outcome)
		if outcome == metrics.TN && !t.session.View.Data.Task.HasTrueNegatives() {
			colour = noOutcomeColour
		}
		inside.Set(x, 0, rowGlyph(place), colour.Style())
		if outcome.IsFlagged() {
			start := x
			if followsFlagged { // one line runs under neighbours
				start = x - spacing
			}
			inside.Repeat(start, 1, x-start+1, '━', theme.Muted.Style())
		}
		followsFlagged = outcome.IsFlagged()
		inside.Sub(x, 0, spacing, 2).OnClick(func() { t.selectPlace(place) })
		x += spacing
	}
	inside.Set(selected*spacing, 1, '▲', theme.Highlight.Style())
}

// drawRangeStrip divides a long ranking into ranges of ranks. It draws the share
// of positives along each, and says how much AP is lost there.
func (t *ranks) drawRangeStrip(area canvas.Area, selected int) {
	const minRangeWidth = 14 // fits a range's labels
	panel := widget.Panel{
		Title:         "Where AP is lost",
		Aside:         "bars: the share of positives at those ranks",
		IsHighlighted: t.host.IsHighlighted(StripPart),
	}
	if t.session.View.Data.Task == model.Detection {
		panel.Aside = "bars: share matched · never found loses " + format.Metric(t.ranking().LostToUnranked())
	}
	inside := panel.Draw(area)
	ranges := t.session.View.RankRanges(max(inside.W/minRangeWidth, 1))
	worst := 0.0
	for _, r := range ranges {
		worst = max(worst, r.Loses)
	}
	for i, r := range ranges {
		left := i * (inside.W + 1) / len(ranges)
		right := (i+1)*(inside.W+1)/len(ranges) - 1
		bars, labels := inside.Sub(left, 0, right-left, inside.H).SplitBottom(2)
		t.drawRangeBars(bars, labels, r, selected)
		drawRangeLabels(labels, r, r.Loses == worst && worst > 0)
	}
}

// drawRangeBars draws a range's bars over a track that marks the flagged rows and
// the selected position. A click on a bar, or on the labels under it, selects its first row.
func (t *ranks) drawRangeBars(area, labels canvas.Area, r session.RankRange, selected int) {
	ranking := t.ranking()
	flagged := t.session.Cut().Rows()
	unflaggedColour := theme.FN
	if t.session.Series().UsesPredictions {
		flagged = 0
		unflaggedColour = noOutcomeColour
	}
	bars, track := area.SplitBottom(1)
	first := r.From.Rows()
	rows := r.To.Rows() - first
	for x := range area.W {
		from := first + x*rows/area.W
		to := max(first+(x+1)*rows/area.W, from+1)
		// Whole ties are counted, since their rows have no order.
		share := ranking.Between(ranking.TieAt(from).Above, ranking.TieAt(to-1).Through).Precision()
		if from < flagged {
			chart.Column(bars, x, share, theme.TP)
			track.Set(x, 0, '━', theme.Muted.Style())
		} else {
			chart.Column(bars, x, share, unflaggedColour)
			track.Set(x, 0, '─', theme.Faint.Style())
		}
		if selected >= from && selected < to {
			track.Set(x, 0, '▲', theme.Highlight.Style())
		}
		selectFirst := func() { t.selectPlace(ranking.Place(from)) }
		area.Sub(x, 0, 1, area.H).OnClick(selectFirst)
		labels.Sub(x, 0, 1, labels.H).OnClick(selectFirst)
	}
}

func drawRangeLabels(area canvas.Area, r session.RankRange, isWorst bool) {
	extent := "to " + format.CompactCount(r.LastRank)
	if r.From.Rows() == 0 {
		extent = "ranks " + extent
	}
	area.Text(0, 0, extent, theme.Muted.Style())

	lost := format.Metric(r.Loses)
	if labelled := "loses " + lost; len(labelled) <= area.W {
		lost = labelled
	}
	style := theme.Plain.Style()
	if isWorst {
		style = theme.Warning.Bold()
	}
	area.Text(0, 1, lost, style)
}

// drawLabelledStrip fills the tab with a short ranking, for a lesson. Each row
// has its rank and its score.
func (t *ranks) drawLabelledStrip(area canvas.Area) {
	const labelWidth = 6
	const rankY, dotY, scoreY, cutY, legendY = 0, 1, 3, 5, 8
	view := t.session.View
	muted := theme.Muted.Style()
	inside := widget.Panel{Title: "The ranking, highest score first",
		IsHighlighted: t.host.IsHighlighted(StripPart)}.Draw(area)
	_, centred := inside.SplitTop(max(inside.H-legendY-1, 0) / 2)
	labels, rows := centred.SplitLeft(labelWidth)
	labels.Text(0, rankY, "rank", muted)
	labels.Text(0, scoreY, "score", muted)
	drawDot := func(x, y int, place metrics.Place) {
		style := theme.Plain.Style()
		if place.IsPositive {
			style = theme.Accent.Bold()
		}
		rows.Set(x, y, rowGlyph(place), style)
	}

	spacing := min(max((rows.W-2)/view.Ranking.Len(), 1), 8)
	for position := range view.Ranking.Len() {
		place := view.Ranking.Place(position)
		x := 1 + position*spacing
		rows.Text(x, rankY, format.Count(position+1), muted)
		drawDot(x, dotY, place)
		y := scoreY
		if spacing <= 4 { // close scores alternate between two lines
			y += position % 2
		}
		rows.Text(x-1, y, view.FormatScore(view.Ranking.Entry(place).Score), theme.Plain.Style())
	}
	drawDot(1, legendY, metrics.Place{IsPositive: true})
	rows.Text(3, legendY, "positive", muted)
	drawDot(14, legendY, metrics.Place{IsPositive: false})
	rows.Text(16, legendY, "negative", muted)
	if t.host.IsHighlighted(SliderPart) {
		flagged := t.session.Cut().Rows()
		rows.Repeat(0, cutY, flagged*spacing, '━', theme.Highlight.Style())
		rows.Text(0, cutY+1, format.Count(flagged)+" flagged", theme.Highlight.Bold())
	}
}

package tabs

import (
	"math"

	"scorelens/metrics"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// A bar of AP is solid where positives add to it, and has a pattern where they lose it.
const (
	addedGlyph, lostGlyph = '▆', '▒'
	lostColour            = theme.Accent
	// precisionBarTitle heads a bar of a positive's precision. The filled part is
	// what the positive adds to AP, and the rest is what it loses.
	precisionBarTitle = "Added / lost"
	shareBarTitle     = "Share of AP"
)

// addedColour follows the shading under the curve, where only the flagged positives' part
// has a colour. With the file's own predictions nothing divides the curve, and all of it has.
func addedColour(isFlagged bool) theme.Role {
	if isFlagged {
		return theme.TP
	}
	return noOutcomeColour
}

// drawShareLegend explains the bars on the bottom border of their panel.
func drawShareLegend(panel canvas.Area) {
	const text = "   added    lost "
	if panel.H < 4 {
		return
	}
	border := panel.Inset(2, 0).Line(panel.H - 1)
	x := border.Right(border.W, 0, text, theme.Muted.Style())
	border.Set(x+1, 0, addedGlyph, addedColour(true).Style())
	border.Set(x+len("   added  "), 0, lostGlyph, lostColour.Style())
}

// cellsFor is how many cells of a line a share of it fills.
func cellsFor(line canvas.Area, share float64) int { return int(math.Round(share * float64(line.W))) }

// runningShareCell draws a step's share on a line that stands for an AP of 1. What it
// adds follows what the steps above it add, from the left, and what it loses follows
// what they lose, from the right. So from line to line the two close in on AP.
func runningShareCell(ranking *metrics.Ranking, step metrics.Step, colour theme.Role) widget.Cell {
	return widget.Cell{Draw: func(line canvas.Area) {
		line.Repeat(0, 0, line.W, '·', theme.Faint.Style())
		fillShare(line, 1-ranking.Lost(step.Through), 1-ranking.Lost(step.Above), lostGlyph, lostColour)
		fillShare(line, ranking.Earned(step.Above), ranking.Earned(step.Through), addedGlyph, colour)
	}}
}

// negligibleShare is the most of AP that rounding errors could account for.
const negligibleShare = 1e-12

// fillShare fills a line from one share of it to another, with at least a cell unless they are the same.
func fillShare(line canvas.Area, from, to float64, glyph rune, colour theme.Role) {
	if to-from > negligibleShare {
		x := min(cellsFor(line, from), line.W-1)
		line.Repeat(x, 0, max(cellsFor(line, to)-x, 1), glyph, colour.Style())
	}
}

// formatRanks names the first and the last rank of a range.
func formatRanks(ranking *metrics.Ranking, ranks session.RankRange) string {
	end := ranking.Confusion(ranks.To).Flagged()
	first := formatShortRank(min(ranking.Confusion(ranks.From).Flagged()+1, end))
	last := formatShortRank(end)
	if first == last {
		return last
	}
	return first + "–" + last
}

// formatShortRank leaves out the fraction that weights give to a rank, where it hardly matters.
func formatShortRank(rank float64) string {
	if rank >= 10 {
		rank = math.Round(rank)
	}
	return format.ShortCount(rank)
}

// drawRankRanges is the ledger of the whole ranking, with a line for each range of ranks.
func (t *threshold) drawRankRanges(area canvas.Area) {
	view := t.session.View
	inside := widget.Panel{Title: "Where AP is added and lost"}.Draw(area)
	n := inside.H - 3 // less the header, the divider, and the range that it splits
	unranked := view.Ranking.LostToUnranked()
	if unranked > 0 {
		n--
	}
	flagged, rest := view.RankRangesAround(t.session.Cut(), n)
	longest := unranked
	for _, ranks := range view.RankRanges(n) {
		longest = max(longest, ranks.Adds+ranks.Loses)
	}
	cells := func(label string, share metrics.Share, colour theme.Role) []widget.Cell {
		bar := func(line canvas.Area) {
			added := cellsFor(line, share.Adds/longest)
			line.Repeat(0, 0, added, addedGlyph, colour.Style())
			line.Repeat(added, 0, cellsFor(line, (share.Adds+share.Loses)/longest)-added, lostGlyph, lostColour.Style())
		}
		return []widget.Cell{textCell(label), textCell(format.Signed(share.Adds)), metricCell(share.Loses), {Draw: bar}}
	}
	var rows []widget.Row
	add := func(ranges []session.RankRange, colour theme.Role) {
		for _, ranks := range ranges {
			rows = append(rows, widget.Row{
				Cells:   cells(formatRanks(view.Ranking, ranks), ranks.Share, colour),
				OnClick: func() { t.session.SetCut(ranks.To) },
			})
		}
	}
	add(flagged, addedColour(true))
	rows = append(rows, widget.Row{Divider: t.ledgerDivider()})
	add(rest, addedColour(t.session.Series().UsesPredictions))
	if unranked > 0 {
		rows = append(rows, widget.Row{Cells: cells(t.unrankedLabel(), metrics.Share{Loses: unranked}, theme.Plain)})
	}
	shares := t.visible().of(eval.AveragePrecision, eval.Precision)
	widget.Table(inside, concealColumns([]widget.Column{
		{Title: "Ranks", MinWidth: rankRangeWidth},
		{Title: "Adds", MinWidth: len("+0.0001")},
		{Title: "Loses", MinWidth: len("0.0001")},
		{Title: shareBarTitle, Kind: widget.BarColumn},
	}, rows, []Visibility{Shown, shares, shares, shares}), rows)
	if shares == Shown {
		drawShareLegend(area)
	}
}

// rankRangeWidth fits the longest text of [formatRanks].
const rankRangeWidth = 11

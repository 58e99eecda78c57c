package tabs

import (
	"strings"
	"unicode"

	"scorelens/model"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// maxRankingRows is the most rows that are drawn as a mark each.
const maxRankingRows = 60

func needsShortRanking(s *session.Session) error {
	if rows := s.View.Ranking.Len(); rows > maxRankingRows {
		return unless(false, "draws at most "+format.Count(maxRankingRows)+" rows, and this data has "+format.Count(rows))
	}
	return unless(s.View.Data.Weights == nil, "draws each row once, so it cannot show weights or counts")
}

// rankingPanel draws a short ranking as a mark for each row, and no metric.
type rankingPanel struct {
	plainPanel
	base
}

func newRankingPanel(b base) panel { return rankingPanel{base: b} }

func (p rankingPanel) room(width, height int) room {
	const borders, margins = 2, 4
	insideWidth, insideHeight := widget.PanelInside(width, height/2)
	lines := p.rankingMarks().Height(insideWidth, insideHeight) + borders
	return room{width: 40, height: lines, isFlat: true, maxHeight: 2*lines + margins}
}

func (p rankingPanel) Draw(area canvas.Area) {
	if !p.drawRankingIfItFits(area) {
		drawPlaceholder(area, "The ranking needs a larger terminal.")
	}
}

func (b base) rankingMarks() widget.Ranking {
	view := b.session.View
	marks := widget.Ranking{Rows: widget.RankedRows(view.Ranking, maxRankingRows)}
	for i := range marks.Rows {
		marks.Rows[i].Score = view.Data.FileScore(marks.Rows[i].Score)
	}
	if !b.dividedSeries().UsesPredictions {
		marks.Prefix, marks.PrefixLabel = b.session.Cut().Rows(), "flagged"
	}
	return marks
}

// drawRankingIfItFits draws a panel with the whole of a short ranking, and its scores if they have room too.
func (b base) drawRankingIfItFits(area canvas.Area) bool {
	view := b.session.View
	if needsShortRanking(b.session) != nil || view.Ranking.Len() == 0 {
		return false
	}
	width, height := widget.PanelInside(area.W, area.H)
	marks := b.rankingMarks()
	scored := marks
	scored.ShowsScores = view.Data.Origin.Format != model.TypedRanking // whose scores only stand for its order
	if scored.Height(width, height) <= height {
		marks = scored
	}
	if marks.Height(width, height) > height {
		return false
	}
	panel := widget.Panel{Title: "The ranking", Aside: "best first"}
	if unranked := view.Ranking.UnrankedLen(true); unranked > 0 {
		panel.Aside = format.Plural(unranked, b.terms().Positive) + ": " + b.unrankedLabel()
	}
	inside := panel.Draw(area)
	_, inside = inside.SplitTop((height - marks.Height(width, height)) / 2)
	marks.Draw(inside)
	positives, negatives := message.SidesOf(view.Data.Task)
	hasNames := view.Data.Task == model.Binary && strings.ContainsFunc(view.Data.Origin.Negative, unicode.IsLetter)
	if hasNames && !view.Data.IsTypedRanking() {
		positives, negatives = view.Class, view.Data.Origin.Negative
	}
	if inside.W < area.W {
		area.Inset(2, 0).Text(0, area.H-1, " + "+positives+"  − "+negatives+" ", theme.Muted.Style())
	}
	return true
}

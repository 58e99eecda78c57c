package practice

import (
	"fmt"
	"strings"

	"scorelens/model/exercise"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

const (
	// A larger terminal gets a margin, so that the question stays near its picture.
	maxWidth, maxHeight = 124, 34
	maxQuestionWidth    = 52
	// minWidthForPicture is the least at which the matrix or the curve stands beside the question.
	minWidthForPicture = 64
	// The question needs minQuestionHeight, and above roomyQuestionHeight the rankings get a margin.
	minQuestionHeight, roomyQuestionHeight = 9, 18
	borders                                = 2
)

// Draw draws the levels, and under them the exercise or the summary.
func (s *Screen) Draw(area canvas.Area) {
	area = area.Centred(maxWidth).Sub(0, max(area.H-maxHeight, 0)/2, maxWidth, maxHeight)
	levels, area := area.SplitTop(1)
	s.drawLevels(levels)
	if s.showsSummary {
		s.drawSummary(area)
		return
	}
	_, area = area.SplitTop(s.drawRankings(area))
	if area.W >= minWidthForPicture && area.H >= minQuestionHeight {
		var picture canvas.Area
		area, picture = area.SplitLeft(min(area.W*11/20, maxQuestionWidth))
		s.drawPicture(picture)
	}
	s.drawQuestion(area)
}

// progressOf has a dot for each exercise that a level needs, filled once it is solved.
func (s *Screen) progressOf(level exercise.Level) string {
	solved := min(s.course.Records[level].Solved, level.Goal())
	return strings.Repeat("●", solved) + strings.Repeat("○", level.Goal()-solved)
}

// drawLevels lists the levels with their progress. On a narrow line only the current one has its title.
func (s *Screen) drawLevels(line canvas.Area) {
	spansOf := func(isNarrow bool) (spans []canvas.Span) {
		for _, level := range exercise.Levels {
			span := canvas.Span{Text: " " + level.Title() + " " + s.progressOf(level) + " ", Style: theme.Muted.Style()}
			if level == s.course.Attempt.Level && !s.showsSummary {
				span.Style = theme.Accent.Badge()
			} else if isNarrow {
				span.Text = " " + s.progressOf(level) + " "
			}
			spans = append(spans, span)
		}
		return spans
	}
	spans := spansOf(line.SpansWidth(spansOf(false)...) > line.W)
	gap := min(max(line.W-line.SpansWidth(spans...), 0)/len(spans), 2)
	x := max(line.W-line.SpansWidth(spans...)-gap*(len(spans)-1), 0) / 2
	for i, span := range spans {
		end := line.Spans(x, 0, span)
		line.Sub(x, 0, end-x, 1).OnClick(func() { s.goTo(exercise.Levels[i]) })
		x = end + gap
	}
}

func (s *Screen) seedText() string { return fmt.Sprintf("seed %d", s.course.Seed) }

// rankingOf describes one of the exercise's rankings as far as the student has got.
func (s *Screen) rankingOf(index int) widget.Ranking {
	attempt := s.course.Attempt
	ranking := attempt.Rankings[index]
	drawn := widget.Ranking{Rows: widget.RankedRows(ranking, ranking.Len()), ShowsScores: attempt.ShowsScores()}
	if attempt.Level.HasThreshold() {
		if attempt.KnowsFlagged() {
			drawn.Prefix, drawn.PrefixLabel = ranking.CutAt(attempt.Threshold).Rows(), "flagged"
		}
		drawn.ShowsOutcomes = attempt.GivesMatrix || attempt.IsOver()
		return drawn
	}
	drawn.Captions = exercise.PrecisionsByRank(attempt.KnownStrips(index))
	if question := s.asked(); question != nil && question.Kind == exercise.StripPrecision {
		for _, rank := range question.Strip.Ranks {
			drawn.Captions[rank] = "?"
		}
		if len(question.Strip.Ranks) == 1 {
			drawn.Selected = question.Strip.Ranks[0]
		}
	}
	return drawn
}

// drawRankings draws the rankings side by side at the top of an area, and returns the lines that they take.
func (s *Screen) drawRankings(area canvas.Area) (height int) {
	attempt := s.course.Attempt
	width, room := area.W/len(attempt.Rankings), area.H-minQuestionHeight-borders
	insideWidth, _ := widget.PanelInside(width, area.H)
	measured := s.rankingOf(0)
	if attempt.Level.HasThreshold() {
		measured.Prefix = 1 // its line is kept, so that nothing moves when the flagged rows are marked
	}
	lines := measured.Height(insideWidth, room)
	margin := 0
	if area.H-lines-borders > roomyQuestionHeight {
		margin = 1
	}
	height = lines + borders + 2*margin
	for i := range attempt.Rankings {
		box := area.Sub(i*width, 0, width, height)
		inside := s.rankingPanel(i).Draw(box).Inset(0, margin)
		drawn := s.rankingOf(i)
		_, inside = inside.SplitBottom(drawn.Height(inside.W, inside.H))
		drawn.Draw(inside)
		if i == 0 {
			drawLegend(box)
		}
	}
	return height
}

func (s *Screen) rankingPanel(index int) widget.Panel {
	attempt := s.course.Attempt
	panel := widget.Panel{Title: strings.TrimSuffix(attempt.Task, ".")}
	if len(attempt.Rankings) > 1 {
		question := s.asked()
		panel.Title = "Ranking " + exercise.RankingNames[index]
		panel.IsHighlighted = question != nil && question.Kind == exercise.AP && question.Ranking == index
	}
	if index == len(attempt.Rankings)-1 {
		panel.Aside = s.seedText()
	}
	return panel
}

// drawLegend explains the marks on the bottom border of their panel.
func drawLegend(box canvas.Area) {
	const legend = " + positive  − negative "
	if border := box.Inset(2, 0); border.Width(legend) <= border.W && box.H > borders+1 {
		border.Text(0, box.H-1, legend, theme.Muted.Style())
	}
}

package practice

import (
	"fmt"
	"strings"

	"scorelens/metrics"
	"scorelens/model/exercise"
	"scorelens/model/format"
	"scorelens/model/plot"
	"scorelens/ui/canvas"
	"scorelens/ui/chart"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// drawPicture draws the matrix, or each ranking's curve.
func (s *Screen) drawPicture(area canvas.Area) {
	attempt := s.course.Attempt
	if attempt.Level.HasThreshold() {
		s.drawMatrix(widget.Panel{Title: "Confusion matrix"}.Draw(area))
		return
	}
	for i, curve := range s.curves {
		panel := widget.Panel{Title: "PR curve", Aside: "area = AP"}
		if len(s.curves) > 1 {
			panel.Title = "Curve of " + exercise.RankingNames[i]
		}
		if ap := attempt.KnownAP(i); ap != "" {
			panel.Aside = "AP " + ap
		}
		var box canvas.Area
		box, area = area.SplitTop(area.H / (len(s.curves) - i))
		curve.draw(panel.Draw(box))
	}
}

// curve is the part of a precision-recall curve that has been worked out.
type curve struct {
	chart     *chart.Chart
	bands     []chart.Band
	fractions []chart.Fraction
}

func newCurve(strips []exercise.Strip) curve {
	var c curve
	line := plot.Line{Style: plot.Filled}
	for i, strip := range strips {
		line.Points = append(line.Points,
			plot.Point{X: strip.From, Y: strip.Height}, plot.Point{X: strip.To, Y: strip.Height})
		shade := theme.Shade
		if i%2 == 1 {
			shade = theme.OddShade
		}
		c.bands = append(c.bands, chart.Band{From: strip.From, To: strip.To, Shade: shade})
		part, whole, _ := strings.Cut(strip.Fraction, "/")
		c.fractions = append(c.fractions, chart.Fraction{From: strip.From, To: strip.To, Part: part, Whole: whole})
	}
	c.chart = chart.New(plot.Plot{
		X: plot.Axis{Label: "recall", Max: 1}, Y: plot.Axis{Label: "precision", Max: 1}, Lines: []plot.Line{line},
	})
	return c
}

func (c curve) draw(area canvas.Area) {
	inside := c.chart.Draw(area, nil, c.bands...)
	c.chart.LabelFractions(c.fractions)
	if len(c.bands) == 0 {
		const note = "Your answers fill this in."
		if inside.Width(note) <= inside.W {
			inside.Centre(inside.H/2, note, theme.Muted.Style())
		}
	}
}

// drawMatrix draws the four cells, with the labels at their left and the predictions above them.
func (s *Screen) drawMatrix(area canvas.Area) {
	const maxCellHeight = 9
	labels, grid := area.SplitLeft(len("label "))
	cellWidth, cellHeight := (grid.W-1)/2, min((grid.H-2)/2, maxCellHeight)
	top := (grid.H - 2 - 2*cellHeight) / 2
	labels.Text(0, top, "label", theme.Muted.Style())
	for row, outcomes := range exercise.Cells {
		y := top + 1 + row*(cellHeight+1)
		labels.Centre(y+(cellHeight-1)/2, []string{"+", "−"}[row], theme.Plain.Bold())
		for column, outcome := range outcomes {
			s.drawCell(grid.Sub(column*(cellWidth+1), y, cellWidth, cellHeight), outcome)
		}
	}
	for column, title := range []string{"flagged", "not flagged"} {
		grid.Sub(column*(cellWidth+1), top, cellWidth, 1).Centre(0, title, theme.Plain.Style())
	}
	middle := top + 1 + cellHeight
	grid.Repeat(0, middle, 2*cellWidth+1, '─', theme.Faint.Style())
	for y := top + 1; y <= middle+cellHeight; y++ {
		grid.Set(cellWidth, y, '│', theme.Faint.Style())
	}
	grid.Set(cellWidth, middle, '┼', theme.Faint.Style())
}

// drawCell draws a count with a mark for each of its rows, or only the cell's name until the count is known.
func (s *Screen) drawCell(area canvas.Area, outcome metrics.Outcome) {
	attempt, question := s.course.Attempt, s.asked()
	y := (area.H - 1) / 2
	switch {
	case attempt.KnowsCell(outcome):
		count, colour := outcome.Of(attempt.Counts()), theme.OfOutcome(outcome)
		mark := "− "
		if outcome.IsPositive() {
			mark = "+ "
		}
		area.Tint(theme.TintOf(outcome))
		area.Centre(y, fmt.Sprintf("%s %s", outcome, format.Count(count)), colour.Bold())
		if marks := strings.TrimSpace(strings.Repeat(mark, int(count))); area.Width(marks) <= area.W {
			area.Centre(y+1, marks, colour.Style())
		}
	case question != nil && question.Kind == exercise.CellCount && question.Outcome == outcome:
		area.Centre(y, " "+outcome.String()+" ? ", theme.Highlight.Badge())
	default:
		area.Centre(y, outcome.String()+" ?", theme.Muted.Style())
	}
}

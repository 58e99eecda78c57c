package practice

import (
	"fmt"
	"strconv"
	"strings"

	"scorelens/model/exercise"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// drawSummary tells what was done at each level, and what to take away.
func (s *Screen) drawSummary(area canvas.Area) {
	const width = 80
	area = area.Centred(width)
	insideWidth, _ := widget.PanelInside(area.W, area.H)
	tableHeight, advice := 1+len(exercise.Levels), s.advice()
	height := borders + tableHeight + 1 + heightOf(area.Centred(insideWidth), advice...)
	if _, below := area.SplitTop(height); s.hasEnded() && below.H >= minQuestionHeight {
		s.drawPicture(below) // of the AP that was just worked out
		area = area.Sub(0, 0, area.W, height)
	} else {
		area = area.Sub(0, max(area.H-height, 0)/2, area.W, height)
	}
	table, rest := widget.Panel{Title: "Summary", Aside: s.seedText()}.Draw(area).SplitTop(tableHeight)

	var rows []widget.Row
	for _, level := range exercise.Levels {
		record := s.course.Records[level]
		row := widget.Row{OnClick: func() { s.goTo(level) }, Cells: []widget.Cell{
			{Text: level.Title()}, {Text: fmt.Sprintf("%d of %d", record.Solved, max(record.Solved, level.Goal()))},
			{Share: min(float64(record.Solved)/float64(level.Goal()), 1), Colour: theme.Accent},
			{Text: fmt.Sprintf("%d of %d", record.FirstTry, record.Ended)},
			{Text: strconv.Itoa(record.Shown)}, {Text: strconv.Itoa(record.Skipped)},
		}}
		if record.Ended == 0 {
			row.Cells[3].Text = ""
		}
		rows = append(rows, row)
	}
	widget.Table(table, []widget.Column{
		{Title: "level", Kind: widget.TextColumn}, {Title: "solved"}, {Kind: widget.BarColumn, DropOrder: 4},
		{Title: "right at once", DropOrder: 1}, {Title: "shown", DropOrder: 2}, {Title: "skipped", DropOrder: 3},
	}, rows)
	drawParagraphs(rest, 1, advice...)
}

func (s *Screen) advice() []canvas.Span {
	const mostSlips = 3
	verdict := "You have yet to work out an AP with no help."
	if s.course.IsFinished(exercise.Final) {
		verdict = "You can work out AP by hand."
	}
	advice := []canvas.Span{
		{Text: verdict, Style: theme.Accent.Bold()}, {Text: exercise.AveragePrecision.Method()}, blankLine,
	}
	if slips := s.course.Slips(); len(slips) > 0 {
		var names []string
		for _, slip := range slips[:min(len(slips), mostSlips)] {
			names = append(names, string(slip))
		}
		warning := canvas.Span{Text: "Watch out for " + strings.Join(names, "; ") + ".", Style: theme.Warning.Style()}
		advice = append(advice, warning, blankLine)
	}
	repeat := fmt.Sprintf("For the same exercises again: scorelens practice --seed %d", s.course.Seed)
	return append(advice, canvas.Span{Text: repeat, Style: theme.Muted.Style()})
}

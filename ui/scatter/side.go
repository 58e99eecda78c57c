package scatter

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"scorelens/model/format"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// drawSplit has a panel for the training rows, and one for the held-out rows.
func (s *Screen) drawSplit(area canvas.Area) {
	training, heldOut := area.SplitTop((area.H + 1) / 2)
	s.drawSet(training, false, "Training", "The model learns from these.")
	s.drawSet(heldOut, true, "Held out", "It is tested on these.")
}

// drawSet counts one side of the split by class and, if there is room, plots it alone.
func (s *Screen) drawSet(area canvas.Area, isHeldOut bool, title, purpose string) {
	const minPlotHeight = 9
	rows := s.rowsOf(isHeldOut)
	inside := widget.Panel{Title: title, Aside: format.Plural(len(rows), "row")}.Draw(area)
	counts := make([]int, len(s.predictions.Classes))
	for _, row := range rows {
		counts[s.table.Labels[row]]++
	}
	if inside.H >= minPlotHeight+2 {
		text, below := inside.SplitTop(2)
		text.Text(0, 0, purpose, theme.Muted.Style())
		x := 0
		for class, count := range counts {
			x = text.Text(x, 1, format.Count(count)+" "+s.predictions.Classes[class], theme.OfSeries(class).Style()) + 2
		}
		s.drawPlot(below, rows)
		return
	}
	_, inside = inside.SplitTop(max(inside.H-len(counts)-1, 0) / 2)
	if inside.H > len(counts) {
		inside.Text(0, 0, purpose, theme.Muted.Style())
		_, inside = inside.SplitTop(1)
	}
	s.drawClassCounts(inside, counts, isHeldOut)
}

// drawClassCounts has a line for each class, with a mark for each of its rows if those fit.
func (s *Screen) drawClassCounts(area canvas.Area, counts []int, isHeldOut bool) {
	nameWidth := 0
	for _, name := range s.predictions.Classes {
		nameWidth = max(nameWidth, min(area.Width(name), area.W/2))
	}
	countEnd := nameWidth + 1 + len(format.Count(len(s.table.Labels)))
	fitsMarks := countEnd+1+2*slices.Max(counts) <= area.W
	for class, name := range s.predictions.Classes {
		line := area.Line(class)
		line.Sub(0, 0, nameWidth, 1).Name(name, theme.Plain.Style())
		line.Right(countEnd, 0, format.Count(counts[class]), theme.Plain.Bold())
		marks := 1
		if fitsMarks {
			marks = counts[class]
		}
		for i := range marks {
			line.Spans(countEnd+2+2*i, 0, markOf(area.Theme(), class, isHeldOut))
		}
	}
}

// The lines of the vote, apart from its neighbours: the row's two features, the neighbours'
// heading, the tally, the two classes, and two gaps.
const voteLines = 8

// voteHeight is how many lines the whole vote takes.
func (s *Screen) voteHeight() int { return voteLines + len(s.neighbours) + 1 }

// drawVote says how the selected row's prediction was made, and leaves the student to judge it.
func (s *Screen) drawVote(area canvas.Area) {
	t := area.Theme()
	kind := s.selectedKind()
	inside := widget.Panel{
		Title: fmt.Sprintf("%s%s %d/%d", strings.ToUpper(kind[:1]), kind[1:], s.selected+1, len(s.predictions.Rows)),
	}.Draw(area)
	row := s.selectedRow()
	above, result := inside.SplitBottom(3)
	drawField(result.Line(0), "vote", s.tally(t)...)
	predicted, actual := s.predictions.Predicted[s.selected], s.table.Labels[row]
	drawField(result.Line(1), "predicted", s.classSpans(markOf(t, predicted, false), predicted)...)
	drawField(result.Line(2), "actual", s.classSpans(markOf(t, actual, s.table.IsHeldOut(row)), actual)...)

	if above.H >= voteLines-3+min(len(s.neighbours), 3) {
		for feature, name := range s.table.Names {
			drawField(above.Line(feature), name, canvas.Span{Text: format.Exact(s.table.Features[feature][row])})
		}
		above = above.Sub(0, 3, above.W, above.H-4)
	}
	s.drawNeighbours(above)
}

// drawField draws a name, and its value after it.
func drawField(line canvas.Area, name string, value ...canvas.Span) {
	const nameWidth = len("predicted")
	line.Sub(0, 0, nameWidth, 1).Name(name, theme.Muted.Style())
	line.Spans(nameWidth+1, 0, value...)
}

func (s *Screen) classSpans(mark canvas.Span, class int) []canvas.Span {
	return []canvas.Span{mark, {Text: " " + s.predictions.Classes[class], Style: theme.OfSeries(class).Bold()}}
}

// tally is the count of votes for each class that has any.
func (s *Screen) tally(t *theme.Theme) []canvas.Span {
	votes := make([]int, len(s.predictions.Classes))
	for _, neighbour := range s.neighbours {
		votes[s.table.Labels[neighbour.Row]]++
	}
	var spans []canvas.Span
	for class, count := range votes {
		if count > 0 || len(votes) == 2 {
			spans = append(spans, markOf(t, class, false), canvas.Span{Text: " " + strconv.Itoa(count) + "  "})
		}
	}
	last := &spans[len(spans)-1]
	last.Text = strings.TrimRight(last.Text, " ")
	return spans
}

// drawNeighbours lists as many neighbours as fit, nearest first.
func (s *Screen) drawNeighbours(area canvas.Area) {
	area.Text(0, 0, strconv.Itoa(len(s.neighbours))+" nearest", theme.Muted.Style())
	area.Right(area.W, 0, "distance", theme.Muted.Style())
	_, list := area.SplitTop(1)
	for i, neighbour := range s.neighbours {
		line := list.Line(i)
		if rest := len(s.neighbours) - i; i == list.H-1 && rest > 1 {
			line.Text(0, 0, fmt.Sprintf("and %d more", rest), theme.Muted.Style())
			return
		}
		class := s.table.Labels[neighbour.Row]
		end := line.Right(line.W, 0, formatDistance(neighbour.Distance), theme.Plain.Style())
		line.Sub(0, 0, end-1, 1).Spans(0, 0,
			lit(markOf(area.Theme(), class, false)), canvas.Span{Text: " " + s.predictions.Classes[class]})
	}
	if len(s.tied) > 0 {
		list.Text(0, len(s.neighbours), "ties go by row order", theme.Muted.Style())
	}
}

func formatDistance(distance float64) string {
	if distance == 0 || distance >= 0.1 && distance < 1000 {
		return strconv.FormatFloat(distance, 'f', 2, 64)
	}
	return format.Score(distance)
}

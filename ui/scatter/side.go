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

// drawSplit counts each class's training and held-out rows and, where they fit, lines up their marks.
func (s *Screen) drawSplit(area canvas.Area) {
	inside := widget.Panel{Title: "The split", Aside: format.Plural(len(s.table.Labels), "row")}.Draw(area)
	classes := len(s.predictions.Classes)
	blockHeight := classes + 2
	gap := min(max(inside.H-2*blockHeight, 0), 1+inside.H/10)
	top := max(inside.H-2*blockHeight-gap, 0) / 2
	s.drawSet(inside.Sub(0, top, inside.W, blockHeight), false, "Training", "The model learns from these.")
	s.drawSet(inside.Sub(0, top+blockHeight+gap, inside.W, blockHeight), true, "Held out", "It is tested on these.")
}

func (s *Screen) drawSet(area canvas.Area, isHeldOut bool, title, purpose string) {
	counts := make([]int, len(s.predictions.Classes))
	total := 0
	for row, class := range s.table.Labels {
		if s.table.IsHeldOut(row) == isHeldOut {
			counts[class]++
			total++
		}
	}
	area.Spans(0, 0, canvas.Span{Text: title, Style: theme.Plain.Bold()}, muted(" · "+format.Plural(total, "row")))
	area.Text(0, 1, purpose, theme.Muted.Style())
	nameWidth := 0
	for _, name := range s.predictions.Classes {
		nameWidth = max(nameWidth, min(area.Width(name), area.W/2))
	}
	countEnd := nameWidth + 1 + len(format.Count(len(s.table.Labels)))
	fitsMarks := countEnd+1+2*slices.Max(counts) <= area.W
	for class, name := range s.predictions.Classes {
		line := area.Line(2 + class)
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
	predicted := s.predictions.Predicted[s.selected]
	drawField(result.Line(1), "predicted", s.classSpans(markOf(t, predicted, false), predicted)...)
	drawField(result.Line(2), "actual", s.classSpans(s.markOfRow(t, row), s.table.Labels[row])...)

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
			lit(area.Theme(), markOf(area.Theme(), class, false)), canvas.Span{Text: " " + s.predictions.Classes[class]})
	}
	if len(s.tied) > 0 {
		list.Text(0, len(s.neighbours), "tie: first row votes", theme.Muted.Style())
	}
}

func formatDistance(distance float64) string {
	if distance == 0 || distance >= 0.1 && distance < 1000 {
		return strconv.FormatFloat(distance, 'f', 2, 64)
	}
	return format.Score(distance)
}

package tabs

import (
	"errors"
	"fmt"
	"math"

	"scorelens/metrics"
	"scorelens/model/format"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// maxGridDots is as many dots as fit beside their legend on a terminal of 80 by 24.
const maxGridDots = 500

// needsFewRows is met if one dot can stand for each row.
func needsFewRows(s *session.Session) error {
	counts := s.Series().Counts()
	if data := s.View.Data; data.Weights != nil && !data.AreCounts {
		return errors.New("draws a dot for each row, and these rows have weights")
	}
	return unless(counts.Total() <= maxGridDots, fmt.Sprintf(
		`can draw %d rows, and this data has %s; show "matrix" instead`, maxGridDots, format.Count(counts.Total())))
}

// dotOrder is the order of the dots. The positives come first, so the grid's shapes do not depend on the threshold.
var dotOrder = []metrics.Outcome{metrics.TP, metrics.FN, metrics.FP, metrics.TN}

// dotsPanel draws a dot for each row.
type dotsPanel struct {
	plainPanel
	base
}

func newDotsPanel(b base) panel { return dotsPanel{base: b} }

func (dotsPanel) room(_, _ int) room { return room{width: 50, height: 12} }

func (p dotsPanel) showsOutcomes() bool { return p.visible().ofCounts(metrics.Outcomes...) == Shown }

// markOf makes flagged rows square, so that colour need not tell the outcomes apart.
func (p dotsPanel) markOf(outcome metrics.Outcome) rowMark {
	if !p.showsOutcomes() {
		return classMark(outcome.IsPositive())
	}
	return rowMark{isFilled: outcome.IsPositive(), isSquare: outcome.IsFlagged(), colour: theme.OfOutcome(outcome)}
}

func (p dotsPanel) Draw(area canvas.Area) {
	const legendWidth, gap, maxMarkSize = 22, 2, 4
	counts := p.session.Series().Counts()
	total := int(math.Round(counts.Total()))
	inside := widget.Panel{Title: format.Plural(total, "row"), Aside: "one dot for each"}.Draw(area)
	grid, fits := fitGrid(total, inside.W-legendWidth-gap, inside.H, largestMark(area.Theme(), maxMarkSize))
	if !fits {
		drawPlaceholder(inside, "There is no room for "+format.Plural(total, "dot")+". Make the terminal larger.")
		return
	}
	spare := inside.W - grid.width() - legendWidth
	left := (spare - gap) * 2 / 5
	dots := inside.Sub(left, (inside.H-grid.height())/2, grid.width(), grid.height())
	drawn := 0
	for _, outcome := range dotOrder {
		mark := p.markOf(outcome)
		for range int(math.Round(outcome.Of(counts))) {
			x, y := drawn%grid.columns*grid.across, drawn/grid.columns*grid.down
			mark.draw(dots, x+grid.size.reach(), y, grid.size)
			drawn++
		}
	}
	_, legend := inside.SplitLeft(left + grid.width() + gap + (spare-gap)/4)
	p.drawLegend(legend, counts)
}

// drawLegend names each class and, if they are shown, counts its outcomes.
func (p dotsPanel) drawLegend(area canvas.Area, counts metrics.Confusion) {
	t := area.Theme()
	var lines [][]canvas.Span
	for i, name := range p.classNames(area.W - 2) {
		if i > 0 {
			lines = append(lines, nil)
		}
		title := canvas.Span{Text: name, Style: theme.Plain.Bold()}
		if !p.showsOutcomes() {
			side := canvas.Span{Text: [...]string{"  positives", "  negatives"}[i], Style: theme.Muted.Style()}
			lines = append(lines, []canvas.Span{classMark(i == 0).span(t), {Text: " "}, title}, []canvas.Span{side})
			continue
		}
		lines = append(lines, []canvas.Span{title})
		for _, outcome := range matrixOutcomes[i] {
			count := fmt.Sprintf(" %v %*s ", outcome, len(format.Count(counts.Total())), format.Count(outcome.Of(counts)))
			side := canvas.Span{Text: "not flagged", Style: theme.Muted.Style()}
			if outcome.IsFlagged() {
				side.Text = "flagged"
			}
			lines = append(lines,
				[]canvas.Span{p.markOf(outcome).span(t), {Text: count, Style: theme.OfOutcome(outcome).Bold()}, side})
		}
	}
	for i, line := range lines {
		area.Spans(0, max(area.H-len(lines), 0)/2+i, line...)
	}
}

// dotGrid is the shape of a grid of marks.
type dotGrid struct {
	columns, lines int
	size           markSize
	across, down   int // from one mark to the next
}

func (g dotGrid) width() int  { return (g.columns-1)*g.across + g.size.width() }
func (g dotGrid) height() int { return (g.lines-1)*g.down + int(g.size) }

// fitGrid finds the loosest grid that fits. Its lines hold a round number of marks, as few
// as is possible, so that they are easy to count: a hundred are 10 by 10 wherever those fit.
func fitGrid(total, width, height int, largest markSize) (grid dotGrid, fits bool) {
	var spacings []dotGrid
	for size := largest; size > 1; size-- {
		spacings = append(spacings, dotGrid{size: size, across: size.width() + 3, down: int(size) + 1},
			dotGrid{size: size, across: size.width() + 1, down: int(size) + 1})
	}
	spacings = append(spacings, dotGrid{size: 1, across: 6, down: 3}, dotGrid{size: 1, across: 4, down: 2})
	for across := 3; across >= 1; across-- {
		spacings = append(spacings, dotGrid{size: 1, across: across, down: 1})
	}
	const maxInFives = 25
	for _, columns := range []int{5, 10, 20, 25, 30, 40, 50} {
		if columns == 5 && total > maxInFives {
			continue
		}
		for _, grid := range spacings {
			grid.columns, grid.lines = min(columns, max(total, 1)), (total+columns-1)/columns
			if grid.width() <= width && grid.height() <= height {
				return grid, true
			}
		}
	}
	return dotGrid{}, false
}

// Package scatter plots the table that a model was fitted to, for a lesson: the
// training and the held-out rows, and the neighbours that vote on each of those.
package scatter

import (
	"errors"
	"fmt"
	"slices"

	"scorelens/model/fit"
	"scorelens/model/format"
	"scorelens/ui/canvas"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// maxRows is more than a terminal can tell apart, and few enough to draw on every key.
const maxRows = 2000

// Check says why a fit cannot be drawn, or returns nil.
func Check(p *fit.Predictions, showsNeighbours bool) error {
	switch table := p.Table; {
	case table == nil:
		return errors.New("the predictions come without their table")
	case len(table.Features) < 2:
		return errors.New("it needs two numeric features, and the table has one")
	case len(p.Classes) > len(trainingGlyphs):
		return fmt.Errorf("it can tell %d classes apart, and the table has %d", len(trainingGlyphs), len(p.Classes))
	case len(table.Labels) > maxRows:
		return fmt.Errorf("it can draw %s rows, and the table has %s", format.Count(maxRows), format.Count(len(table.Labels)))
	case showsNeighbours && table.K == 0:
		return errors.New("only the knn model has neighbours")
	case showsNeighbours && len(table.Features) > 2:
		return fmt.Errorf("the model measures distance over %d features, and a plot has only two", len(table.Features))
	}
	return nil
}

// Screen is a plot of a table's first two features, with a panel beside it.
type Screen struct {
	predictions *fit.Predictions
	table       *fit.Table

	selected   int             // an index into the rows that were predicted
	neighbours []fit.Neighbour // of the selected row; nil unless they are shown
	tied       []int           // the training rows that are as near as the farthest of those, but have no vote
}

// New returns the screen of a fit that passes [Check].
func New(p *fit.Predictions, showsNeighbours bool) *Screen {
	s := &Screen{predictions: p, table: p.Table}
	if showsNeighbours {
		s.selectRow(0)
	}
	return s
}

// selectRow goes round from the last of the predicted rows to the first.
func (s *Screen) selectRow(index int) {
	count := len(s.predictions.Rows)
	s.selected = (index + count) % count
	s.neighbours, s.tied = s.table.Neighbours(s.selectedRow())
}

func (s *Screen) selectedRow() int { return s.predictions.Rows[s.selected] }

func (s *Screen) showsNeighbours() bool { return s.neighbours != nil }

// selectedKind names the rows that the arrows go through.
func (s *Screen) selectedKind() string {
	if s.table.IsHeldOut(s.selectedRow()) {
		return "held-out row"
	}
	return "training row"
}

// Actions are the arrows, if neighbours are shown.
func (s *Screen) Actions() []keys.Action {
	if !s.showsNeighbours() {
		return nil
	}
	kind := s.selectedKind()
	move := func(direction int) { s.selectRow(s.selected + direction) }
	return []keys.Action{
		keys.Horizontal("go to another "+kind, move).
			Each("go to the previous "+kind, "go to the next "+kind).Hinted(kind),
	}
}

// Update has nothing to do, since only keys and clicks change the screen.
func (*Screen) Update(_, _ int) {}

// Draw draws the plot and, at its right, the split or the vote.
func (s *Screen) Draw(area canvas.Area) {
	const minWidthForSide, minSideWidth, maxSideWidth = 50, 24, 42
	sideWidth := min(max(area.W*3/10, minSideWidth), maxSideWidth)
	if !s.showsNeighbours() {
		sideWidth = min(area.W*9/20, maxSideWidth)
	}
	if area.W < minWidthForSide {
		sideWidth = 0
	}
	left, side := area.SplitRight(sideWidth)
	panel := widget.Panel{Title: s.table.Names[1] + " vs " + s.table.Names[0]}
	inside := panel.Draw(left)
	if s.showsNeighbours() {
		inside, side = s.placeCloseUp(inside, side)
		s.drawVote(side)
	} else {
		s.drawSplit(side)
	}
	s.drawPlot(inside, slices.Concat(s.rowsOf(false), s.rowsOf(true), s.votingOrder()))
	if inside.H < left.H {
		s.drawLegend(left.Inset(2, 0).Line(left.H - 1))
	}
}

// placeCloseUp draws the close-up under the vote, or else beside the plot, if either has room to
// spare. It returns what is left of both.
func (s *Screen) placeCloseUp(plot, side canvas.Area) (plotLeft, sideLeft canvas.Area) {
	const minHeight, border = 7, 2
	spare := side.H - s.voteHeight() - border
	if spare >= minHeight+border && side.W > 0 {
		side, below := side.SplitBottom(min(spare, side.W/cellAspect+border))
		s.drawCloseUp(widget.Panel{Title: "Close-up"}.Draw(below))
		return plot, side
	}
	width := min(plot.W-s.plotWidth(plot.H)-1, cellAspect*plot.H)
	if width >= cellAspect*minHeight && plot.H >= minHeight {
		plot, beside := plot.SplitRight(width + 1)
		_, beside = beside.SplitLeft(1)
		caption, rest := beside.SplitTop(1)
		caption.Centre(0, "close-up", theme.Muted.Style())
		s.drawCloseUp(rest)
		return plot, side
	}
	return plot, side
}

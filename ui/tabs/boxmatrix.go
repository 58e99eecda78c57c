package tabs

import (
	"context"
	"fmt"
	"slices"

	"scorelens/metrics"
	"scorelens/metrics/boxes"
	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/jobs"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// boxMatrix is a panel with a detector's confusion matrix at the present thresholds. If that
// does not fit, it shows the selected class and those most often confused with it.
type boxMatrix struct {
	counting jobs.Slot[thresholdsKey, *eval.BoxMatrix]
	matrix   *eval.BoxMatrix // stays on screen until the next is ready; nil before the first

	choosing jobs.Memo[confusedKey, []int]
	order    []int // all the classes
	confused []int // the selected class, and then the others by how often they are confused with it
}

// thresholdsKey stands for a dataset at its classes' thresholds, as the key of a job.
type thresholdsKey struct {
	data       *model.Dataset
	thresholds string
}

func keyOfThresholds(data *model.Dataset, thresholds []float64) thresholdsKey {
	return thresholdsKey{data, fmt.Sprint(thresholds)}
}

type confusedKey struct {
	matrix *eval.BoxMatrix
	class  int
}

func (m *boxMatrix) update(b base, order []int, selected int) {
	const maxConfused = 60 // more than any terminal shows
	data, thresholds := b.session.View.Data, b.session.ClassThresholds()
	m.matrix, _ = m.counting.GetWithoutCancelling(b.host.Jobs(), keyOfThresholds(data, thresholds),
		func(context.Context) *eval.BoxMatrix { return eval.NewBoxMatrix(data, thresholds) })
	if m.matrix == nil || m.matrix.Data.Boxes.Detections != data.Boxes.Detections { // it is of other files
		m.matrix = nil
		return
	}
	m.order = order
	m.confused = m.choosing.Get(confusedKey{m.matrix, selected}, func() []int {
		return m.matrix.ConfusedWith(selected, maxConfused)
	})
}

func (m *boxMatrix) draw(area canvas.Area) {
	const maxCellWidth, linesBesideClasses = 12, 2 // the header and the background
	const widthForBothAxes = 56
	panel := widget.Panel{Title: "Confusion", Aside: "actual ↓  detected as →"}
	if m.matrix == nil {
		drawPlaceholder(panel.Draw(area), "Counting…")
		return
	}
	width, height := widget.PanelInside(area.W, area.H)
	grid := matrixGrid{
		name: m.matrix.Name, count: m.matrix.At, selected: m.confused[0], background: m.matrix.Background(),
	}
	longest := 0
	grid.cellWidth = len("000 ")
	for _, class := range append(slices.Clip(m.confused), grid.background) {
		longest = max(longest, area.Width(grid.name(class)))
		largest := max(grid.count(class, class), grid.count(class, grid.background), grid.count(grid.background, class))
		grid.cellWidth = max(grid.cellWidth, len(format.ShortCount(largest))+1)
	}
	leftOver := width - grid.cellWidth*(len(m.order)+1) - classNumberWidth
	grid.labelWidth = classNumberWidth + min(longest, max(width/5, leftOver))

	shown := m.order
	if fit := max(min((width-grid.labelWidth)/grid.cellWidth-1, height-linesBesideClasses), 1); fit < len(shown) {
		shown = m.confused[:min(fit, len(m.confused))]
		panel.Title = fmt.Sprintf("Confusion, %d of %d", len(shown), len(m.order))
		if area.W < widthForBothAxes {
			panel.Aside = "actual ↓"
		}
	}
	grid.shown = append(slices.Clip(shown), grid.background)
	grid.cellWidth = max(grid.cellWidth, min((width-grid.labelWidth)/len(grid.shown), maxCellWidth))
	grid.draw(panel.Draw(area))
}

// drawBoxCounts draws one class's counts against the background, in place of [drawCounts].
func drawBoxCounts(area canvas.Area, y int, class string, counts metrics.Confusion) {
	background := message.BoxKind(boxes.Background)
	labelWidth := len(background)
	width := min((area.W-labelWidth)/2, 18)
	formatCount := format.Count[float64]
	if len(formatCount(max(counts.Positives(), counts.FP)))+len(" TP ") > width {
		formatCount = format.ShortCount
	}
	area.Text(0, y, "actual", theme.Muted.Style())
	for i, name := range []string{format.Clean(class), background} {
		area.Right(labelWidth+(i+1)*width, y, format.TruncateMiddle(name, width-1), theme.Muted.Style())
		area.Text(0, y+1+i, format.TruncateMiddle(name, labelWidth), theme.Muted.Style())
	}
	digits := max(len(formatCount(max(counts.Positives(), counts.FP))), 5)
	draw := func(row, column int, outcome metrics.Outcome) {
		drawOutcome(area.Line(y+1+row), labelWidth+(column+1)*width, digits, outcome, formatCount(outcome.Of(counts)))
	}
	draw(0, 0, metrics.TP)
	draw(0, 1, metrics.FN)
	draw(1, 0, metrics.FP)
}

// drawMisses divides a class's false negatives into those that a lower threshold would find, and the rest.
func drawMisses(area canvas.Area, view *session.View, counts metrics.Confusion) {
	never := float64(view.Ranking.UnrankedLen(true))
	lines := []string{format.Count(counts.FN-never) + " below the threshold", format.Count(never) + " never found"}
	x := area.Text(0, 0, metrics.FN.String()+": ", theme.FN.Style())
	for y, line := range lines {
		area.Text(x, y, line, theme.Muted.Style())
	}
}

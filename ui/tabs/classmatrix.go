package tabs

import (
	"math"
	"slices"

	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// classMatrix is a panel with the confusion matrix of a multiclass task. If that
// does not fit, it shows the selected class and those most often confused with it.
type classMatrix struct {
	result   *eval.Result
	order    []int // all the classes
	selected int
	confused []int // the selected class, and then the others by how often they are confused with it
}

func (m *classMatrix) update(result *eval.Result, order []int, selected int) {
	const maxConfused = 100 // more than any terminal shows
	if result != m.result || selected != m.selected {
		m.confused = result.ConfusedWith(selected, maxConfused)
	}
	m.result, m.order, m.selected = result, order, selected
}

func (m *classMatrix) draw(area canvas.Area, isHighlighted bool) {
	const headerHeight, noteHeight, maxCellWidth = 2, 3, 12
	accuracy := "accuracy " + format.Metric(m.result.Of(eval.Accuracy))
	inside := widget.Panel{Title: "Confusion", Aside: accuracy, IsHighlighted: isHighlighted}.Draw(area)
	cellWidth := m.minCellWidth()
	labelWidth := m.labelWidth(inside, cellWidth)

	shown := m.order
	if fit := max(min((inside.W-labelWidth)/cellWidth, inside.H-headerHeight), 1); fit < len(shown) {
		fit = max(min(fit, inside.H-headerHeight-noteHeight), 1)
		shown = m.confused[:min(fit, len(m.confused))]
		const note = "Only the selected class, and those most confused with it."
		inside.Paragraph(headerHeight+len(shown)+1, note, theme.Muted.Style())
	}
	cellWidth = max(cellWidth, min((inside.W-labelWidth)/len(shown), maxCellWidth))
	inside.Text(0, 0, m.caption(inside), theme.Muted.Style())
	matrixGrid{
		name: func(class int) string { return m.result.Classes[class].Name }, count: m.result.Matrix.At,
		shown: shown, selected: m.selected, background: noBackground, labelWidth: labelWidth, cellWidth: cellWidth,
	}.draw(inside.Sub(0, 1, inside.W, inside.H))
}

// caption names the axes and, if there is room, says how scores became predictions.
func (m *classMatrix) caption(area canvas.Area) string {
	full := "actual ↓  predicted by " + message.PredictedBy(m.result.Data) + " →"
	if m.result.Data.HasScores && area.Width(full) <= area.W {
		return full
	}
	return "actual ↓  predicted →"
}

// minCellWidth fits the largest count that a cell can have, and a gap.
func (m *classMatrix) minCellWidth() int {
	const weightWidth = 7 // a sum of weights has decimals
	_, share := m.result.Matrix.MajorityClass()
	largest := math.Ceil(share * m.result.Classes[0].Counts.Total())
	width := max(len(format.ShortCount(largest)), 3) + 1
	if data := m.result.Data; data.Weights != nil && !data.AreCounts {
		return max(width, weightWidth)
	}
	return width
}

// labelWidth fits the names of the classes that may be shown. They get two fifths
// of the area at most, unless the whole matrix leaves them more.
func (m *classMatrix) labelWidth(area canvas.Area, cellWidth int) int {
	longest := 6
	for _, class := range slices.Concat(m.confused, m.order[:min(len(m.order), area.H)]) {
		longest = max(longest, area.Width(m.result.Classes[class].Name))
	}
	leftOver := area.W - cellWidth*len(m.order) - classNumberWidth
	return classNumberWidth + min(longest, max(area.W*2/5, leftOver))
}

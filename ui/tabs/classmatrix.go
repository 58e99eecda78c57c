package tabs

import (
	"math"

	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/ui/canvas"
	"scorelens/ui/keys"
	"scorelens/ui/widget"
)

// cellsOfClasses is the confusion matrix of a multiclass task.
func cellsOfClasses(result *eval.Result) classCells {
	const weightWidth = 6 // a sum of weights has decimals
	cells := classCells{
		name:       func(class int) string { return result.Classes[class].Name },
		count:      result.Matrix.At,
		total:      func(class int) float64 { return result.Matrix.Confusion(class).Positives() },
		background: noBackground,
	}
	largest, _ := result.Matrix.MajorityClass()
	cells.digits = countWidth(cells.total(largest))
	if data := result.Data; data.Weights != nil && !data.AreCounts {
		cells.digits = weightWidth
	}
	return cells
}

// countWidth is the most that a whole count up to a limit takes in a heat map.
func countWidth(limit float64) int { return len(format.Count(math.Ceil(min(limit, 9999)))) }

// updateMatrix keeps the matrix's cursor and the list's on the same class. The one that has the keys leads.
func (t *classes) updateMatrix(cells classCells, order []int, panel region) {
	m := &t.matrix
	m.classCells, m.order = cells, order
	switch {
	case m.hasCursor:
		t.pairs.hasCursor = false
	case t.pairs.hasCursor:
		m.pointAt(t.pairs.selected().Actual, t.pairs.selected().Predicted)
	default:
		m.row.At, m.column.At = t.cursor.At, t.cursor.At
	}
	m.place(panel)
}

// enterMatrix is the key that gives the matrix the cursor.
func (t *classes) enterMatrix() keys.Action {
	return keys.On("x", "move a cursor over the confusion matrix", func() { t.matrix.hasCursor = true }, "x").
		Hinted("matrix")
}

func (t *classes) UsesArrows() bool { return t.matrix.hasCursor }

// openCell lists the rows of the selected cell.
func (t *classes) openCell() {
	actual, predicted := t.matrix.selected()
	pair := Pair{t.session.View.Data, t.session.View.Focus, actual, predicted, t.matrix.outcome(actual, predicted)}
	pair.Focus.Class = actual
	if actual == t.matrix.background {
		pair.Focus.Class = predicted
	}
	t.host.ShowPair(pair)
}

func (t *classes) drawMatrix(area canvas.Area) {
	t.matrix.draw(area, widget.Panel{
		Aside: "accuracy " + format.Metric(t.session.ResultInView().Of(eval.Accuracy)),
	})
}

// drawOutcomes draws the selected class against the rest.
func (t *classes) drawOutcomes(area canvas.Area) {
	focus, result := t.selected(), t.session.ResultInView()
	class := &result.Classes[focus.Class]
	name := format.TruncateMiddle(format.Clean(class.Name), area.W/3)
	outcomeMatrix{
		panel: widget.Panel{Title: name + " against the rest"},
		data:  result.Data, class: class.Name, values: class.WithCounts(t.session.CountsOf(focus)),
	}.draw(area)
}

package tabs

import (
	"slices"

	"scorelens/metrics"
	"scorelens/model/format"
	"scorelens/ui/keys"
	"scorelens/ui/widget"
)

// noBackground is the background of a matrix that has none.
const noBackground = -1

// classCells is a confusion matrix of many classes, or of a detector.
type classCells struct {
	name       func(class int) string
	count      func(actual, predicted int) float64
	total      func(actual int) float64
	background int
	digits     int // the width of the widest count
}

// outcome is what a cell's rows are. A mistake between classes is a miss of its actual class.
func (c classCells) outcome(actual, predicted int) metrics.Outcome {
	switch actual {
	case predicted:
		return metrics.TP
	case c.background:
		return metrics.FP
	}
	return metrics.FN
}

// heatMap is a panel with a confusion matrix that is shaded by the share of
// each actual class. It has a cursor on one cell, and scrolls to keep that in view.
type heatMap struct {
	classCells
	order       []int // the classes, as both axes list them
	row, column widget.Cursor
	hasCursor   bool // the keys act on it, and not on a list
	layout      heatMapLayout
}

// pointAt takes the cursor to a cell.
func (h *heatMap) pointAt(actual, predicted int) {
	h.row.At, h.column.At = slices.Index(h.order, actual), slices.Index(h.order, predicted)
}

func (h *heatMap) selected() (actual, predicted int) { return h.order[h.row.At], h.order[h.column.At] }

// place lays the matrix out in a panel, and scrolls to the cursor.
func (h *heatMap) place(panel region) {
	h.layout = h.layOut(widget.PanelInside(panel.width, panel.height))
	h.row.Window(len(h.order), h.layout.rows)
	h.column.Window(len(h.order), h.layout.columns)
}

// actions are the keys while the matrix has the cursor. open lists the selected cell's rows.
func (h *heatMap) actions(open func()) []keys.Action {
	actions := append([]keys.Action{
		keys.Horizontal("go to the previous or the next predicted class", h.column.Move).Hinted("predicted"),
	}, h.row.Actions("actual")...)
	if h.count(h.selected()) > 0 {
		actions = append(actions, keys.On("enter", "list the rows of this cell", open, "enter").Hinted("rows"))
	}
	leave := keys.On("esc", "leave the confusion matrix (also x)", func() { h.hasCursor = false }, "esc", "x")
	actions = append(actions, leave.Hinted("classes"))
	if slices.ContainsFunc(h.order, h.hasMistakes) {
		const help = "go to the previous or the next cell with mistakes"
		actions = append(actions, keys.Pair("< >", help, h.skip, []string{"<"}, []string{">"}).Hinted("mistakes"))
	}
	return actions
}

func (h *heatMap) hasMistakes(actual int) bool { return h.total(actual) > h.count(actual, actual) }

// skip goes to the nearest cell with mistakes in reading order, or against it, and wraps around.
func (h *heatMap) skip(direction int) {
	n := len(h.order)
	row, column := h.row.At, h.column.At+direction
	for range n + 1 {
		for ; column >= 0 && column < n && h.hasMistakes(h.order[row]); column += direction {
			if row != column && h.count(h.order[row], h.order[column]) > 0 {
				h.row.At, h.column.At = row, column
				return
			}
		}
		row = (row + direction + n) % n
		column = max(-direction*(n-1), 0)
	}
}

// sentence says what the selected cell holds, with each name within a width. A brief one has an arrow for its verb.
func (h *heatMap) sentence(nameWidth int, isBrief bool) string {
	actual, predicted := h.selected()
	name := func(class int) string { return format.TruncateMiddle(format.Clean(h.name(class)), nameWidth) }
	count, total := h.count(actual, predicted), h.total(actual)
	verb := " predicted as "
	if isBrief {
		verb = " → "
	} else if h.background != noBackground {
		verb = " detected as "
	}
	subject := name(actual)
	if inWords := format.ClassInWords(subject); inWords != subject {
		subject = "in " + inWords
	}
	text := format.CompactCount(count) + " of " + format.CompactCount(total) + " " + subject
	switch {
	case actual == h.background && predicted == h.background:
		return "A detector has no true negatives."
	case actual == h.background:
		return format.Plural(count, "false alarm") + " of " + name(predicted)
	case total == 0:
		return "There is no " + name(actual) + "."
	case actual == predicted:
		text += " correct"
	case predicted == h.background:
		text += " missed"
	default:
		text += verb + name(predicted)
	}
	return text + " (" + format.Percent(count/total) + ")"
}

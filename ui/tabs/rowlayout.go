package tabs

import "slices"

const (
	minSharedWidth = 110 // of a tab that puts a row beside its list or its scores
	narrowRowWidth = 52  // of a row's panel beside the scores
)

type rowsLayout struct{ chooser, list, row, scores, picture, query region }

// layOut puts the selected row beside the list on a wide terminal, and under it on a tall one
// or where the list is short. A list of prose needs more width to share it. The scores get
// the room that those two leave.
func (t *rowList) layOut(tab region) (l rowsLayout) {
	const tall, minRowHeight, boxRowHeight, listFrame = 28, 6, 8, 3
	wide := minSharedWidth
	if len(t.page.columns) > 0 && t.page.columns[0].use == proseColumn && tab.height >= tall {
		wide = 180
	}
	l.chooser, l.list = tab.splitTop(1)
	listHeight, rowHeight := t.page.total+listFrame, t.page.rowHeight()
	switch {
	case t.err != nil:
	case t.page.total == 0:
		l.list, l.scores = t.leaveToScores(l.list, minRowHeight-1)
	case t.hasBoxes():
		l = l.withPicture(t.isOpen)
		if spare := l.list.height - listHeight; !t.isOpen && !l.row.isEmpty() && spare > 0 {
			l.list.height -= spare
			l.row.y -= spare
			l.row.height += spare
			l.row, l.scores = t.leaveToScores(l.row, boxRowHeight)
		}
		if t.isOpen && tab.width >= minSharedWidth {
			l.row, l.scores = t.leaveToScores(l.row, max(rowHeight+boxRowHeight/2, l.row.height/3))
			l.list = l.row
		}
	case t.isOpen:
		body := l.list
		l.list, l.scores = t.leaveToScores(l.list, max(rowHeight+t.wrappedLines(tab.width), l.list.height*3/5))
		l.row = l.list
		if t.fitsBesideScores(body) {
			l.row, l.scores = body.splitLeft(narrowRowWidth)
			l.list.width = narrowRowWidth // its height decides which rows are read, so it must not follow their cells
		}
	case tab.width >= wide:
		l.list, l.scores = t.leaveToScores(l.list, max(listHeight, rowHeight))
		l.list, l.row = l.list.splitRight(tab.width * 3 / 8)
		if l.scores.isEmpty() {
			l.row, l.scores = t.leaveToScores(l.row, max(rowHeight, l.row.height/2))
		}
		if t.session.View.Data.Run != nil && l.row.height-rowHeight >= minQueryPageHeight {
			l.row, l.query = l.row.splitTop(rowHeight + 2) // a result has two more lines of its own
		}
	case tab.height >= tall || l.list.height-listHeight >= minRowHeight:
		if tab.height >= tall {
			listHeight = min(listHeight, l.list.height*3/5)
		}
		l.list, l.row = l.list.splitTop(listHeight)
		l.row, l.scores = t.leaveToScores(l.row, rowHeight)
		if l.scores.isEmpty() && t.fitsBesideScores(l.row) {
			l.row, l.scores = l.row.splitLeft(narrowRowWidth)
		}
	}
	return l
}

// fitsBesideScores reports whether a region has room for the scores beside a narrow panel, and
// the rows' cells are short enough for that panel. It asks of the whole page, so that the layout stays still.
func (t *rowList) fitsBesideScores(all region) bool {
	const maxCellBytes = 40
	if all.width < minSharedWidth || !t.hasRoomForScores(all.height) {
		return false
	}
	for _, row := range t.page.rows {
		for _, cells := range row.cells {
			if slices.ContainsFunc(cells, func(cell string) bool { return len(cell) > maxCellBytes }) {
				return false
			}
		}
	}
	return true
}

// hasRoomForScores reports whether the data has scores to draw, and a height is enough for them.
func (t *rowList) hasRoomForScores(height int) bool {
	const minHeight = 8
	data := t.session.View.Data
	return data.HasScores && data.Run == nil && height >= minHeight
}

// wrappedLines is about how many more lines the selected row's long cells take at a width.
func (t *rowList) wrappedLines(width int) (lines int) {
	if row := t.selected(); row != nil {
		for _, cell := range slices.Concat(row.cells...) {
			lines += len(cell) / max(width, 1)
		}
	}
	return lines
}

// leaveToScores keeps some lines at the top of a region. The rest is for the scores, if it is enough for them.
func (t *rowList) leaveToScores(all region, kept int) (top, scores region) {
	if !t.hasRoomForScores(all.height - kept) {
		return all, region{}
	}
	return all.splitTop(kept)
}

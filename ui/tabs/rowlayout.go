package tabs

import "slices"

const (
	minSharedWidth = 110 // of a tab that puts a row beside any list
	narrowRowWidth = 52  // the most that a row's panel takes beside the overview
)

// rowsLayout is the parts of the Rows tab. The overview shows where the selected row stands:
// among the scores, in its query's ranking or, without scores, in the confusion matrix.
type rowsLayout struct{ chooser, list, row, overview, picture region }

// layOut puts the selected row beside a list that leaves room for it, and otherwise under the
// list if the terminal is tall or the list is short. The overview gets the room that those two leave.
func (t *rowList) layOut(tab region) (l rowsLayout) {
	const emptyListHeight = 5
	l.chooser, l.list = tab.splitTop(1)
	switch listWidth := t.listWidth(tab); {
	case t.err != nil:
	case t.page.total == 0:
		l.list, l.overview = t.leaveToOverview(l.list, emptyListHeight)
	case t.hasBoxes():
		t.layOutBoxes(&l)
	case t.isOpen:
		t.layOutOpenRow(&l)
	case listWidth < tab.width:
		t.layOutBesideList(&l, listWidth)
	default:
		t.layOutUnderList(&l)
	}
	return l
}

// tallRowsHeight is that of a tab which shows the selected row even under a long list.
const tallRowsHeight = 28

// listWidth is what the list keeps of the tab's width. A list of prose needs more width to share it.
func (t *rowList) listWidth(tab region) int {
	const frame, minListWidth, minSideWidth, minWidthWithProse = 4, 38, 36, 180
	most := tab.width - tab.width*3/8
	if needed := max(t.page.width+frame, minListWidth); needed <= min(most, tab.width-minSideWidth) {
		return max(needed, tab.width*2/5)
	}
	if tab.width < minSharedWidth || t.page.hasProse() && tab.height >= tallRowsHeight && tab.width < minWidthWithProse {
		return tab.width
	}
	return most
}

func (t *rowList) listHeight() int { return t.page.total + tableFrame }

func (t *rowList) layOutBoxes(l *rowsLayout) {
	const boxRowHeight = 8
	width := l.list.width
	*l = l.withPicture(t.isOpen)
	if spare := l.list.height - t.listHeight(); !t.isOpen && !l.row.isEmpty() && spare > 0 {
		l.list.height -= spare
		l.row.y -= spare
		l.row.height += spare
		l.row, l.overview = t.leaveToOverview(l.row, boxRowHeight)
	}
	if t.isOpen && width >= minSharedWidth {
		l.row, l.overview = t.leaveToOverview(l.row, max(boxRowHeight*3/2, l.row.height/3))
		l.list = l.row
	}
}

func (t *rowList) layOutOpenRow(l *rowsLayout) {
	body := l.list
	l.list, l.overview = t.leaveToOverview(body, t.page.rowHeight(true)+t.wrappedLines(body.width))
	l.row = l.list
	if (body.width >= minSharedWidth || l.overview.isEmpty()) && t.fitsBesideOverview(body) {
		l.row, l.overview = splitBesideRow(body)
	}
	// The list's height decides which rows are read, so it must not follow their cells.
	l.list = region{body.x, body.y, l.row.width, body.height}
}

func (t *rowList) layOutBesideList(l *rowsLayout, listWidth int) {
	body := l.list
	rowHeight := t.page.rowHeight(false)
	if body.width-listWidth < narrowRowWidth && t.showsScores() {
		rowHeight++ // the line about the score may wrap
	}
	if isShort := t.listHeight() <= body.height/2; isShort {
		l.list, l.overview = t.leaveToOverview(body, max(t.listHeight(), rowHeight))
	}
	l.list, l.row = l.list.splitLeft(listWidth)
	if !l.overview.isEmpty() {
		return
	}
	if t.page.hasProse() {
		rowHeight = max(rowHeight, l.row.height/2)
	}
	l.row, l.overview = t.leaveToOverview(l.row, rowHeight)
}

func (t *rowList) layOutUnderList(l *rowsLayout) {
	const minRowHeight, minScoresHeight = 8, 5
	listHeight := t.listHeight()
	if l.list.height+l.chooser.height >= tallRowsHeight {
		listHeight = min(listHeight, l.list.height*3/5)
	}
	list, rest := l.list.splitTop(listHeight)
	switch {
	case rest.height >= minRowHeight:
		l.list = list
		l.row, l.overview = t.leaveToOverview(rest, t.page.rowHeight(false))
		if l.overview.isEmpty() && t.fitsBesideOverview(rest) {
			l.row, l.overview = splitBesideRow(rest)
		}
	case rest.height >= minScoresHeight && t.showsScores():
		l.list, l.overview = list, rest
	case rest.height >= minScoresHeight:
		l.list, l.row = list, rest
	}
}

func splitBesideRow(all region) (row, overview region) {
	return all.splitLeft(min(narrowRowWidth, all.width/2))
}

// fitsBesideOverview reports whether a region has room for the overview beside a narrow panel, and
// the rows' cells are short enough for that panel. It asks of the whole page, so that the layout stays still.
func (t *rowList) fitsBesideOverview(all region) bool {
	const maxCellBytes = 40
	if all.width < minSideBySideWidth || !t.hasRoomForOverview(all.height) {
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

// showsScores reports whether the overview is the histogram of the scores.
func (t *rowList) showsScores() bool {
	data := t.session.View.Data
	return data.HasScores && data.Run == nil
}

// hasRoomForOverview reports whether there is an overview to draw, and a height is enough for it.
func (t *rowList) hasRoomForOverview(height int) bool {
	const minScoresHeight, minMatrixHeight = 7, 10
	switch {
	case t.showsScores():
		return height >= minScoresHeight
	case t.session.View.Data.Run != nil:
		return t.page.total > 0 && height >= minQueryPageHeight
	}
	return height >= minMatrixHeight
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

// leaveToOverview keeps some lines at the top of a region. The rest is for the overview, if it is enough for it.
func (t *rowList) leaveToOverview(all region, kept int) (top, overview region) {
	if !t.hasRoomForOverview(all.height - kept) {
		return all, region{}
	}
	return all.splitTop(kept)
}

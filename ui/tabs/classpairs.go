package tabs

import (
	"slices"

	"scorelens/metrics"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// pairList is a panel with the commonest mistakes of a multiclass task.
type pairList struct {
	result    *eval.Result
	pairs     []metrics.ConfusedPair
	total     int // of the pairs that have a mistake, listed or not
	cursor    widget.Cursor
	hasCursor bool // the keys act on it, and not on the list of classes
}

// setResult lists a result's pairs, or none for nil.
func (l *pairList) setResult(result *eval.Result) {
	if result == l.result {
		return
	}
	*l = pairList{result: result, hasCursor: l.hasCursor}
	if result != nil {
		l.pairs, l.total = result.ConfusedPairs()
	}
	l.hasCursor = l.hasCursor && len(l.pairs) > 0
}

func (l *pairList) selected() metrics.ConfusedPair { return l.pairs[l.cursor.At] }

// name joins the names of a pair's classes, which share a width.
func (l *pairList) name(pair metrics.ConfusedPair, width int) string {
	const minWidth = 3
	actual := format.Clean(l.result.Classes[pair.Actual].Name)
	predicted := format.Clean(l.result.Classes[pair.Predicted].Name)
	actual = format.TruncateMiddle(actual, max(width/2, width-format.Width(predicted), minWidth))
	return actual + " → " + format.TruncateMiddle(predicted, max(width-format.Width(actual), minWidth))
}

// cutsNames reports whether a width is too narrow for the names of any of the first pairs.
func (l *pairList) cutsNames(width int) bool {
	return slices.ContainsFunc(l.pairs[:min(len(l.pairs), 10)], func(pair metrics.ConfusedPair) bool {
		return format.Width(l.result.Classes[pair.Actual].Name+l.result.Classes[pair.Predicted].Name) > width
	})
}

// draw calls onClick when a click gives the list the cursor.
func (l *pairList) draw(area canvas.Area, onClick func()) {
	panel := widget.Panel{Title: "Confused pairs", Aside: "press v"}
	if l.hasCursor {
		panel.Aside = formatPosition(l.cursor, l.total)
	}
	columns := []widget.Column{
		{Title: "Actual → predicted", Kind: widget.NameColumn},
		{Title: "Rows"},
		{Title: "Of actual"},
		{Kind: widget.BarColumn, DropOrder: 1},
	}
	inside := panel.Draw(area)
	const roomyWidth, widthForBars, otherWidth = 44, 60, 9 // the last of the cursor, the arrow and the gaps
	if inside.W < roomyWidth {
		columns[0].Title, columns[2].Title = "Actual → pred.", "Share"
	}
	if inside.W < widthForBars {
		columns = columns[:len(columns)-1]
	}
	countWidth := max(len(format.CompactCount(l.pairs[0].Count)), len(columns[1].Title))
	namesWidth := inside.W - otherWidth - countWidth - len(columns[2].Title)
	if inside.W < roomyWidth && l.cutsNames(namesWidth) { // the names matter more than the shares
		namesWidth += len(columns[2].Title) + 2
		columns = columns[:2]
	}
	var rows []widget.Row
	from, to := l.cursor.Visible()
	for index := from; index < to; index++ {
		pair := l.pairs[index]
		rows = append(rows, widget.Row{
			Cells: []widget.Cell{
				textCell(l.name(pair, namesWidth)),
				countCell(pair.Count),
				textCell(format.Percent(pair.Share)),
				{Share: pair.Share, Colour: theme.FN},
			}[:len(columns)],
			IsSelected: l.hasCursor && index == l.cursor.At,
			OnClick: func() {
				l.cursor.At, l.hasCursor = index, true
				onClick()
			},
		})
	}
	widget.Table(inside, columns, rows)
}

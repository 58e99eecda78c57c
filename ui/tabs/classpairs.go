package tabs

import (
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

func (l *pairList) draw(area canvas.Area) {
	panel := widget.Panel{Title: "Confused pairs", Aside: "v goes here"}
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
	const numbersWidth, roomyWidth = 22, 44
	nameWidth := max((inside.W-numbersWidth)/2, 3)
	if inside.W < roomyWidth {
		columns[0].Title, columns[2].Title = "Actual → pred.", "Share"
		nameWidth = max((inside.W-numbersWidth+4)/2, 3)
	}
	name := func(class int) string {
		return format.TruncateMiddle(format.Clean(l.result.Classes[class].Name), nameWidth)
	}
	var rows []widget.Row
	from, to := l.cursor.Visible()
	for index := from; index < to; index++ {
		pair := l.pairs[index]
		rows = append(rows, widget.Row{
			Cells: []widget.Cell{
				textCell(name(pair.Actual) + " → " + name(pair.Predicted)),
				countCell(pair.Count),
				textCell(format.Percent(pair.Share)),
				{Share: pair.Share, Colour: theme.FN},
			},
			IsSelected: l.hasCursor && index == l.cursor.At,
			OnClick:    func() { l.cursor.At, l.hasCursor = index, true },
		})
	}
	widget.Table(inside, columns, rows)
}

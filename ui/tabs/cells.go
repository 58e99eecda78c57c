package tabs

import (
	"slices"
	"strings"

	"scorelens/model"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

func textCell(text string) widget.Cell     { return widget.Cell{Text: text} }
func mutedCell(text string) widget.Cell    { return widget.Cell{Text: text, Colour: theme.Muted} }
func metricCell(value float64) widget.Cell { return textCell(format.Metric(value)) }
func countCell(count float64) widget.Cell  { return textCell(format.CompactCount(count)) }

// formatLine formats a row's line number in the file. A row has none if an edit
// added it, or if only the truth file has it.
func formatLine(data *model.Dataset, row int) string {
	if line := data.Line(row); line > 0 {
		return format.Count(line)
	}
	if row < data.Rows {
		return ""
	}
	return "new"
}

// formatPosition says where a cursor is in a list.
func formatPosition(cursor widget.Cursor, total int) string {
	return format.Count(cursor.At+1) + " of " + format.Count(total)
}

// eachAtItsThreshold is a panel's remark on classes or models that are not counted by their predictions.
const eachAtItsThreshold = "each at its own threshold"

// labelCounts returns a panel's remark on where the counts in its rows come from,
// given which of them use their predictions. If only some do, it stars their names.
func labelCounts(rows []widget.Row, usesPredictions []bool) string {
	switch {
	case !slices.Contains(usesPredictions, true):
		return eachAtItsThreshold
	case !slices.Contains(usesPredictions, false):
		return "each by its own predictions"
	}
	for i, isStarred := range usesPredictions {
		if isStarred {
			rows[i].Cells[0].Text += "*"
		}
	}
	return "* by its own predictions"
}

// drawPlaceholder puts a message in the centre of an area that has nothing else to show.
func drawPlaceholder(area canvas.Area, message string) {
	lines := area.Wrap(message)
	top := max(area.H-len(lines), 0) / 2
	for i, line := range lines {
		area.Centre(top+i, line, theme.Muted.Style())
	}
}

// shareAt is how far along n cells the centre of cell i lies, from 0 to 1.
func shareAt(i, n int) float64 { return (float64(i) + 0.5) / float64(n) }

// terms are the words of the task in view.
func (b base) terms() message.Terms { return message.TermsOf(b.session.View.Data.Task) }

// capitalised starts one of the product's own words with a capital.
func capitalised(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

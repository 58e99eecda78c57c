package widget

import (
	"slices"

	"scorelens/model"
	"scorelens/model/format"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
)

const (
	sheetCellWidth = 24 // the most that a column of text takes on screen
	sheetColumnGap = 2
)

// Sheet shows the top of a table as it is in its file.
type Sheet struct {
	Names []string
	Rows  [][]string
	// Tags are words above some columns, such as their roles. Unless it is nil,
	// the columns without one are muted.
	Tags   map[int]string
	Cursor int // the column to highlight and keep in view; -1 for none
	OnPick func(column int)
}

// Draw draws as many columns as fit, ending no earlier than the cursor's.
func (s Sheet) Draw(area canvas.Area) {
	s.Rows = s.Rows[:min(len(s.Rows), area.H)]
	x := 0
	for column := s.firstColumn(area); column < len(s.Names) && x < area.W; column++ {
		width := s.columnWidth(area, column)
		s.drawColumn(area.Sub(x, 0, width, area.H), column, width)
		x += width
	}
}

// firstColumn is the leftmost column from which the cursor's is still in view.
func (s Sheet) firstColumn(area canvas.Area) int {
	used := 0
	for column := min(s.Cursor, len(s.Names)-1); column >= 0; column-- {
		used += s.columnWidth(area, column)
		if used > area.W {
			return min(column+1, s.Cursor)
		}
	}
	return 0
}

// texts are a column's cells as they are shown.
func (s Sheet) texts(column int) (texts []string, areNumbers bool) {
	cells := make([]string, len(s.Rows))
	for i, row := range s.Rows {
		cells[i] = row[column]
	}
	return format.Cells(cells, sheetCellWidth)
}

// columnWidth includes the gap.
func (s Sheet) columnWidth(area canvas.Area, column int) int {
	width := min(max(area.Width(model.ColumnName(s.Names, column)), area.Width(s.Tags[column])), sheetCellWidth)
	texts, _ := s.texts(column)
	for _, text := range texts {
		width = max(width, area.Width(text))
	}
	return width + sheetColumnGap
}

func (s Sheet) drawColumn(area canvas.Area, column, width int) {
	if s.OnPick != nil {
		area.OnClick(func() { s.OnPick(column) })
	}
	nameStyle := theme.Plain.Bold()
	if column == s.Cursor {
		area.Tint(theme.Selection)
		nameStyle = theme.Plain.Badge()
	}
	area = area.Sub(1, 0, width-sheetColumnGap, area.H)
	texts, areNumbers := s.texts(column)
	if areNumbers && slices.ContainsFunc(texts, func(text string) bool { return area.Width(text) > area.W }) {
		texts = slices.Repeat([]string{"…"}, len(texts)) // the sheet's edge would cut them
	}
	draw := func(y int, text string, style theme.Style) {
		if areNumbers {
			area.Right(area.W, y, text, style)
		} else {
			area.Text(0, y, text, style)
		}
	}
	cellStyle := theme.Plain.Style()
	if s.Tags != nil {
		draw(0, s.Tags[column], theme.Accent.Bold())
		_, area = area.SplitTop(1)
		if s.Tags[column] == "" {
			cellStyle = theme.Muted.Style()
		}
	}
	draw(0, model.ColumnName(s.Names, column), nameStyle)
	for y, text := range texts {
		draw(1+y, text, cellStyle)
	}
}

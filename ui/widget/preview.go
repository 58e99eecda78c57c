package widget

import (
	"cmp"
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

	Lines []string   // each row's line in the file; optional
	Fault *SheetCell // the cell to mark and keep in view; optional, and it needs Lines
}

// SheetCell is a place in a [Sheet]. A column of -1 stands for the whole row.
type SheetCell struct{ Row, Column int }

// Draw draws as many columns as fit, ending no earlier than the cursor's.
func (s Sheet) Draw(area canvas.Area) {
	s.scroll(area.H - 1)
	if s.Lines != nil {
		area = s.drawLines(area)
	}
	x := 0
	for column := s.firstColumn(area); column < len(s.Names) && x < area.W; column++ {
		width := s.columnWidth(area, column)
		if x > 0 && !s.isLegible(area, column, area.W-x-1) {
			return
		}
		s.drawColumn(area.Sub(x, 0, width, area.H), column, width)
		x += width
	}
}

// isLegible reports whether a column is worth drawing in a width: all of each number, or the start of each text.
func (s Sheet) isLegible(area canvas.Area, column, width int) bool {
	const leastOfText = 6
	if width < min(s.columnWidth(area, column)-sheetColumnGap, leastOfText) {
		return false
	}
	texts, areNumbers := s.texts(column)
	return !areNumbers || !slices.ContainsFunc(texts, func(text string) bool { return area.Width(text) > width })
}

// Width is how much of an area the columns take.
func (s Sheet) Width(area canvas.Area) int {
	s.scroll(area.H - 1)
	width := 0
	for column := 0; column < len(s.Names) && width < area.W; column++ {
		width += s.columnWidth(area, column)
	}
	return min(width, area.W)
}

// scroll keeps the rows that fit a height: the first, or those around the fault.
func (s *Sheet) scroll(height int) {
	height = max(height, 1)
	from := 0
	if s.Fault != nil {
		from = max(min(s.Fault.Row-height/2, len(s.Rows)-height), 0)
		s.Fault = &SheetCell{s.Fault.Row - from, s.Fault.Column}
	}
	to := min(from+height, len(s.Rows))
	s.Rows = s.Rows[from:to]
	if s.Lines != nil {
		s.Lines = s.Lines[from:to]
	}
}

// drawLines draws the rows' line numbers, and returns the area beside them.
func (s Sheet) drawLines(area canvas.Area) canvas.Area {
	const title, markWidth = "line", 2
	end := markWidth + max(len(title), area.Width(s.Lines[len(s.Lines)-1]))
	area.Right(end, 0, title, theme.Muted.Style())
	for row, line := range s.Lines {
		style := theme.Muted.Style()
		if s.Fault != nil && row == s.Fault.Row {
			style = theme.Warning.Bold()
			Select(area.Line(1+row), true, theme.Warning)
		}
		area.Right(end, 1+row, line, style)
	}
	_, rest := area.SplitLeft(end + 1)
	return rest
}

// firstColumn is the leftmost column from which the cursor's, or the fault's, is still in view.
func (s Sheet) firstColumn(area canvas.Area) int {
	kept := s.Cursor
	if s.Fault != nil {
		kept = s.Fault.Column
	}
	used := 0
	for column := min(kept, len(s.Names)-1); column >= 0; column-- {
		used += s.columnWidth(area, column)
		if used > area.W {
			return min(column+1, kept)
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
		if s.Fault != nil && *s.Fault == (SheetCell{y, column}) {
			draw(1+y, cmp.Or(text, " "), theme.Warning.Badge())
		} else {
			draw(1+y, text, cellStyle)
		}
	}
}

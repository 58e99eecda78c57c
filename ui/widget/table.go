package widget

import (
	"cmp"
	"slices"
	"strings"

	"scorelens/ui/canvas"
	"scorelens/ui/theme"
)

const (
	columnGap = 2
	// markWidth is the margin that holds the cursor's mark.
	markWidth = 2
	// leastShrunk is the narrowest that a column of names or a bar gets.
	leastShrunk = 8
)

// Column describes a column of a [Table]. It is as wide as its widest cell.
type Column struct {
	Title   string
	IsLeft  bool // text, which may be cut; numbers go to the right and never are
	IsName  bool // text that tells the rows apart, and so keeps more room and both its ends
	IsScore bool // numbers that line up best with as many decimals each
	IsBar   bool // takes the width that is left over
	Least   int  // a width to keep even when the cells are narrower
	Spare   int  // columns with the highest go first when room is short
}

// Cell is text or, in a bar column, a share.
type Cell struct {
	Text   string
	Share  float64
	Colour theme.Role
}

// Row is a line of a table.
type Row struct {
	Cells      []Cell
	Rule       string // drawn across the table instead of cells
	IsSelected bool
	Colour     theme.Role // if set, of every cell
	OnClick    func()
}

// Table draws a line of titles, and as many rows as fit. It reports whether
// every column found room.
func Table(area canvas.Area, columns []Column, rows []Row) (isWhole bool) {
	for i, column := range columns {
		if column.IsScore {
			padDecimals(rows, i)
		}
	}
	widths := fitColumns(area, columns, rows)
	titles := Row{Colour: theme.Muted}
	for _, column := range columns {
		titles.Cells = append(titles.Cells, Cell{Text: column.Title})
	}
	drawRow(area.Line(0), columns, widths, titles)
	for i, row := range rows {
		line := area.Line(i + 1)
		if row.Rule != "" {
			line.Repeat(0, 0, line.W, '┄', theme.Faint.Style())
			line.Centre(0, " "+row.Rule+" ", theme.Muted.Style())
			continue
		}
		Select(line, row.IsSelected, row.Colour)
		if row.OnClick != nil {
			line.OnClick(row.OnClick)
		}
		drawRow(line, columns, widths, row)
	}
	return !slices.Contains(widths, 0)
}

// padDecimals gives a column's numbers below 1 as many decimals each. It stops
// at four, past which a score may have been rounded.
func padDecimals(rows []Row, column int) {
	var cells []*Cell
	most := 0
	for _, row := range rows {
		if column < len(row.Cells) {
			if decimals, isSmall := strings.CutPrefix(strings.TrimPrefix(row.Cells[column].Text, "-"), "0."); isSmall {
				cells, most = append(cells, &row.Cells[column]), min(max(most, len(decimals)), 4)
			}
		}
	}
	for _, cell := range cells {
		_, decimals, _ := strings.Cut(cell.Text, ".")
		cell.Text += strings.Repeat("0", max(most-len(decimals), 0))
	}
}

// Select marks a line as the cursor's, if it is.
func Select(line canvas.Area, isSelected bool, colour theme.Role) {
	if isSelected {
		line.Tint(theme.Selection)
		line.Set(0, 0, '▸', colour.Bold())
	}
}

func drawRow(line canvas.Area, columns []Column, widths []int, row Row) {
	x := markWidth
	for i, cell := range row.Cells {
		if widths[i] == 0 {
			continue
		}
		box, style := line.Sub(x, 0, widths[i], 1), theme.Style{Colour: cmp.Or(row.Colour, cell.Colour), IsBold: row.IsSelected}
		switch column := columns[i]; {
		case column.IsBar && cell.Text == "" && row.Colour != theme.Muted:
			Bar(box, cell.Share, style.Colour)
		case column.IsName:
			box.Name(cell.Text, style)
		case column.IsLeft || column.IsBar:
			box.Text(0, 0, cell.Text, style)
		case box.W == widths[i]: // part of a number would be another number
			box.Right(box.W, 0, cell.Text, style)
		}
		x += widths[i] + columnGap
	}
}

// fitColumns gives each column its width, or 0 to leave it out.
func fitColumns(area canvas.Area, columns []Column, rows []Row) []int {
	widths, least := make([]int, len(columns)), make([]int, len(columns))
	for i, column := range columns {
		widths[i] = max(column.Least, area.Width(column.Title), 1)
		for _, row := range rows {
			if i < len(row.Cells) {
				widths[i] = max(widths[i], area.Width(row.Cells[i].Text))
			}
		}
		if least[i] = widths[i]; column.IsBar {
			widths[i], least[i] = area.W, max(leastShrunk, area.Width(column.Title))
		} else if column.IsName {
			least[i] = min(widths[i], max(area.W*2/5, leastShrunk+4))
		} else if column.IsLeft {
			least[i] = min(widths[i], max(column.Least, leastShrunk+4))
		}
	}
	room := func() int {
		room := area.W - markWidth + columnGap
		for _, width := range least {
			if width > 0 {
				room -= width + columnGap
			}
		}
		return room
	}
	for room() < 0 {
		sparest := -1
		for i, column := range columns {
			if least[i] > 0 && column.Spare > 0 && (sparest < 0 || column.Spare >= columns[sparest].Spare) {
				sparest = i
			}
		}
		if sparest < 0 {
			return least
		}
		least[sparest] = 0
	}
	for i := range columns {
		if least[i] > 0 {
			least[i] = min(widths[i], least[i]+room())
		}
	}
	return least
}

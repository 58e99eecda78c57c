package screens

import (
	"slices"
	"strconv"

	"scorelens/model"
	"scorelens/model/message"
	"scorelens/model/table"
	"scorelens/ui/widget"
)

// sheetOf shows a preview, with the cell at fault marked if the fault, which may be nil, has one.
// A cell past the end of the preview is shown in a row of its own, after a gap.
func sheetOf(preview table.Preview, fault *message.Error) widget.Sheet {
	sheet := widget.Sheet{Names: preview.Names, Rows: preview.Rows, Cursor: -1}
	if fault == nil || fault.Line == 0 || preview.Line == nil || len(preview.Rows) == 0 {
		return sheet
	}
	column := -1
	for i := range preview.Names {
		if column < 0 && model.ColumnName(preview.Names, i) == fault.Column {
			column = i
		}
	}
	var rows []int // those on the fault's line; a JSON document may have many
	for row := range preview.Rows {
		sheet.Lines = append(sheet.Lines, strconv.Itoa(preview.Line(row)))
		if preview.Line(row) == fault.Line {
			rows = append(rows, row)
		}
	}
	if column >= 0 && fault.Cell != "" && len(rows) > 1 {
		rows = slices.DeleteFunc(rows, func(row int) bool { return preview.Rows[row][column] != fault.Cell })
	}
	switch isPastEnd := fault.Line > preview.Line(len(preview.Rows)-1); {
	case len(rows) == 1:
		sheet.Fault = &widget.SheetCell{Row: rows[0], Column: column}
	case isPastEnd && column >= 0 && fault.Cell != "":
		gap, row := make([]string, len(preview.Names)), make([]string, len(preview.Names))
		row[column] = fault.Cell
		sheet.Rows = slices.Concat(sheet.Rows, [][]string{gap, row})
		sheet.Lines = append(sheet.Lines, "…", strconv.Itoa(fault.Line))
		sheet.Fault = &widget.SheetCell{Row: len(sheet.Rows) - 1, Column: column}
	}
	return sheet
}

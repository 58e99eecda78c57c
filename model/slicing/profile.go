package slicing

import (
	"context"
	"math"
	"strings"

	"scorelens/model"
	"scorelens/model/table"
)

// previewRows from each end of a file decide how each column is read.
const previewRows = 1000

// planColumns leaves out the columns that only identify rows.
func planColumns(ctx context.Context, f *file, rows int) ([]plan, error) {
	var wanted []int
	for row := range min(rows, 2*previewRows) {
		if row >= previewRows {
			row += max(0, rows-2*previewRows)
		}
		if f.row(row) >= 0 {
			wanted = append(wanted, f.row(row))
		}
	}
	if wanted == nil || f.columns == nil {
		return nil, nil
	}
	preview, err := f.Source.Fetch(ctx, wanted)
	if err != nil {
		return nil, err
	}
	var plans []plan
	for _, column := range f.columns {
		if p := profileOf(preview, column).plan(isNamedAsID(f.Source.Columns(), column)); p.kinds != nil {
			p.column = column
			plans = append(plans, p)
		}
	}
	return plans, nil
}

// profile counts the traits of some of a column's cells, leaving out the missing ones.
type profile struct {
	cells, distinct, numbers, times, lists, bytes, words int
	successors                                           int // numbers that are one more than the one before
}

func profileOf(preview [][]string, column int) (p profile) {
	isSeen := map[string]bool{}
	previous := math.NaN()
	for _, row := range preview {
		cell := row[column]
		if table.IsMissingTime(cell) {
			continue
		}
		p.cells++
		p.bytes += len(cell)
		p.words += 1 + strings.Count(cell, " ")
		isSeen[cell] = true
		if number, isNumber := table.ParseNumber(cell); isNumber && !table.IsPaddedCode(cell) {
			p.numbers++
			if number == previous+1 {
				p.successors++
			}
			previous = number
		} else if _, isTime := table.ParseTime(cell); isTime {
			p.times++
		} else if _, isList := table.ParseList(cell); isList {
			p.lists++
		}
	}
	p.distinct = len(isSeen)
	return p
}

// plan has no kinds for a column that is not to be searched.
func (p profile) plan(isNamedAsID bool) plan {
	const numberBytes, codeBytes, longerThanAnID = 8, 2, 70
	as := func(bytesPerRow int, kinds ...model.ColumnKind) plan {
		return plan{kinds: kinds, bytesPerRow: bytesPerRow}
	}
	isNearlyUnique := 20*p.distinct > 19*p.cells
	switch {
	case isNamedAsID && 20*p.distinct <= p.cells: // such as the id of a shop
		return as(codeBytes, model.Categories)
	case isNamedAsID, 2*p.lists > p.cells, isNearlyUnique && 10*p.successors > 9*p.cells:
		return plan{}
	case p.cells == 0:
		return as(numberBytes, model.Numbers, model.Times, model.Categories)
	case p.numbers == p.cells:
		return as(numberBytes, model.Numbers, model.Categories)
	case p.times == p.cells:
		return as(numberBytes, model.Times, model.Categories)
	case 2*p.distinct > p.cells && (arePhrases(p.words, p.cells) || p.bytes > longerThanAnID*p.cells):
		return as(2*p.bytes/p.cells+numberBytes, model.Texts)
	case isNearlyUnique:
		return plan{}
	}
	return as(codeBytes, model.Categories)
}

// arePhrases reports whether some texts average more than two and a half words.
func arePhrases(words, texts int) bool { return 2*words > 5*texts }

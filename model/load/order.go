package load

import (
	"bytes"
	"context"
	"math"
	"strconv"

	"scorelens/model/detect"
	"scorelens/model/message"
	"scorelens/model/table"
)

// checkOrder says why the rows of two sides cannot be paired by order, if they cannot.
func (m matcher) checkOrder(ctx context.Context) error {
	left, right := m.left, m.right
	if left.len() != right.len() {
		return message.DifferentRowCounts(left.file.name, left.len(), right.file.name, right.len())
	}
	shared := detect.OrderChecks(left.Side, right.Side)
	if err := m.readTexts(ctx, shared...); err != nil {
		return err
	}
	if indexes, areSaved := detect.SavedIndexes(left.Side, right.Side); areSaved {
		if err := m.readTexts(ctx, indexes); err != nil {
			return err
		}
		if !left.mayGivePositions(indexes.Left) && !right.mayGivePositions(indexes.Right) {
			shared = append(shared, indexes)
		}
	}
	for _, pair := range shared {
		if !left.varies(pair.Left) || !right.varies(pair.Right) {
			continue
		}
		for index := range left.len() {
			if a, b := left.cell(pair.Left, index), right.cell(pair.Right, index); contradict(a, b) {
				fault := message.OrderContradicted(pair.Left.Name, a, b, right.file.name, right.line(index))
				return fault.At(left.file.name, left.line(index))
			}
		}
	}
	return nil
}

// mayGivePositions reports whether an index never runs ahead of the rows' numbers in their file.
// Such an index may have been reset, and so does not say which rows they are.
func (s side) mayGivePositions(column *detect.IDColumn) bool {
	for index := 0; index < s.len() && column.Texts().Err == nil; index++ {
		number, err := strconv.Atoi(string(s.cell(column, index)))
		if err != nil || number > at(s.file.inParent, at(s.rows, index))+1 { // R counts from 1
			return false
		}
	}
	return true
}

// varies reports whether a column has more than one value. A constant, such as
// the name of a run, says nothing about the order of the rows.
func (s side) varies(column *detect.IDColumn) bool {
	for index := 1; index < s.len() && column.Texts().Err == nil; index++ {
		if !bytes.Equal(s.cell(column, index), s.cell(column, 0)) {
			return true
		}
	}
	return false
}

// contradict reports whether two cells cannot belong to the same row. It allows
// for what different writers do to one value, such as 1 and 1.0.
func contradict(a, b []byte) bool {
	if bytes.Equal(a, b) {
		return false
	}
	first, second := string(a), string(b)
	return isExact(first) && isExact(second) && detect.ClassKey(first) != detect.ClassKey(second)
}

// isExact reports whether a cell is neither missing nor a fraction.
func isExact(cell string) bool {
	number, isNumber := table.ParseNumber(cell)
	return !table.IsMissing(cell) && (!isNumber || number == math.Trunc(number))
}

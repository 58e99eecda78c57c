package load

import (
	"slices"
	"unsafe"

	"scorelens/metrics/parallel"
	"scorelens/model"
	"scorelens/model/detect"
	"scorelens/model/table/seq"
)

// These functions take lists of rows. A list may hold [model.NoRow], and a nil
// list stands for all the rows in order, so that a file without gaps is never copied.

// spanRows is how many rows one task of a parallel pass takes.
const spanRows = 1 << 16

// at returns an entry of a list, or -1 for NoRow.
func at(rows []uint32, index int) int {
	switch {
	case rows == nil:
		return index
	case rows[index] == model.NoRow:
		return -1
	}
	return int(rows[index])
}

// gather returns the values at some rows, with absent for NoRow. Nil values stay nil.
func gather[T any](values []T, rows []uint32, absent T) []T {
	if rows == nil || values == nil {
		return values
	}
	gathered := make([]T, len(rows))
	parallel.Spans(len(rows), spanRows, func(_, from, to int) {
		for i, row := range rows[from:to] {
			if row == model.NoRow {
				gathered[from+i] = absent
			} else {
				gathered[from+i] = values[row]
			}
		}
	})
	return gathered
}

// compose returns the entries of a list at some indexes.
func compose(rows, indexes []uint32) []uint32 {
	if rows == nil {
		return indexes
	}
	return gather(rows, indexes, model.NoRow)
}

// indexesIn returns the index of each row in another list, where both are lists
// of the same n rows. It is nil if they are equal.
func indexesIn(rows, others []uint32, n int) []uint32 {
	if slices.Equal(rows, others) {
		return nil
	}
	return compose(model.InvertRows(others, n), rows)
}

// decodeFlags is [decode] for a test. Where the codes are its results already, as those of
// most columns of 0s and 1s are, it shares their memory.
func decodeFlags(marks detect.RowClasses, rows []uint32, test func(class int32) bool) []bool {
	if codes := marks.Codes.Narrow; rows == nil && len(codes) == marks.Rows &&
		len(marks.ClassOf) == 2 && !test(marks.ClassOf[0]) && test(marks.ClassOf[1]) {
		return unsafe.Slice((*bool)(unsafe.Pointer(unsafe.SliceData(codes))), len(codes))
	}
	return decode(marks, rows, test)
}

// decode converts the class of each of some rows. That of NoRow is missing.
func decode[T bool | uint16 | uint32](marks detect.RowClasses, rows []uint32, convert func(class int32) T) []T {
	converted := make([]T, max(256, len(marks.ClassOf)))
	for code, class := range marks.ClassOf {
		converted[code] = convert(class)
	}
	absent := convert(detect.Missing)
	count := marks.Rows
	if rows != nil {
		count = len(rows)
	}
	decoded := parallel.Zeroed[T](count)
	parallel.Spans(count, spanRows, func(_, from, to int) {
		into := decoded[from:to]
		switch {
		case rows != nil:
			for i, row := range rows[from:to] {
				into[i] = absent
				if row != model.NoRow {
					into[i] = converted[marks.Codes.At(int(row))]
				}
			}
		case marks.Codes.Wide != nil:
			for i, code := range marks.Codes.Wide[from:to] {
				into[i] = converted[code]
			}
		default:
			narrow := (*[256]T)(converted)
			for i, code := range marks.Codes.Narrow[from:to] {
				into[i] = narrow[code]
			}
		}
	})
	return decoded
}

// rowsWhere lists the rows that are marked. The list is never nil.
func rowsWhere(isMarked []bool) []uint32 {
	starts := make([]int, parallel.SpanCount(len(isMarked), spanRows)+1)
	parallel.Spans(len(isMarked), spanRows, func(span, from, to int) {
		count := 0
		for _, mark := range isMarked[from:to] {
			count += seq.OneIf(mark)
		}
		starts[span+1] = count
	})
	for span := range starts[1:] {
		starts[span+1] += starts[span]
	}
	rows := make([]uint32, starts[len(starts)-1])
	parallel.Spans(len(isMarked), spanRows, func(span, from, _ int) {
		for row, next := from, starts[span]; next < starts[span+1]; row++ {
			rows[next] = uint32(row)
			next += seq.OneIf(isMarked[row])
		}
	})
	return rows
}

package table

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

// The fast paths of delimited text. Each takes records for as long as it can,
// and gives what [dialect.record] would.

// splitBare takes records whose cells are filled and hold no space, quote or #.
func (d dialect) splitBare(b *block, take selection) {
	if take.kept == 0 {
		return
	}
	rows, spans := b.rows[len(b.rows):cap(b.rows)], b.spans[len(b.spans):cap(b.spans)]
	rows = rows[:min(len(rows), len(spans)/take.kept)]
	count, end := bareRows(unsafe.Pointer(unsafe.SliceData(b.data)), b.end, b.limit, ones*uint64(d.delimiter), take.slots, rows, unsafe.SliceData(spans))
	if count > 0 && end >= b.size { // it may be cut off
		count, end = count-1, int(rows[count-1].at)
	}
	for i := range rows[:count] {
		rows[i].line = uint32(b.lines + i)
	}
	b.rows, b.spans = b.rows[:len(b.rows)+count], b.spans[:len(b.spans)+count*take.kept]
	b.end, b.lines = end, b.lines+count
}

// bareRows is the hottest loop of all, so it goes without bounds checks. The
// padding ends every search, and there must be room at next for all the kept cells.
func bareRows(text unsafe.Pointer, at, stop int, delimiters uint64, slots []int32, rows []place, next *span) (count, end int) {
	kept := uintptr(0)
	for i := range rows {
		if rows[i].at = uint32(at); at >= stop {
			return i, at
		}
		for column := 0; ; at++ {
			from := at
			for {
				word := binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(text, at))[:])
				if stops := ((word ^ delimiters - ones) | (word - ones*('#'+1))) &^ word & highs; stops != 0 {
					at += bits.TrailingZeros64(stops) >> 3
					break
				}
				at += 8
			}
			if at == from {
				return i, int(rows[i].at)
			}
			if slots[column] >= 0 {
				*(*span)(unsafe.Add(unsafe.Pointer(next), kept)) = spanOf(from, at)
				kept += unsafe.Sizeof(*next)
			}
			if column++; column >= len(slots) {
				break
			}
			if *(*byte)(unsafe.Add(text, at)) != byte(delimiters) {
				return i, int(rows[i].at)
			}
		}
		if ending := (*[2]byte)(unsafe.Add(text, at)); ending[0] != '\n' {
			if ending[0] != '\r' {
				return i, int(rows[i].at)
			}
			at += oneIf(ending[1] == '\n')
		}
		at++
	}
	return len(rows), at
}

// splitPlain also takes spaces, quotes and empty cells. It stops before a record that needs more care:
// one that may be blank, a comment, ragged or cut off, or that has escapes or
// line ends in quotes. It makes no calls, so that its state stays in registers.
func (d dialect) splitPlain(b *block, take selection) {
	data, delimiters := b.data, ones*uint64(d.delimiter)
	for b.end < b.limit && b.hasRoom(take.kept) && data[b.end] != '#' {
		at, column, empties := b.end, 0, 0
		row := b.spans[len(b.spans):cap(b.spans)]
		for {
			from, to := at, 0
			switch c := data[at]; {
			case c > '"' && c != byte(delimiters):
				at = nextStop(data, at, delimiters)
				to = at
			case c == ' ':
				at++
				continue
			case c == '"':
				from++
				if to = nextStop(data, from, ones*'"'); data[to] != '"' || data[from] == ' ' {
					return
				}
				at, empties = to+1, empties+oneIf(to == from)
			default:
				from, to, empties = 1, 1, empties+1
			}
			if slot := take.slots[column]; slot >= 0 {
				for data[to-1] == ' ' && to > from {
					to--
				}
				row[slot] = spanOf(from, to)
			}
			if column++; column == len(take.slots) {
				break
			}
			if data[at] != byte(delimiters) {
				return
			}
			at++
		}
		if data[at] == '\r' && data[at+1] == '\n' {
			at++
		}
		if !isLineEnd(data[at]) || at+1 >= b.size || empties > 0 && (empties == column || d.delimiter == ' ') {
			return
		}
		b.keepRow(take.kept)
		b.end, b.lines = at+1, b.lines+1
	}
}

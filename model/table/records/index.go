package records

import "scorelens/model/table/seq"

// rowIndex is what a read learns about where the rows lie.
type rowIndex struct {
	rows        int
	seekRows    []int
	seekOffsets []int64 // of each of seekRows, then of the end
	firstRows   []int   // of each block
	lines       []blockLines
}

// blockLines holds the line numbers of a block's rows.
type blockLines struct {
	first     int
	distances []uint32 // of each row from the first line; nil if each row is one line
}

// add indexes the next block, which starts on the given line.
func (x *rowIndex) add(b *Block, line int) {
	const chunkBytes = 32 << 10
	if b.Rows() == 0 {
		return
	}
	step := max(1, b.Rows()*chunkBytes/(b.End-b.start))
	for i := 0; i < b.Rows(); i += step {
		x.seekRows = append(x.seekRows, x.rows+i)
		x.seekOffsets = append(x.seekOffsets, b.Offset+int64(b.rows[i].At))
	}
	lines := blockLines{first: line}
	if b.Lines != b.Rows() || b.SharesLines {
		lines.distances = make([]uint32, b.Rows())
		for i, row := range b.rows {
			lines.distances[i] = row.Line
		}
	}
	x.firstRows = append(x.firstRows, x.rows)
	x.lines = append(x.lines, lines)
	x.rows += b.Rows()
}

func (x *rowIndex) line(row int) int {
	block := seq.LastAtMost(x.firstRows, row)
	lines := &x.lines[block]
	row -= x.firstRows[block]
	if lines.distances != nil {
		return lines.first + int(lines.distances[row])
	}
	return lines.first + row
}

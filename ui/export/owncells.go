package export

import (
	"bytes"
	"context"
	"encoding/binary"
	"slices"
	"sync/atomic"

	"scorelens/metrics/parallel"
	"scorelens/model/table/records"
)

// addRows encodes the line number and the cells of each row that has a position.
//
// Few files have a cell that needs quotes or cleaning, and many cells are checked far more
// quickly than one at a time. So cells are copied as they are, until that has gone wrong once.
func (s *seriesRows) addRows(ctx context.Context, sorted *externalSort, positions []uint32) error {
	var needsCare atomic.Bool
	batches := make([]recordBatch, parallel.Workers())
	return s.series.View.Data.Source.Scan(ctx, func(worker, first int, cells [][]byte) error {
		own := &batches[worker]
		positions := positions[min(first, len(positions)):]
		if !needsCare.Load() {
			s.encodeOwnCells(own, first, cells, positions, s.appendUncheckedCells)
			if isPlain(own.text, len(own.ends)*(1+len(s.layout)), s.export.MayBeShown) {
				return sorted.add(worker, own)
			}
			needsCare.Store(true)
		}
		s.encodeOwnCells(own, first, cells, positions, s.appendOwnCells)
		return sorted.add(worker, own)
	})
}

// encodeOwnCells makes records of line numbers and cells, each with its comma.
// It takes the cells and the positions of the rows from first on.
func (s *seriesRows) encodeOwnCells(
	own *recordBatch, first int, cells [][]byte, positions []uint32, appendCells func(text []byte, cells [][]byte) []byte,
) {
	source := s.series.View.Data.Source
	width := len(source.Columns())
	rows := len(cells) / width
	text, ends, kept := own.text[:0], own.ends[:0], own.positions[:0]
	var lines lineNumbers
	firstLine := source.Line(first)
	last := max(rows-1, 0)
	hasOneLinePerRow := source.Line(first+last) == firstLine+last
	for i, position := range positions[:min(rows, len(positions))] {
		if position == notExported {
			continue
		}
		line := firstLine + i
		if !hasOneLinePerRow {
			line = source.Line(first + i)
		}
		text = appendCells(lines.append(text, line), cells[i*width:])
		ends = append(ends, len(text))
		kept = append(kept, position)
	}
	*own = recordBatch{text, ends, kept}
}

func (s *seriesRows) appendOwnCells(text []byte, cells [][]byte) []byte {
	for _, column := range s.layout {
		if column >= 0 {
			text = appendCell(text, cells[column], s.export.MayBeShown)
		}
		text = append(text, ',')
	}
	return text
}

// appendUncheckedCells is appendOwnCells for text that [isPlain].
func (s *seriesRows) appendUncheckedCells(text []byte, cells [][]byte) []byte {
	for _, column := range s.layout {
		if column < 0 {
			text = append(text, ',')
			continue
		}
		switch cell := cells[column]; {
		case len(cell) > 0 && byteTraits[cell[0]]&startsFormula != 0:
			text = appendCell(text, cell, s.export.MayBeShown)
		case len(cell) <= shortText && cap(cell) >= shortText && cap(text)-len(text) >= shortText:
			copyShort(text[len(text):cap(text)], cell[:shortText])
			text = text[:len(text)+len(cell)]
		default:
			text = append(text, cell...)
		}
		text = append(text, ',')
	}
	return text
}

const shortText = 32

// copyShort copies shortText bytes, without the call that copy makes.
func copyShort(to, from []byte) {
	const half = shortText / 2
	a, b := (*[shortText]byte)(to), (*[shortText]byte)(from)
	*(*[half]byte)(a[:]) = [half]byte(b[:])
	*(*[half]byte)(a[half:]) = [half]byte(b[half:])
}

// isPlain reports whether a text has no byte that [appendCell] would act on, other than the commas after its cells.
func isPlain(text []byte, cells int, mayBeShown bool) bool {
	isPresent := func(c byte) bool { return c != ',' && bytes.IndexByte(text, c) >= 0 }
	return bytes.Count(text, []byte{','}) == cells && !slices.ContainsFunc([]byte(quotedBytes), isPresent) &&
		(!mayBeShown || isPrintableASCII(text))
}

func isPrintableASCII(text []byte) bool {
	var union uint64
	for ; len(text) >= 8; text = text[8:] {
		word := binary.LittleEndian.Uint64(text)
		union |= word | (word - records.EachByte*' ') | (word + records.EachByte)
	}
	return union&records.HighBits == 0 && !slices.ContainsFunc(text, func(c byte) bool { return c < ' ' || c > '~' })
}

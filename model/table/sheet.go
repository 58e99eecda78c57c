package table

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"io"
	"strconv"
	"unicode/utf8"
)

// The largest sheet that a spreadsheet can make.
const maxSheetRows, maxSheetColumns = 1 << 20, 1 << 14

// uncalculated stands for such a cell, so that it does not pass for a missing value.
const uncalculated = "a formula with no stored value"

// richText gathers the runs of a string, without the phonetic ones.
type richText struct {
	text       []byte
	isPhonetic bool
}

func (r *richText) take(t *tags) {
	switch string(t.name) {
	case "rPh":
		r.isPhonetic = !t.isEnd
	case "t", "v":
		if !t.isStart && !r.isPhonetic && len(r.text) < maxDocument {
			r.text = appendSheetText(r.text, t.text)
		}
	}
}

// appendSheetText resolves escapes such as _x000D_.
func appendSheetText(text, escaped []byte) []byte {
	for {
		before, after, found := bytes.Cut(escaped, []byte("_x"))
		if text = append(text, before...); !found {
			return text
		}
		if code, err := strconv.ParseUint(string(after[:min(4, len(after))]), 16, 16); err == nil && len(after) > 4 && after[4] == '_' {
			text, escaped = utf8.AppendRune(text, rune(code)), after[5:]
		} else {
			text, escaped = append(text, "_x"...), after
		}
	}
}

func readSharedStrings(archive *zip.Reader, path string) (shared PackedTexts, err error) {
	file, err := archive.Open(path)
	if err != nil {
		return shared, err
	}
	defer file.Close()
	var all richText
	t := newTags(io.LimitReader(file, maxDocument))
	for t.next() {
		if all.take(t); t.isEnd && string(t.name) == "si" {
			shared.Ends = append(shared.Ends, len(all.text))
		}
	}
	shared.Bytes = all.text
	return shared, t.err()
}

// sheetWriter writes a sheet's stored values as CSV, one record for each row
// number, so that records count as the spreadsheet's rows do.
type sheetWriter struct {
	out    *bufio.Writer
	shared PackedTexts
	rows   int // ended so far
	width  int // the most cells in any of them

	// The first rows are held back until all can be given one width.
	held   [][]byte
	widths []int

	record     []byte
	cells      int // in the record
	column     int // of the cell being read, from 1
	kind       string
	value      richText
	hasFormula bool
}

func writeSheet(out io.Writer, sheet io.Reader, shared PackedTexts) error {
	w := &sheetWriter{out: bufio.NewWriterSize(out, 32<<10), shared: shared}
	t := newTags(sheet)
	for t.next() {
		var err error
		switch string(t.name) {
		case "row":
			err = w.takeRow(t)
		case "c":
			err = w.takeCell(t)
		case "f":
			w.hasFormula = true
		default:
			w.value.take(t)
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(t.err(), w.release(), w.out.Flush())
}

func (w *sheetWriter) takeRow(t *tags) (err error) {
	if t.isStart {
		number, _ := strconv.Atoi(string(t.attribute('r')))
		if number > 16*maxSheetRows {
			return errors.New("a row number is out of range")
		}
		for w.rows+1 < number && err == nil {
			err = w.endRow()
		}
	}
	if t.isEnd && err == nil {
		return w.endRow()
	}
	return err
}

func (w *sheetWriter) endRow() error {
	const heldRows = 200
	w.held, w.widths = append(w.held, w.record), append(w.widths, w.cells)
	w.rows, w.width, w.cells, w.column = w.rows+1, max(w.width, w.cells), 0, 0
	if w.rows < heldRows {
		w.record = nil
		return nil
	}
	w.record = w.record[:0]
	return w.release()
}

func (w *sheetWriter) release() (err error) {
	for i, record := range w.held {
		for cells := w.widths[i]; 0 < cells && cells < w.width; cells++ {
			record = append(record, ',')
		}
		_, err = w.out.Write(append(record, '\n'))
	}
	w.held, w.widths = w.held[:0], w.widths[:0]
	return err
}

func (w *sheetWriter) takeCell(t *tags) error {
	if t.isStart {
		if column := columnOf(t.attribute('r')); column > 0 {
			w.column = column
		} else {
			w.column++
		}
		if w.column <= w.cells || w.column > maxSheetColumns || len(w.record) > maxRecord {
			return errors.New("a cell is out of place")
		}
		if kind := t.attribute('t'); w.kind != string(kind) {
			w.kind = string(kind)
		}
		w.value.text, w.hasFormula = w.value.text[:0], false
		return nil
	}
	value := w.value.text
	switch {
	case len(value) == 0:
		if w.hasFormula && w.kind != "str" { // as openpyxl leaves it; "str" is a result of ""
			value = []byte(uncalculated)
		}
	case w.kind == "s":
		i, err := strconv.Atoi(string(bytes.TrimSpace(value)))
		if err != nil || i < 0 || i >= len(w.shared.Ends) {
			return errors.New("a cell refers to a string that is not there")
		}
		value = w.shared.At(i)
	case w.kind == "b":
		value = booleans.at(oneIf(value[0] == '1' || value[0] == 't'))
	}
	if len(bytes.TrimSpace(value)) > 0 {
		w.addCell(value)
	}
	return nil
}

func (w *sheetWriter) addCell(value []byte) {
	for ; w.cells < w.column; w.cells++ {
		if w.cells > 0 {
			w.record = append(w.record, ',')
		}
	}
	if !bytes.ContainsAny(value, ",\"\r\n") {
		w.record = append(w.record, value...)
		return
	}
	w.record = append(append(append(w.record, '"'), bytes.ReplaceAll(value, []byte(`"`), []byte(`""`))...), '"')
}

// columnOf returns the column of a reference such as "AB12", from 1.
func columnOf(reference []byte) (column int) {
	for _, c := range reference[:min(4, len(reference))] {
		if c < 'A' || c > 'Z' {
			break
		}
		column = column*26 + int(c-'A') + 1
	}
	return column
}

package json

import (
	"bytes"

	"scorelens/model/message"
	"scorelens/model/table/part"
	"scorelens/model/table/records"
	"scorelens/model/table/vector"
)

// rowSplitter is the [records.Splitter] of a run of JSON values that are each a row.
type rowSplitter struct {
	opener            byte   // '{' for rows of named cells, '[' for cells in order, 0 for a single cell
	name              string // of a single cell
	isOneField        bool   // each row is the value of that name, and may become several columns
	closer            byte   // of the array or object that holds the rows; 0 for JSON Lines
	isKeyed           bool   // a key precedes each row, and is its column 0
	isNested          bool   // more of the document may follow the closer
	countsRowsAsLines bool   // since the text has no lines of its own
	findsAllKeys      bool   // from every row, not just the first ones

	// These change only during findColumns.
	isFindingColumns bool
	root             field
	fieldCount       int
}

// GuessStart takes the next opener that starts a line or, in an array, that follows a row of the same kind.
func (j *rowSplitter) GuessStart(data []byte) int {
	for at := 1; ; at++ {
		distance := bytes.IndexByte(data[min(at, len(data)):], j.opener)
		if distance < 0 {
			return len(data)
		}
		at += distance
		if j.closer == 0 && records.IsLineEnd(data[at-1]) {
			return at
		}
		if j.closer != 0 && bytes.HasSuffix(bytes.TrimRight(data[:at], " \t\r\n"), []byte{closerOf(j.opener), ','}) {
			return at
		}
	}
}

func (j *rowSplitter) Split(b *records.Block, keep records.Selection) {
	r := rowScanner{scanner: newScanner(b), rowSplitter: j, slots: keep.Slots}
	for b.End < b.Limit && !r.isClosed {
		r.row = b.AddRow(keep.Count)
		r.lines = 0
		next := r.skipToNextRow(r.readRow(b.End))
		if next < 0 || next >= b.Size && !b.IsLast {
			b.DropRows(1, keep.Count)
			r.reportFailure(b, next >= 0)
			return
		}
		if j.countsRowsAsLines {
			r.lines = 1
		}
		b.End = next
		b.Lines += r.lines
		b.SharesLines = b.SharesLines || r.lines == 0
	}
}

// rowScanner reads one row after another into their cells.
type rowScanner struct {
	scanner
	*rowSplitter
	slots    []int32
	row      []vector.Span
	scores   []classScore   // a buffer for readList
	misfit   *message.Error // why a row that is valid JSON does not fit the columns
	isClosed bool           // the closer has been reached
}

// reportFailure says why a row was not taken. A valid row was not because it reaches the end of the text.
func (r *rowScanner) reportFailure(b *records.Block, isValid bool) {
	if !b.IsLast && (isValid || r.isCutOff()) {
		b.IsCutOff = true
		return
	}
	b.IsUnfinished = r.closer == 0 && r.misfit == nil && r.isCutOff()
	b.Err = r.misfit
	if b.Err == nil {
		b.Err = r.syntaxError()
	}
	if !r.isCutOff() {
		b.Lines += r.lines
	}
}

// skipToNextRow goes from the end of a row to the start of the next, or to the end of the text.
func (r *rowScanner) skipToNextRow(at int) int {
	if at >= 0 && r.closer == 0 {
		if r.data[at] == '\n' && r.data[at+1] == '{' {
			r.lines++
			return at + 1
		}
		at = r.skipSpace(at)
		if r.data[at] == ',' {
			return r.skipSpace(at + 1)
		}
		return at
	}
	at = r.skipSeparator(at, r.closer)
	switch {
	case at < 0:
		return -1
	case at >= r.size:
		return r.fail(at, message.JSONRow)
	case r.data[at] != r.closer:
		return at
	}
	r.isClosed = true
	if r.isNested {
		return at
	}
	at = r.skipSpace(at + 1)
	if at < r.size {
		return r.fail(at, message.JSONEnd)
	}
	return at
}

func (r *rowScanner) readRow(at int) int {
	column := 0
	if r.isKeyed {
		at = r.readColumn(at, 0, 1)
		if at >= 0 {
			at = r.skipColon(at)
		}
		column++
	}
	switch {
	case at < 0:
		return -1
	case r.isOneField:
		return r.readField(at, r.root.first, 1)
	case r.opener == '{' && r.data[at] == '{':
		return r.readObject(at, &r.root, 1)
	case r.opener == '{':
		return r.fail(at, message.JSONObjectRow)
	case r.opener == 0:
		return r.readColumn(at, column, 1)
	case r.data[at] != '[':
		return r.fail(at, message.JSONArrayRow)
	}
	return r.readArray(at, column)
}

// readArray reads cells in order, from a column on.
func (r *rowScanner) readArray(start, column int) int {
	at := r.skipSpace(start + 1)
	for ; r.data[at] != ']'; column++ {
		at = r.skipSeparator(r.readColumn(at, column, 1), ']')
		if at < 0 {
			return -1
		}
	}
	if r.isFindingColumns {
		r.fieldCount = column
	} else if column != len(r.slots) {
		r.misfit = message.RaggedJSONRow(r.data[start:at+1], column, len(r.slots))
		return r.fail(start, message.JSONRow)
	}
	return at + 1
}

func (r *rowScanner) isKept(column int) bool {
	return uint(column) < uint(len(r.slots)) && r.slots[column] >= 0
}

// readColumn reads a value, into the row if its column is kept.
func (r *rowScanner) readColumn(at, column, depth int) (end int) {
	if !r.isKept(column) {
		return r.skipValue(at, depth)
	}
	r.row[r.slots[column]], end = r.readCell(at, depth)
	return end
}

// readObject reads the members of a row, or of an object inside it. It expects
// the keys in the order in which they were first met.
func (r *rowScanner) readObject(at int, parent *field, depth int) int {
	if depth > maxDepth {
		return r.fail(at, tooDeep)
	}
	expected := parent.first
	at = r.skipSpace(at + 1)
	for r.data[at] != '}' {
		f := expected
		if f != nil && f.rawKey.isAt(r.data, at) {
			at += f.rawKey.length
		} else {
			f, at = r.lookUpKey(at, parent)
		}
		switch {
		case at < 0:
			return -1
		case f == nil:
			at = r.skipValue(at, depth)
		case r.data[at]-'0' <= 9 && !r.isFindingColumns: // a number, which is frequent enough for a path without calls
			from := at
			at = r.skipLiteral(at)
			expected = f.next
			if r.isKept(f.column) {
				r.row[r.slots[f.column]] = vector.SpanOf(from, at)
			}
			if r.data[at] == '}' {
				return at + 1
			}
			if r.data[at] == ',' && r.data[at+1] == '"' {
				at++
				continue
			}
		default:
			at = r.readField(at, f, depth)
			expected = f.next
		}
		at = r.skipSeparator(at, '}')
		if at < 0 {
			return -1
		}
	}
	return at + 1
}

// readField reads a member's value: as columns of its own if it is an object or a
// score list that has them, or else as one cell.
func (r *rowScanner) readField(at int, f *field, depth int) int {
	switch r.data[at] {
	case '[':
		if f.mayHoldScoreLists() || r.isFindingColumns && !f.hasOtherList {
			return r.readList(at, f, depth)
		}
	case '{':
		if v, isVector := r.sparkVectorOf(at, f); isVector {
			return r.readSparkVector(at, v, f.column, depth)
		}
		if f.first != nil || r.isFindingColumns || f.isBlank() {
			return r.readObject(at, f, depth+1)
		}
	}
	if r.isFindingColumns && r.data[at] != 'n' {
		f.hasValue = true
	}
	return r.readColumn(at, f.column, depth)
}

// lookUpKey reads a key that was not the expected one. While columns are being
// found an unknown key is added, or is nil if there are too many. Later it is a failure.
func (r *rowScanner) lookUpKey(at int, parent *field) (f *field, value int) {
	name, value := r.readKey(at)
	if value < 0 {
		return nil, -1
	}
	if bytes.IndexByte(name, '\\') >= 0 {
		name = appendUnescaped(nil, name)
	}
	f = parent.children[string(name)]
	switch {
	case f != nil:
		return f, value
	case !r.isFindingColumns:
		r.misfit = message.JSONLateKey(string(name), part.ErrLateKey)
		return nil, r.fail(at, message.JSONKey)
	case r.fieldCount > part.MaxColumns || parent != &r.root && len(parent.children) > maxInnerKeys:
		return nil, value
	}
	r.fieldCount++
	return parent.addChild(name, r.data[at:value]), value
}

package table

import (
	"bytes"
	"cmp"
)

// jsonRows is the splitter of a run of JSON values that are each a row.
type jsonRows struct {
	opener     byte // '{' for rows of named cells, '[' for cells in order, 0 for a single cell
	closer     byte // of the array or object that holds the rows; 0 for JSON Lines
	isKeyed    bool // a key precedes each row, and is its column 0
	isInner    bool // more of the document may follow the closer
	isNumbered bool // rows count as lines, since the text has none of its own

	keys       field
	learnsAll  bool // keys are learned from every row, not just the first ones
	isLearning bool // keys that are met are added
	learned    int
}

// guessStart takes the next opener that starts a line or, in an array, follows a like row.
func (j *jsonRows) guessStart(data []byte) int {
	for at := 1; ; at++ {
		found := bytes.IndexByte(data[min(at, len(data)):], j.opener)
		if at += found; found < 0 {
			return len(data)
		}
		before, isItem := bytes.CutSuffix(bytes.TrimRight(data[:at], " \t\r\n"), []byte(","))
		if j.closer == 0 && isLineEnd(data[at-1]) || j.closer != 0 && isItem && bytes.HasSuffix(before, []byte{closerOf(j.opener)}) {
			return at
		}
	}
}

func (j *jsonRows) split(b *block, take selection) {
	r := rowScanner{scanner: scanner{data: b.data, size: b.size}, jsonRows: j, slots: take.slots}
	for b.end < b.limit {
		r.row, r.lines = b.addRow(take.kept), 0
		clear(r.row)
		next := r.nextRow(r.wholeRow(b.end))
		if next < 0 && r.isCutOff() || next >= b.size {
			b.isShort = !b.isLast
		}
		if j.isNumbered && next >= 0 {
			r.lines = 1
		}
		if next < 0 || b.isShort {
			b.dropRow(take.kept)
			if !b.isShort {
				b.fault, b.lines = cmp.Or(r.misfit, r.fault()), b.lines+r.lines*oneIf(!r.isCutOff())
			}
			return
		}
		b.end, b.lines, b.sharesLines = next, b.lines+r.lines, b.sharesLines || r.lines == 0
		if r.isClosed {
			return
		}
	}
}

// rowScanner reads one row after another into their cells.
type rowScanner struct {
	scanner
	*jsonRows
	slots    []int32
	row      []span
	misfit   *Error // why a row that is good JSON does not fit the columns
	isClosed bool
}

// nextRow goes from the end of a row to the start of the next, or the end of the text.
func (r *rowScanner) nextRow(at int) int {
	if at >= 0 && r.closer == 0 {
		if r.data[at] == '\n' && r.data[at+1] == '{' {
			r.lines++
			return at + 1
		}
		if at = r.space(at); r.data[at] == ',' {
			return r.space(at + 1)
		}
		return at
	}
	switch at = r.separator(at, r.closer); {
	case at < 0:
		return -1
	case at >= r.size:
		return r.fail(at, "a row")
	case r.data[at] != r.closer:
		return at
	}
	if r.isClosed = true; r.isInner {
		return at
	}
	if at = r.space(at + 1); at < r.size {
		return r.fail(at, "the end of the file")
	}
	return at
}

func (r *rowScanner) wholeRow(at int) int {
	column := 0
	if r.isKeyed {
		if at = r.keep(at, 0, 1); at >= 0 {
			at = r.colon(at)
		}
		column++
	}
	switch {
	case at < 0:
		return -1
	case r.opener == 0:
		return r.keep(at, column, 1)
	case r.data[at] != r.opener:
		return r.fail(at, "a row starting with "+string(r.opener))
	case r.opener == '{':
		return r.object(at, &r.keys, 1)
	}
	start := at
	for at = r.space(at + 1); r.data[at] != ']'; column++ {
		if at = r.separator(r.keep(at, column, 1), ']'); at < 0 {
			return -1
		}
	}
	if r.isLearning {
		r.learned = column
	} else if column != len(r.slots) {
		r.misfit = ragged(r.data[start:at+1], column, len(r.slots))
		r.misfit.Remedy = "Mend or remove the row"
		return r.fail(start, "a row")
	}
	return at + 1
}

// keep reads a value, into the row if its column is wanted.
func (r *rowScanner) keep(at, column, depth int) (end int) {
	if uint(column) >= uint(len(r.slots)) || r.slots[column] < 0 {
		return r.value(at, depth)
	}
	r.row[r.slots[column]], end = r.cell(at, depth)
	return end
}

func (r *rowScanner) object(at int, parent *field, depth int) int {
	if depth > maxDepth {
		return r.fail(at, "")
	}
	likely := parent.first
	for at = r.space(at + 1); r.data[at] != '}'; {
		f := likely
		if f != nil && f.spelling.starts(r.data, at) {
			at += f.spelling.size
		} else {
			f, at = r.lookUp(at, parent)
		}
		switch {
		case at < 0:
			return -1
		case f == nil:
			at = r.value(at, depth)
		case r.data[at]-'0' <= 9 && !r.isLearning: // the commonest case, without calls
			from := at
			if at, likely = r.bare(at), f.next; uint(f.column) < uint(len(r.slots)) && r.slots[f.column] >= 0 {
				r.row[r.slots[f.column]] = spanOf(from, at)
			}
			if r.data[at] == '}' {
				return at + 1
			}
			if r.data[at] == ',' && r.data[at+1] == '"' {
				at++
				continue
			}
		case r.data[at] == '{' && (f.first != nil || r.isLearning || f.isBlank()):
			at, likely = r.object(at, f, depth+1), f.next
		default:
			if r.isLearning && r.data[at] != 'n' {
				f.hasValue = true
			}
			at, likely = r.keep(at, f.column, depth), f.next
		}
		if at = r.separator(at, '}'); at < 0 {
			return -1
		}
	}
	return at + 1
}

// lookUp reads a key that was not the likely one. An unknown key is learned, if
// there is room; once learning is over it is a failure.
func (r *rowScanner) lookUp(at int, parent *field) (f *field, next int) {
	key, next := r.key(at)
	if next < 0 {
		return nil, -1
	}
	name := r.data[key.From:key.To]
	if bytes.IndexByte(name, '\\') >= 0 {
		name = appendUnescaped(nil, name)
	}
	isFull := r.learned > maxColumns || parent != &r.keys && len(parent.children) > maxOpened
	switch f = parent.children[string(name)]; {
	case f == nil && !r.isLearning:
		r.misfit = lateKey(string(name))
		return nil, r.fail(at, "a known key")
	case f != nil || isFull:
		return f, next
	}
	f = &field{name: string(bytes.TrimSpace(name)), spelling: spellingOf(r.data[at:next]), column: -1}
	if parent.first == nil {
		parent.children, parent.first = map[string]*field{}, f
	} else {
		parent.last.next = f
	}
	parent.children[string(name)], parent.last = f, f
	r.learned++
	return f, next
}

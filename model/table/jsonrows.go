package table

import (
	"bytes"
	"cmp"
	"fmt"
)

// jsonRows is the splitter of a run of JSON values that are each a row.
type jsonRows struct {
	opener     byte // '{' for rows of named cells, '[' for cells in order, 0 for a single cell
	closer     byte // of the array or object that holds the rows; 0 for JSON Lines
	isKeyed    bool // a key precedes each row, and is its column 0
	isInner    bool // more of the document may follow the closer
	isNumbered bool // rows count as lines, since the text has none of its own

	keys       field
	isLearning bool // keys that are met are added
	learned    int
}

// field is a key of the rows, or of an object inside them.
type field struct {
	name     string
	spelling string // as first met, with its quotes
	column   int    // -1 if it has none
	hasValue bool   // it has held something other than an object or null

	children    map[string]*field
	first, last *field // of the children, in the order met
	next        *field // and so the likeliest key to follow
}

// maxOpened is the most keys that an inner object may have and still become columns.
const maxOpened = 1000

// nameColumns ends the learning. The keys of inner objects become columns such
// as "meta.id", after the outer ones. An object that repeats an outer key stays
// one cell, lest the two be confused.
func (j *jsonRows) nameColumns() (names []string) {
	if j.isLearning = false; j.isKeyed {
		names = []string{""}
	}
	for queue := []*field{&j.keys}; len(queue) > 0; queue = queue[1:] {
		for f := queue[0].first; f != nil; f = f.next {
			if queue[0] != &j.keys {
				f.name = queue[0].name + "." + f.name
			}
			if len(f.children) > maxOpened || queue[0] == &j.keys && j.keys.sharesKeyWith(f) {
				f.first = nil
			}
			if f.hasValue || f.first == nil {
				f.column, names = len(names), append(names, f.name)
			}
			queue = append(queue, f)
		}
	}
	return names
}

func (f *field) sharesKeyWith(other *field) bool {
	for key := range other.children {
		if twin := f.children[key]; twin != nil && twin != other {
			return true
		}
	}
	return false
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
				b.fault, b.lines = cmp.Or(r.ragged, r.fault()), b.lines+r.lines*rank(!r.isCutOff())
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
	ragged   *Error
	isClosed bool
}

// nextRow goes from the end of a row to the start of the next, or the end of the text.
func (r *rowScanner) nextRow(at int) int {
	if at >= 0 && r.closer == 0 {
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
		r.ragged = ragged(r.data[start:at+1], column, len(r.slots))
		r.ragged.Remedy = "Mend or remove the row"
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
		if f != nil && hasPrefix(r.data[at:], f.spelling) {
			at = r.colon(at + len(f.spelling))
		} else {
			f, at = r.lookUp(at, parent)
		}
		switch {
		case at < 0:
			return -1
		case f == nil:
			at = r.value(at, depth)
		case r.data[at] == '{' && (f.first != nil || r.isLearning):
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

// lookUp reads a key that was not the likely one. Its field is nil if it is unknown.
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
	if f = parent.children[string(name)]; f != nil || !r.isLearning || isFull {
		return f, next
	}
	f = &field{name: string(bytes.TrimSpace(name)), spelling: fmt.Sprintf(`"%s"`, r.data[key.From:key.To]), column: -1}
	if parent.first == nil {
		parent.children, parent.first = map[string]*field{}, f
	} else {
		parent.last.next = f
	}
	parent.children[string(name)], parent.last = f, f
	r.learned++
	return f, next
}

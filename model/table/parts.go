package table

import (
	"context"
	"errors"
	"slices"
	"sort"
	"strings"
	"sync/atomic"

	"scorelens/model/message"
	"scorelens/model/table/formats"
	"scorelens/model/table/part"
	"scorelens/model/table/seq"
	"scorelens/model/table/source"
)

// joinedTable is the [Table] made of one or more parts, one below the other.
type joinedTable struct {
	name    string
	decimal string // as in Options
	preview Preview
	members []*member

	progress   *Progress   // may be nil
	isCounting atomic.Bool // some Read is using progress

	// Until the rows are indexed, a Read must hold the one slot of indexing.
	// Afterwards nothing in the table or its parts changes.
	indexing  chan struct{}
	isIndexed atomic.Bool
}

// member is a part in its place in the table.
type member struct {
	part.Part
	in          *source.Input
	names       []string // of the file's columns, and then of the constants
	constants   []string // the value of each
	columns     []int    // the table's column for each name
	first, rows int
}

func (t *joinedTable) Columns() []string { return t.preview.Names }

// Line counts within the row's own part.
func (t *joinedTable) Line(row int) int {
	m := t.memberOf(row)
	return m.Line(row - m.first)
}

func (t *joinedTable) Preview() Preview { return t.withLines(t.preview, t.Line) }

func (t *joinedTable) withLines(preview Preview, line func(row int) int) Preview {
	if t.isIndexed.Load() && len(t.members) == 1 {
		preview.Line = line
	}
	return preview
}

func (t *joinedTable) memberOf(row int) *member {
	return t.members[sort.Search(len(t.members), func(i int) bool { return t.members[i].first > row })-1]
}

func (t *joinedTable) Close() (err error) {
	for _, m := range t.members {
		err = errors.Join(err, m.in.Close())
	}
	return err
}

// maxIdleDecoders limits the parts that are left half unpacked until they are
// read, since each of their decoders holds megabytes of buffers.
const maxIdleDecoders = 256

// add opens a source's i'th part and appends it, unless it has no rows.
func (t *joinedTable) add(ctx context.Context, from *Source, i int, options Options) error {
	in, err := from.OpenPart(i)
	if err != nil {
		return err
	}
	opened, err := formats.Open(ctx, in, options)
	if err == nil && i >= maxIdleDecoders {
		_, err = in.Size(ctx)
	}
	if err != nil {
		in.Close()
		if errors.Is(err, part.ErrNoRows) {
			return nil
		}
		return err
	}
	m := &member{Part: opened, in: in}
	m.nameColumns(from.ColumnNames, from.PartConstants(i))
	t.members = append(t.members, m)
	if len(t.members) == 1 {
		t.preview = Preview{Format: m.Describe().Format, Names: slices.Clone(m.names), IsWhole: true}
	}
	if err := t.matchColumns(m); err != nil {
		return err
	}
	return t.extendPreview(ctx, m)
}

func (m *member) nameColumns(replacements []string, constants []Constant) {
	m.names = slices.Clone(m.Describe().Names)
	copy(m.names, replacements)
	for _, constant := range constants {
		if !slices.Contains(m.names, constant.Name) {
			m.names = append(m.names, constant.Name)
			m.constants = append(m.constants, constant.Value)
		}
	}
}

// fileWidth is the number of columns that are read from the file.
func (m *member) fileWidth() int { return len(m.names) - len(m.constants) }

// matchColumns finds a part's columns among the table's, by name if it has
// names. A sparse part may add columns.
func (t *joinedTable) matchColumns(m *member) error {
	known := t.preview.Names
	hasNoHeader := len(m.names) == len(known) && strings.Join(m.names[:m.fileWidth()], "") == ""
	if hasNoHeader || slices.Equal(m.names, known) {
		m.columns = seq.Indexes(len(known))
		return nil
	}
	unmatched := make(map[string]int, len(known))
	for column, name := range known {
		unmatched[name] = column
	}
	for _, name := range m.names {
		column, isKnown := unmatched[name]
		if !isKnown {
			column = len(t.preview.Names)
			t.preview.Names = append(t.preview.Names, name)
		}
		delete(unmatched, name)
		m.columns = append(m.columns, column)
	}
	added := len(t.preview.Names) - len(known)
	if !m.Describe().IsSparse && (added > 0 || len(m.names) != len(known)) {
		return message.PartColumnsDiffer(m.in.Name, m.names, known)
	}
	for i, row := range t.preview.Rows {
		t.preview.Rows[i] = append(row, make([]string, added)...)
	}
	return nil
}

// extendPreview moves a part's first rows to the table's preview, if that holds all the rows before them.
func (t *joinedTable) extendPreview(ctx context.Context, m *member) error {
	info := m.Describe()
	if t.preview.IsWhole {
		if err := m.LoadPreview(ctx); err != nil {
			return err
		}
		width := len(t.preview.Names)
		taken := min(len(info.Rows), max(0, part.PreviewRows(width)-len(t.preview.Rows)))
		for _, cells := range info.Rows[:taken] {
			t.preview.Rows = append(t.preview.Rows, appendArranged(nil, cells, m, width))
		}
		t.preview.IsWhole = info.IsWhole && taken == len(info.Rows)
	}
	t.preview.Flags = info.Flags
	t.preview.MayLackKeys = !t.preview.IsWhole && (t.preview.MayLackKeys || info.MayLackKeys)
	info.Rows = nil
	return nil
}

// appendArranged appends a part's rows with their cells and constants in the table's columns.
func appendArranged[Cell string | []byte](rows, cells []Cell, m *member, width int) []Cell {
	blank := make([]Cell, width)
	for i, value := range m.constants {
		blank[m.columns[m.fileWidth()+i]] = Cell(value)
	}
	for row := range slices.Chunk(cells, m.fileWidth()) {
		start := len(rows)
		rows = append(rows, blank...)
		for i, cell := range row {
			rows[start+m.columns[i]] = cell
		}
	}
	return rows
}

package table

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"
	"sync"
)

// part is one open file. Its rows and columns are numbered from 0.
type part interface {
	about() *outline
	// needPreview fills the outline's rows. Most parts of a table are never asked.
	needPreview(ctx context.Context) error
	// read gives the collector every row's cells in the given columns, and counts the rows.
	read(ctx context.Context, columns []int, into *collector) (rows int, err error)
	// The rest need a finished read.
	line(row int) int
	// cuts lists rows where reading can cheaply start, from 0 upward.
	cuts() []int
	// reread visits, in order, rows that lie between two neighbouring cuts.
	reread(ctx context.Context, from, to int, visit visitor) error
	// fetch fills in the cells of some rising rows that lie between two neighbouring cuts.
	fetch(ctx context.Context, rows []int, found [][]string) error
}

type visitor = func(first int, cells [][]byte) error

// outline is what is known of a part before it is read.
type outline struct {
	Preview
	likelyRows int  // 0 if unknown
	isSparse   bool // a column may be absent where all its cells are missing
	isTyped    bool // the format itself writes numbers, with a point
}

func (o *outline) about() *outline { return o }

// maxPreview is the bytes at which a preview stops, once it has 20 rows.
const maxPreview = 8 << 20

// previewRows is how many rows a preview of so many columns holds.
func previewRows(columns int) int { return min(1000, max(20, 200_000/max(1, columns))) }

// member is a part in its place in the table.
type member struct {
	part
	in          *input
	places      []int // the table's column for each of the part's
	first, rows int
}

// joined is the [Table] made of one or more parts.
type joined struct {
	name     string
	decimal  string
	progress *Progress
	preview  Preview
	members  []*member
	reading  sync.Mutex
	isRead   bool // the rows are indexed; a later Read leaves the index alone, since it may be in use
}

func (t *joined) Preview() Preview  { return t.preview }
func (t *joined) Columns() []string { return t.preview.Names }

func (t *joined) Close() (err error) {
	for _, m := range t.members {
		err = errors.Join(err, m.in.close())
	}
	return err
}

// add opens an input as the next part, unless it has no rows.
func (t *joined) add(ctx context.Context, in *input, options Options) error {
	opened, err := openPart(ctx, in, options)
	if err != nil {
		in.close()
		if errors.Is(err, errNoRows) {
			return nil
		}
		return err
	}
	m, own := &member{part: opened, in: in}, opened.about()
	t.members = append(t.members, m)
	if len(t.members) == 1 {
		t.preview = Preview{Format: own.Format, Names: slices.Clone(own.Names), IsWhole: true}
	}
	if err := t.matchColumns(m); err != nil {
		return err
	}
	if t.preview.IsWhole {
		if err := opened.needPreview(ctx); err != nil {
			return err
		}
	}
	for _, cells := range own.Rows {
		if !t.preview.IsWhole || len(t.preview.Rows) >= previewRows(len(t.preview.Names)) {
			t.preview.IsWhole = false
			break
		}
		t.preview.Rows = append(t.preview.Rows, arrange(nil, cells, m.places, len(t.preview.Names)))
	}
	t.preview.IsWhole = t.preview.IsWhole && own.IsWhole
	t.preview.MayLackKeys = !t.preview.IsWhole && (t.preview.MayLackKeys || own.MayLackKeys)
	own.Rows = nil
	return nil
}

// matchColumns finds a part's columns among the table's, by name if it has names.
func (t *joined) matchColumns(m *member) error {
	own, names := m.about(), t.preview.Names
	if slices.Equal(own.Names, names) || len(own.Names) == len(names) && strings.Join(own.Names, "") == "" {
		m.places = countTo(len(names))
		return nil
	}
	free := make(map[string]int, len(names))
	for place, name := range names {
		free[name] = place
	}
	for _, name := range own.Names {
		place, isKnown := free[name]
		if !isKnown {
			place = len(t.preview.Names)
			t.preview.Names = append(t.preview.Names, name)
		}
		delete(free, name)
		m.places = append(m.places, place)
	}
	added := len(t.preview.Names) - len(names)
	if !own.isSparse && (added > 0 || len(own.Names) != len(names)) {
		return &Error{
			File:   m.in.name,
			Cause:  fmt.Sprintf("its columns %s differ from the first part's, %s", quoted(strings.Join(own.Names, ", ")), quoted(strings.Join(names, ", "))),
			Remedy: "Open the files one by one",
		}
	}
	for i, row := range t.preview.Rows {
		t.preview.Rows[i] = append(row, make([]string, added)...)
	}
	return nil
}

// arrange appends a part's rows with their cells in the table's columns.
func arrange[Cell any](rows, cells []Cell, places []int, width int) []Cell {
	for row := range slices.Chunk(cells, len(places)) {
		start := len(rows)
		rows = append(rows, make([]Cell, width)...)
		for i, cell := range row {
			rows[start+places[i]] = cell
		}
	}
	return rows
}

func (t *joined) Read(ctx context.Context, wants []Want) ([]Column, error) {
	t.reading.Lock()
	defer t.reading.Unlock()
	c := newCollector(t, wants)
	for _, m := range t.members {
		rows, err := m.read(ctx, c.begin(m), c)
		if stale := m.in.checkUnchanged(); stale != nil {
			return nil, stale
		}
		if err != nil {
			return nil, err
		}
		if !t.isRead {
			m.first, m.rows = c.first, rows
		}
		c.first += rows
	}
	t.isRead = true
	return c.finish(), nil
}

func (t *joined) memberOf(row int) *member {
	return t.members[sort.Search(len(t.members), func(i int) bool { return t.members[i].first > row })-1]
}

// Line counts within the row's own part.
func (t *joined) Line(row int) int {
	m := t.memberOf(row)
	return m.line(row - m.first)
}

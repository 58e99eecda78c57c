package table

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"
	"sync"

	"scorelens/metrics/parallel"
)

// part is one open file. Its rows and columns are numbered from 0.
type part interface {
	about() *outline
	// read gives the collector every row's cells in the given columns, and counts the rows.
	read(ctx context.Context, columns []int, into *collector) (rows int, err error)
	// The rest need a finished read.
	line(row int) int
	// cuts lists rows where reading can cheaply start, from 0 upward.
	cuts() []int
	// reread visits, in order, rows that lie between two neighbouring cuts.
	reread(ctx context.Context, from, to int, visit visitor) error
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
	for _, cells := range own.Rows {
		if !t.preview.IsWhole || len(t.preview.Rows) >= previewRows(len(t.preview.Names)) {
			t.preview.IsWhole = false
			break
		}
		t.preview.Rows = append(t.preview.Rows, arrange(nil, cells, m.places, len(t.preview.Names)))
	}
	t.preview.IsWhole = t.preview.IsWhole && own.IsWhole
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

func countTo(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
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

// stretch is rows of one part that lie between two of its cuts.
type stretch struct {
	*member
	from, to int
}

func (t *joined) Scan(ctx context.Context, visit visitor) error {
	var stretches []stretch
	for _, m := range t.members {
		cuts := append(slices.Clone(m.cuts()), m.rows)
		for i := range len(cuts) - 1 {
			stretches = append(stretches, stretch{m, cuts[i], cuts[i+1]})
		}
	}
	return t.visitAll(ctx, stretches, visit)
}

func (t *joined) Fetch(ctx context.Context, rows []int) ([][]string, error) {
	const near = 256 // rows that are cheaper to read through than to skip
	sorted := slices.Compact(slices.Sorted(slices.Values(rows)))
	var stretches []stretch
	for _, row := range sorted {
		if last := t.members[len(t.members)-1]; row < 0 || row >= last.first+last.rows {
			return nil, fmt.Errorf("%s has no row %d", t.name, row)
		}
		m := t.memberOf(row)
		row -= m.first
		if n := len(stretches) - 1; n >= 0 && stretches[n].member == m && row-stretches[n].to < near &&
			lastAtMost(m.cuts(), row) == lastAtMost(m.cuts(), stretches[n].from) {
			stretches[n].to = row + 1
		} else {
			stretches = append(stretches, stretch{m, row, row + 1})
		}
	}
	width, found := len(t.preview.Names), make([][]string, len(sorted))
	err := t.visitAll(ctx, stretches, func(first int, cells [][]byte) error {
		for i := sort.SearchInts(sorted, first); i < len(sorted) && sorted[i] < first+len(cells)/width; i++ {
			found[i] = toStrings(cells[(sorted[i]-first)*width:][:width])
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	fetched := make([][]string, len(rows))
	for i, row := range rows {
		fetched[i] = found[sort.SearchInts(sorted, row)]
	}
	return fetched, nil
}

// lastAtMost returns the index of the last of some rising numbers that is at most n, or -1.
func lastAtMost(rising []int, n int) int {
	i, isFound := slices.BinarySearch(rising, n)
	if isFound {
		return i
	}
	return i - 1
}

func toStrings(cells [][]byte) []string {
	texts := make([]string, len(cells))
	for i, cell := range cells {
		texts[i] = string(cell)
	}
	return texts
}

func (t *joined) visitAll(ctx context.Context, stretches []stretch, visit visitor) error {
	if err := t.checkUnchanged(); err != nil {
		return err
	}
	width, arranged := len(t.preview.Names), make([][][]byte, parallel.Workers())
	err := forEach(ctx, len(stretches), func(worker, i int) error {
		s := stretches[i]
		return s.reread(ctx, s.from, s.to, func(first int, cells [][]byte) error {
			if len(s.places) != width || !slices.IsSorted(s.places) {
				arranged[worker] = arrange(arranged[worker][:0], cells, s.places, width)
				cells = arranged[worker]
			}
			return visit(s.first+first, cells)
		})
	})
	if stale := t.checkUnchanged(); stale != nil {
		return stale
	}
	return err
}

func (t *joined) checkUnchanged() error {
	for _, m := range t.members {
		if err := m.in.checkUnchanged(); err != nil {
			return err
		}
	}
	return nil
}

// forEach runs tasks as [parallel.For] does, until one fails or ctx ends.
func forEach(ctx context.Context, n int, task func(worker, i int) error) error {
	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	parallel.For(n, func(worker, i int) {
		if running.Err() != nil {
			return
		}
		if err := task(worker, i); err != nil {
			stop(err)
		}
	})
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return context.Cause(running)
}

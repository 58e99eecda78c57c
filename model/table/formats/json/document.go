package json

import (
	"context"
	"io"

	"scorelens/model/table/paged"
	"scorelens/model/table/part"
	"scorelens/model/table/records"
	"scorelens/model/table/seq"
	"scorelens/model/table/source"
	"scorelens/model/table/vector"
)

// document is one JSON object that holds a table, as groups of columns side by side.
type document struct {
	in           *source.Input
	findsAllKeys bool
	preview      part.Preview
	groups       []columnGroup
	origins      []columnOrigin // of each column
	bounds       []int          // the first row of each page, then the row count
	pageKeys     []string       // the cell of the key column on each page
}

// columnGroup is the items of a sequence, or of several in turn, read as rows.
type columnGroup struct {
	pages    []extent
	splitter *rowSplitter
	all      records.Selection
}

// extent is a range of bytes in the input.
type extent struct{ from, to int }

// columnOrigin is a column's group, and its index within the group.
type columnOrigin struct{ group, slot int }

// keyColumn is the origin of the column that names each row's sequence.
var keyColumn = columnOrigin{group: -1}

func openDocument(
	ctx context.Context, in *source.Input, start records.Position, options part.Options,
) (part.Part, error) {
	index, err := indexDocument(ctx, in, start)
	if err != nil {
		return nil, err
	}
	d := &document{in: in, findsAllKeys: options.AllKeys, preview: part.Preview{Format: formatJSON}}
	finder := layoutFinder{d, index, options.Sheet}
	addTable := finder.addTable
	if options.Query != "" && isByQuery(index, options.Query) {
		addTable = finder.addQueries
	}
	if err := addTable(ctx, &index.outer); err != nil {
		return nil, err
	}
	if len(d.groups) == 0 {
		return openRows(ctx, in, &rowSplitter{opener: '{', findsAllKeys: true}, start, formatLines)
	}
	return paged.Open(in, d.preview, paged.Layout{Bounds: d.bounds, OpenRange: d.openRange})
}

// addGroup adds the columns that a splitter finds in some sequences, except for the first few.
// The splitter says only what a row is.
func (d *document) addGroup(ctx context.Context, splitter *rowSplitter, skipped int, sequences ...*sequence) error {
	splitter.closer = closerOf(sequences[0].opener)
	splitter.isKeyed = sequences[0].opener == '{'
	splitter.isNested = true
	splitter.countsRowsAsLines = true
	splitter.findsAllKeys = d.findsAllKeys
	group := columnGroup{splitter: splitter}
	var runs []run
	d.bounds = []int{0}
	for _, q := range sequences {
		if q.count == 0 {
			return part.ErrNoRows
		}
		first := d.bounds[len(d.bounds)-1]
		runs = append(runs, run{records.Position{Offset: int64(q.offsets[0]), Line: 1 + first}, q.end() - q.offsets[0]})
		for page := range q.pages() {
			group.pages = append(group.pages, extent{q.offsets[page], q.offsets[page+1]})
			d.bounds = append(d.bounds, first+min(q.count, (page+1)*pageRows))
		}
	}
	names, err := splitter.findColumns(ctx, d.in, runs...)
	if err != nil {
		return err
	}
	for slot := skipped; slot < len(names); slot++ {
		d.preview.Names = append(d.preview.Names, names[slot])
		d.origins = append(d.origins, columnOrigin{len(d.groups), slot})
	}
	d.preview.MayLackKeys = d.preview.MayLackKeys || splitter.mayLackKeys()
	group.all = records.SelectAll(len(names))
	d.groups = append(d.groups, group)
	return nil
}

// addKeyColumn adds the column that says which of some arrays each row is from.
func (d *document) addKeyColumn(name string, arrays []*sequence, keyOf func(i int) string) {
	d.preview.Names = append(d.preview.Names, name)
	d.origins = append(d.origins, keyColumn)
	for i, array := range arrays {
		for range array.pages() {
			d.pageKeys = append(d.pageKeys, keyOf(i))
		}
	}
}

// openRange splits a page of each group once, when one of its columns is first read.
func (d *document) openRange(ctx context.Context, workspace *paged.Workspace, from, _ int) paged.ColumnOpener {
	page := seq.LastAtMost(d.bounds, from)
	blocks := map[int]*records.Block{}
	return func(column int) paged.Cursor {
		origin := d.origins[column]
		return paged.SinglePage(d.bounds[page], func() (vector.Vector, error) {
			if origin == keyColumn {
				appendKey := func(text []byte, _ int) []byte { return append(text, d.pageKeys[page]...) }
				return vector.Lazy(d.bounds[page+1]-d.bounds[page], appendKey), nil
			}
			group := &d.groups[origin.group]
			if blocks[origin.group] == nil {
				b := workspace.Block()
				if err := d.splitPage(ctx, group, b, page); err != nil {
					return nil, err
				}
				blocks[origin.group] = b
			}
			return blocks[origin.group].Column(origin.slot, group.all.Count), nil
		})
	}
}

func (d *document) splitPage(ctx context.Context, group *columnGroup, b *records.Block, page int) error {
	text := group.pages[page]
	err := b.SplitFrom(ctx, d.in, group.splitter, group.all, int64(text.from), text.to-text.from)
	switch {
	case err != nil:
		return err
	case b.Err != nil:
		return b.Err.At(d.in.Name, d.bounds[page]+b.Rows()+1)
	case b.Rows() == 0:
		return io.ErrUnexpectedEOF
	}
	return nil
}

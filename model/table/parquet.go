package table

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"
)

// isParquet tells the magic from text that happens to start with it.
func isParquet(head []byte) bool {
	return hasPrefix(head, "PAR1") && slices.ContainsFunc(head[:min(len(head), 64)], func(c byte) bool { return c == 0 || c == 0x15 })
}

// parquetFile is the part made of a Parquet file. Each leaf of its schema is a
// column, except that the four leaves of a Spark vector make one.
type parquetFile struct {
	paged
	file    *parquet.File
	groups  []int // the row group that starts at each cut
	columns [][]leaf
	stored  []format.SchemaElement // of each leaf
}

// leaf is a column as Parquet stores it.
type leaf struct {
	*parquet.Column
	logical      format.LogicalTypeValue // nil if it has none
	elementLevel byte                    // the definition level at which a list has an element
}

func openParquet(ctx context.Context, in *input) (part, error) {
	size, err := in.size(ctx)
	if err != nil {
		return nil, err
	}
	p := &parquetFile{paged: paged{in: in, bounds: []int{0}, isApart: true}}
	if err := p.readFooter(ctx, size); err != nil {
		return nil, in.explain("Parquet", err)
	}
	p.Format, p.stretch = "Parquet", p.openStretch
	return p.ready()
}

func (p *parquetFile) readFooter(ctx context.Context, size int64) (err error) {
	defer recovered(&err)
	if p.file, err = parquet.OpenFile(reader{ctx, p.in}, size, parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true)); err != nil {
		return err
	}
	rows := 0
	for i, group := range p.file.RowGroups() {
		if group.NumRows() > 0 {
			rows += int(min(group.NumRows(), maxScores+1))
			p.groups, p.bounds = append(p.groups, i), append(p.bounds, rows)
		}
	}
	if stated := p.file.NumRows(); stated != int64(rows) && stated != 0 && stated <= maxScores {
		return errors.New("its row counts disagree")
	}
	p.stored = slices.DeleteFunc(slices.Clone(p.file.Metadata().Schema[1:]), func(e format.SchemaElement) bool { return e.NumChildren.V > 0 || !e.Type.Valid })
	for _, column := range p.file.Root().Columns() {
		name := strings.TrimSpace(column.Name())
		if strings.HasPrefix(name, "__index_level_") { // how pandas stores an unnamed index
			name = ""
		}
		p.addColumns(column, name, 0)
	}
	return nil
}

// addColumns names the fields of structs as "meta.id", leaving out the levels that only wrap a list.
func (p *parquetFile) addColumns(column *parquet.Column, name string, elementLevel byte) {
	if column.Repeated() {
		elementLevel = byte(column.MaxDefinitionLevel())
	}
	leaves := sparkLeaves(column)
	if column.Leaf() {
		leaves = []leaf{{column, p.logicalType(column), elementLevel}}
	}
	if leaves != nil {
		p.Names, p.columns = append(p.Names, name), append(p.columns, leaves)
		return
	}
	for _, child := range column.Columns() {
		if len(column.Columns()) == 1 && (child.Repeated() || column.Repeated()) {
			p.addColumns(child, name, elementLevel)
		} else {
			p.addColumns(child, name+"."+child.Name(), elementLevel)
		}
	}
}

// logicalType prefers the library's answer, which covers the annotations of old files, but it drops some, such as FLOAT16.
func (p *parquetFile) logicalType(column *parquet.Column) format.LogicalTypeValue {
	if known := column.Type().LogicalType(); known != nil {
		return known.Value
	}
	return p.stored[column.Index()].LogicalType.Value
}

func (p *parquetFile) openStretch(ctx context.Context, _ *workspace, from, to int) func(int) cursor {
	cut := lastAtMost(p.bounds, from)
	chunks := p.file.RowGroups()[p.groups[cut]].ColumnChunks()
	stored := p.file.Metadata().RowGroups[p.groups[cut]].Columns
	open := func(l leaf) cursor {
		pages := &leafPages{leaf: l, row: p.bounds[cut], wanted: from}
		pages.open = func() parquet.Pages {
			source := pages.skipPages(reader{ctx, p.in}, &stored[l.Index()].MetaData)
			return chunks[l.Index()].(*parquet.FileColumnChunk).PagesFrom(source)
		}
		if l.MaxRepetitionLevel() > 0 {
			return &listPages{leafPages: pages}
		}
		return pages
	}
	return func(column int) cursor {
		leaves := p.columns[column]
		if len(leaves) == 1 {
			return open(leaves[0])
		}
		vectors := &sparkVectors{row: from, end: to}
		for i, l := range leaves {
			vectors.fields[i].cursor = open(l)
		}
		return vectors
	}
}

// gapReader hides so many bytes at an offset, and all from an end on.
type gapReader struct {
	io.ReaderAt
	offset, length, end int64
}

func (g gapReader) ReadAt(data []byte, offset int64) (int, error) {
	if left := g.end - g.length - offset; left <= 0 {
		return 0, io.EOF
	} else if left < int64(len(data)) {
		n, err := g.ReadAt(data[:left], offset)
		return n, cmp.Or(err, io.EOF)
	}
	before := int(max(0, min(int64(len(data)), g.offset-offset)))
	if n, err := g.ReaderAt.ReadAt(data[:before], offset); err != nil {
		return n, err
	}
	n, err := g.ReaderAt.ReadAt(data[before:], offset+int64(before)+g.length)
	return before + n, err
}

// rowsIn returns the rows of a data page, or -1 if its header does not tell.
func (l leaf) rowsIn(header *format.PageHeader) int {
	switch {
	case header.Type == format.DataPageV2:
		return int(header.DataPageHeaderV2.V.NumRows)
	case header.Type == format.DataPage && l.MaxRepetitionLevel() == 0:
		return int(header.DataPageHeader.V.NumValues)
	}
	return -1
}

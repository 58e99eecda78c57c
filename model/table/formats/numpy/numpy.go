// Package numpy reads NumPy's .npy arrays and .npz archives.
//
// In an .npy file, each column or field of the array is a column of the table.
// In an .npz file each array is a column, of lists if it has two dimensions. The
// library npyio reads only the headers, since it cannot read part of an array.
// An array of Python objects is a pickle, which is parsed but never run, and
// only once its cells are asked for.
package numpy

import (
	"cmp"
	"context"
	"errors"

	"github.com/nlpodyssey/gopickle/types"

	"scorelens/model/message"
	"scorelens/model/table/paged"
	"scorelens/model/table/part"
	"scorelens/model/table/source"
	"scorelens/model/table/vector"
)

const magic = "\x93NUMPY"

// OpenArray is the [part.Opener] of .npy files.
func OpenArray(ctx context.Context, in *source.Input, options part.Options) (part.Part, error) {
	head, err := in.Head(ctx, len(magic))
	if err != nil {
		return nil, err
	}
	if string(head) != magic && options.Format == "" {
		return nil, part.ErrOtherFormat
	}
	size, err := in.Size(ctx)
	if err != nil {
		return nil, err
	}
	a := readArray(ctx, in, 0, size)
	if a.pickled != nil {
		_, a.err = a.pickled.load(ctx)
	}
	switch {
	case a.err != nil:
		return nil, explain(in, a.err)
	case a.width > part.MaxColumns:
		return nil, message.TableTooWide(part.MaxColumns).At(in.Name, 0)
	}
	var columns columnList
	for item := range a.width {
		for k, field := range a.fields {
			columns = append(columns, column{field.name, a, k, item, 1})
		}
	}
	return columns.open(in, "NumPy array", a.rows)
}

// explain words the error of an array that is all there is to read.
func explain(in *source.Input, err error) error {
	if refusal, isRefusal := errors.AsType[*message.Error](err); isRefusal {
		return refusal.At(in.Name, 0)
	}
	return in.Explain("NumPy", err)
}

// column is one field of some adjacent items in each row of an array. It holds
// lists if that makes several values.
type column struct {
	name             string
	array            *array
	field            int
	firstItem, items int
}

func unreadableColumn(name string, reason error) column {
	return column{name: name, array: &array{err: reason}}
}

func (c column) decode(workspace *paged.Workspace, raw *rawRows, rows int) (vector.Vector, error) {
	field := &c.array.fields[c.field]
	if !field.isSupported() || field.count > 1 && c.items > 1 {
		return nil, message.NumPyTypeUnsupported(c.array.descr)
	}
	values := grid{raw.data[c.firstItem*raw.itemStep+field.offset:], rows, raw.rowStep, c.items, raw.itemStep}
	if field.count > 1 {
		values.count = field.count
		values.step = field.size
	}
	cells := field.decode(workspace, values)
	if values.count == 1 {
		return cells, nil
	}
	bounds := paged.EvenBounds(rows*values.count, values.count)
	return &vector.Lists{Elements: cells, Bounds: bounds, IsQuoted: field.isQuoted()}, nil
}

// objects returns the column's Python value in each of a range of rows of a pickled array.
func (c column) objects(all []any, from, to int) (values []any) {
	a := c.array
	for row := from; row < to; row++ {
		items := types.Tuple(all[row*a.width+c.firstItem:][:c.items])
		value := items[0]
		if c.items > 1 {
			value = &items
		} else if a.fields[0].name != "" { // a structured array's item is a tuple of its fields
			if record, _ := sequenceOf(items[0]); len(record) == len(a.fields) {
				value = record[c.field]
			}
		}
		values = append(values, value)
	}
	return values
}

type columnList []column

func (columns columnList) open(in *source.Input, format string, rows int) (part.Part, error) {
	const chunkBytes, minChunkRows, objectBytes = 256 << 10, 128, 16
	preview := part.Preview{Format: format}
	rowBytes := 1
	for i, c := range columns {
		preview.Names = append(preview.Names, c.name)
		if i == 0 || c.array != columns[i-1].array {
			rowBytes += c.array.width * cmp.Or(c.array.itemSize, objectBytes)
		}
	}
	chunkRows := max(1, chunkBytes/rowBytes, min(minChunkRows, part.MaxRecordBytes/rowBytes))
	bounds := paged.EvenBounds(min(rows, part.MaxScores+1), chunkRows)
	return paged.Open(in, preview, paged.Layout{Bounds: bounds, OpenRange: columns.openRange, Verify: columns.verify})
}

func (columns columnList) verify(ctx context.Context, i int) error {
	if a := columns[i].array; a.verify != nil {
		return a.verify(ctx)
	}
	return nil
}

// openRange reads the rows of each array once, when one of its columns is first read.
func (columns columnList) openRange(ctx context.Context, workspace *paged.Workspace, from, to int) paged.ColumnOpener {
	loaded := map[*array]*rawRows{}
	return func(i int) paged.Cursor {
		c := columns[i]
		return paged.SinglePage(from, func() (vector.Vector, error) {
			switch {
			case c.array.err != nil:
				return nil, c.array.err
			case c.array.pickled != nil:
				all, err := c.array.pickled.load(ctx)
				if err != nil {
					return nil, err
				}
				return decodeObjects(workspace, c.objects(all, from, to))
			case loaded[c.array] == nil:
				raw, err := c.array.readRows(ctx, workspace, from, to)
				if err != nil {
					return nil, err
				}
				loaded[c.array] = raw
			}
			return c.decode(workspace, loaded[c.array], to-from)
		})
	}
}

package numpy

import (
	"bytes"
	"context"
	"io"
	"slices"

	"codeberg.org/sbinet/npyio/npy"

	"scorelens/model/message"
	"scorelens/model/table/paged"
	"scorelens/model/table/part"
	"scorelens/model/table/source"
)

// unknownRows is the length of an array whose header cannot be read.
const unknownRows = -1

// array is where the items of a NumPy array lie.
type array struct {
	in          *source.Input
	offset      int64
	rows, width int // width counts the items in a row
	isFortran   bool
	descr       string
	fields      []dtype // one without a name, unless the array is structured
	itemSize    int
	pickled     *pickled // nil unless the items are Python objects

	err    error                       // why the array cannot be read
	verify func(context.Context) error // tests its checksum; nil outside an archive
}

// readArray reads the header of an array that takes size bytes from offset.
func readArray(ctx context.Context, in *source.Input, offset, size int64) *array {
	section := io.NewSectionReader(in.ReaderAt(ctx), offset, size)
	file, err := openHeader(section)
	if err != nil {
		return &array{rows: unknownRows, err: err}
	}
	headerSize, _ := section.Seek(0, io.SeekCurrent) // which cannot fail
	header := file.Header.Descr
	dimensions := len(header.Shape)
	for dimensions > 2 && header.Shape[dimensions-1] == 1 {
		dimensions--
	}
	shape := append(slices.Clone(header.Shape), 1, 1)
	a := &array{
		in: in, offset: offset + headerSize, rows: shape[0], width: shape[1], isFortran: header.Fortran, descr: header.Type,
	}
	a.fields, a.itemSize = parseDtypes(header.Type)
	switch {
	case dimensions == 0 || dimensions > 2:
		a.err = message.NumPyShapeUnsupported()
	case a.rows == 0 || a.width == 0:
		a.rows = 0
	case len(a.fields) == 0 || a.width > 1 && len(a.fields) > 1:
		a.err = message.NumPyTypeUnsupported(a.descr)
	case a.rows < 0 || a.width < 0:
		a.err = io.ErrUnexpectedEOF
	case slices.ContainsFunc(a.fields, func(field dtype) bool { return field.kind == 'O' }):
		a.pickled = &pickled{in: in, offset: a.offset, size: size - headerSize, count: float64(a.rows) * float64(a.width)}
	case float64(a.rows)*float64(a.width)*float64(a.itemSize) > float64(size-headerSize):
		a.err = io.ErrUnexpectedEOF
	case a.width*a.itemSize > part.MaxRecordBytes:
		a.err = message.RecordTooLong(part.MaxRecordBytes)
	}
	return a
}

// openHeader reads an array's header, and leaves r at the first item.
func openHeader(r io.Reader) (file *npy.Reader, err error) {
	defer source.RecoverLibraryPanic(&err)
	const version, lengthTopByte = 6, 11 // offsets
	start := make([]byte, lengthTopByte+1)
	if _, err := io.ReadFull(r, start); err != nil {
		return nil, err
	}
	if start[version] > 1 && start[lengthTopByte] > 0 {
		return nil, message.ErrNumPyHeader
	}
	start[version] = min(start[version], 2) // npyio lacks version 3, which differs only in allowing UTF-8 names
	return npy.NewReader(io.MultiReader(bytes.NewReader(start), r))
}

// rawRows is the bytes of a range of an array's rows.
type rawRows struct {
	data              []byte
	rowStep, itemStep int
}

func (a *array) readRows(ctx context.Context, workspace *paged.Workspace, from, to int) (*rawRows, error) {
	raw := &rawRows{paged.Borrow[byte](workspace, (to-from)*a.width*a.itemSize), a.width * a.itemSize, a.itemSize}
	pieces := 1
	if a.isFortran { // each column is contiguous
		pieces = a.width
		raw.rowStep = a.itemSize
		raw.itemStep = (to - from) * a.itemSize
	}
	size := len(raw.data) / pieces
	for k := range pieces {
		offset := a.offset + int64(k*a.rows+from)*int64(raw.rowStep)
		if _, err := a.in.ReaderAt(ctx).ReadAt(raw.data[k*size:][:size], offset); err != nil {
			return nil, err
		}
	}
	return raw, nil
}

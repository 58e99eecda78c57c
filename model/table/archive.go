package table

import (
	"archive/zip"
	"context"
	"io"
	"slices"
	"strings"

	"github.com/klauspost/compress/flate"

	"scorelens/model/table/spool"
)

const zipMagic = "PK\x03\x04"

// openArchive opens the formats that are zip archives.
func openArchive(ctx context.Context, in *input, options Options) (part, error) {
	size, err := in.size(ctx)
	if err != nil {
		return nil, err
	}
	// Members are read in the background, for longer than ctx lasts. All of the input is there, so nothing waits.
	archive, err := zip.NewReader(reader{context.WithoutCancel(ctx), in.copy()}, size)
	if err != nil {
		return nil, in.explain("zip", err)
	}
	archive.RegisterDecompressor(zip.Deflate, flate.NewReader)
	has := func(suffix string) bool {
		return slices.ContainsFunc(archive.File, func(file *zip.File) bool { return strings.HasSuffix(file.Name, suffix) })
	}
	switch {
	case has("workbook.xml"):
		return openWorkbook(ctx, in, archive, options.Sheet)
	case has(".npy"):
		return openNpz(ctx, in, archive, options.Sheet)
	}
	return nil, &Error{File: in.name, Cause: "this zip archive is neither an xlsx workbook nor NumPy arrays", Remedy: "Unpack it, or save it as xlsx or CSV"}
}

// member returns an input that holds a file of the archive, and where in it the file starts.
func (in *input) member(file *zip.File) (holder *input, start int64, err error) {
	if file.Method == zip.Store {
		start, err = file.DataOffset()
		return in, start, err
	}
	unpacked, err := spool.Start(func(_ context.Context, out io.Writer) error {
		packed, err := file.Open()
		if err == nil {
			err = copyAll(out, packed)
		}
		if err != nil {
			return in.explain("zip", err)
		}
		return nil
	})
	if err != nil {
		return nil, 0, err
	}
	in.members = append(in.members, unpacked)
	return &input{name: in.name, spool: unpacked}, 0, nil
}

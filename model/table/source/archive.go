package source

import (
	"archive/zip"
	"context"
	"io"
	"slices"
	"strings"

	"github.com/klauspost/compress/flate"
)

// ZipMagic is how a zip archive starts.
const ZipMagic = "PK\x03\x04"

// ArchiveWith opens the input as a zip archive. It returns nil if the input is
// not one, or if no member's name ends with suffix.
func (in *Input) ArchiveWith(ctx context.Context, suffix string) (*zip.Reader, error) {
	head, err := in.Head(ctx, len(ZipMagic))
	if string(head) != ZipMagic {
		return nil, err
	}
	size, err := in.Size(ctx)
	if err != nil {
		return nil, err
	}
	// Members are unpacked in the background, for longer than ctx lasts. No read
	// can block, since the whole input has arrived.
	archive, err := zip.NewReader(in.ReaderAt(context.WithoutCancel(ctx)), size)
	if err != nil {
		return nil, in.Explain("zip", err)
	}
	if !slices.ContainsFunc(archive.File, func(file *zip.File) bool { return strings.HasSuffix(file.Name, suffix) }) {
		return nil, nil
	}
	archive.RegisterDecompressor(zip.Deflate, flate.NewReader)
	return archive, nil
}

// Member returns an input that holds a member of this input's archive, and the
// offset at which the member starts in it. Closing this input releases that one.
func (in *Input) Member(file *zip.File) (holder *Input, offset int64, err error) {
	if file.Method == zip.Store {
		offset, err = file.DataOffset()
		return in, offset, err
	}
	unpacked := in.startSpool("zip", func(_ context.Context, _ *Input, out io.Writer) error {
		return Unpack(out, file)
	})
	in.members = append(in.members, unpacked)
	return &Input{Name: in.Name, spool: unpacked}, 0, nil
}

// Unpack writes out a member of an archive, and fails if its checksum is wrong.
func Unpack(out io.Writer, file *zip.File) error {
	member, err := file.Open()
	if err != nil {
		return err
	}
	defer member.Close()
	return copyAll(out, member)
}

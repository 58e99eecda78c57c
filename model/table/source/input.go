package source

import (
	"context"
	"errors"
	"io"

	"scorelens/model/message"
	"scorelens/model/table/source/spool"
)

// Input is the bytes of a file, of a stream, or of another input decoded. Its
// reading methods are safe for concurrent use, and their errors are fit to show.
type Input struct {
	Name string // as messages show it

	// One of these holds the bytes.
	file  *regularFile
	spool *spool.Spool

	source  *Source        // of a file
	encoded *Input         // what the spool is decoded from; nil if the source owns the spool
	counts  *decoderCounts // nil unless a decoder counts its bytes
	members []*spool.Spool // unpacked from the input, if it is an archive
}

// ReadAt fills data, or as much of it as there are bytes for.
func (in *Input) ReadAt(ctx context.Context, data []byte, offset int64) (n int, err error) {
	switch {
	case ctx.Err() != nil:
		return 0, ctx.Err()
	case in.spool != nil:
		n, err = in.spool.ReadAt(ctx, data, offset)
	default:
		n, err = in.file.ReadAt(data, offset)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return 0, explainReadError(in.Name, err)
	}
	return n, nil
}

// Head returns the first n bytes, or all of them if there are fewer.
func (in *Input) Head(ctx context.Context, n int) ([]byte, error) {
	data := make([]byte, n)
	n, err := in.ReadAt(ctx, data, 0)
	return data[:n], err
}

// Size waits for the end of the input.
func (in *Input) Size(ctx context.Context) (int64, error) {
	if in.file != nil {
		return in.file.size, nil
	}
	size, err := in.spool.Size(ctx)
	if err != nil {
		return 0, explainReadError(in.Name, err)
	}
	return size, nil
}

// IsFile reports whether the input is a plain file, so that its size is exact and no read has to wait.
func (in *Input) IsFile() bool { return in.file != nil }

// EstimatedSize does not wait. It is 0 for a stream.
func (in *Input) EstimatedSize() int64 {
	switch {
	case in.file != nil:
		return in.file.size
	case in.counts == nil || in.counts.read.Load() == 0:
		return 0
	}
	ratio := float64(in.counts.written.Load()) / float64(in.counts.read.Load())
	return int64(ratio * float64(in.encoded.EstimatedSize()))
}

// CheckUnchanged fails if the underlying file is not as it was when opened, unless it is text that has grown.
func (in *Input) CheckUnchanged() error {
	if in.encoded != nil {
		return in.encoded.CheckUnchanged()
	}
	if in.file != nil && in.file.hasChanged() {
		return message.FileChanged(in.Name)
	}
	return nil
}

// Close releases everything but the streams that the source keeps.
func (in *Input) Close() error {
	for _, member := range in.members {
		member.Close()
	}
	switch {
	case in.file != nil:
		return in.file.close()
	case in.encoded != nil:
		return errors.Join(in.spool.Close(), in.encoded.Close())
	}
	return nil
}

// ReaderAt adapts the input for libraries, which pass no context.
func (in *Input) ReaderAt(ctx context.Context) io.ReaderAt { return readerAt{ctx, in} }

type readerAt struct {
	ctx context.Context
	in  *Input
}

func (r readerAt) ReadAt(data []byte, offset int64) (int, error) {
	n, err := r.in.ReadAt(r.ctx, data, offset)
	if err == nil && n < len(data) {
		err = io.EOF
	}
	return n, err
}

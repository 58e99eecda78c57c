package table

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"

	"scorelens/model/table/spool"
)

// input is the bytes of one part: a file, a stream, or another input decoded.
type input struct {
	name string
	// One of these holds the bytes.
	file  *os.File
	spool *spool.Spool

	info    fs.FileInfo    // of the file when it was opened
	under   *input         // what the spool is decoded from; nil if the source owns the spool
	ratio   *ratio         // nil unless a decoder counts
	members []*spool.Spool // unpacked from it, if it is an archive
}

// open returns the bytes at a path, or the stream's if the path is empty.
func (s *Source) open(path, name string) (*input, error) {
	if path == "" {
		return s.openStream(path, name)
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, unreadable(name, err)
	case info.IsDir():
		return nil, &Error{File: name, Cause: "this is a folder", Remedy: "Name a file inside it"}
	case !info.Mode().IsRegular():
		return s.openStream(path, name)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, unreadable(name, err)
	}
	return &input{name: name, file: file, info: info}, nil
}

// openStream spools a stream the first time it is asked for.
func (s *Source) openStream(path, name string) (*input, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.streams[path] == nil {
		started, err := spool.Start(func(_ context.Context, out io.Writer) error {
			if path == "" {
				return copyAll(out, s.Stream)
			}
			file, err := os.Open(path) // a named pipe blocks here until it has a writer
			if err != nil {
				return err
			}
			defer file.Close()
			return copyAll(out, file)
		})
		if err != nil {
			return nil, unreadable(name, err)
		}
		if s.streams == nil {
			s.streams = map[string]*spool.Spool{}
		}
		s.streams[path] = started
	}
	return &input{name: name, spool: s.streams[path]}, nil
}

// Close releases what the source has spooled.
func (s *Source) Close() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	var err error
	for _, stream := range s.streams {
		err = errors.Join(err, stream.Close())
	}
	s.streams = nil
	return err
}

// copyAll is io.Copy with larger steps.
func copyAll(out io.Writer, in io.Reader) error {
	_, err := io.CopyBuffer(out, struct{ io.Reader }{in}, make([]byte, 256<<10))
	return err
}

// unreadable explains a failure to get at a file's bytes.
func unreadable(name string, err error) error {
	if _, isExplained := errors.AsType[*Error](err); isExplained || isCancellation(err) {
		return err
	}
	switch {
	case errors.Is(err, spool.ErrScratch):
		return &Error{File: name, Cause: err.Error(), Remedy: "Free some disk space, or set TMPDIR to a folder that has room"}
	case errors.Is(err, fs.ErrNotExist):
		return &Error{File: name, Cause: "there is no such file", Remedy: "Check the path"}
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return &Error{File: name, Cause: "the file cannot be read: " + err.Error(), Remedy: "Check the path and its permissions"}
}

func isCancellation(err error) bool {
	return errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}

// explain blames a library's error on the file, unless it came from reading the input.
func (in *input) explain(format string, err error) error {
	if explained, ok := errors.AsType[*Error](err); ok {
		return explained
	}
	if isCancellation(err) || errors.Is(err, spool.ErrScratch) {
		return unreadable(in.name, err)
	}
	return damaged(in.name, format, err)
}

// readAt fills data, or as much of it as there are bytes for.
func (in *input) readAt(ctx context.Context, data []byte, offset int64) (n int, err error) {
	if in.spool != nil {
		n, err = in.spool.ReadAt(ctx, data, offset)
	} else if err = ctx.Err(); err == nil {
		n, err = in.file.ReadAt(data, offset)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return 0, unreadable(in.name, err)
	}
	return n, nil
}

// head returns the first bytes: n of them, if there are so many.
func (in *input) head(ctx context.Context, n int) ([]byte, error) {
	data := make([]byte, n)
	n, err := in.readAt(ctx, data, 0)
	return data[:n], err
}

// size waits for the end of the input.
func (in *input) size(ctx context.Context) (int64, error) {
	if in.file != nil {
		return in.info.Size(), nil
	}
	size, err := in.spool.Size(ctx)
	if err != nil {
		return 0, unreadable(in.name, err)
	}
	return size, nil
}

// likelySize estimates the size without waiting. It is 0 for a stream.
func (in *input) likelySize() int64 {
	switch {
	case in.file != nil:
		return in.info.Size()
	case in.ratio == nil || in.ratio.consumed.Load() == 0:
		return 0
	}
	return int64(float64(in.under.likelySize()) * float64(in.ratio.produced.Load()) / float64(in.ratio.consumed.Load()))
}

// checkUnchanged fails if the file underneath is not as it was when opened.
func (in *input) checkUnchanged() error {
	if in.under != nil {
		return in.under.checkUnchanged()
	}
	if in.file == nil {
		return nil
	}
	now, err := os.Stat(in.file.Name())
	if err != nil || !os.SameFile(now, in.info) || now.Size() != in.info.Size() || !now.ModTime().Equal(in.info.ModTime()) {
		return changed(in.name)
	}
	return nil
}

// copy returns the input as it is now, before derive replaces it.
func (in *input) copy() *input { return new(*in) }

func (in *input) close() error {
	for _, member := range in.members {
		member.Close()
	}
	switch {
	case in.file != nil:
		return in.file.Close()
	case in.under != nil:
		return errors.Join(in.spool.Close(), in.under.close())
	}
	return nil
}

// reader is an input for libraries, which pass no context.
type reader struct {
	ctx context.Context
	in  *input
}

func (r reader) ReadAt(data []byte, offset int64) (int, error) {
	n, err := r.in.readAt(r.ctx, data, offset)
	if err == nil && n < len(data) {
		err = io.EOF
	}
	return n, err
}

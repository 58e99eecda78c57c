package source

import (
	"bytes"
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"time"
)

// keepWholeLines declares that the input is text, which may be appended to
// while it is open. If it is a file that ends within a line and is still being
// written, that line is left out.
func (in *Input) keepWholeLines(ctx context.Context, history *History) error {
	f := in.file
	if f == nil {
		return nil
	}
	end, err := f.findLastLine()
	if err != nil {
		return explainReadError(in.Name, err)
	}
	f.endsLines = end == f.size || history.endsLines(f)
	if end < f.size && (f.endsLines || f.isBeingWritten(ctx, in.source.Patience)) {
		f.size = end
		f.hasCutLine = true
		in.LeaveOutLastLine()
	}
	f.pages = newPageHashes(f.size, history == nil)
	if f.size > 0 && !f.pages.matchEnds(currentBytes{f}) {
		return explainReadError(in.Name, errRewritten)
	}
	history.add(f)
	return nil
}

// findLastLine returns the offset that follows the last line end. A closing bracket at the very
// end counts as one, since JSON seldom ends its last line, and its syntax shows whether it is whole.
func (f *regularFile) findLastLine() (int64, error) {
	buffer := make([]byte, pageSize)
	for end := f.size; end > 0; end -= pageSize {
		from := max(end-pageSize, 0)
		page := buffer[:end-from]
		_, err := f.ReadAt(page, from)
		if errors.Is(err, io.EOF) {
			return 0, errRewritten
		}
		if err != nil {
			return 0, err
		}
		if last := page[len(page)-1]; end == f.size && (last == '}' || last == ']') {
			return end, nil
		}
		if at := bytes.LastIndexAny(page, "\r\n"); at >= 0 {
			return from + int64(at) + 1, nil
		}
	}
	return 0, nil
}

// isBeingWritten waits until the last write is patience old, unless it can tell sooner.
func (f *regularFile) isBeingWritten(ctx context.Context, patience time.Duration) bool {
	const bufferSize, slowestFlush = 4 << 10, time.Hour // C's stdio writes whole buffers
	age := max(time.Since(f.info.ModTime()), 0)
	endsWithBuffer := f.size%bufferSize == 0 && age < slowestFlush
	if writer := WriterOf(f.path); writer == WriterPresent || writer == WriterUnknown && endsWithBuffer {
		return true
	}
	if age < patience {
		select {
		case <-ctx.Done():
		case <-time.After(patience - age):
		}
	}
	now, err := f.stat()
	return err == nil && now.Size() != f.size
}

// MayEndWithinRecord reports whether the input is a file that is being written,
// so that even a record of several lines may be unfinished.
func (in *Input) MayEndWithinRecord() bool {
	f := in.file
	return f != nil && (f.hasCutLine || f.isModified.Load() || WriterOf(f.path) == WriterPresent)
}

// LeaveOutLastLine records, for [Source.CutFiles], that a file's unfinished last line is not read.
func (in *Input) LeaveOutLastLine() {
	s := in.source
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.cutFiles == nil {
		s.cutFiles = map[string]bool{}
	}
	s.cutFiles[in.Name] = true
}

// CutFiles names the files whose last line has been left out because it is unfinished.
func (s *Source) CutFiles() []string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Sorted(maps.Keys(s.cutFiles))
}

// Writer says whether any program has a file open for writing.
type Writer uint8

// The answers of [WriterOf].
const (
	WriterUnknown Writer = iota
	WriterPresent
	WriterAbsent
)

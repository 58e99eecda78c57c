// Package spool makes a stream readable at any offset while it still arrives.
//
// A goroutine writes the stream to a scratch file and stays a little ahead of
// the readers, so that an endless stream that nobody reads fills no disk.
package spool

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"sync"
)

// ErrScratch marks a failure of the scratch file, as opposed to the stream.
var ErrScratch = errors.New("cannot write a temporary file")

// Spool is a stream that is being saved. It is safe for concurrent use.
type Spool struct {
	file *os.File
	stop context.CancelFunc

	mutex   sync.Mutex
	changed *sync.Cond
	size    int64 // bytes written so far
	wanted  int64 // the furthest byte that a reader has asked for
	end     error // io.EOF once all is written, or what went wrong
}

// Start runs produce in the background and saves what it writes. Closing the
// spool cancels its context. A panic in it becomes the spool's error.
func Start(produce func(ctx context.Context, out io.Writer) error) (*Spool, error) {
	file, err := Scratch()
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrScratch, err)
	}
	ctx, stop := context.WithCancel(context.Background())
	s := &Spool{file: file, stop: stop}
	s.changed = sync.NewCond(&s.mutex)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				s.finish(fmt.Errorf("%v", cause))
			}
		}()
		if err := produce(ctx, (*writer)(s)); err != nil {
			s.finish(err)
		}
		s.finish(io.EOF)
	}()
	return s, nil
}

func (s *Spool) finish(end error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.end == nil {
		s.end = end
	}
	s.changed.Broadcast()
}

type writer Spool

func (w *writer) Write(data []byte) (int, error) {
	const lead = 1 << 20
	n, err := w.file.Write(data)
	if err != nil {
		return n, fmt.Errorf("%w: %w", ErrScratch, err)
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.size += int64(n)
	w.changed.Broadcast()
	for w.end == nil && (w.size-lead)/2 > w.wanted {
		w.changed.Wait()
	}
	return n, w.end
}

// await waits for so many bytes or the stream's end, and returns the size by then.
func (s *Spool) await(ctx context.Context, size int64) (int64, error) {
	defer context.AfterFunc(ctx, func() {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.changed.Broadcast()
	})()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if size > s.wanted {
		s.wanted = size
		s.changed.Broadcast()
	}
	for s.size < size && s.end == nil && ctx.Err() == nil {
		s.changed.Wait()
	}
	switch {
	case ctx.Err() != nil:
		return 0, ctx.Err()
	case s.size >= size || errors.Is(s.end, io.EOF):
		return s.size, nil
	}
	return s.size, s.end
}

// ReadAt is that of [io.ReaderAt], but waits for bytes that have yet to arrive.
func (s *Spool) ReadAt(ctx context.Context, data []byte, offset int64) (int, error) {
	if _, err := s.await(ctx, offset+int64(len(data))); err != nil {
		return 0, err
	}
	return s.file.ReadAt(data, offset)
}

// Size waits for the stream's end.
func (s *Spool) Size(ctx context.Context) (int64, error) { return s.await(ctx, math.MaxInt64) }

// Close frees the scratch file. It does not wait for a blocked stream.
func (s *Spool) Close() error {
	s.finish(os.ErrClosed)
	s.stop()
	return s.file.Close()
}

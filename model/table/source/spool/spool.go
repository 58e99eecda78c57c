// Package spool makes a stream readable at any offset while it still arrives.
//
// A goroutine saves the stream, in memory at first and then in a scratch file. It stays
// a little ahead of the readers, so that an endless stream that nobody reads fills no disk.
package spool

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"runtime/debug"
	"sync"
)

// ScratchError is a failure of the scratch file, as opposed to the stream.
type ScratchError struct{ error }

// producerPanic is the value and the stack of a panic in the writing goroutine.
type producerPanic struct{ error }

// Spool is a stream that is being saved. It is safe for concurrent use.
type Spool struct {
	storage *storage
	release func() error // closes the storage, once
	cancel  context.CancelFunc

	mutex     sync.Mutex
	changed   *sync.Cond
	size      int64 // bytes written so far
	requested int64 // the furthest byte that a reader has asked for
	end       error // io.EOF once all is written, or what went wrong
}

// Start runs produce in the background and saves what it writes. Closing the
// spool cancels its context. A panic in produce is raised again in the readers
// that wait for it, where the explorer can catch it and restore the terminal.
func Start(produce func(ctx context.Context, out io.Writer) error) *Spool {
	bytes := new(storage)
	ctx, cancel := context.WithCancel(context.Background())
	s := &Spool{storage: bytes, release: sync.OnceValue(bytes.close), cancel: cancel}
	s.changed = sync.NewCond(&s.mutex)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				s.finish(producerPanic{fmt.Errorf("%v\n%s", cause, debug.Stack())})
			}
		}()
		if err := produce(ctx, (*writer)(s)); err != nil {
			s.finish(err)
		}
		s.finish(io.EOF)
	}()
	return s
}

// finish records why the stream has ended. Only the first call counts.
func (s *Spool) finish(end error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.end == nil {
		s.end = end
	}
	s.changed.Broadcast()
}

type writer Spool

// Write blocks while the storage holds over twice what the readers have asked for, plus a margin.
func (w *writer) Write(data []byte) (int, error) {
	const margin = 1 << 20
	if err := w.storage.append(data); err != nil {
		return 0, ScratchError{err}
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.size += int64(len(data))
	w.changed.Broadcast()
	for w.end == nil && (w.size-margin)/2 > w.requested {
		w.changed.Wait()
	}
	return len(data), w.end
}

// await waits for size bytes or the stream's end, and returns the size by then.
func (s *Spool) await(ctx context.Context, size int64) (int64, error) {
	stopWatching := context.AfterFunc(ctx, func() {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.changed.Broadcast()
	})
	defer stopWatching()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if size > s.requested {
		s.requested = size
		s.changed.Broadcast()
	}
	for s.size < size && s.end == nil && ctx.Err() == nil {
		s.changed.Wait()
	}
	if cause, hasPanicked := errors.AsType[producerPanic](s.end); hasPanicked {
		panic(cause.Error())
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
	size, err := s.await(ctx, offset+int64(len(data)))
	if err != nil {
		return 0, err
	}
	n := int(max(0, min(int64(len(data)), size-offset)))
	if err := s.storage.readAt(data[:n], offset); err != nil {
		return 0, err
	}
	if n < len(data) {
		return n, io.EOF
	}
	return n, nil
}

// Size waits for the stream's end.
func (s *Spool) Size(ctx context.Context) (int64, error) { return s.await(ctx, math.MaxInt64) }

// Close frees the storage. It does not wait for a blocked stream.
func (s *Spool) Close() error {
	s.finish(os.ErrClosed)
	s.cancel()
	return s.release()
}

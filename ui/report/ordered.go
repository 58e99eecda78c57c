package report

import (
	"io"
	"sync"
	"sync/atomic"

	"scorelens/metrics/parallel"
)

// writeInOrder has spell append the text of items [from, to), size at a time
// and on all cores, and writes the pieces in order. It holds one piece a core.
func writeInOrder(w io.Writer, n, size int, spell func(text []byte, from, to int) ([]byte, error)) error {
	var (
		buffers = make([][]byte, parallel.Workers())
		turn    = sync.NewCond(new(sync.Mutex))
		next    int
		failure error
		failed  atomic.Bool
	)
	parallel.For(parallel.SpanCount(n, size), func(worker, piece int) {
		var err error
		// Deferred, so that a panic in spell leaves no other piece waiting.
		defer func() {
			turn.L.Lock()
			defer turn.L.Unlock()
			for next != piece {
				turn.Wait()
			}
			if failure == nil && err == nil {
				_, err = w.Write(buffers[worker])
			}
			if failure == nil && err != nil {
				failure = err
				failed.Store(true)
			}
			next++
			turn.Broadcast()
		}()
		if buffers[worker] = buffers[worker][:0]; !failed.Load() {
			buffers[worker], err = spell(buffers[worker], piece*size, min(n, (piece+1)*size))
		}
	})
	return failure
}

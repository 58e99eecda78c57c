// Package parallel spreads numbered tasks over the machine's cores.
//
// A panic in a task is raised again in the caller's goroutine, where the
// explorer can catch it and restore the terminal.
package parallel

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"scorelens/metrics/fresh"
)

// Workers is the most tasks that run at once.
func Workers() int { return workers }

var workers = runtime.GOMAXPROCS(0)

// LeaveRoom lets other goroutines run on threads of their own while every
// worker is busy, instead of waiting out the workers' time slices.
func LeaveRoom() { runtime.GOMAXPROCS(2*workers + 2) }

// For runs task for each i in [0, n), started in rising order, and waits.
// Tasks with the same worker number, which is below [Workers], never overlap,
// so it can index per-worker scratch.
func For(n int, task func(worker, i int)) {
	var (
		next    atomic.Int64
		failure atomic.Pointer[string]
		group   sync.WaitGroup
	)
	if n == 1 {
		task(0, 0)
		return
	}
	for worker := range min(n, Workers()) {
		group.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					failure.Store(new(fmt.Sprintf("%v\n%s", cause, debug.Stack())))
				}
			}()
			for i := int(next.Add(1)) - 1; i < n && failure.Load() == nil; i = int(next.Add(1)) - 1 {
				task(worker, i)
			}
		})
	}
	group.Wait()
	if message := failure.Load(); message != nil {
		panic(*message)
	}
}

// Spans cuts [0, n) into spans of size items and runs task on each, as [For]
// does. The cuts do not depend on the number of cores, so neither do sums
// gathered span by span.
func Spans(n, size int, task func(span, from, to int)) {
	For(SpanCount(n, size), func(_, span int) {
		task(span, span*size, min(n, (span+1)*size))
	})
}

// SpanCount is how many spans [Spans] makes.
func SpanCount(n, size int) int { return (n + size - 1) / size }

// Gather returns the values at some rows, in the order of the rows.
func Gather[T fresh.Number](values []T, rows []uint32) []T {
	gathered := fresh.Make[T](len(rows))
	Spans(len(rows), 1<<16, func(_, from, to int) {
		for i, row := range rows[from:to] {
			gathered[from+i] = values[row]
		}
	})
	return gathered
}

// Package parallel spreads numbered tasks over the machine's cores.
//
// A panic in a task is raised again in the caller's goroutine, where the
// explorer can catch it and restore the terminal.
package parallel

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Workers is the most tasks that run at once.
func Workers() int { return workers }

var workers = runtime.GOMAXPROCS(0)

// ReserveThreads lets other goroutines run on threads of their own while every
// worker is busy, instead of waiting out the workers' time slices.
func ReserveThreads() { runtime.GOMAXPROCS(2*workers + 2) }

// For runs task for each i in [0, n), started in ascending order, and waits.
// Tasks with the same worker number, which is below [Workers], never overlap,
// so that number can index a buffer for each worker.
func For(n int, task func(worker, i int)) { run(min(n, Workers()), n, task) }

// AllAtOnce runs each of n tasks on a goroutine of its own, and waits. It suits
// a few tasks of which some wait for others.
func AllAtOnce(n int, task func(i int)) { run(n, n, func(_, i int) { task(i) }) }

func run(goroutines, n int, task func(worker, i int)) {
	if n == 1 {
		task(0, 0)
		return
	}
	var (
		started atomic.Int64
		failure atomic.Pointer[string]
		group   sync.WaitGroup
	)
	for worker := range goroutines {
		group.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					failure.Store(new(fmt.Sprintf("%v\n%s", cause, debug.Stack())))
				}
			}()
			for {
				i := int(started.Add(1)) - 1
				if i >= n || failure.Load() != nil {
					return
				}
				task(worker, i)
			}
		})
	}
	group.Wait()
	if message := failure.Load(); message != nil {
		panic(*message)
	}
}

// Try runs tasks as [For] does, until one fails or ctx ends, and returns that error.
func Try(ctx context.Context, n int, task func(worker, i int) error) error {
	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	For(n, func(worker, i int) {
		if running.Err() != nil {
			return
		}
		if err := task(worker, i); err != nil {
			stop(err)
		}
	})
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return context.Cause(running)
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

// Number is a numeric type that is stored in large slices.
type Number interface {
	~uint8 | ~uint16 | ~int32 | ~uint32 | ~int | ~int64 | ~uint64 | ~float32 | ~float64
}

// Gather returns the values at some rows, in the order of the rows.
func Gather[T Number](values []T, rows []uint32) []T {
	gathered := Uncleared[T](len(rows))
	Spans(len(rows), 1<<16, func(_, from, to int) {
		for i, row := range rows[from:to] {
			gathered[from+i] = values[row]
		}
	})
	return gathered
}

// Package jobs runs slow work away from the keys. A job works in the
// background and hands back a function, which the explorer's own goroutine
// runs to take in the result.
package jobs

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"

	tea "github.com/charmbracelet/bubbletea"
)

// Runner starts jobs. Apart from the work itself, it is for one goroutine.
type Runner struct {
	ctx     context.Context
	stop    context.CancelFunc
	queued  []tea.Cmd
	running int
	working sync.RWMutex // read-locked by each job at work
}

// Done is the message of a job that has ended.
type Done struct {
	apply func()
	panic error
}

// NewRunner returns a runner whose jobs end with ctx.
func NewRunner(ctx context.Context) *Runner {
	ctx, stop := context.WithCancel(ctx)
	return &Runner{ctx: ctx, stop: stop}
}

// Go queues a job. After cancel, its result is dropped.
func (r *Runner) Go(work func(context.Context) (apply func())) (cancel func()) {
	ctx, cancel := context.WithCancel(r.ctx)
	r.running++
	r.queued = append(r.queued, func() (message tea.Msg) {
		r.working.RLock()
		defer r.working.RUnlock()
		defer func() {
			if cause := recover(); cause != nil {
				message = Done{panic: fmt.Errorf("internal error: %v\n%s", cause, debug.Stack())}
			}
		}()
		if ctx.Err() != nil {
			return Done{apply: cancel}
		}
		apply := work(ctx)
		return Done{apply: func() {
			defer cancel()
			if ctx.Err() == nil {
				apply()
			}
		}}
	})
	return cancel
}

// Take returns the commands that run the jobs queued since the last call.
func (r *Runner) Take() []tea.Cmd {
	queued := r.queued
	r.queued = nil
	return queued
}

// Finish takes in a job's result. Its error is a panic in the job.
func (r *Runner) Finish(done Done) error {
	if r.running--; done.panic == nil {
		done.apply()
	}
	return done.panic
}

// IsBusy reports whether any job has yet to finish.
func (r *Runner) IsBusy() bool { return r.running > 0 }

// Stop cancels every job, and waits for those at work to clean up.
func (r *Runner) Stop() {
	r.stop()
	r.working.Lock()
	defer r.working.Unlock()
}

// Slot holds the result of the latest of a series of like jobs. It runs one
// at a time, so a held key never piles them up.
type Slot[K comparable, V any] struct {
	key, wanted K
	value       V
	hasValue    bool
	isBusy      bool
	cancel      context.CancelFunc
}

// Get returns the latest value, and whether it is the one for key. If it is
// not, work is started, or will be when Get is next called with no job
// running. A job for another key is cancelled.
func (s *Slot[K, V]) Get(r *Runner, key K, work func(context.Context) V) (value V, isFresh bool) {
	if s.isBusy && s.wanted != key {
		s.cancel()
	}
	return s.GetEach(r, key, work)
}

// GetEach is [Slot.Get], but lets a job for another key finish, so that
// values keep coming while the key keeps changing.
func (s *Slot[K, V]) GetEach(r *Runner, key K, work func(context.Context) V) (value V, isFresh bool) {
	if isFresh = s.hasValue && s.key == key; isFresh || s.isBusy {
		return s.value, isFresh
	}
	ctx, cancel := context.WithCancel(r.ctx)
	s.wanted, s.isBusy, s.cancel = key, true, cancel
	r.Go(func(context.Context) func() {
		value := work(ctx)
		return func() {
			if s.isBusy = false; ctx.Err() == nil {
				s.key, s.value, s.hasValue = key, value, true
			}
			cancel()
		}
	})
	return s.value, false
}

// Memo holds the latest result of a quick function.
type Memo[K comparable, V any] struct {
	key      K
	value    V
	hasValue bool
}

// Get returns the value for key, computing it if the key has changed.
func (m *Memo[K, V]) Get(key K, compute func() V) V {
	if !m.hasValue || m.key != key {
		m.key, m.value, m.hasValue = key, compute(), true
	}
	return m.value
}

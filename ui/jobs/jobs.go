// Package jobs runs slow work in the background, so that no key waits for it.
// A job returns a function that applies its result, and Bubble Tea's Update
// calls that function.
package jobs

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"

	tea "github.com/charmbracelet/bubbletea"
)

// Runner starts jobs. Apart from the work itself, it is for one goroutine.
type Runner struct {
	ctx     context.Context
	stop    context.CancelFunc
	queued  []tea.Cmd
	started int // how many jobs there have been, which numbers them
	running map[int]bool
	waiting []waitingJob // oldest first
	writing int          // how many of the running jobs write a file
	working sync.RWMutex // read-locked by each job at work
}

// waitingJob starts when the jobs up to some number have ended.
type waitingJob struct {
	after int
	work  func(context.Context) (apply func())
}

// Done is the message of a job that has ended.
type Done struct {
	job   int
	apply func()
	panic error
}

// NewRunner returns a runner whose jobs end with ctx.
func NewRunner(ctx context.Context) *Runner {
	ctx, stop := context.WithCancel(ctx)
	return &Runner{ctx: ctx, stop: stop, running: map[int]bool{}}
}

// Go queues a job. After cancel, its result is dropped.
func (r *Runner) Go(work func(context.Context) (apply func())) (cancel func()) {
	ctx, cancel := context.WithCancel(r.ctx)
	r.started++
	job := r.started
	r.running[job] = true
	r.queued = append(r.queued, func() (message tea.Msg) {
		r.working.RLock()
		defer r.working.RUnlock()
		defer func() {
			if cause := recover(); cause != nil {
				message = Done{job: job, panic: fmt.Errorf("internal error: %v\n%s", cause, debug.Stack())}
			}
		}()
		if ctx.Err() != nil {
			return Done{job: job, apply: cancel}
		}
		apply := work(ctx)
		return Done{job: job, apply: func() {
			defer cancel()
			if ctx.Err() == nil {
				apply()
			}
		}}
	})
	return cancel
}

// GoWrite queues a job that writes a file, and that quitting would cut short.
func (r *Runner) GoWrite(work func(context.Context) (apply func())) {
	r.writing++
	r.Go(func(ctx context.Context) func() {
		apply := work(ctx)
		return func() {
			r.writing--
			apply()
		}
	})
}

// GoAfterRunning queues a job once those that are running now have ended.
func (r *Runner) GoAfterRunning(work func(context.Context) (apply func())) {
	r.waiting = append(r.waiting, waitingJob{r.started, work})
}

func (r *Runner) startWaiting() {
	oldest := r.started + 1
	for job := range r.running {
		oldest = min(oldest, job)
	}
	for len(r.waiting) > 0 && r.waiting[0].after < oldest {
		r.Go(r.waiting[0].work)
		r.waiting = slices.Delete(r.waiting, 0, 1)
	}
}

// IsWriting reports whether a job from [Runner.GoWrite] has yet to finish.
func (r *Runner) IsWriting() bool { return r.writing > 0 }

// Take returns the commands that run the jobs queued since the last call.
func (r *Runner) Take() []tea.Cmd {
	r.startWaiting()
	queued := r.queued
	r.queued = nil
	return queued
}

// Finish applies a job's result. Its error is a panic in the job.
func (r *Runner) Finish(done Done) error {
	delete(r.running, done.job)
	if done.panic == nil {
		done.apply()
	}
	return done.panic
}

// IsBusy reports whether any job has yet to finish.
func (r *Runner) IsBusy() bool { return len(r.running) > 0 }

// Stop cancels every job, and waits for those at work to clean up.
func (r *Runner) Stop() {
	r.stop()
	r.working.Lock()
	defer r.working.Unlock()
}

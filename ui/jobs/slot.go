package jobs

import "context"

// Slot holds the result of the latest of a series of similar jobs. It runs one
// at a time, so a held key never piles them up. The key is all that the result
// depends on, such as a *session.View, which changes with every edit.
type Slot[K comparable, V any] struct {
	key      K // of value
	value    V
	hasValue bool

	runningKey K
	isBusy     bool
	cancel     context.CancelFunc
}

// Get returns the latest value, and whether it is the one for key. If it is
// not, work is started, or will be when Get is next called with no job
// running. A job for another key is cancelled.
func (s *Slot[K, V]) Get(r *Runner, key K, work func(context.Context) V) (value V, isFresh bool) {
	if s.isBusy && s.runningKey != key {
		s.cancel()
	}
	return s.GetWithoutCancelling(r, key, work)
}

// Cancel stops the job that is running, if there is one.
func (s *Slot[K, V]) Cancel() {
	if s.isBusy {
		s.cancel()
	}
}

// GetWithoutCancelling is [Slot.Get], but lets a job for another key finish, so
// that values keep coming while the key keeps changing.
func (s *Slot[K, V]) GetWithoutCancelling(r *Runner, key K, work func(context.Context) V) (value V, isFresh bool) {
	isFresh = s.hasValue && s.key == key
	if isFresh || s.isBusy {
		return s.value, isFresh
	}
	ctx, cancel := context.WithCancel(r.ctx)
	s.runningKey = key
	s.isBusy = true
	s.cancel = cancel
	r.Go(func(context.Context) func() {
		value := work(ctx)
		return func() {
			defer cancel()
			s.isBusy = false
			if ctx.Err() == nil {
				s.key = key
				s.value = value
				s.hasValue = true
			}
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
		m.value = compute()
		m.key = key
		m.hasValue = true
	}
	return m.value
}

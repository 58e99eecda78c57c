// Package shutdown ends the program at once, whatever it is doing, and leaves nothing behind.
//
// It waits for no work to notice a cancelled context. Instead, whatever would outlast
// the process, such as a draft file or a raw terminal, is made through [Guard], and
// [Exit] undoes it. Scratch files need no guard, since they have no names.
package shutdown

import (
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"sync"
	"syscall"
	"time"
)

// failure is the exit status after a signal or a panic.
const failure = 1

// patience limits the undoing and the last message, since a full pipe or a stopped terminal blocks a write for ever.
const patience = 800 * time.Millisecond

var (
	mutex  sync.Mutex // Exit never unlocks it
	guards []*func()  // oldest first
)

// Guard makes a change, which must not block, and has [Exit] call undo until release is called.
// Once Exit has begun, neither Guard nor release returns. If the change fails, there is nothing to release.
func Guard(change func() error, undo func()) (release func(), err error) {
	mutex.Lock()
	defer mutex.Unlock()
	if err := change(); err != nil {
		return nil, err
	}
	guards = append(guards, &undo)
	return func() {
		mutex.Lock()
		defer mutex.Unlock()
		guards = slices.DeleteFunc(guards, func(guard *func()) bool { return guard == &undo })
	}, nil
}

// OnExit is [Guard] for a change that has yet to be made.
func OnExit(undo func()) (release func()) {
	release, _ = Guard(func() error { return nil }, undo)
	return release
}

// Exit undoes what is guarded, the newest first, prints a message unless it is
// empty, and ends the program. Any goroutine may call it, and the first call counts.
func Exit(status int, message string) {
	mutex.Lock()
	time.AfterFunc(patience, func() { os.Exit(status) })
	for _, undo := range slices.Backward(guards) {
		(*undo)()
	}
	if message != "" {
		fmt.Fprintln(os.Stderr, "scorelens:", message)
	}
	os.Exit(status)
}

// OnSignal has the first signal to stop the program call [Exit].
func OnSignal() {
	received := make(chan os.Signal, 1)
	signal.Notify(received, os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(received, syscall.SIGHUP)
	}
	Go(func() {
		<-received
		Exit(failure, "interrupted")
	})
}

// Go takes the place of a go statement. A panic in the work calls [Exit].
func Go(work func()) {
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				Exit(failure, fmt.Sprintf("internal error: %v\n%s", cause, debug.Stack()))
			}
		}()
		work()
	}()
}

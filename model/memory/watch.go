package memory

import (
	"context"
	"math"
	"runtime/debug"
	"sync/atomic"
	"time"
)

// expectedMapping is how large the heap may become by what [Check] has allowed.
var expectedMapping atomic.Int64

// Watch has the garbage collector work harder near a limit, and returns a [*message.Error] if
// memory is about to run out all the same. The program should then end at once. Watch looks more
// often as less room is left. It returns ctx's error if that ends first.
func Watch(ctx context.Context) error {
	const (
		firstPause, minPause = 20 * time.Millisecond, 2 * time.Millisecond
		bytesPerMillisecond  = 8 << 20 // more than the program can fill
	)
	given := debug.SetMemoryLimit(-1) // by GOMEMLIMIT
	context.AfterFunc(ctx, func() { debug.SetMemoryLimit(given) })
	mapped, goalInForce := 0, given
	for pause := firstPause; ; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
		before := max(mapped, int(expectedMapping.Load()))
		goal, room := given, math.MaxInt32<<8
		for _, l := range limits() {
			u := l.measure()
			if u.isMostlyGarbage() {
				debug.FreeOSMemory()
				u = l.measure()
			}
			if u.isExhausted(u.mapped - before) {
				return l.refusal()
			}
			mapped = u.mapped
			goal = min(goal, int64(u.collectionGoal()))
			room = min(room, u.collectionGoal()-u.inUse)
		}
		if change := goal - goalInForce; max(change, -change) > goal/32 {
			goalInForce = goal
			time.AfterFunc(0, func() { debug.SetMemoryLimit(goal) }) // which waits for any collection to end
		}
		pause = max(minPause, time.Duration(room/bytesPerMillisecond)*time.Millisecond)
	}
}

// collectionGoal is the size to which garbage may let the heap grow. It is lower for
// address space, which a heap that once grew never gives back.
func (u usage) collectionGoal() int {
	goal := u.capacity / 4 * 3
	if u.isAddressSpace {
		goal = u.capacity / 2
	}
	// Without some slack the collector would run all the time.
	return min(u.usable(), max(goal, u.live+u.capacity/16))
}

// isMostlyGarbage reports whether the memory is full, and a collection is likely to help.
func (u usage) isMostlyGarbage() bool {
	return !u.isAddressSpace && u.inUse > u.usable() && u.live < u.capacity/4*3
}

// isExhausted takes how much address space the heap has just grown by, beyond what was expected.
// A slice that keeps growing next asks for a little more than that, all at once.
func (u usage) isExhausted(growth int) bool {
	if u.isAddressSpace {
		return growth > 0 && u.unmapped() < min(growth/4*5, u.capacity/4)
	}
	return u.inUse > u.usable()
}

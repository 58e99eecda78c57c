package memory

import (
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"sync/atomic"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"scorelens/model/message"
)

// limit is one bound on the program's memory.
type limit struct {
	bytes  int
	source message.MemorySource
	// addressSpace is set for a limit on what is mapped, used or not. It returns what counts
	// towards the limit now, which includes the runtime's reservations and the threads' stacks.
	addressSpace func() int
}

// replacement stands in for the system's limits while it is set.
var replacement atomic.Pointer[[]limit]

func limits() []limit {
	if replaced := replacement.Load(); replaced != nil {
		return *replaced
	}
	return systemLimits()
}

// Allow replaces the system's limits with one that leaves room for some bytes more than are in use.
// It is for tests, which must not run in parallel with others.
func Allow(bytes int) (restore func()) {
	debug.FreeOSMemory()
	replacement.Store(&[]limit{{bytes: (readHeap().inUse + bytes) / usablePercent * 100, source: message.MachineMemory}})
	return func() { replacement.Store(nil) }
}

// systemLimits finds the limits on first use, which a short run never comes to.
var systemLimits = sync.OnceValue(func() []limit {
	found := processLimits()
	if bytes, err := memlimit.FromCgroup(); err == nil {
		found = append(found, limit{bytes: int(bytes), source: message.CgroupMemory})
	}
	if bytes := machineMemory(); bytes > 0 {
		found = append(found, limit{bytes: bytes, source: message.MachineMemory})
	}
	return found
})

// installedMemory is 0 if it is unknown.
func installedMemory() int {
	bytes, _ := memlimit.FromSystem()
	return int(bytes)
}

// heap is the memory that the Go runtime holds.
type heap struct {
	mapped int // never shrinks
	inUse  int // includes garbage
	live   int // at the last collection
}

func readHeap() heap {
	samples := []metrics.Sample{
		{Name: "/memory/classes/total:bytes"},
		{Name: "/memory/classes/heap/released:bytes"},
		{Name: "/memory/classes/heap/free:bytes"},
		{Name: "/gc/heap/live:bytes"},
	}
	metrics.Read(samples)
	value := func(i int) int { return int(samples[i].Value.Uint64()) }
	return heap{mapped: value(0), inUse: value(0) - value(1) - value(2), live: value(3)}
}

// usage is the heap under one limit, at one moment.
type usage struct {
	heap
	capacity       int // the most that the runtime could hold
	isAddressSpace bool
}

func (l limit) measure() usage {
	u := usage{heap: readHeap(), capacity: l.bytes, isAddressSpace: l.addressSpace != nil}
	if u.isAddressSpace {
		u.capacity -= max(0, l.addressSpace()-u.mapped)
	}
	return u
}

// usablePercent of the capacity may be used. The rest is for what is allocated while the program stops.
const usablePercent = 90

func (u usage) usable() int {
	usable := u.capacity / 100 * usablePercent
	if u.isAddressSpace {
		const twoArenas = 128 << 20 // the runtime reserves address space an arena at a time
		return min(usable, max(u.capacity-twoArenas, u.capacity/2))
	}
	return usable
}

// unmapped is the usable address space that the heap has yet to grow into.
func (u usage) unmapped() int { return u.usable() - u.mapped }

// reusable is the part of the heap's free address space that large blocks can count on, as it is in pieces.
func (u usage) reusable() int { return (u.mapped - u.inUse) / 2 }

func (u usage) available() int {
	if u.isAddressSpace {
		return max(0, u.unmapped()) + u.reusable()
	}
	return u.usable() - u.inUse
}

// fits reports whether there is room for a total that is made of blocks of one size.
func (u usage) fits(total, block int) bool {
	// The pieces of free address space may all be too short for a large block.
	if u.isAddressSpace && block > u.unmapped() && block > u.reusable()/4 {
		return false
	}
	return total <= u.available()
}

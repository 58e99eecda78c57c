// Package memory keeps the program within the memory that it may use, since Go
// cannot recover from running out.
//
// The limits are those of the machine, the cgroup, ulimit -v and ulimit -d
// (limits.go). Code that is about to allocate an amount that its input decides
// asks [Check] or [CheckRows] first, and passes on their refusal. Memory that is
// taken gradually, or by a library, is left to [Watch], which stops the program
// just short of a limit.
package memory

import (
	"runtime/debug"
	"sync/atomic"

	"scorelens/model/message"
)

// minChecked is the least amount that is worth measuring the memory for.
const minChecked = 4 << 20

// input is the file that refusals name.
var input atomic.Pointer[string]

// SetInput names what is being read, for the refusals that follow.
func SetInput(name string) { input.Store(&name) }

// Check returns a [*message.Error] unless there is room for one more block of a size.
func Check(bytes int) error { return check(bytes, bytes) }

// CheckRows is [Check] for some columns of numbers, each of which is a block of its own.
func CheckRows(rows, bytesPerRow int) error { return check(rows*bytesPerRow, rows*min(8, bytesPerRow)) }

// check collects the garbage before it refuses.
func check(total, block int) error {
	if total < minChecked {
		return nil
	}
	isShort := func(l limit) bool { return !l.measure().fits(total, block) }
	for _, l := range limits() {
		if !isShort(l) {
			continue
		}
		debug.FreeOSMemory()
		if isShort(l) {
			return l.refusal()
		}
	}
	expectedMapping.Store(int64(readHeap().mapped + total + total/8)) // the totals are estimates
	return nil
}

// SpareRows returns how many rows, up to those wanted, can be allocated in case they are needed,
// while most of the memory is left for what is sure to be.
func SpareRows(wanted, bytesPerRow int) int {
	if wanted*bytesPerRow < minChecked {
		return wanted
	}
	for _, l := range limits() {
		u := l.measure()
		spare := u.available() / 2
		if u.isAddressSpace {
			spare = min(spare, u.unmapped())
		}
		wanted = min(wanted, max(0, spare/bytesPerRow))
	}
	return wanted
}

func (l limit) refusal() error {
	name := message.TheInput
	if set := input.Load(); set != nil {
		name = *set
	}
	return message.OutOfMemory(name, l.bytes, l.source)
}

package parallel

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// preferHugePages asks for 2 MiB pages, which many distributions give only on request. They spare
// nearly all the page faults, and the address translations of a pass that jumps about.
func preferHugePages(start unsafe.Pointer, size int) {
	const hugePage = 2 << 20
	if size < hugePage/8 {
		return
	}
	// A page that is shared with the neighbours on the heap is included, unless that would gain little.
	from, to := uintptr(start), uintptr(start)+uintptr(size)
	if size < 8*hugePage {
		to += hugePage - 1
	} else {
		from += hugePage - 1
	}
	from, to = from&^(hugePage-1), to&^(hugePage-1)
	_, _, _ = unix.Syscall(unix.SYS_MADVISE, from, to-from, unix.MADV_HUGEPAGE) // it is only advice
}

// releasePages frees the pages that lie wholly within some memory.
func releasePages(start unsafe.Pointer, size int) {
	mask := uintptr(unix.Getpagesize() - 1)
	if from, to := (uintptr(start)+mask)&^mask, (uintptr(start)+uintptr(size))&^mask; from < to {
		_, _, _ = unix.Syscall(unix.SYS_MADVISE, from, to-from, unix.MADV_DONTNEED) // if it fails, they stay
	}
	runtime.KeepAlive(start)
}

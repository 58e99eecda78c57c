// Package huge allocates large slices that are cheap to touch for the first time.
//
// Filling fresh memory costs a page fault every 4 KiB. Where the system offers
// huge pages on request, asking for them removes nearly all of those faults.
package huge

import "unsafe"

// Make is make([]T, n). Memory that is never written takes no room, but for
// the rest of the last 2 MiB page that is.
func Make[T any](n int) []T {
	const worthwhile = 4 << 20
	items := make([]T, n)
	if size := n * int(unsafe.Sizeof(*new(T))); size >= worthwhile {
		advise(unsafe.Slice((*byte)(unsafe.Pointer(&items[0])), size))
	}
	return items
}

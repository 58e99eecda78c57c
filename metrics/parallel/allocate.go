package parallel

import (
	"strings"
	"unsafe"
)

// Uncleared returns n items that may have any value, for tasks to fill.
//
// The built-in make would clear a large slice on one core, and take all its
// page faults there while the other workers wait. That makes a report on ten
// million rows a third slower, and makes spare room take memory.
func Uncleared[T Number](n int) []T {
	const minBytes = 64 << 10 // large enough to be aligned to a page
	size := n * int(unsafe.Sizeof(T(0)))
	if size < minBytes {
		return make([]T, n)
	}
	var memory strings.Builder // the standard library's only way to allocate without clearing
	memory.Grow(size)
	memory.WriteByte(0)
	start := unsafe.StringData(memory.String())
	preferHugePages(unsafe.Pointer(start), size)
	return unsafe.Slice((*T)(unsafe.Pointer(start)), n)
}

// Trimmed returns the first n items, and gives back the memory of a large slice's others, which must not
// be used again. Though nothing was written there, a huge page may have been filled only in part.
func Trimmed[T Number](items []T, n int) []T {
	const minBytes = 8 << 20
	if size := int(unsafe.Sizeof(T(0))); n*size >= minBytes && n < len(items) {
		releasePages(unsafe.Pointer(&items[n]), (len(items)-n)*size)
	}
	return items[:n:n]
}

// Zeroed is make for a slice that may be large, and that tasks will fill.
func Zeroed[T any](n int) []T {
	items := make([]T, n)
	if n > 0 {
		preferHugePages(unsafe.Pointer(&items[0]), n*int(unsafe.Sizeof(items[0])))
	}
	return items
}

// Filled returns n items of one value, written on all cores.
func Filled[T Number](n int, value T) []T {
	items := Uncleared[T](n)
	Spans(n, 1<<19, func(_, from, to int) {
		span := items[from:to]
		span[0] = value
		for done := 1; done < len(span); {
			done += copy(span[done:], span[:min(done, 1<<10)])
		}
	})
	return items
}

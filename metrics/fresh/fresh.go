// Package fresh allocates large slices without clearing them.
//
// When make reuses even one page of freed memory, it clears the whole slice on
// one core, and so takes every page fault there too. Left alone, the pages are
// first touched by the workers that fill them, and spare room takes no memory.
package fresh

import (
	"strings"
	"unsafe"
)

// Number is a type that holds no pointers, so that any bytes are a value of it.
type Number interface {
	~uint8 | ~int32 | ~uint32 | ~int | ~int64 | ~uint64 | ~float32 | ~float64
}

// Make returns n numbers of any value. Write each before reading it.
func Make[T Number](n int) []T {
	const pageAligned = 64 << 10
	size := n * int(unsafe.Sizeof(T(0)))
	if size < pageAligned {
		return make([]T, n)
	}
	var memory strings.Builder // the standard library's one way to uncleared memory
	memory.Grow(size)
	memory.WriteByte(0)
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.StringData(memory.String()))), n)
}

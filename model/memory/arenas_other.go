//go:build !linux || !cgo

package memory

// SaveAddressSpace has nothing to do in a build without Linux's C library.
func SaveAddressSpace() {}

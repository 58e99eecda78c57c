//go:build !linux

package source

// WriterOf cannot tell on this system.
func WriterOf(string) Writer { return WriterUnknown }

// IsLocal reports whether a path is known to be on a file system that only this machine writes to.
func IsLocal(string) bool { return false }

//go:build !linux

package parallel

import "unsafe"

func preferHugePages(unsafe.Pointer, int) {}

//go:build !linux

package parallel

import "unsafe"

func preferHugePages(unsafe.Pointer, int) {}

func releasePages(unsafe.Pointer, int) {}

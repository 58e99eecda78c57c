//go:build linux && cgo

package memory

import (
	"os"

	"golang.org/x/sys/unix"
)

// SaveAddressSpace must be called before any work. Under ulimit -v it starts the program again, with one
// arena for the C library. That otherwise reserves 64 MiB for each thread, which can exceed the
// limit before any file is read, and it takes the setting only as the program starts.
func SaveAddressSpace() {
	const setting = "MALLOC_ARENA_MAX"
	var set unix.Rlimit
	if os.Getenv(setting) != "" || unix.Getrlimit(unix.RLIMIT_AS, &set) != nil || set.Cur == unix.RLIM_INFINITY {
		return
	}
	if program, err := os.Executable(); err == nil && os.Setenv(setting, "1") == nil {
		_ = unix.Exec(program, os.Args, os.Environ()) // if it fails, the program goes on with less room
	}
}

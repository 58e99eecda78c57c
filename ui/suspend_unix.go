//go:build unix

package ui

import "golang.org/x/sys/unix"

// canSuspend reports whether a shell could resume the program. The process
// group that leads a session, as under ssh -t, has none, and would never wake.
func canSuspend() bool {
	session, sessionErr := unix.Getsid(0)
	group, groupErr := unix.Getpgid(0)
	return sessionErr == nil && groupErr == nil && session != group
}

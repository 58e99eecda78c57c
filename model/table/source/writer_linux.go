package source

import (
	"errors"
	"slices"

	"golang.org/x/sys/unix"
)

// WriterOf asks for a read lease, which Linux refuses while a file is open for
// writing, and gives it back at once. Only the file's owner may ask.
func WriterOf(path string) Writer {
	if !IsLocal(path) {
		return WriterUnknown
	}
	file, err := unix.Open(path, unix.O_RDONLY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		return WriterUnknown
	}
	defer unix.Close(file)
	_, err = unix.FcntlInt(uintptr(file), unix.F_SETLEASE, unix.F_RDLCK)
	switch {
	case err == nil:
		return WriterAbsent
	case errors.Is(err, unix.EAGAIN):
		return WriterPresent
	}
	return WriterUnknown
}

// IsLocal reports whether a path is known to be on a file system that only this machine writes to.
func IsLocal(path string) bool {
	const zfs = 0x2fc12fc1
	local := []uint32{
		unix.EXT4_SUPER_MAGIC, unix.XFS_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC, unix.F2FS_SUPER_MAGIC,
		unix.BCACHEFS_SUPER_MAGIC, unix.TMPFS_MAGIC, unix.OVERLAYFS_SUPER_MAGIC, zfs,
	}
	var system unix.Statfs_t
	return unix.Statfs(path, &system) == nil && slices.Contains(local, uint32(system.Type))
}

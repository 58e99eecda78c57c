// Package output writes files safely: never over an input, and never half of
// one. It also writes large outputs on all cores.
package output

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"scorelens/ui/shutdown"
)

// DestinationError is a path that must not, or cannot, be written to.
type DestinationError struct{ Path, Cause string }

func (e *DestinationError) Error() string { return e.Path + ": " + e.Cause }

// CheckDestination refuses a path that is one of the inputs, by any name, or
// a file in a folder that is one. It reports whether a file is already there.
func CheckDestination(path string, inputs []string) (exists bool, err error) {
	folder, err := os.Stat(filepath.Dir(path))
	if err != nil || !folder.IsDir() {
		return false, &DestinationError{path, "there is no such folder to write in"}
	}
	target, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	if target.IsDir() {
		return false, &DestinationError{path, "that is a folder; name a file in it"}
	}
	if target.Mode().IsRegular() && slices.ContainsFunc(inputs, func(input string) bool { return holds(input, target) }) {
		return true, &DestinationError{path, "that is an input, and an input is never replaced; choose another name"}
	}
	return true, nil
}

// holds reports whether a path is a file, or a folder with that file in it.
func holds(path string, file fs.FileInfo) bool {
	if path == "" {
		return false
	}
	found := false
	// The slash makes the walk follow a path that is a link to a folder.
	for _, root := range []string{path, path + string(filepath.Separator)} {
		_ = filepath.WalkDir(root, func(name string, _ fs.DirEntry, _ error) error {
			info, err := os.Stat(name)
			found = found || err == nil && os.SameFile(info, file)
			return nil
		})
	}
	return found
}

// Save writes a file whole or not at all: under another name first, and then
// into place. A device or a pipe is written directly.
func Save(path string, inputs []string, write func(io.Writer) error) error {
	if _, err := CheckDestination(path, inputs); err != nil {
		return err
	}
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() {
		device, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return cmp.Or(write(device), device.Close())
	}
	mode := fs.FileMode(0o666)
	if err == nil {
		mode = old.Mode().Perm()
		path, err = filepath.EvalSymlinks(path)
		if err != nil {
			return err
		}
	}
	draft := filepath.Join(filepath.Dir(path), ".scorelens-"+rand.Text())
	err = writeAndRename(draft, path, mode, func(file *os.File) error {
		if err := write(file); err != nil || old == nil {
			return err
		}
		// The new file must be on disk before it replaces the old one.
		return cmp.Or(file.Chmod(mode), file.Sync())
	})
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Path == draft {
		return fmt.Errorf("%s was not written: %w", path, failure.Err)
	}
	return err
}

// writeAndRename leaves no draft after an error, a panic or a signal.
func writeAndRename(draft, path string, mode fs.FileMode, write func(*os.File) error) error {
	var file *os.File
	create := func() (err error) {
		file, err = os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
		return err
	}
	discard := func() {
		file.Close() // Windows does not remove an open file
		os.Remove(draft)
	}
	release, err := shutdown.Guard(create, discard)
	if err != nil {
		return err
	}
	defer release()
	defer discard()
	if err := cmp.Or(write(file), file.Close()); err != nil {
		return err
	}
	return os.Rename(draft, path)
}

// MayBeShown reports whether what is written to w could reach a terminal:
// that is, unless it is an ordinary file.
func MayBeShown(w io.Writer) bool {
	file, isFile := w.(*os.File)
	if !isFile {
		return true
	}
	info, err := file.Stat()
	return err != nil || !info.Mode().IsRegular()
}

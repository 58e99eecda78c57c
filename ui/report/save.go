package report

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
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
	} else if err != nil {
		return false, err
	}
	if target.IsDir() {
		return false, &DestinationError{path, "that is a folder; name a file in it"}
	}
	for _, input := range inputs {
		isInput := false
		if input == "" {
			continue
		}
		// The slash makes the walk follow an input that is a link to a folder.
		for _, root := range []string{input, input + string(filepath.Separator)} {
			_ = filepath.WalkDir(root, func(name string, _ fs.DirEntry, _ error) error {
				info, err := os.Stat(name)
				isInput = isInput || err == nil && target.Mode().IsRegular() && os.SameFile(info, target)
				return nil
			})
		}
		if isInput {
			return true, &DestinationError{path, "that is an input, and an input is never replaced; choose another name"}
		}
	}
	return true, nil
}

// Save writes a file whole or not at all: under another name first, and then
// into place. A device or a pipe is written directly.
func Save(path string, inputs []string, write func(io.Writer) error) error {
	if _, err := CheckDestination(path, inputs); err != nil {
		return err
	}
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() {
		return writeFile(path, os.O_WRONLY, 0, func(file *os.File) error { return write(file) })
	}
	mode := fs.FileMode(0o666)
	if err == nil {
		mode = old.Mode().Perm()
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	draft := filepath.Join(filepath.Dir(path), ".scorelens-"+rand.Text())
	defer os.Remove(draft)
	err = writeFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode, func(file *os.File) error {
		if err := write(file); err != nil || old == nil {
			return err
		}
		return cmp.Or(file.Chmod(mode), file.Sync()) // before the old file is given up
	})
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Path == draft {
		return fmt.Errorf("%s was not written: %w", path, failure.Err)
	} else if err != nil {
		return err
	}
	return os.Rename(draft, path)
}

func writeFile(path string, flags int, mode fs.FileMode, write func(*os.File) error) error {
	file, err := os.OpenFile(path, flags, mode)
	if err != nil {
		return err
	}
	return cmp.Or(write(file), file.Close())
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

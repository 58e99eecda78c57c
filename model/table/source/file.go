package source

import (
	"io"
	"io/fs"
	"os"
	"sync"
	"sync/atomic"
)

// maxOpenFiles leaves room under the lowest usual limit on descriptors, which is macOS's 256.
const maxOpenFiles = 100

var openFiles atomic.Int64

// regularFile is a file that can be read at any offset. Once maxOpenFiles are
// open, a further one holds no descriptor, and is opened again for each read.
type regularFile struct {
	path  string
	info  fs.FileInfo // when it was first opened
	size  int64       // nothing is read beyond it
	kept  *os.File    // nil if it holds no descriptor
	close func() error

	// Only text may be appended to, so only text has these.
	pages      pageHashes
	isModified atomic.Bool // since it was opened, so that every read must be checked
	hasCutLine bool        // size leaves out a last line that is still being written
	endsLines  bool        // its writer has been seen to end the last line
}

func openRegularFile(path string) (*regularFile, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err != nil {
		file.Close()
		return nil, err
	}
	release := sync.OnceValue(func() error {
		openFiles.Add(-1)
		return file.Close()
	})
	opened := &regularFile{path: path, info: info, size: info.Size(), close: release}
	if openFiles.Add(1) > maxOpenFiles {
		return opened, release()
	}
	opened.kept = file
	return opened, nil
}

// ReadAt gives the bytes that the file had when it was opened.
func (f *regularFile) ReadAt(data []byte, offset int64) (int, error) {
	if offset >= f.size {
		return 0, io.EOF
	}
	data = data[:min(int64(len(data)), f.size-offset)]
	if f.isModified.Load() {
		return len(data), f.pages.readChecked(currentBytes{f}, data, offset)
	}
	n, err := currentBytes{f}.ReadAt(data, offset)
	if !f.pages.match(data[:n], offset) {
		return 0, errRewritten
	}
	return n, err
}

// currentBytes reads what a file holds now.
type currentBytes struct{ file *regularFile }

func (c currentBytes) ReadAt(data []byte, offset int64) (int, error) {
	if c.file.kept != nil {
		return c.file.kept.ReadAt(data, offset)
	}
	file, err := os.Open(c.file.path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	return file.ReadAt(data, offset)
}

// stat describes the file that is read. With a descriptor, that is the same
// one even after its path has been deleted or given to another.
func (f *regularFile) stat() (fs.FileInfo, error) {
	if f.kept != nil {
		return f.kept.Stat()
	}
	return os.Stat(f.path)
}

// hasChanged is false for text that has only been appended to.
func (f *regularFile) hasChanged() bool {
	now, err := f.stat()
	switch {
	case err != nil:
		return true
	case IsSameVersion(now, f.info):
		return false
	case !f.pages.matchEnds(currentBytes{f}):
		return true
	}
	f.isModified.Store(true)
	return false
}

// IsSameVersion reports whether two descriptions are of one file, with no write between them.
func IsSameVersion(a, b fs.FileInfo) bool {
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}

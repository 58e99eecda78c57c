package source

import (
	"os"
	"path/filepath"
	"sync"
)

// History is what a program that opens the same files again and again has
// learnt of them. It is safe for concurrent use, and nil is an empty one.
type History struct {
	texts   sync.Map // path → the *regularFile that was last opened there
	outputs sync.Map // absolute path, without links → true
}

func (h *History) add(f *regularFile) {
	if h != nil {
		h.texts.Store(f.path, f)
	}
}

func (h *History) textAt(path string) *regularFile {
	if h == nil {
		return nil
	}
	stored, _ := h.texts.Load(path)
	earlier, _ := stored.(*regularFile)
	return earlier
}

// endsLines reports whether a file continues one that was seen to end with a line end.
func (h *History) endsLines(f *regularFile) bool {
	earlier := h.textAt(f.path)
	return earlier != nil && earlier.endsLines && earlier.pages.matchEnds(currentBytes{f})
}

// IsContinued reports whether a path still begins with the text that was last opened there.
func (h *History) IsContinued(path string) bool {
	earlier := h.textAt(path)
	if earlier == nil {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	return earlier.pages.matchEnds(file)
}

// AddOutput records a path that the program writes itself. The file need not exist yet.
func (h *History) AddOutput(path string) { h.outputs.Store(CanonicalPath(path), true) }

// IsOutput reports whether the program has written a file itself.
func (h *History) IsOutput(path string) bool {
	if h == nil {
		return false
	}
	for output := range h.outputs.Range { // there are seldom any, and CanonicalPath is slow
		if output == CanonicalPath(path) {
			return true
		}
	}
	return false
}

// CanonicalPath makes a path absolute, and follows the links among the folders above it, if they exist.
func CanonicalPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		return filepath.Join(folder, filepath.Base(path))
	}
	return path
}

package lesson

import (
	"embed"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"scorelens/model/message"
)

// builtIn has a file for each lesson, named by its number and its name.
//
//go:embed builtin/*.md
var builtIn embed.FS

// maxFileSize is far more than any lesson's text. Large data goes in a file beside it.
const maxFileSize = 1 << 20

// Source is the text of a lesson.
type Source struct {
	Name   string // a built-in lesson's name, or a file's path
	Text   string
	Number int // of a built-in lesson, from 1; 0 for a file
}

// IsFile reports whether the lesson is a teacher's own.
func (s Source) IsFile() bool { return s.Number == 0 }

// BuiltIn lists the built-in lessons, in the order to take them.
func BuiltIn() []Source {
	paths, _ := fs.Glob(builtIn, "builtin/*.md")
	sources := make([]Source, len(paths))
	for i, path := range paths {
		text, _ := builtIn.ReadFile(path)
		_, name, _ := strings.Cut(strings.TrimSuffix(path, ".md"), "-")
		sources[i] = Source{Name: name, Text: string(text), Number: i + 1}
	}
	return sources
}

// Find returns the built-in lesson with a name or a number.
func Find(name string) (Source, bool) {
	for _, source := range BuiltIn() {
		if name == source.Name || name == strconv.Itoa(source.Number) {
			return source, true
		}
	}
	return Source{}, false
}

// ReadFile reads a lesson's file, which is UTF-8 unless a byte order mark says otherwise.
func ReadFile(path string) (Source, error) {
	file, err := os.Open(path)
	if err != nil {
		return Source{}, message.FileUnreadable(path, err)
	}
	defer file.Close()
	decoded := transform.NewReader(file, unicode.BOMOverride(transform.Nop))
	text, err := io.ReadAll(io.LimitReader(decoded, maxFileSize+1))
	if err != nil {
		return Source{}, message.FileUnreadable(path, err)
	}
	if len(text) > maxFileSize {
		return Source{}, &message.Error{
			File: path, Cause: "it is over 1 MB, which is too long for a lesson",
			Remedy: "Put large data in a file beside the lesson, and name it with file:",
		}
	}
	return Source{Name: path, Text: string(text)}, nil
}

// Title reads only the title. It is empty if the header has a mistake.
func (s Source) Title() string {
	r := &reader{source: s}
	return r.text(lookUp(r.entries(r.parseYAML(r.split().header)), "title"))
}

// openBeside opens a file in the lesson's folder or beneath it. Neither ".." nor a link can lead out of there.
func (s Source) openBeside(name string) (*os.File, error) {
	root, err := os.OpenRoot(filepath.Dir(s.Name))
	if err != nil {
		return nil, err
	}
	defer root.Close()
	name = filepath.FromSlash(name)
	info, err := root.Stat(name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("it is not an ordinary file")
	}
	return root.Open(name)
}

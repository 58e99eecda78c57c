// Package source turns files and pipes into bytes that can be read at any offset.
//
// A [Source] names the files or the stream of one table, and opens each as an
// [Input]. An input can then be replaced by its decompressed or transcoded
// bytes, or opened as a zip archive. Whatever is not a regular file is saved
// as it arrives, by package spool. However many inputs are
// open, they use a bounded number of file descriptors.
//
// An input that is a file ends where the file did when it was opened. Text may
// grow meanwhile (lastline.go), but any other change is an error (pages.go).
package source

import (
	"context"
	"errors"
	"io"
	"os"
	"sync"
	"time"

	"scorelens/model/message"
	"scorelens/model/table/source/spool"
)

// Source is where a table's bytes come from. It can be opened many times,
// even when it is a stream.
type Source struct {
	Name   string    // as messages show it
	Paths  []string  // one file, or the parts of one table in order
	Stream io.Reader // read when there are no paths

	// Constants holds, by path, the columns that a part has besides those in its file.
	Constants map[string][]Constant
	// ColumnNames replace the names in every file, if they are set.
	ColumnNames []string
	// Patience is how long a file that ends within a line must have gone unwritten to count as finished.
	Patience time.Duration

	mutex    sync.Mutex
	cutFiles map[string]bool         // by name
	spools   map[string]*spool.Spool // by path, which is empty for Stream
}

// Constant is a column that has one value in all the rows of a part, such as
// the key of a partition. A column of the same name in the file takes precedence.
type Constant struct{ Name, Value string }

// PartConstants returns the constants of a part, numbered from 0.
func (s *Source) PartConstants(i int) []Constant {
	if len(s.Paths) == 0 {
		return nil
	}
	return s.Constants[s.Paths[i]]
}

// PartCount is the number of files or streams.
func (s *Source) PartCount() int {
	if len(s.Paths) == 0 && s.Stream != nil {
		return 1
	}
	return len(s.Paths)
}

// OpenPart opens one of the files or streams, numbered from 0.
func (s *Source) OpenPart(i int) (*Input, error) {
	if len(s.Paths) == 0 {
		return s.openStream("", s.Name), nil
	}
	path := s.Paths[i]
	name := s.Name
	if len(s.Paths) > 1 || s.Constants != nil {
		name = path
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, explainReadError(name, err)
	case info.IsDir():
		return nil, message.FileIsFolder(name)
	case !info.Mode().IsRegular():
		return s.openStream(path, name), nil
	}
	file, err := openRegularFile(path)
	if err != nil {
		return nil, explainReadError(name, err)
	}
	return &Input{Name: name, file: file, source: s}, nil
}

// openStream starts to spool a stream the first time that it is opened.
func (s *Source) openStream(path, name string) *Input {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.spools[path] == nil {
		if s.spools == nil {
			s.spools = map[string]*spool.Spool{}
		}
		s.spools[path] = spool.Start(func(_ context.Context, out io.Writer) error { return s.copyStream(out, path) })
	}
	return &Input{Name: name, spool: s.spools[path]}
}

func (s *Source) copyStream(out io.Writer, path string) error {
	if path == "" {
		return copyAll(out, s.Stream)
	}
	file, err := os.Open(path) // a named pipe blocks here until it has a writer
	if err != nil {
		return err
	}
	defer file.Close()
	return copyAll(out, file)
}

// Close releases what the source has spooled.
func (s *Source) Close() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	var err error
	for _, stream := range s.spools {
		err = errors.Join(err, stream.Close())
	}
	s.spools = nil
	return err
}

// copyAll is [io.Copy] with a larger buffer, which the reader cannot bypass.
func copyAll(out io.Writer, in io.Reader) error {
	_, err := io.CopyBuffer(out, struct{ io.Reader }{in}, make([]byte, 256<<10))
	return err
}

package spool

import (
	"math/bits"
	"os"
	"sync"
)

// maxScratchFiles limits the descriptors that spools use. Further spools share a file.
const maxScratchFiles = 32

// maxInMemory is how many bytes all the spools together hold in memory. Streams
// that fit, such as the samples and the lessons' tables, need no temporary folder.
const maxInMemory = 16 << 20

// scratchFile is a temporary file that is closed when its last user is.
type scratchFile struct {
	*os.File
	users    int
	reserved int64 // the bytes that have been given out as extents
}

// shared is what the spools have taken. It also guards the fields of every scratchFile.
var shared struct {
	sync.Mutex
	inMemory int64
	files    int
	newest   *scratchFile
}

// storage is one spool's bytes, in extents that are each twice as long as the one before.
// It allows one writer, and any number of readers of what has been written.
type storage struct {
	extents [48]extent
	count   int
	size    int64

	// These change under the lock of shared.
	file     *scratchFile // nil until an extent needs it
	inMemory int64
	isClosed bool
}

// extent is bytes in memory, or else a part of the scratch file.
type extent struct {
	bytes []byte
	start int64
}

// locate returns the extent that holds an offset, the offset within it, and its length.
func locate(offset int64) (index int, within, length int64) {
	const firstLength = 64 << 10
	index = bits.Len64(uint64(offset/firstLength+1)) - 1
	length = firstLength << index
	return index, offset - (length - firstLength), length
}

func (s *storage) append(data []byte) error {
	for len(data) > 0 {
		index, within, length := locate(s.size)
		if index == s.count {
			if err := s.addExtent(length); err != nil {
				return err
			}
		}
		piece := data[:min(int64(len(data)), length-within)]
		if e := s.extents[index]; e.bytes != nil {
			copy(e.bytes[within:], piece)
		} else if _, err := s.file.WriteAt(piece, e.start+within); err != nil {
			return err
		}
		data = data[len(piece):]
		s.size += int64(len(piece))
	}
	return nil
}

func (s *storage) addExtent(length int64) error {
	shared.Lock()
	defer shared.Unlock()
	switch {
	case s.isClosed:
		return os.ErrClosed
	case shared.inMemory+length <= maxInMemory:
		s.extents[s.count].bytes = make([]byte, length)
		s.inMemory += length
		shared.inMemory += length
	default:
		if err := s.takeFile(); err != nil {
			return err
		}
		s.extents[s.count].start = s.file.reserved
		s.file.reserved += length
	}
	s.count++
	return nil
}

// takeFile gives the storage a scratch file, unless it has one. The caller holds the lock of shared.
func (s *storage) takeFile() error {
	if s.file != nil {
		return nil
	}
	if shared.files < maxScratchFiles {
		file, err := Scratch()
		if err != nil {
			return err
		}
		shared.files++
		shared.newest = &scratchFile{File: file}
	}
	s.file = shared.newest
	s.file.users++
	return nil
}

// readAt fills data with bytes that have all been written.
func (s *storage) readAt(data []byte, offset int64) error {
	for len(data) > 0 {
		index, within, length := locate(offset)
		piece := data[:min(int64(len(data)), length-within)]
		if e := s.extents[index]; e.bytes != nil {
			copy(piece, e.bytes[within:])
		} else if _, err := s.file.ReadAt(piece, e.start+within); err != nil {
			return err
		}
		data = data[len(piece):]
		offset += int64(len(piece))
	}
	return nil
}

// close must be called only once.
func (s *storage) close() error {
	shared.Lock()
	defer shared.Unlock()
	s.isClosed = true
	shared.inMemory -= s.inMemory
	if s.file == nil {
		return nil
	}
	s.file.users--
	if s.file.users > 0 {
		return nil
	}
	shared.files--
	return s.file.Close()
}
